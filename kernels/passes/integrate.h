// The `integrate` pass: symplectic Euler for the nodes. A held node keeps the velocity that `hold` gave it, and saves
// the force on it for its holder.
#pragma once

#include "kernels/passes/common.h"

TC_INLINE tc_lane take_force(const tc_scene *scene, int axis, int32_t slot) {
    const tc_lane below = lane_load(scene->force[axis] + slot), above = lane_load(scene->force[3 + axis] + slot);
    const tc_lane force = TC_LANE_WITHIN(lane_add(below, above), 56 * TC_STRESS_LIMIT); // The two share eight voxels.
    lane_store(scene->force[axis] + slot, lane_zero());
    lane_store(scene->force[3 + axis] + slot, lane_zero());
    return force;
}

TC_INLINE void save_reaction(const tc_scene *scene, int axis, int32_t slot, tc_lane force) {
    const tc_wide so_far = load_words(scene->reaction, scene->reaction + 3, axis, slot);
    // `hold` empties it in each round.
    const tc_wide sum = wide_mul_add(TC_LANE_WITHIN(so_far, TC_ROUND_SUBSTEPS * TC_ONE(31)), force, lane_splat(1));
    lane_store(scene->reaction[axis] + slot, wide_high(sum));
    lane_store(scene->reaction[3 + axis] + slot, wide_low(sum));
}

TC_INLINE void kick_nodes(const tc_scene *scene, const tc_body_constants *body, tc_body_report *report, int32_t slot,
                          bool has_fixed) {
    const tc_mask is_free = free_nodes(scene, slot);
    const tc_lane limit = lane_mul_shift(lane_load(scene->mass + slot), lane_splat(body->force_limit), TC_MASS_BITS);
    const tc_factor inverse_mass = factor_of(lane_load(scene->inverse_mass + slot));
    tc_lane force[3];
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        force[axis] = take_force(scene, axis, slot);
        if (!has_fixed) continue;
        save_reaction(scene, axis, slot, lane_select(is_free, lane_zero(), force[axis]));
        force[axis] = lane_select(is_free, force[axis], lane_zero());
    }
    if (has_fixed && !mask_any(is_free)) return;
    if (TC_UNLIKELY(mask_any(lane_greater(lane_peak(force, 3), limit)))) {
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            count_clamps(report, TC_CLAMP_FORCE, lane_greater(lane_magnitude(force[axis]), limit));
            force[axis] = lane_clamp(force[axis], limit);
        }
    }
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        // The limit goes with the mass, and the host sets it from the gain.
        const tc_wide exact = factor_mul(factor_of(force[axis]), inverse_mass);
        const tc_factor acceleration =
            factor_narrow(TC_LANE_WITHIN(exact, 5 * TC_ONE(28 + TC_INVERSE_MASS_BITS)), TC_INVERSE_MASS_BITS);
        tc_wide change = factor_mul(acceleration, factor_splat(body->kick.gain));
        change = TC_LANE_WITHIN(wide_shift_left(change, body->gain_shift), 46 * TC_ONE(TC_KICK_BITS));
        change = wide_add(change, wide_splat(body->kick.gravity[axis]));
        change = wide_sub(change, wide_mul(lane_load(scene->velocity[axis] + slot), lane_splat(body->kick.drag)));
        change_velocity(scene, report, axis, slot, has_fixed ? wide_keep(is_free, change) : change);
    }
}

TC_INLINE void coast_nodes(const tc_scene *scene, const tc_body_constants *body, tc_body_report *report,
                           int32_t substep, int32_t slot) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const tc_lane velocity = lane_load(scene->velocity[axis] + slot);
        move_nodes(scene, body, report, substep, axis, slot, velocity, velocity);
    }
}

TC_INLINE bool is_all_zero(int32_t *const arrays[], int count, int32_t slot) {
    tc_lane any = lane_load(arrays[0] + slot);
    TC_UNROLL
    for (int i = 1; i < count; i++) any = lane_max_unsigned(any, lane_load(arrays[i] + slot));
    return !mask_any(nonzero_lanes(any));
}

// Nodes that are held still keep the samples that `damp` made, and deep within a pinned part they feel no force.
TC_INLINE void step_fixed_tile(const tc_scene *scene, const tc_body_constants *body, tc_body_report *report,
                               int32_t substep, tc_span span, int32_t index) {
    TC_EACH_VECTOR(lane, span, &scene->node_tiles[index]) {
        const int32_t slot = index * TC_TILE + lane;
        if (mask_any(free_nodes(scene, slot)) || !is_all_zero(scene->force, 6, slot))
            kick_nodes(scene, body, report, slot, true);
    }
    TC_EACH_VECTOR(lane, span, &scene->node_tiles[index]) {
        const int32_t slot = index * TC_TILE + lane;
        if (mask_any(free_nodes(scene, slot)) || !is_all_zero(scene->velocity, 3, slot))
            coast_nodes(scene, body, report, substep, slot);
    }
}

TC_INLINE void pass_integrate(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int32_t body_index = scene->node_tiles[span.first].body, substep = scene->clock->substep;
    tc_body_constants body = scene->bodies[body_index];
    if (!body.awake) return;
    if (launch.substep == 0) body.kick = body.first_kick;
    tc_body_report *report = &scene->reports[body_index];
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_node_tile tile = scene->node_tiles[index];
        if (span.first_lane == 0) scene->pushed[index] = 0;
        if (tile.has_fixed) {
            step_fixed_tile(scene, &body, report, substep, span, index);
            continue;
        }
        TC_EACH_VECTOR(lane, span, &tile) kick_nodes(scene, &body, report, index * TC_TILE + lane, false);
        // In a loop of their own, the moves do not wait for the kicks.
        TC_EACH_VECTOR(lane, span, &tile) coast_nodes(scene, &body, report, substep, index * TC_TILE + lane);
    }
}
