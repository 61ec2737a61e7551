// The `survey` pass: each body's top speed and bounds at the end of a step.
#pragma once

#include "kernels/passes/common.h"

TC_INLINE void pass_survey(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    const int32_t body_index = scene->node_tiles[span.first].body;
    if (!scene->bodies[body_index].awake) return;
    const tc_lane lowest = lane_splat(INT32_MIN);
    tc_wide fastest = wide_splat(0);
    tc_lane upper[3] = {lowest, lowest, lowest}, negated_lower[3] = {lowest, lowest, lowest};
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_node_tile *tile = &scene->node_tiles[index];
        TC_EACH_VECTOR(lane, span, tile) {
            const tc_mask live = mask_first(tile->count - lane);
            tc_lane velocity[3];
            TC_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                const tc_lane position = lane_load(scene->position[axis] + index * TC_TILE + lane);
                velocity[axis] = lane_load(scene->velocity[axis] + index * TC_TILE + lane);
                upper[axis] = lane_max(upper[axis], lane_select(live, position, lowest));
                negated_lower[axis] = lane_max(negated_lower[axis], lane_select(live, lane_negate(position), lowest));
            }
            fastest = wide_max(fastest, wide_dot(velocity, velocity));
        }
    }
    tc_body_report *report = &scene->reports[body_index];
    tc_atomic_max(&report->speed_squared, wide_largest(fastest));
    for (int axis = 0; axis < 3; axis++) {
        tc_atomic_max(&report->upper[axis], lane_largest(upper[axis]) + TC_ONE(31));
        tc_atomic_max(&report->negated_lower[axis], lane_largest(negated_lower[axis]) + TC_ONE(31));
    }
}
