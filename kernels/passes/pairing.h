// The passes that open a round for bonds. `frame` finds where the facets are. `pair` closes each bond's last round and
// ties it to the nodes that it will act on. `weigh` shares each node's mass among its bonds, so that all of them can
// push at once, with no iteration, and never overshoot.
#pragma once

#include "kernels/passes/bonds.h"

TC_INLINE void pass_frame(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    TC_EACH_LIVE(index, span, scene->clock->facets) {
        const tc_bond_facet *facet = &scene->facets[index];
        int32_t slots[8];
        for (int corner = 0; corner < 8; corner++) slots[corner] = scene->bond_nodes[facet->cell.node[corner]].slot;
        tc_find_frame(scene, slots, &facet->shape, &scene->facet_frames[index]);
    }
}

// A held node did not move, and passes its share on to its holder.
TC_INLINE void load_holders(const tc_scene *scene, const tc_pairing *pairing) {
    for (int32_t i = 0; i < pairing->count; i++) {
        const tc_term *term = &pairing->terms[i];
        const int32_t holder = scene->holder[term->slot], end = term->weight < 0;
        if (holder == TC_NODE_FREE) continue;
        tc_i128 impulse[3];
        bond_impulse(scene, pairing, end, pairing->total, term->weight, impulse);
        load_run run;
        begin_run(&run, load_of(scene, pairing->pieces[end], holder - 1));
        add_impulse(&run, impulse,
                    tc_xyz_sub(tc_node_position(scene, term->slot), scene->frames[holder - 1].before.origin), 0);
        end_run(&run);
    }
}

TC_INLINE void close_round(const tc_scene *scene, const tc_bond *bond, const tc_pairing *pairing,
                           tc_bond_result *result) {
    tc_bond_memory memory = {0, 0, 0, 0, 0, {{0, 0, 0}}, {0, 0}, {{0, 0, 0}}};
    if (pairing->count > 0 && bond->kind <= TC_BOND_DENT) {
        const standing now = find_standing(scene, bond, pairing, BEFORE);
        memory.option = scene->options[pairing->option].id;
        memory.depth = tc_max(now.depth, 0);
        memory.forgone = tc_min(pairing->forgone, memory.depth);
        memory.slip = tc_xyz_across(tc_xyz_sub(now.span, pairing->anchor), now.normal);
        memory.normal = pairing->normal;
        memory.is_loaded = tc_xyz_peak(pairing->total) > 0;
        for (int i = 0; i < 2; i++) memory.foot[i] = pairing->foot[i];
    }
    memory.is_stuck = pairing->count > 0 && pairing->is_stuck;
    result->memory = memory;
    if (pairing->count == 0 || tc_xyz_peak(pairing->total) == 0) return;
    tc_i128 impulse[3];
    bond_impulse(scene, pairing, has_tool(bond->kind), pairing->total, TC_ONE(TC_TERM_BITS), impulse);
    for (int axis = 0; axis < 3; axis++)
        result->impulse.e[axis] +=
            (int64_t)tc_shift128(impulse[axis], TC_IMPULSE_BITS + TC_MASS_BITS - TC_BOND_IMPULSE_BITS);
    result->partner = pairing->pieces[1] + 1;
    load_holders(scene, pairing);
}

// Trilinear weights that sum to exactly one, so that a bond keeps momentum.
TC_INLINE void find_weights(const int32_t place[3], int32_t weights[8]) {
    int32_t total = 0, nearest = 0;
    TC_UNROLL
    for (int corner = 0; corner < 8; corner++) {
        int64_t weight = 1;
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++)
            weight *= corner >> axis & 1 ? place[axis] : TC_ONE(TC_PLACE_BITS) - place[axis];
        weights[corner] = (int32_t)tc_shift(weight, 3 * TC_PLACE_BITS - TC_TERM_BITS);
        total += weights[corner];
    }
    for (int axis = 0; axis < 3; axis++) nearest |= (place[axis] > TC_ONE(TC_PLACE_BITS - 1)) << axis;
    weights[nearest] += (1 << TC_TERM_BITS) - total;
}

