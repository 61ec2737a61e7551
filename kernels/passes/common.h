// What the wide passes share: walking tiles, counting clamps, and moving nodes within the limits of their formats.
#pragma once

#include "kernels/lanes/lanes.h"
#include "kernels/nodes.h"
#include "kernels/schedule.h"

#define TC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define TC_EACH_VECTOR(lane, span, tile) \
    for (int32_t lane = (span).first_lane; (lane) < tc_min((span).end_lane, (tile)->count); (lane) += TC_LANES)

TC_INLINE void count_clamps(tc_body_report *report, tc_clamp_kind kind, tc_mask clamped) {
    tc_atomic_add(&report->clamps[kind], mask_count(clamped));
}

TC_INLINE tc_mask nonzero_lanes(tc_lane a) {
    return mask_or(lane_greater(a, lane_zero()), lane_greater(lane_zero(), a));
}

TC_INLINE tc_mask free_nodes(const tc_scene *scene, int32_t slot) {
    return lane_greater(lane_splat(1), lane_magnitude(lane_load(scene->holder + slot)));
}

TC_INLINE tc_wide load_words(int32_t *const upper[3], int32_t *const fraction[3], int axis, int32_t slot) {
    return wide_join(lane_load(upper[axis] + slot), lane_load(fraction[axis] + slot));
}

// No sum that is tested reaches INT32_MIN.
TC_INLINE tc_mask past_state_limit(tc_lane value) {
    return lane_greater(lane_magnitude(value), lane_splat(TC_STATE_LIMIT));
}

TC_OUTLINE void clamp_velocity(const tc_scene *scene, tc_body_report *report, int axis, int32_t slot) {
    const tc_lane velocity = lane_load(scene->velocity[axis] + slot);
    count_clamps(report, TC_CLAMP_SPEED, past_state_limit(velocity));
    lane_store(scene->velocity[axis] + slot, lane_clamp(velocity, lane_splat(TC_STATE_LIMIT)));
}

// The edge of the world is a wall.
TC_OUTLINE void clamp_position(const tc_scene *scene, tc_body_report *report, int axis, int32_t slot) {
    const tc_lane position = lane_load(scene->position[axis] + slot);
    const tc_mask outside = past_state_limit(position);
    count_clamps(report, TC_CLAMP_EDGE, outside);
    lane_store(scene->position[axis] + slot, lane_clamp(position, lane_splat(TC_STATE_LIMIT)));
    lane_store(scene->velocity[axis] + slot,
               lane_select(outside, lane_zero(), lane_load(scene->velocity[axis] + slot)));
}

// Adds a change of under 64 m/s, which cannot wrap a velocity of 64. Returns the new upper word.
TC_INLINE tc_lane change_velocity(const tc_scene *scene, tc_body_report *report, int axis, int32_t slot,
                                  tc_wide change) {
    const tc_wide velocity = wide_add(load_words(scene->velocity, scene->velocity_fraction, axis, slot), change);
    lane_store(scene->velocity[axis] + slot, wide_high(velocity));
    lane_store(scene->velocity_fraction[axis] + slot, wide_low(velocity));
    if (!TC_UNLIKELY(mask_any(past_state_limit(wide_high(velocity))))) return wide_high(velocity);
    clamp_velocity(scene, report, axis, slot);
    return lane_load(scene->velocity[axis] + slot);
}

// Where the elements see a node: an eighth of a substep ahead, which damps the highest modes. The unit is Q22 voxels,
// so that sums of differences are strains as they stand. Only differences are used, so the value may wrap.
TC_INLINE void store_sample(const tc_scene *scene, const tc_body_constants *body, int32_t substep, int axis,
                            int32_t slot, tc_wide position, tc_lane velocity) {
    const tc_wide ahead = wide_mul_add(position, velocity, lane_splat(substep / 8));
    const tc_wide scaled = wide_scale(ahead, body->sample_scale);
    lane_store(scene->sample[axis] + slot, TC_WRAPPED(wide_narrow(scaled, body->sample_shift)));
}

// Moves nodes at `speed` for a substep. `velocity` is their stored velocity.
TC_INLINE void move_nodes(const tc_scene *scene, const tc_body_constants *body, tc_body_report *report, int32_t substep,
                          int axis, int32_t slot, tc_lane speed, tc_lane velocity) {
    tc_wide position = load_words(scene->position, scene->position_fraction, axis, slot);
    position = wide_mul_add(position, speed, lane_splat(substep));
    lane_store(scene->position[axis] + slot, wide_high(position));
    lane_store(scene->position_fraction[axis] + slot, wide_low(position));
    if (TC_UNLIKELY(mask_any(past_state_limit(wide_high(position))))) {
        clamp_position(scene, report, axis, slot);
        position = load_words(scene->position, scene->position_fraction, axis, slot);
        velocity = lane_load(scene->velocity[axis] + slot);
    }
    store_sample(scene, body, substep, axis, slot, position, velocity);
}
