// How a contact chooses among its options, and finds its foot and its normal on the facet.
#pragma once

#include "kernels/passes/bonds.h"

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
    // It is at least an eighth, and makes up only for rounding.
    weights[nearest] = TC_GIVEN(weights[nearest] + (1 << TC_TERM_BITS) - total, 0, 1 << TC_TERM_BITS);
}

TC_INLINE void add_end(const tc_scene *scene, tc_pairing *pairing, int end, const tc_bond_cell *cell,
                       const int32_t place[3]) {
    int32_t weights[8];
    find_weights(place, weights);
    pairing->pieces[end] = cell->piece;
    for (int corner = 0; corner < 8; corner++) {
        if (weights[corner] == 0) continue;
        const int32_t index = TC_GIVEN(pairing->count, 0, TC_MAX_TERMS - 1); // A bond has two ends.
        pairing->count = index + 1;
        pairing->nodes[index] = cell->node[corner];
        tc_term *term = &pairing->terms[index];
        term->slot = scene->bond_nodes[cell->node[corner]].slot;
        term->weight = end == 0 ? weights[corner] : -weights[corner];
    }
}

// A point or a bead, in TC_POSITION_BITS and TC_VELOCITY_BITS.
typedef struct feeler {
    tc_xyz position, velocity;
    int64_t radius;
} feeler;

// The pairing has only its first end.
TC_INLINE feeler point_feeler(const tc_scene *scene, const tc_pairing *pairing) {
    feeler point = {{{0, 0, 0}}, {{0, 0, 0}}, 0};
    for (const tc_term *term = pairing->terms; term < pairing->terms + pairing->count; term++)
        for (int axis = 0; axis < 3; axis++) {
            point.position.e[axis] += (int64_t)term->weight * scene->position[axis][term->slot];
            point.velocity.e[axis] += (int64_t)term->weight * scene->velocity[axis][term->slot];
        }
    point.position = tc_xyz_scale(point.position, 1, TC_TERM_BITS);
    point.velocity = tc_xyz_scale(point.velocity, 1, TC_TERM_BITS);
    return point;
}

TC_INLINE feeler bead_feeler(const tc_scene *scene, const tc_bond *bond, const tc_ball *bead) {
    const tc_xyz from = part_to_world(scene, bond->tool, bond->jaw, BEFORE, bead->centre);
    const tc_xyz way = tc_xyz_sub(part_to_world(scene, bond->tool, bond->jaw, AFTER, bead->centre), from);
    const feeler result = {tc_coarse(from),
                           tc_xyz_scale(way, scene->clock->substeps_per_second, TC_LENGTH_BITS - TC_VELOCITY_BITS),
                           bead->radius >> TC_FINE_SHIFT};
    return result;
}

TC_INLINE tc_xyz lie_of(const tc_bond_facet *facet) { return tc_xyz_of(facet->lie[0], facet->lie[1], facet->lie[2]); }

// A bond as it is about to be paired, for a round of that length in TC_SUBSTEP_BITS.
typedef struct suitor {
    const tc_bond *bond;
    const tc_bond_memory *memory;
    int64_t round_time;
    feeler probe;
} suitor;

// Its lengths are in TC_POSITION_BITS.
typedef struct choice {
    int32_t option, facet;
    int64_t score; // Less is better.
    tc_sight sight;
    int64_t voxel, radius;
    int64_t sliding; // How far the two go past each other in the round.
} choice;

TC_INLINE tc_xyz round_way(const suitor *self, tc_xyz velocity) {
    return tc_xyz_scale(velocity, self->round_time, TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_POSITION_BITS);
}

// How far past its rim a facet reaches. That grows with distance, to cover the wedge between it and the next. It lets
// go well beyond where it takes hold, or a point at the rim would be pushed out, dropped and caught again without end.
TC_INLINE int64_t find_overhang(bool is_held, int64_t gap, int64_t voxel) {
    if (is_held) return voxel * 3 / 8;
    return voxel / 16 + (gap < 0 ? tc_min(-gap / 2, voxel / 8) : tc_min(gap, voxel) / 2);
}