TC_INLINE void add_end(const tc_scene *scene, tc_pairing *pairing, int end, const tc_bond_cell *cell,
                       const int32_t place[3]) {
    int32_t weights[8];
    find_weights(place, weights);
    pairing->pieces[end] = cell->piece;
    for (int corner = 0; corner < 8; corner++) {
        if (weights[corner] == 0) continue;
        pairing->nodes[pairing->count] = cell->node[corner];
        tc_term *term = &pairing->terms[pairing->count++];
        term->slot = scene->bond_nodes[cell->node[corner]].slot;
        term->weight = end == 0 ? weights[corner] : -weights[corner];
    }
}

// A point or a bead, in TC_POSITION_BITS and TC_VELOCITY_BITS.
typedef struct feeler {
    tc_xyz position, velocity;
    int64_t radius;
    bool is_sharp;
} feeler;

// The pairing has only its first end.
TC_INLINE feeler point_feeler(const tc_scene *scene, const tc_pairing *pairing) {
    feeler point = {{{0, 0, 0}}, {{0, 0, 0}}, 0, false};
    for (const tc_term *term = pairing->terms; term < pairing->terms + pairing->count; term++)
        for (int axis = 0; axis < 3; axis++) {
            point.position.e[axis] += (int64_t)term->weight * scene->position[axis][term->slot];
            point.velocity.e[axis] += (int64_t)term->weight * scene->velocity[axis][term->slot];
        }
    point.position = tc_xyz_scale(point.position, 1, TC_TERM_BITS);
    point.velocity = tc_xyz_scale(point.velocity, 1, TC_TERM_BITS);
    return point;
}

TC_INLINE int64_t voxel_of(const tc_scene *scene, int32_t facet) {
    return scene->bodies[scene->pieces[scene->facets[facet].cell.piece].body].voxel;
}

TC_INLINE feeler bead_feeler(const tc_scene *scene, const tc_bond *bond, const tc_ball *bead) {
    const tc_xyz from = part_to_world(scene, bond->tool, bond->jaw, BEFORE, bead->centre);
    const tc_xyz way = tc_xyz_sub(part_to_world(scene, bond->tool, bond->jaw, AFTER, bead->centre), from);
    const bool is_sharp = tc_is_sharp(bead->radius, voxel_of(scene, bond->facet));
    const feeler result = {
        tc_coarse(is_sharp ? tc_xyz_sub(from, tc_xyz_scale(bond->lie, bead->radius, TC_UNIT_BITS)) : from),
        tc_xyz_scale(way, scene->clock->substeps_per_second, TC_LENGTH_BITS - TC_VELOCITY_BITS),
        is_sharp ? 0 : bead->radius >> TC_FINE_SHIFT, is_sharp};
    return result;
}

typedef struct choice {
    int32_t option, facet;
    int64_t score; // Less is better.
    tc_sight sight;
    int64_t sliding; // In this round, as a share of a voxel in TC_UNIT_BITS.
    int64_t radius;
    bool is_sharp;
} choice;

// How far past its rim a facet reaches. That grows with distance, to cover the wedge between it and the next. It lets
// go well beyond where it takes hold, or a point at the rim would be pushed out, dropped and caught again without end.
TC_INLINE int64_t find_overhang(bool is_dent, bool is_held, int64_t gap, int64_t voxel) {
    if (is_dent) return voxel / 16 + (is_held ? voxel / 16 : 0) + tc_min(gap < 0 ? -gap : gap / 2, voxel / 2);
    if (is_held) return voxel * 3 / 8;
    return voxel / 16 + (gap < 0 ? tc_min(-gap / 2, voxel / 8) : tc_min(gap, voxel) / 2);
}

