// Everything that the passes touch, as one list of arrays. Allocation, hashing, retakes, traces and the copy on a GPU
// are all derived from that list.
#pragma once

#include <stddef.h>

#include "kernels/error.h"
#include "kernels/records.h"

// What an array has one element for.
typedef enum tc_domain {
    TC_VOXELS,
    TC_VOXEL_TILES,
    TC_LINKS,
    TC_COLOURED, // Tiles of voxels of one colour.
    TC_GUESSES,  // Node slots, in a world that has used XPBD.
    TC_GRAINS,   // The voxels of bodies whose material varies.
    TC_NODES,    // Slots, padding included.
    TC_NODE_TILES,
    TC_POINTS,
    TC_HOLDS,
    TC_BITES,
    TC_BONDS,
    TC_OPTIONS,
    TC_FACETS,
    TC_BEADS,
    TC_BOND_NODES,
    TC_DISTANCES,
    TC_FEET,
    TC_RESTS,
    TC_PIECES,
    TC_BODIES,
    TC_TOOLS,
    TC_PIECE_TOOLS, // piece × tools + tool
    TC_BODY_TOOLS,  // body × tools + tool
    TC_TOOL_PAIRS,  // free body × tools + tool, if there is a free body
    TC_FABRICS,
    TC_FABRIC_TOOLS, // fabric × tools + tool
    TC_PARTICLES,
    TC_LINES,
    TC_STAYS,
    TC_EDGES,
    TC_FACES,
    TC_FOLDS,
    TC_FOLD_TERMS,
    TC_EYELETS,
    TC_FLOWS,
    TC_BINS,
    TC_GRAZES,
    TC_CLOCKS,
    TC_DOMAINS
} tc_domain;

typedef enum tc_role {
    TC_STRUCTURE = 1, // Changed only by commands and cuts.
    TC_STATE = 2,     // Carried from step to step, and hashed.
    TC_INPUT = 4,     // Written by the host before each step.
    TC_OUTPUT = 8,    // Zero before each step, and read by the host after it.
    TC_SCRATCH = 16,  // Written before it is read, within a step.
    TC_TALLY = 32     // Added to by one pass and emptied by another, so zero between steps.
} tc_role;

// The state of fabrics is the host's: it goes in as `particle_starts`, and comes out as `spots` and `motes`.
#define TC_FABRIC_ARRAYS(ONE)                                       \
    ONE(fabrics, tc_fabric_constants, TC_FABRICS, TC_INPUT)         \
    ONE(fabric_clock, tc_fabric_clock, TC_CLOCKS, TC_INPUT)         \
    ONE(flows, tc_current, TC_FLOWS, TC_INPUT)                      \
    ONE(knits, tc_knit, TC_PARTICLES, TC_INPUT)                     \
    ONE(particle_starts, tc_particle_start, TC_PARTICLES, TC_INPUT) \
    ONE(lines, tc_fabric_line, TC_LINES, TC_INPUT)                  \
    ONE(stays, tc_stay, TC_STAYS, TC_INPUT)                         \
    ONE(joints, tc_joint, TC_STAYS, TC_INPUT)                       \
    ONE(edges, tc_edge, TC_EDGES, TC_INPUT)                         \
    ONE(faces, tc_fabric_face, TC_FACES, TC_INPUT)                  \
    ONE(folds, tc_fold, TC_FOLDS, TC_INPUT)                         \
    ONE(fold_terms, int32_t, TC_FOLD_TERMS, TC_INPUT)               \
    ONE(eyelets, tc_eyelet_start, TC_EYELETS, TC_INPUT)             \
    ONE(motes, tc_mote, TC_PARTICLES, TC_OUTPUT)                    \
    ONE(tensions, int64_t, TC_STAYS, TC_OUTPUT)                     \
    ONE(edge_marks, int64_t, TC_EDGES, TC_OUTPUT)                   \
    ONE(fabric_reports, tc_fabric_report, TC_FABRICS, TC_OUTPUT)    \
    ONE(tugs, tc_load, TC_FABRIC_TOOLS, TC_OUTPUT)                  \
    ONE(free_tugs, tc_free_tug, TC_TOOLS, TC_OUTPUT)                \
    ONE(graze_count, tc_graze_count, TC_CLOCKS, TC_OUTPUT)          \
    ONE(rows, tc_row_work, TC_STAYS, TC_SCRATCH)                    \
    ONE(fold_work, tc_fold_work, TC_FOLDS, TC_SCRATCH)              \
    ONE(breezes, tc_breeze, TC_PARTICLES, TC_SCRATCH)               \
    ONE(particle_boxes, tc_round_box, TC_PARTICLES, TC_SCRATCH)     \
    ONE(patch_boxes, tc_patch_box, TC_PARTICLES, TC_SCRATCH)        \
    ONE(facet_boxes, tc_patch_box, TC_FACETS, TC_SCRATCH)           \
    ONE(bins, int32_t, TC_BINS, TC_SCRATCH)                         \
    ONE(node_leaning, int64_t, TC_BOND_NODES, TC_SCRATCH)           \
    ONE(grazes, tc_graze, TC_GRAZES, TC_SCRATCH)