// A point or a tip takes the facet that it is nearest to, and a facet the bead that is deepest in it. A rival must be a
// little better than what it has.
TC_INLINE void consider(const tc_scene *scene, const suitor *self, int32_t index, choice *best) {
    const tc_bond_option *option = &scene->options[index];
    const bool is_dent = self->bond->kind == TC_BOND_DENT, is_tip = self->bond->kind == TC_BOND_TIP,
               is_held = option->id == self->memory->option;
    const int32_t target = is_dent ? self->bond->facet : option->target;
    const tc_bond_facet *facet = &scene->facets[target];
    const tc_facet_frame *frame = &scene->facet_frames[target];
    const int64_t voxel = scene->bodies[scene->pieces[facet->cell.piece].body].voxel >> TC_FINE_SHIFT,
                  radius = self->probe.radius;
    tc_sight sight = tc_sight_point(
        frame, is_tip ? tc_xyz_sub(self->probe.position, tc_xyz_scale(lie_of(facet), radius, TC_UNIT_BITS))
                      : self->probe.position);
    const int64_t miss = tc_mul_shift(tc_clamp_sight(&facet->shape, &sight), voxel, TC_PLACE_BITS);
    const int64_t gap = (is_dent ? tc_xyz_length(tc_xyz_of(sight.height, miss, 0)) - radius : sight.height) -
                        (option->gap >> TC_FINE_SHIFT);
    const int64_t score = (is_dent ? gap : tc_abs(gap) + 2 * miss) - (is_held ? voxel / 32 : 0);
    if (score >= best->score || tc_xyz_peak(frame->normal) == 0) return;

    const tc_xyz way = round_way(self, tc_xyz_sub(frame->velocity, self->probe.velocity));
    const int64_t closing = 2 * tc_max(tc_xyz_dot(way, frame->normal, TC_UNIT_BITS), 0),
                  sliding = tc_min(tc_xyz_peak(way), voxel);
    const int64_t deepest = tc_greatest_depth(is_tip, voxel) + sliding + (self->memory->depth >> TC_FINE_SHIFT);
    const bool is_astray = gap > voxel / 16 + closing || -sight.height > (is_dent ? 0 : deepest);
    // Heights over a twisted facet are rough, so what bears a load is not dropped for its height.
    if ((is_astray && !(is_held && self->memory->is_loaded)) || (!is_dent && miss > find_overhang(is_held, gap, voxel)))
        return;
    const choice found = {index, target, score, sight, voxel, radius, sliding};
    *best = found;
}

// Makes the facet the second end, and returns the normal there.
TC_INLINE tc_xyz add_foot(const tc_scene *scene, int32_t index, tc_pairing *pairing) {
    const tc_bond_facet *facet = &scene->facets[index];
    const tc_facet_shape *shape = &facet->shape;
    const tc_facet_frame *frame = &scene->facet_frames[index];
    const int64_t u = pairing->foot[0], v = pairing->foot[1];
    int32_t place[3];
    tc_foot_place(shape, u, v, place);
    add_end(scene, pairing, 1, &facet->cell, place);
    if (pairing->kind == TC_BOND_TIP) return lie_of(facet);
    const tc_xyz along = tc_xyz_add(frame->tangent[0], tc_xyz_scale(frame->twist, v, TC_PLACE_BITS));
    const tc_xyz across = tc_xyz_add(frame->tangent[1], tc_xyz_scale(frame->twist, u, TC_PLACE_BITS));
    tc_xyz normal;
    tc_xyz_split(shape->side > 0 ? tc_xyz_cross(along, across, 8) : tc_xyz_cross(across, along, 8), &normal);
    return tc_xyz_dot(normal, frame->normal, TC_UNIT_BITS) < TC_ONE(TC_UNIT_BITS - 1) ? frame->normal : normal;
}

// A foot that followed every tremor would do so a round late, and so feed it. It stays as it was until it is out by a
// sixteenth of a voxel, or under a blunt bead by what makes it as much too shallow.
TC_INLINE bool keeps_foot(const tc_scene *scene, const suitor *self, const choice *chosen) {
    const tc_bond_memory *memory = self->memory;
    const int64_t du = chosen->sight.u - memory->foot[0], dv = chosen->sight.v - memory->foot[1],
                  whole = TC_ONE(2 * TC_PLACE_BITS);
    if (self->bond->kind == TC_BOND_DENT)
        return memory->option != 0 && du * du + dv * dv < whole / 8 * chosen->radius / chosen->voxel;
    return memory->option == scene->options[chosen->option].id && du * du + dv * dv < whole / 256;
}

// So would a normal. Under load, one that is 3.5° out follows with a lag of a sixteenth of a second, or of a quarter
// voxel of sliding. That also gives a point in a valley, which takes each side in turn, the mean of the two.
TC_INLINE tc_xyz steady_normal(const suitor *self, const choice *chosen, bool is_kept, tc_xyz now) {
    const tc_bond_memory *memory = self->memory;
    const int64_t one = TC_ONE(TC_UNIT_BITS), lack = one - tc_xyz_dot(memory->normal, now, TC_UNIT_BITS);
    if (is_kept && lack < one / 512) return memory->normal;
    if (!memory->is_loaded || lack > one * 3 / 4) return now;
    const int64_t share = tc_min(
        (16 * self->round_time >> (TC_SUBSTEP_BITS - TC_UNIT_BITS)) + 4 * chosen->sliding * one / chosen->voxel, one);
    tc_xyz_split(tc_xyz_add(memory->normal, tc_xyz_scale(tc_xyz_sub(now, memory->normal), share, TC_UNIT_BITS)), &now);
    return now;
}