// A point takes the facet that it is nearest to, and a facet the bead that is deepest in it. A rival must
// be a little better than what it has.
TC_INLINE void consider(const tc_scene *scene, const tc_bond *bond, const tc_bond_memory *memory, const feeler *probe,
                        int32_t index, int64_t round_time, choice *best) {
    const tc_bond_option *option = &scene->options[index];
    const bool is_dent = bond->kind == TC_BOND_DENT;
    const int32_t target = is_dent ? bond->facet : option->target;
    const tc_bond_facet *facet = &scene->facets[target];
    const tc_facet_frame *frame = &scene->facet_frames[target];
    const int64_t voxel = voxel_of(scene, target) >> TC_FINE_SHIFT;
    tc_sight sight = tc_sight_point(frame, probe->position);
    const int64_t miss = tc_mul_shift(tc_clamp_sight(&facet->shape, &sight), voxel, TC_PLACE_BITS);
    const bool is_blunt = is_dent && !probe->is_sharp;
    const int64_t distance =
        is_blunt && sight.height > 0 ? tc_xyz_length(tc_xyz_of(sight.height, miss, 0)) : sight.height;
    const int64_t gap = distance - probe->radius - (option->gap >> TC_FINE_SHIFT);
    const int64_t score =
        (is_dent ? gap : tc_abs(gap)) + (is_blunt ? 0 : 2 * miss) - (option->id == memory->option ? voxel / 32 : 0);
    if (score >= best->score || tc_xyz_peak(frame->normal) == 0) return;

    const tc_xyz way = tc_xyz_scale(tc_xyz_sub(frame->velocity, probe->velocity), round_time,
                                    TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_POSITION_BITS);
    const int64_t closing = 2 * tc_max(tc_xyz_dot(way, frame->normal, TC_UNIT_BITS), 0);
    const int64_t overhang = find_overhang(is_dent, option->id == memory->option, gap, voxel);
    const int64_t deepest = tc_greatest_depth(is_dent, voxel) + tc_min(tc_xyz_peak(way), voxel / 2) +
                            ((memory->depth + bond->leeway) >> TC_FINE_SHIFT);
    if ((is_blunt ? sight.height <= 0 : miss > overhang) || gap > voxel / 16 + closing || -sight.height > deepest)
        return;
    const choice found = {
        index,         target,         score, sight, tc_min(tc_xyz_peak(way), voxel) * TC_ONE(TC_UNIT_BITS) / voxel,
        probe->radius, probe->is_sharp};
    *best = found;
}

// Makes the facet the second end, and finds the normal there.
TC_INLINE void add_foot(const tc_scene *scene, const choice *chosen, tc_pairing *pairing) {
    const tc_bond_facet *facet = &scene->facets[chosen->facet];
    const tc_facet_shape *shape = &facet->shape;
    const tc_facet_frame *frame = &scene->facet_frames[chosen->facet];
    const int64_t u = chosen->sight.u, v = chosen->sight.v;
    const int64_t offsets[3] = {tc_shift(u * shape->slope[0] + v * shape->slope[1], TC_SLOPE_BITS), u, v};
    int32_t place[3];
    for (int i = 0; i < 3; i++) {
        const int axis = (shape->across + i) % 3;
        place[axis] = (int32_t)tc_clamp(shape->centre[axis] * TC_ONE(TC_PLACE_BITS - TC_FACET_BITS) + offsets[i], 0,
                                        TC_ONE(TC_PLACE_BITS));
    }
    add_end(scene, pairing, 1, &facet->cell, place);
    const tc_xyz along = tc_xyz_add(frame->tangent[0], tc_xyz_scale(frame->twist, v, TC_PLACE_BITS));
    const tc_xyz across = tc_xyz_add(frame->tangent[1], tc_xyz_scale(frame->twist, u, TC_PLACE_BITS));
    tc_xyz_split(tc_xyz_cross(along, across, 8), &pairing->normal);
    pairing->normal = tc_xyz_scale(pairing->normal, shape->side, 0);
    if (tc_xyz_dot(pairing->normal, frame->normal, TC_UNIT_BITS) < TC_ONE(TC_UNIT_BITS - 1))
        pairing->normal = frame->normal;
}

// A foot and a normal that followed every tremor would do so a round late, and so feed it. They stay as they were until
// they are well out: the foot by a sixteenth of a voxel, or under a blunt bead by what makes it as much too shallow.
TC_INLINE bool keeps_foot(const tc_scene *scene, const tc_bond *bond, const tc_bond_memory *memory,
                          const choice *chosen) {
    const int64_t id = scene->options[chosen->option].id, whole = TC_ONE(2 * TC_PLACE_BITS);
    const int64_t du = chosen->sight.u - memory->foot[0], dv = chosen->sight.v - memory->foot[1];
    if (bond->kind != TC_BOND_DENT || chosen->is_sharp) return memory->option == id && du * du + dv * dv < whole / 256;
    return memory->option != 0 &&
           du * du + dv * dv < whole / 8 * chosen->radius / (voxel_of(scene, bond->facet) >> TC_FINE_SHIFT);
}

