// One node or surface point at a time, for the passes that are not wide and for the engine.
#pragma once

#include "kernels/scene.h"

enum { TC_WEIGHT_BITS = 3 * TC_LOCAL_BITS };

TC_INLINE int64_t tc_words_value(int32_t upper, int32_t fraction) {
    return upper * TC_ONE(32) + (uint32_t)fraction - TC_ONE(31);
}

TC_INLINE void tc_words_set(int32_t *upper, int32_t *fraction, int64_t value) {
    *upper = (int32_t)tc_shift(value, 32);
    *fraction = TC_WRAPPED((int32_t)(uint32_t)(value + TC_ONE(31)));
}

TC_INLINE tc_xyz tc_node_position(const tc_scene *scene, int32_t slot) {
    tc_xyz position;
    for (int axis = 0; axis < 3; axis++)
        position.e[axis] = tc_shift(tc_words_value(scene->position[axis][slot], scene->position_fraction[axis][slot]),
                                    TC_POSITION_BITS + 32 - TC_LENGTH_BITS);
    return position;
}

TC_INLINE tc_xyz tc_node_velocity(const tc_scene *scene, int32_t slot) {
    return tc_xyz_of(scene->velocity[0][slot], scene->velocity[1][slot], scene->velocity[2][slot]);
}

TC_INLINE void tc_node_set_velocity(const tc_scene *scene, int32_t slot, tc_xyz velocity) {
    for (int axis = 0; axis < 3; axis++)
        tc_words_set(&scene->velocity[axis][slot], &scene->velocity_fraction[axis][slot],
                     velocity.e[axis] * TC_ONE(32));
}

TC_INLINE int32_t tc_tile_corner(const tc_scene *scene, const tc_voxel_tile *tile, int corner, int32_t lane) {
    return tile->is_indexed ? scene->links[tile->corner[corner] + lane] : tile->corner[corner] + lane;
}

// Trilinear, so the eight sum to exactly one.
TC_INLINE int64_t tc_point_weight(const tc_surface_point *point, int corner) {
    int64_t weight = 1;
    for (int axis = 0; axis < 3; axis++)
        weight *= corner >> axis & 1 ? point->local[axis] : TC_ONE(TC_LOCAL_BITS) - point->local[axis];
    return weight;
}

TC_INLINE tc_xyz tc_point_position(const tc_scene *scene, const tc_surface_point *point) {
    tc_i128 sum[3] = {0, 0, 0};
    for (int corner = 0; corner < 8; corner++) {
        const int64_t weight = tc_point_weight(point, corner);
        if (weight == 0) continue;
        const int32_t slot = point->corner[corner];
        for (int axis = 0; axis < 3; axis++)
            sum[axis] +=
                (tc_i128)weight * tc_words_value(scene->position[axis][slot], scene->position_fraction[axis][slot]);
    }
    const int shift = TC_WEIGHT_BITS + TC_POSITION_BITS + 32 - TC_LENGTH_BITS;
    const tc_xyz mean = tc_xyz_of((int64_t)tc_shift128(sum[0], shift), (int64_t)tc_shift128(sum[1], shift),
                                  (int64_t)tc_shift128(sum[2], shift));
    return TC_GIVEN_WITHIN(mean, TC_WORLD_EDGE); // The weights sum to one.
}

TC_INLINE bool tc_within_sweep(const tc_tool_motion *tool, tc_xyz position, int64_t margin) {
    return tc_boxes_meet(position, position, tool->lower, tool->upper, margin);
}
