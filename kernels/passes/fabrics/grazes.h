// The `graze` pass: each contact between fabrics, of an edge with a tool, or with tissue.
#pragma once

#include "kernels/passes/fabrics/colliders.h"
#include "kernels/passes/fabrics/nearness.h"

TC_INLINE pinch pinch_of(const tc_graze *graze, int32_t count) {
    pinch self;
    self.count = count;
    self.cell = NULL;
    for (int i = 0; i < 4; i++) self.particles[i] = graze->particles[i];
    self.weights[0] = WHOLE - graze->share;
    self.weights[1] = graze->share;
    return self;
}

// Which side each is on is taken from before the substep, and is kept while they press, so nothing passes through.
// Sheets meet only within their faces and edges: a rim that is met ahead of time would snag what slides over it.
TC_INLINE bool find_normal(const tc_scene *scene, tc_graze *graze, pinch *self) {
    const bool is_face = graze->kind >= TC_GRAZE_FACE;
    const quad q = quad_at(scene, graze->particles, graze->kind == TC_GRAZE_CORDS ? BEFORE : AFTER);
    const bool is_within =
        is_face ? nearest_on_face(&q, self->weights) < WHOLE / 16 : nearest_on_edges(&q, self->weights);
    if (graze->kind == TC_GRAZE_CORDS) {
        const tc_xyz span = pinch_sum(scene, self, BEFORE);
        const tc_xyz normal = tc_unit(tc_xyz_peak(span) > graze->gap / 256 ? span : quad_normal(&q, false));
        graze->normal = graze->is_pressing && tc_short_dot(normal, graze->normal) < 0 ? tc_xyz_negate(normal) : normal;
        return true;
    }
    if (!is_within && graze->kind != TC_GRAZE_CROSSING) return false;
    graze->normal = tc_unit(quad_normal(&q, is_face));
    if (!graze->is_pressing && graze->kind != TC_GRAZE_CROSSING) {
        const quad before = quad_at(scene, graze->particles, BEFORE);
        graze->side = quad_side(&before, is_face);
        // Edges that turn past parallel change sides without having met.
        if (tc_xyz_dot(quad_normal(&before, is_face), graze->normal, TC_UNIT_BITS) <= 0) return false;
    }
    if (graze->side < 0) graze->normal = tc_xyz_negate(graze->normal);
    return true;
}

// How deep in other fabrics it may still be: no more than it was at the start of the step.
TC_INLINE int64_t overlap_allowance(const tc_scene *scene, const tc_fabric_constants *fabric) {
    return tc_min(fabric->allowance, scene->fabric_reports[fabric - scene->fabrics].first_depth);
}

TC_INLINE bool graze_fabrics(const tc_scene *scene, tc_graze *graze, int32_t substep) {
    pinch self = pinch_of(graze, 4);
    if (!find_normal(scene, graze, &self)) return false;
    const tc_xyz span = pinch_sum(scene, &self, AFTER);
    int64_t depth = graze->gap - tc_xyz_dot(span, graze->normal, TC_UNIT_BITS);
    if (depth <= 0) return false;
    const tc_xyz last = pinch_sum(scene, &self, BEFORE);
    const tc_fabric_constants *first = fabric_of(scene, graze->particles[0]),
                              *second = fabric_of(scene, graze->particles[3]);
    const int64_t before = graze->gap - tc_xyz_dot(last, graze->normal, TC_UNIT_BITS);
    const bool is_crossing = graze->kind == TC_GRAZE_CROSSING;
    const int64_t allowance = tc_max(overlap_allowance(scene, first), overlap_allowance(scene, second));
    // No contact can have made it deeper than the gap, so any more is from the turning of the normal.
    depth -= is_crossing ? tc_max(before - first->release, 0)
                         : tc_max(tc_clamp(before - first->release, 0, allowance), before - graze->gap);
    for (int i = 0; graze->kind == TC_GRAZE_CORDS && 4 * (before - allowance) > graze->gap && i < 4; i++)
        tc_atomic_raise(&scene->motes[graze->particles[i]].is_squashed);
    if (!is_crossing && graze->is_pressing &&
        before - allowance > (graze->kind == TC_GRAZE_CORDS ? graze->gap / 2 : graze->gap))
        tc_atomic_raise(&scene->fabric_reports[first - scene->fabrics].has_nearly_crossed);
    const int64_t mobility = pinch_mobility(scene, &self);
    if (depth <= 0 || mobility == 0) return false;
    correct_pinch(scene, &self,
                  contact_correction(graze->normal, depth, tc_xyz_sub(span, last), is_crossing ? 0 : graze->friction),
                  tc_reciprocal_of(mobility));
    note_touch(scene, substep, graze->particles[0], before);
    if (first != second) note_touch(scene, substep, graze->particles[3], before);
    return true;
}