// Under load, a normal that is 3.5° out follows with a lag of a sixteenth of a second, or of a quarter voxel of
// sliding. That also gives a point in a valley, which takes each side in turn, the mean of the two.
TC_INLINE tc_xyz steady_normal(const tc_bond_memory *memory, const choice *chosen, bool is_kept, tc_xyz now,
                               int64_t round_time) {
    const int64_t one = TC_ONE(TC_UNIT_BITS), lack = one - tc_xyz_dot(memory->normal, now, TC_UNIT_BITS);
    if (is_kept && lack < one / 512) return memory->normal;
    if (!memory->is_loaded || lack > one * 3 / 4) return now;
    const int64_t share = tc_min((16 * round_time >> (TC_SUBSTEP_BITS - TC_UNIT_BITS)) + 4 * chosen->sliding, one);
    tc_xyz_split(tc_xyz_add(memory->normal, tc_xyz_scale(tc_xyz_sub(now, memory->normal), share, TC_UNIT_BITS)), &now);
    return now;
}

// Any depth that comes only from being paired anew is forgone at first, or it would be a blow.
TC_INLINE void pair_contact(const tc_scene *scene, const tc_bond *bond, const tc_bond_memory *memory,
                            int64_t round_time, tc_pairing *pairing) {
    const bool is_dent = bond->kind == TC_BOND_DENT;
    if (!is_dent) add_end(scene, pairing, 0, &bond->ends[0].cell, bond->ends[0].place);
    feeler probe = point_feeler(scene, pairing);
    choice best = {-1, -1, INT64_MAX, {0, 0, 0}, 0, 0, false};
    for (int32_t option = bond->first_option; option < bond->end_option; option++) {
        if (is_dent) probe = bead_feeler(scene, bond, &scene->beads[scene->options[option].target]);
        consider(scene, bond, memory, &probe, option, round_time, &best);
    }
    if (best.option < 0) {
        pairing->count = 0;
        return;
    }
    const tc_bond_option *option = &scene->options[best.option];
    const bool is_kept = keeps_foot(scene, bond, memory, &best);
    pairing->foot[0] = best.sight.u = is_kept ? memory->foot[0] : best.sight.u;
    pairing->foot[1] = best.sight.v = is_kept ? memory->foot[1] : best.sight.v;
    add_foot(scene, &best, pairing);
    if (best.is_sharp) pairing->normal = bond->lie;
    pairing->normal = steady_normal(memory, &best, is_kept, pairing->normal, round_time);
    if (is_dent) {
        const tc_ball *bead = &scene->beads[option->target];
        const tc_xyz outward = tc_rotate_back(&scene->frames[bond->tool].before.rotation, pairing->normal);
        pairing->tool_point = tc_xyz_sub(bead->centre, tc_xyz_scale(outward, bead->radius, TC_UNIT_BITS));
    }
    pairing->is_blunt = is_dent && !best.is_sharp;
    pairing->option = best.option;
    pairing->friction = option->friction;
    pairing->gap = option->gap;
    const standing now = find_standing(scene, bond, pairing, BEFORE);
    pairing->anchor = tc_xyz_sub(now.span, memory->slip);
    pairing->forgone = tc_max(now.depth - (memory->depth - memory->forgone), 0);
    // A tip that slides up a facet must be out of it again within the round.
    const int64_t climb = best.is_sharp && memory->option != 0 ? tc_max(pairing->forgone - memory->forgone, 0) : 0;
    pairing->release = scene->clock->release + (climb > 0 ? tc_mul_div(climb, scene->clock->substep, round_time) : 0);
}