// A tip that is driven up a facet must be out of it again within the round. No more is asked than its own speed
// accounts for, or a tremor could drive itself.
TC_INLINE int64_t find_release(const tc_scene *scene, const suitor *self, const choice *chosen, int64_t forgone) {
    if (self->bond->kind != TC_BOND_TIP || scene->tools[self->bond->tool].is_free) return scene->clock->release;
    const int64_t driven = 2 * tc_min(tc_xyz_peak(round_way(self, self->probe.velocity)), chosen->sliding)
                           << TC_FINE_SHIFT;
    const int64_t owed = tc_min(forgone, driven);
    // A round is at least a substep.
    return scene->clock->release + TC_GIVEN(tc_mul_div(owed, scene->clock->substep, self->round_time), 0, owed);
}

// A tip has to plough out of its pit, however smooth it is. This is that as a friction, which grows with the pit's
// slope.
TC_INLINE int64_t ploughing(const tc_scene *scene, int32_t facet) {
    return tc_xyz_length(
               tc_xyz_cross(lie_of(&scene->facets[facet]), scene->facet_frames[facet].normal, 2 * TC_UNIT_BITS - 16)) /
           2;
}

// Any depth that comes only from being paired anew is forgone at first, or it would be a blow.
TC_INLINE void pair_contact(const tc_scene *scene, const tc_bond *bond, const tc_bond_memory *memory,
                            int64_t round_time, tc_pairing *pairing) {
    if (bond->kind == TC_BOND_TOUCH) add_end(scene, pairing, 0, &bond->ends[0].cell, bond->ends[0].place);
    suitor self = {bond, memory, round_time,
                   bond->kind == TC_BOND_TIP ? bead_feeler(scene, bond, &scene->beads[bond->bead])
                                             : point_feeler(scene, pairing)};
    choice best = {-1, -1, INT64_MAX, {0, 0, 0}, 0, 0, 0};
    // What is stuck to a facet need look no further.
    for (int32_t option = bond->first_option;
         bond->kind != TC_BOND_DENT && memory->is_stuck && option < bond->end_option; option++)
        if (scene->options[option].id == memory->option) consider(scene, &self, option, &best);
    const bool is_settled = best.option >= 0 && keeps_foot(scene, &self, &best);
    for (int32_t option = bond->first_option; !is_settled && option < bond->end_option; option++) {
        if (bond->kind == TC_BOND_DENT)
            self.probe = bead_feeler(scene, bond, &scene->beads[scene->options[option].target]);
        consider(scene, &self, option, &best);
    }
    if (best.option < 0) {
        pairing->count = 0;
        return;
    }
    const tc_bond_option *option = &scene->options[best.option];
    const bool is_kept = keeps_foot(scene, &self, &best);
    for (int i = 0; i < 2; i++) {
        const int64_t offset = i == 0 ? best.sight.u : best.sight.v;
        pairing->foot[i] = is_kept                       ? memory->foot[i]
                           : bond->kind == TC_BOND_TOUCH ? tc_snap_foot(&scene->facets[best.facet].shape, i, offset)
                                                         : offset;
    }
    pairing->normal = steady_normal(&self, &best, is_kept, add_foot(scene, best.facet, pairing));
    if (bond->kind != TC_BOND_TOUCH) {
        const tc_ball *bead = &scene->beads[bond->kind == TC_BOND_TIP ? bond->bead : option->target];
        const tc_xyz outward = tc_rotate_back(&scene->frames[bond->tool].before.rotation, pairing->normal);
        pairing->tool_point = tc_xyz_sub(bead->centre, tc_xyz_scale(outward, bead->radius, TC_UNIT_BITS));
    }
    pairing->option = best.option;
    pairing->friction = (int32_t)tc_max(option->friction, bond->kind == TC_BOND_TIP ? ploughing(scene, best.facet) : 0);
    pairing->gap = option->gap;
    const standing now = find_standing(scene, bond, pairing, BEFORE);
    pairing->anchor = tc_xyz_sub(now.span, memory->slip);
    pairing->forgone = tc_max(now.depth - (memory->depth - memory->forgone), 0);
    pairing->release = find_release(scene, &self, &best, pairing->forgone);
}