// A fabric that runs right through tissue cannot be eased out, so that stops at about ten times a voxel's weight.
TC_INLINE bool is_stuck_fast(const tc_scene *scene, const tc_fabric_constants *fabric, const pinch *self, int64_t depth,
                             int64_t mobility) {
    const int64_t way = tc_over((tc_i128)tc_clamp(depth, 0, TC_METRES(1)) * scene->footings[self->cell->piece].mobility,
                                tc_reciprocal_of(mobility), 0);
    return (tc_i128)way * fabric->squared_rate > (tc_i128)100 * TC_ONE(TC_LENGTH_BITS);
}

// Friction draws it back to where it stuck in this round.
TC_OUTLINE void graze_tissue(const tc_scene *scene, tc_graze *graze, int32_t substep) {
    const tc_fabric_constants *fabric = fabric_of(scene, graze->particles[0]);
    pinch self = pinch_of(graze, 2);
    pinch_tissue(&self, &scene->facets[graze->target].cell, graze->place);
    const tc_xyz span = tc_xyz_sub(pinch_sum(scene, &self, AFTER), pinched_point(scene, &self));
    if (!graze->is_pressing) graze->forgone = tc_max(graze->forgone - fabric->release, 0);
    const int64_t depth = graze->gap - tc_xyz_dot(span, graze->normal, TC_UNIT_BITS) - graze->forgone;
    const int64_t mobility = depth > 0 ? pinch_mobility(scene, &self) : 0;
    graze->is_pressing =
        graze->side && graze->forgone > 0 && mobility > 0 && is_stuck_fast(scene, fabric, &self, depth, mobility);
    if (mobility == 0) {
        graze->anchor = within_reach(span);
        return;
    }
    const tc_xyz correction =
        contact_correction(graze->normal, depth, tc_xyz_sub(span, graze->anchor), graze->friction);
    graze->anchor = within_reach(tc_xyz_add(span, correction));
    correct_pinch(scene, &self, correction, tc_reciprocal_of(mobility));
    tc_atomic_max(&scene->motes[graze->particles[0]].sinking, depth);
    note_touch(scene, substep, graze->particles[0], 0);
    if (graze->particles[0] != fabric->tip || graze->share != 0) return;
    const int64_t pull = tc_quick_length(pull_of(fabric, correction, tc_reciprocal_of(mobility)));
    // A length is at most √3 times its largest entry.
    tc_atomic_add(&scene->fabric_reports[fabric - scene->fabrics].tip_pull, tc_min(pull, TC_MOST_PULL / 4 * 7));
}

// Where an edge was nearest to a tool before the substep, by halving. Returns false if that is at an end.
TC_INLINE bool find_nearest_share(const tc_scene *scene, const obstacle *part, pinch *self) {
    tc_xyz ends[2], normal;
    for (int i = 0; i < 2; i++)
        ends[i] = part_to_local(scene, part->tool, part->jaw, BEFORE, scene->motes[self->particles[i]].before);
    const tc_xyz along = tc_xyz_sub(ends[1], ends[0]);
    int64_t shares[2] = {0, WHOLE}, slopes[2];
    for (int i = 0; i < 2; i++) {
        obstacle_gap(scene, part, ends[i], &normal);
        slopes[i] = tc_xyz_dot(along, normal, TC_UNIT_BITS) * (2 * i - 1);
        if (slopes[i] <= 0) return false;
    }
    for (int halving = 0; halving < 5; halving++) {
        const int64_t middle = (shares[0] + shares[1]) / 2;
        obstacle_gap(scene, part, tc_between(ends[0], ends[1], middle, TC_TERM_BITS), &normal);
        const int64_t slope = tc_xyz_dot(along, normal, TC_UNIT_BITS);
        shares[slope > 0] = middle;
        slopes[slope > 0] = tc_abs(slope);
    }
    const int64_t past = tc_shift((shares[1] - shares[0]) * share_of(slopes[0], slopes[0] + slopes[1]), TC_TERM_BITS);
    self->weights[1] = tc_clamp(shares[0] + past, 0, WHOLE);
    self->weights[0] = WHOLE - self->weights[1];
    return true;
}