TC_INLINE void open_round(const tc_scene *scene, int32_t index, const tc_bond_memory *memory, int64_t round_time) {
    const tc_bond *bond = &scene->bonds[index];
    tc_pairing *pairing = &scene->pairings[index];
    pairing->kind = bond->kind;
    pairing->count = 0;
    pairing->is_stuck = (int32_t)memory->is_stuck;
    pairing->total = tc_xyz_all(0);
    pairing->option = bond->first_option;
    pairing->tool_point = bond->offset;
    if (bond->kind <= TC_BOND_DENT) pair_contact(scene, bond, memory, round_time, pairing);
    for (int end = has_tool(bond->kind); bond->kind > TC_BOND_DENT && end < 2; end++)
        add_end(scene, pairing, end, &bond->ends[end].cell, bond->ends[end].place);
    for (int32_t i = 0; i < pairing->count; i++) {
        tc_node_terms *terms = &scene->node_terms[pairing->nodes[i]];
        pairing->terms[i].next = tc_atomic_prepend(&terms->first, index * TC_MAX_TERMS + i + 1);
        tc_atomic_add(&terms->leaning, tc_abs(pairing->terms[i].weight));
    }
}

TC_INLINE void pass_pair(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int64_t round_time = (int64_t)(launch.round_end - launch.substep) * scene->clock->substep;
    TC_EACH_LIVE(index, span, scene->clock->bonds) {
        tc_bond_result *result = &scene->bond_results[index];
        if (launch.substep == 0)
            result->memory = scene->bonds[index].memory;
        else
            close_round(scene, &scene->bonds[index], &scene->pairings[index], result);
        if (round_time > 0) open_round(scene, index, &result->memory, round_time);
    }
}

// A bond that holds is a support to be damped against, as a collider or a holder is.
TC_INLINE void lend_support(const tc_scene *scene, const tc_bond *bond, const tc_pairing *pairing) {
    const int64_t mass = TC_ONE(TC_MASS_BITS - 1);
    if (bond->kind == TC_BOND_ATTACHMENT && !scene->tools[bond->tool].is_free) {
        tc_atomic_add(&load_of(scene, pairing->pieces[1], bond->tool)->held_mass, mass);
        return;
    }
    if (!pairing->is_stuck || (bond->tool < 0 && pairing->pieces[0] == pairing->pieces[1])) return;
    const tc_xyz position = tc_node_position(scene, pairing->terms[0].slot);
    for (int end = has_tool(bond->kind); end < 2; end++)
        count_as_support(scene, pairing->pieces[end], bond->tool, position, mass);
}

TC_INLINE void weigh_bond(const tc_scene *scene, const tc_bond *bond, tc_pairing *pairing) {
    const int32_t *lightness = scene->options[pairing->option].lightness;
    int64_t mobilities[TC_MAX_TERMS], total = 0; // Both in TC_UNIT_BITS.
    for (int32_t i = 0; i < pairing->count; i++) {
        const tc_term *term = &pairing->terms[i];
        mobilities[i] = tc_mul_shift((int64_t)term->weight * scene->inverse_mass[term->slot],
                                     lightness[term->weight < 0], TC_TERM_BITS + TC_INVERSE_MASS_BITS);
        total += tc_mul_shift(tc_abs(mobilities[i]), scene->node_terms[pairing->nodes[i]].leaning, TC_TERM_BITS);
    }
    pairing->mass = TC_ONE(TC_UNIT_BITS + TC_BOND_MASS_BITS) / tc_max(total, 1);
    for (int32_t i = 0; i < pairing->count; i++)
        pairing->terms[i].gain = (int32_t)tc_saturate(
            tc_mul_shift(mobilities[i], pairing->mass, TC_UNIT_BITS + TC_BOND_MASS_BITS - TC_GAIN_BITS), INT32_MAX);
    if (bond->kind == TC_BOND_ATTACHMENT) {
        const int64_t rate = scene->clock->substeps_per_second;
        const int64_t softness = tc_min(tc_scale_by((tc_i128)rate * rate, bond->compliance, TC_UNIT_BITS), TC_ONE(61));
        pairing->firmness = tc_mul_div(total, TC_ONE(TC_UNIT_BITS), total + softness);
    }
    if (bond->tool >= 0 && is_mover(&scene->tools[bond->tool]))
        lean_on_mover(scene, pairing->pieces[1], bond->tool, pairing->tool_point,
                      tc_shift(pairing->mass, TC_BOND_MASS_BITS - TC_MASS_BITS) + 1);
    lend_support(scene, bond, pairing);
}

TC_INLINE void pass_weigh(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    TC_EACH_LIVE(index, span, scene->clock->bonds) {
        if (scene->pairings[index].count > 0) weigh_bond(scene, &scene->bonds[index], &scene->pairings[index]);
    }
}
