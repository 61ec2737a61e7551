// The `predict` pass: where each node would be after this substep with no elastic force, and how readily it moves.
#pragma once

#include "kernels/passes/common.h"

TC_INLINE void predict_nodes(const tc_scene *scene, const tc_body_constants *body, const tc_kick *kick, int32_t slot) {
    const tc_mask is_free = free_nodes(scene, slot);
    tc_lane guess[4];
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const tc_lane velocity = lane_load(scene->velocity[axis] + slot);
        const tc_lane change = lane_sub(lane_splat((int32_t)tc_shift(kick->gravity[axis], 32)),
                                        wide_high(wide_mul(velocity, lane_splat(kick->drag))));
        const tc_wide ahead = wide_mul_add(load_words(scene->position, scene->position_fraction, axis, slot),
                                           lane_add(velocity, lane_select(is_free, change, lane_zero())),
                                           lane_splat(scene->clock->substep));
        // Two more bits than a sample, because an edge is one difference and not a sum of four.
        const tc_wide scaled = wide_scale(ahead, body->sample_scale);
        guess[axis] = TC_WRAPPED(wide_narrow(scaled, body->sample_shift - 2));
    }
    const tc_lane mobility = lane_mul_shift(lane_load(scene->inverse_mass + slot), lane_splat(body->xpbd.full_mobility),
                                            TC_INVERSE_MASS_BITS + TC_FULL_MOBILITY_BITS - TC_MOBILITY_BITS);
    guess[3] = lane_select(is_free, mobility, lane_zero());
    static const int32_t in_order[TC_TILE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    lane_scatter_quads(scene->guesses[slot].word, in_order, guess);
}

TC_INLINE void pass_predict(const tc_scene *scene, tc_launch launch, tc_span span) {
    const tc_body_constants body = scene->bodies[scene->node_tiles[span.first].body];
    if (!body.awake) return;
    for (int32_t index = span.first; index < span.end; index++) {
        TC_EACH_VECTOR(lane, span, &scene->node_tiles[index]) {
            predict_nodes(scene, &body, launch.substep == 0 ? &body.first_kick : &body.kick, index * TC_TILE + lane);
        }
    }
}