// Likewise for a face, by going back and forth between the two. Returns how far outside the face that is, as a share.
TC_OUTLINE int64_t find_nearest_place(const tc_scene *scene, const obstacle *part, moment when, pinch *self,
                                      int64_t *gap) {
    const int32_t particles[4] = {self->particles[0], self->particles[0], self->particles[1], self->particles[2]};
    quad q = quad_at(scene, particles, when);
    int64_t weights[4] = {0, -WHOLE / 3, -WHOLE / 3, -WHOLE / 3}, outside = 0;
    for (int i = 0; i < 3; i++) q.at[i + 1] = part_to_local(scene, part->tool, part->jaw, BEFORE, q.at[i + 1]);
    for (int turn = 0; turn < 3 && outside < WHOLE / 4; turn++) {
        tc_xyz normal, at = q.at[1];
        for (int i = 2; i < 4; i++)
            at = tc_xyz_sub(at, tc_xyz_scale(tc_xyz_sub(q.at[i], q.at[1]), weights[i], TC_TERM_BITS));
        *gap = obstacle_gap(scene, part, at, &normal);
        q.at[0] = tc_advance(at, normal, -tc_max(*gap, 0) - part->radius - scene->tools[part->tool].form.solid.radius);
        outside = nearest_on_face(&q, weights);
    }
    for (int i = 0; i < 3; i++) self->weights[i] = -weights[i + 1];
    return outside;
}

TC_OUTLINE void graze_tool(const tc_scene *scene, const tc_graze *graze, int32_t substep) {
    const tc_fabric_constants *fabric = fabric_of(scene, graze->particles[0]);
    const bool is_face = graze->particles[2] != graze->particles[0];
    pinch self = pinch_of(graze, 2 + is_face);
    EACH_PART(part, scene, graze->target, graze->gap) {
        blow found;
        int64_t gap;
        if (is_face ? find_nearest_place(scene, &part, BEFORE, &self, &gap) > 0
                    : !find_nearest_share(scene, &part, &self))
            continue;
        const tc_xyz position = pinch_sum(scene, &self, AFTER);
        if (!meet_obstacle(scene, fabric, &part, pinch_sum(scene, &self, BEFORE), position, graze->friction, &found))
            continue;
        const tc_reciprocal mobility =
            tc_reciprocal_of(pinch_mobility(scene, &self) + tool_mobility(scene, part.tool, position) + 1);
        correct_pinch(scene, &self, found.correction, mobility);
        tug_tool(scene, (int32_t)(fabric - scene->fabrics), part.tool, position,
                 pull_of(fabric, tc_xyz_negate(found.correction), mobility));
        note_touch(scene, substep, graze->particles[0], found.depth);
    }
}

TC_INLINE void pass_graze(const tc_scene *scene, tc_launch launch, tc_span span) {
    // A list that has overflowed holds whichever came first, and the step will be retaken.
    const int64_t listed = scene->graze_count->listed;
    TC_EACH_LIVE(index, span, listed > scene->count[TC_GRAZES] ? 0 : listed) {
        tc_graze *graze = &scene->grazes[index];
        if (graze->kind == TC_GRAZE_TISSUE)
            graze_tissue(scene, graze, launch.substep);
        else if (graze->kind == TC_GRAZE_TOOL)
            graze_tool(scene, graze, launch.substep);
        else
            graze->is_pressing = graze_fabrics(scene, graze, launch.substep);
    }
}
