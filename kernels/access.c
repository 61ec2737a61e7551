#include "kernels/access.h"

#include <string.h>

#define BARE_NAME(name, ...) name,
enum { TC_SCENE_ARRAYS(BARE_NAME, BARE_NAME) };

#define SET(...) \
    { (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}) }
#define READS(...) .reads = SET(__VA_ARGS__)
#define WRITES(...) .writes = SET(__VA_ARGS__)
#define ACCUMULATES(...) .accumulates = SET(__VA_ARGS__)
#define MAKES(...) .makes = SET(__VA_ARGS__)
#define PLACES position, position_fraction
#define MOTION PLACES, velocity, velocity_fraction

const tc_access tc_accesses[TC_PASS_COUNT] = {
    [TC_PASS_pose] = {READS(clock, tools, movers), WRITES(movers), MAKES(frames)},
    [TC_PASS_hold] = {READS(node_tiles, mass, holds, PLACES, velocity, clock, bodies, tools, frames, reaction),
                      WRITES(velocity, velocity_fraction, reaction), ACCUMULATES(reports, loads)},
    [TC_PASS_near] = {READS(points, pieces, distances, PLACES, velocity, touch, clock, bodies, tools, allowance,
                            footings, movers, frames),
                      WRITES(near), ACCUMULATES(loads, bearings)},
    [TC_PASS_frame] = {READS(position, velocity, clock, facets, bond_nodes), MAKES(facet_frames)},
    [TC_PASS_pair] = {READS(holder, pieces, distances, PLACES, velocity, clock, bodies, tools, bonds, options, facets,
                            beads, bond_nodes, bond_results, movers, frames, facet_frames),
                      WRITES(bond_results), ACCUMULATES(loads, node_terms), MAKES(pairings)},
    [TC_PASS_weigh] = {READS(inverse_mass, pieces, PLACES, clock, tools, footings, bonds, options, pairings,
                             node_terms),
                       WRITES(pairings), ACCUMULATES(loads, bearings)},
    [TC_PASS_brace] = {READS(clock, tools, footings, movers, bearings), WRITES(movers, bearings)},
    [TC_PASS_rouse] = {READS(fabrics, knits, particle_starts), WRITES(spots, motes)},
    [TC_PASS_empty] = {WRITES(free_tugs, graze_count, bins, node_leaning)},
    [TC_PASS_bound] = {READS(spots, fabrics, fabric_clock, knits, motes), WRITES(particle_boxes)},
    [TC_PASS_bin] = {READS(spots, fabrics, fabric_clock, knits, edges, faces, particle_boxes), ACCUMULATES(bins),
                     MAKES(patch_boxes)},
    [TC_PASS_shelve] = {READS(clock, facet_frames, fabric_clock), ACCUMULATES(bins), MAKES(facet_boxes)},
    [TC_PASS_lodge] = {READS(fabric_clock, eyelets), WRITES(eyelet_results), ACCUMULATES(node_leaning)},
    [TC_PASS_scout] = {READS(pieces, distances, PLACES, clock, bodies, tools, facets, bond_nodes, movers, spots, frames,
                             facet_frames, fabrics, fabric_clock, knits, particle_starts, edges, faces, motes,
                             particle_boxes, patch_boxes, facet_boxes, bins),
                       WRITES(motes, grazes),
                       ACCUMULATES(motes, edge_marks, fabric_reports, free_tugs, graze_count, node_leaning)},
    [TC_PASS_blow] = {READS(spots, fabrics, flows, knits, particle_starts), WRITES(breezes)},
    [TC_PASS_moments] = {READS(node_tiles, mass, holder, pieces, position, velocity, bodies), ACCUMULATES(moments)},
    [TC_PASS_rigid] = {READS(pieces, PLACES, bodies, tools, loads, frames, moments),
                       WRITES(loads, rigid_motion, moments), ACCUMULATES(loads)},
    [TC_PASS_damp] = {READS(node_tiles, holder, pieces, MOTION, clock, bodies, rigid_motion),
                      WRITES(velocity, velocity_fraction, sample), ACCUMULATES(reports)},
    [TC_PASS_elements] = {READS(fill, voxel_tiles, links, firmness, prestretch, bodies, sample),
                          ACCUMULATES(reports, force)},
    [TC_PASS_predict] = {READS(node_tiles, inverse_mass, holder, PLACES, velocity, clock, bodies), WRITES(guesses)},
    [TC_PASS_project] = {READS(fill, colour_tiles, firmness, prestretch, bodies, guesses), WRITES(guesses),
                         ACCUMULATES(reports, force)},
    [TC_PASS_integrate] = {READS(node_tiles, mass, inverse_mass, holder, MOTION, clock, bodies, force, reaction),
                           WRITES(MOTION, sample, pushed, force, reaction), ACCUMULATES(reports)},
    [TC_PASS_press] = {READS(pieces, distances, PLACES, clock, tools, bonds, options, movers, frames, pairings),
                       WRITES(pairings), ACCUMULATES(reports, loads, bearings)},
    [TC_PASS_give] = {READS(holder, PLACES, velocity, clock, bodies, bond_nodes, pairings, node_terms),
                      WRITES(PLACES, velocity, sample, node_terms), ACCUMULATES(reports)},
    [TC_PASS_contact] = {READS(inverse_mass, holder, points, pieces, distances, PLACES, velocity, touch, anchor, clock,
                               bodies, tools, allowance, movers, near, frames),
                         WRITES(touch, anchor), ACCUMULATES(reports, loads, bearings, pushed, push)},
    [TC_PASS_bite] = {READS(node_tiles, mass, holder, PLACES, velocity, bites, frames),
                      ACCUMULATES(loads, pushed, push)},
    [TC_PASS_push] = {READS(node_tiles, MOTION, clock, bodies, pushed, push), WRITES(MOTION, sample, push),
                      ACCUMULATES(reports)},
    [TC_PASS_fold] = {READS(spots, fabrics, knits, folds, motes), WRITES(fold_work)},
    [TC_PASS_drift] = {READS(clock, tools, spots, frames, fabrics, knits, particle_starts, fold_terms, motes, fold_work,
                             breezes),
                       WRITES(spots, motes), ACCUMULATES(tugs, free_tugs)},
    [TC_PASS_tauten] = {READS(clock, tools, spots, frames, fabrics, knits, particle_starts, lines, stays, joints, motes,
                              tensions),
                        WRITES(spots, tensions), ACCUMULATES(tugs, free_tugs), MAKES(rows)},
    [TC_PASS_graze] = {READS(inverse_mass, holder, distances, PLACES, clock, tools, footings, facets, bond_nodes,
                             movers, spots, frames, fabrics, knits, particle_starts, motes, fabric_reports, free_tugs,
                             graze_count, node_leaning, grazes),
                       WRITES(grazes), ACCUMULATES(pushed, push, motes, fabric_reports, tugs, free_tugs)},
    [TC_PASS_slide] = {READS(inverse_mass, holder, PLACES, clock, tools, footings, bond_nodes, spots, eyelet_results,
                             frames, fabrics, fabric_clock, knits, particle_starts, lines, stays, eyelets, motes,
                             node_leaning),
                       WRITES(eyelet_results), ACCUMULATES(pushed, push, motes, tugs, free_tugs)},
    [TC_PASS_settle] = {READS(distances, clock, tools, movers, spots, frames, fabrics, fabric_clock, knits,
                              particle_starts, motes, free_tugs),
                        WRITES(spots, motes), ACCUMULATES(fabric_reports, tugs, free_tugs)},
    [TC_PASS_carry] = {READS(distances, feet, clock, tools, footings, loads, movers, bearings, knocks, frames,
                             free_tugs),
                       WRITES(movers, bearings, knocks, frames, free_tugs), ACCUMULATES(knocks), MAKES(rests)},
    [TC_PASS_flow] = {READS(fill, voxel_tiles, links, first_prestretch, prestretch, bodies, sample), WRITES(prestretch),
                      ACCUMULATES(fastest_flow)},
    [TC_PASS_survey] = {READS(node_tiles, position, velocity, bodies), ACCUMULATES(reports)},
};