// ONE(name, type, domain, role) is one array; MANY adds a count of component arrays.
// A lower word (`_fraction`) is biased by a half, which makes the upper word the nearest whole value.
// `force` is two sets of three: sheets of voxels add to one set below them and the other above, so never collide.
// `reaction` is three upper words and three lower. `touch` is a tool's index plus one, negated while slipping.
// `allowance` is how deep a collider may be in a body at the start of the step, so that one made inside eases out.
// `prestretch` is P - I by rows, where F P is the elastic part of F. `first_prestretch` is that before any plastic
// flow.
#define TC_SCENE_ARRAYS(ONE, MANY)                                \
    ONE(fill, int32_t, TC_VOXELS, TC_STRUCTURE)                   \
    ONE(voxel_tiles, tc_voxel_tile, TC_VOXEL_TILES, TC_STRUCTURE) \
    ONE(links, int32_t, TC_LINKS, TC_STRUCTURE)                   \
    ONE(colour_tiles, tc_colour_tile, TC_COLOURED, TC_STRUCTURE)  \
    ONE(firmness, int32_t, TC_GRAINS, TC_STRUCTURE)               \
    MANY(first_prestretch, int32_t, TC_GRAINS, TC_STRUCTURE, 9)   \
    ONE(node_tiles, tc_node_tile, TC_NODE_TILES, TC_STRUCTURE)    \
    ONE(mass, int32_t, TC_NODES, TC_STRUCTURE)                    \
    ONE(inverse_mass, int32_t, TC_NODES, TC_STRUCTURE)            \
    ONE(holder, int32_t, TC_NODES, TC_STRUCTURE)                  \
    ONE(points, tc_surface_point, TC_POINTS, TC_STRUCTURE)        \
    ONE(holds, tc_hold, TC_HOLDS, TC_STRUCTURE)                   \
    ONE(pieces, tc_piece, TC_PIECES, TC_STRUCTURE)                \
    ONE(distances, int32_t, TC_DISTANCES, TC_STRUCTURE)           \
    ONE(feet, tc_ball, TC_FEET, TC_STRUCTURE)                     \
    MANY(position, int32_t, TC_NODES, TC_STATE, 3)                \
    MANY(position_fraction, int32_t, TC_NODES, TC_STATE, 3)       \
    MANY(velocity, int32_t, TC_NODES, TC_STATE, 3)                \
    MANY(velocity_fraction, int32_t, TC_NODES, TC_STATE, 3)       \
    MANY(touch, int32_t, TC_POINTS, TC_STATE, TC_TOUCHES)         \
    MANY(anchor, int64_t, TC_POINTS, TC_STATE, 3 * TC_TOUCHES)    \
    MANY(prestretch, int32_t, TC_GRAINS, TC_STATE, 9)             \
    ONE(bites, tc_node_bite, TC_BITES, TC_INPUT)                  \
    ONE(clock, tc_clock, TC_CLOCKS, TC_INPUT)                     \
    ONE(bodies, tc_body_constants, TC_BODIES, TC_INPUT)           \
    ONE(tools, tc_tool_motion, TC_TOOLS, TC_INPUT)                \
    ONE(allowance, int64_t, TC_BODY_TOOLS, TC_INPUT)              \
    ONE(footings, tc_footing, TC_PIECES, TC_INPUT)                \
    ONE(bonds, tc_bond, TC_BONDS, TC_INPUT)                       \
    ONE(options, tc_bond_option, TC_OPTIONS, TC_INPUT)            \
    ONE(facets, tc_bond_facet, TC_FACETS, TC_INPUT)               \
    ONE(beads, tc_ball, TC_BEADS, TC_INPUT)                       \
    ONE(bond_nodes, tc_bond_node, TC_BOND_NODES, TC_INPUT)        \
    ONE(reports, tc_body_report, TC_BODIES, TC_OUTPUT)            \
    ONE(loads, tc_load, TC_PIECE_TOOLS, TC_OUTPUT)                \
    ONE(fastest_flow, int64_t, TC_BODIES, TC_OUTPUT)              \
    ONE(bond_results, tc_bond_result, TC_BONDS, TC_OUTPUT)        \
    ONE(movers, tc_mover, TC_TOOLS, TC_OUTPUT)                    \
    ONE(bearings, tc_bearing, TC_PIECE_TOOLS, TC_OUTPUT)          \
    ONE(knocks, tc_knock, TC_TOOL_PAIRS, TC_OUTPUT)               \
    ONE(spots, tc_spot, TC_PARTICLES, TC_OUTPUT)                  \
    ONE(eyelet_results, tc_eyelet_result, TC_EYELETS, TC_OUTPUT)  \
    MANY(sample, int32_t, TC_NODES, TC_SCRATCH, 3)                \
    ONE(guesses, tc_guess, TC_GUESSES, TC_SCRATCH)                \
    ONE(near, int32_t, TC_POINTS, TC_SCRATCH)                     \
    ONE(pushed, int32_t, TC_NODE_TILES, TC_SCRATCH)               \
    ONE(frames, tc_tool_frames, TC_TOOLS, TC_SCRATCH)             \
    ONE(rigid_motion, tc_rigid_motion, TC_PIECES, TC_SCRATCH)     \
    ONE(facet_frames, tc_facet_frame, TC_FACETS, TC_SCRATCH)      \
    ONE(pairings, tc_pairing, TC_BONDS, TC_SCRATCH)               \
    ONE(rests, tc_rest, TC_RESTS, TC_SCRATCH)                     \
    MANY(force, int32_t, TC_NODES, TC_TALLY, 6)                   \
    MANY(reaction, int32_t, TC_NODES, TC_TALLY, 6)                \
    MANY(push, int64_t, TC_NODES, TC_TALLY, 3)                    \
    ONE(moments, tc_moments, TC_PIECES, TC_TALLY)                 \
    ONE(node_terms, tc_node_terms, TC_BOND_NODES, TC_TALLY)       \
    TC_FABRIC_ARRAYS(ONE)

