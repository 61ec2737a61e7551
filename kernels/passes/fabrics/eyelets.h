// Material points that a fabric is tied to, or that its thread runs through. `lodge` opens a round for each, and
// `slide` corrects it in each substep.
#pragma once

#include "kernels/passes/fabrics/pinches.h"

TC_INLINE void pass_lodge(const tc_scene *scene, tc_launch launch, tc_span span) {
    TC_EACH_LIVE(index, span, scene->fabric_clock->eyelets) {
        const tc_eyelet_start *eyelet = &scene->eyelets[index];
        if (launch.substep == 0) scene->eyelet_results[index].along = eyelet->along;
        pinch self;
        pinch_tissue(&self, &eyelet->point.cell, eyelet->point.place);
        lean_on_nodes(scene, &self);
    }
}

// The thread is a quadratic spline over its particles, which has no corners to catch. It runs straight on past its
// ends. Returns its derivative.
TC_INLINE tc_xyz pinch_thread(const tc_scene *scene, const tc_fabric_line *line, int64_t along, pinch *self) {
    const int64_t one = TC_ONE(TC_TERM_BITS), place = tc_shift(along, TC_ALONG_BITS - TC_TERM_BITS);
    const int32_t middle = (int32_t)tc_shift(place, TC_TERM_BITS);
    const bool is_end = middle <= 0 || middle >= line->links;
    const int32_t first = (int32_t)(is_end ? (middle <= 0 ? 0 : line->links - 1) : middle - 1);
    self->count = is_end ? 2 : 3;
    tc_xyz at[3];
    for (int32_t i = 0; i < self->count; i++) {
        self->particles[i] = scene->stays[line->first + first + i].particle;
        at[i] = scene->spots[self->particles[i]].position;
    }
    if (is_end) {
        self->weights[1] = tc_clamp(place - first * one, -one, 2 * one);
        self->weights[0] = one - self->weights[1];
        return tc_xyz_sub(at[1], at[0]);
    }
    const int64_t part = (place + one / 2) & (one - 1);
    self->weights[0] = (one - part) * (one - part) >> (TC_TERM_BITS + 1);
    self->weights[2] = part * part >> (TC_TERM_BITS + 1);
    self->weights[1] = one - self->weights[0] - self->weights[2];
    return tc_between(tc_xyz_sub(at[1], at[0]), tc_xyz_sub(at[2], at[1]), part, TC_TERM_BITS);
}

// Friction, which is the track's grip and a share of the sideways load, holds what it can. The thread slides by the
// rest.
TC_INLINE tc_xyz slide_thread(const tc_scene *scene, const tc_eyelet_start *eyelet, const pinch *self,
                              tc_xyz derivative, tc_xyz miss, int64_t mobility, int64_t *along) {
    const tc_fabric_constants *fabric = &scene->fabrics[eyelet->fabric];
    const int64_t end = scene->lines[eyelet->line].links * TC_ONE(TC_ALONG_BITS), beyond = TC_ONE(TC_ALONG_BITS - 1);
    tc_xyz tangent;
    const int64_t link = tc_max(tc_quick_split(derivative, &tangent), 1),
                  ahead = tc_xyz_dot(miss, tangent, TC_UNIT_BITS);
    if (eyelet->is_locked || (eyelet->has_stopper && ahead > 0 && *along >= end)) return miss;
    const tc_xyz sideways = tc_advance(miss, tangent, -ahead);
    const int64_t grip = tc_over((tc_i128)eyelet->grip * mobility >> 16, tc_reciprocal_of(fabric->squared_rate),
                                 16 + TC_LENGTH_BITS - TC_PULL_BITS - TC_PER_KILO_BITS);
    const int64_t held = tc_saturate(
        ahead, grip + tc_mul_shift(tc_quick_length(sideways), scene->knits[self->particles[1]].traits.friction, 16));
    *along = tc_clamp(*along + tc_saturate(tc_over(ahead - held, tc_reciprocal_of(link), TC_ALONG_BITS), beyond),
                      -beyond, end + (eyelet->has_stopper ? 0 : beyond));
    return tc_advance(sideways, tangent, held);
}

TC_INLINE void pass_slide(const tc_scene *scene, tc_launch launch, tc_span span) {
    TC_EACH_LIVE(index, span, scene->fabric_clock->eyelets) {
        const tc_eyelet_start *eyelet = &scene->eyelets[index];
        const tc_fabric_constants *fabric = &scene->fabrics[eyelet->fabric];
        tc_eyelet_result *result = &scene->eyelet_results[index];
        pinch self = {1, {eyelet->particle, 0, 0, 0}, {TC_ONE(TC_TERM_BITS), 0, 0, 0}, NULL, {0}};
        const bool is_track = eyelet->particle < 0;
        const tc_xyz derivative =
            is_track ? pinch_thread(scene, &scene->lines[eyelet->line], result->along, &self) : tc_xyz_all(0);
        pinch_tissue(&self, &eyelet->point.cell, eyelet->point.place);
        const int64_t mobility = pinch_mobility(scene, &self);
        tc_xyz miss = tc_xyz_sub(pinched_point(scene, &self), pinch_sum(scene, &self, AFTER));
        miss =
            is_track
                ? slide_thread(scene, eyelet, &self, derivative, miss, mobility, &result->along)
                : tc_xyz_sub(miss, tc_within(miss, tc_max(eyelet->slack - fabric->release * (launch.substep + 1), 0)));
        if (mobility == 0) continue;
        correct_pinch(scene, &self, within_reach(miss), tc_reciprocal_of(mobility));
        const tc_xyz pull = pull_of(fabric, miss, tc_reciprocal_of(mobility));
        for (int axis = 0; axis < 3; axis++) result->pull.e[axis] -= pull.e[axis];
    }
}