const tc_spatial_index tc_spatial_indices[TC_SPATIAL_INDICES] = {
    {TC_ARRAY_near, 1, {TC_PASS_near}},
    {TC_ARRAY_facet_frames, 1, {TC_PASS_frame}},
    {TC_ARRAY_pairings, 2, {TC_PASS_pair, TC_PASS_weigh}},
    {TC_ARRAY_particle_boxes, 1, {TC_PASS_bound}},
    {TC_ARRAY_patch_boxes, 1, {TC_PASS_bin}},
    {TC_ARRAY_facet_boxes, 1, {TC_PASS_shelve}},
    {TC_ARRAY_bins, 3, {TC_PASS_empty, TC_PASS_bin, TC_PASS_shelve}},
    {TC_ARRAY_grazes, 1, {TC_PASS_scout}},
};

bool tc_set_has(tc_array_set set, int array) { return set.count > 0 && memchr(set.arrays, array, set.count); }

bool tc_plan_uses(const tc_plan *plan, tc_array_id array) {
    if (array == TC_ARRAY_rigid_motion) return plan->has_damping;
    if (array == TC_ARRAY_fold_work) return plan->has_folds;
    if (array == TC_ARRAY_breezes) return plan->has_breezes;
    if (array == TC_ARRAY_facet_boxes) return plan->has_cushions;
    if (array == TC_ARRAY_facet_frames) return plan->has_cushions || plan->has_bonds;
    return true;
}