#define TC_DECLARE_ONE(name, type, domain, role) type *name;
#define TC_DECLARE_MANY(name, type, domain, role, components) type *name[components];
typedef struct tc_scene {
    TC_SCENE_ARRAYS(TC_DECLARE_ONE, TC_DECLARE_MANY)
    int32_t count[TC_DOMAINS];
} tc_scene;

#define TC_ARRAY_ID(name, ...) TC_ARRAY_##name,
typedef enum tc_array_id { TC_SCENE_ARRAYS(TC_ARRAY_ID, TC_ARRAY_ID) TC_ARRAY_COUNT } tc_array_id;

typedef struct tc_array_info {
    const char *name;
    size_t offset, element_size;
    tc_domain domain;
    tc_role role;
    int components;
} tc_array_info;

#ifndef __CUDACC__
extern const tc_array_info tc_arrays[TC_ARRAY_COUNT];

void *tc_scene_array(const tc_scene *scene, int array, int component);
void tc_scene_set_array(tc_scene *scene, int array, int component, void *data);
size_t tc_scene_array_bytes(const tc_scene *scene, int array);

// Gives every domain the count in `count`, keeping contents and zeroing what is new. On failure nothing changes.
tc_status tc_scene_resize(tc_scene *scene, const int32_t count[TC_DOMAINS], tc_error *error);
void tc_scene_free(tc_scene *scene);
#endif
