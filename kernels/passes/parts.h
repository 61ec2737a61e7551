// A collider has one part, whose jaw is 0, or else a grasper's two: 1 above and -1 below.
#pragma once

#include "kernels/passes/loads.h"

typedef enum moment { BEFORE, AFTER } moment; // The substep.

#define TC_EACH_JAW(jaw, tool) for (int32_t jaw = (tool)->has_jaws; (jaw) >= -(tool)->has_jaws; (jaw) -= 2)

TC_INLINE const tc_frame *frame_at(const tc_scene *scene, int32_t tool, moment when) {
    return when == AFTER ? &scene->frames[tool].after : &scene->frames[tool].before;
}

TC_INLINE tc_xyz part_to_local(const tc_scene *scene, int32_t tool, int32_t jaw, moment when, tc_xyz position) {
    tc_xyz local = tc_to_local(frame_at(scene, tool, when), position);
    if (jaw != 0) local.e[1] -= jaw * scene->movers[tool].offset[when];
    return local;
}

TC_INLINE tc_xyz part_to_world(const tc_scene *scene, int32_t tool, int32_t jaw, moment when, tc_xyz local) {
    if (jaw != 0) local.e[1] += jaw * scene->movers[tool].offset[when];
    return tc_to_world(frame_at(scene, tool, when), local);
}

TC_INLINE tc_bearing *bearing_of(const tc_scene *scene, int32_t piece, int32_t tool) {
    return &scene->bearings[piece * scene->count[TC_TOOLS] + tool];
}

TC_INLINE tc_xyz free_lever(const tc_free_constants *free, tc_xyz from_centre) {
    return tc_xyz_saturate(tc_xyz_scale(from_centre, free->inverse_radius, 62 - TC_ARM_BITS), TC_MOST_ARM);
}

// How much its turning adds to how fast a unit of impulse moves a point of a free body in that direction.
TC_INLINE int64_t turning_mobility(const tc_matrix *inverse_inertia, tc_xyz lever, tc_xyz direction) {
    const tc_xyz moment_arm = tc_xyz_cross(lever, direction, TC_UNIT_BITS);
    return tc_xyz_dot(moment_arm, tc_transform(inverse_inertia, moment_arm, TC_ARM_BITS), TC_ARM_BITS);
}

// At least as much as in any one direction.
TC_INLINE int64_t most_turning_mobility(const tc_matrix *inverse_inertia, tc_xyz lever) {
    int64_t sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        tc_xyz direction = tc_xyz_all(0);
        direction.e[axis] = TC_ONE(TC_UNIT_BITS);
        sum += turning_mobility(inverse_inertia, lever, direction);
    }
    return sum;
}

// As a particle's, at a place in the body's frame, for one of so many that share its mass.
TC_INLINE int64_t free_mobility(const tc_free_constants *free, tc_xyz local, int64_t crowd) {
    const int64_t turning =
        most_turning_mobility(&free->inverse_inertia, free_lever(free, tc_xyz_sub(local, free->centre)));
    return tc_clamp(tc_scale_by((tc_i128)crowd * (TC_ONE(TC_ARM_BITS) + turning), free->inverse_mass,
                                TC_PER_KILO_BITS - TC_ARM_BITS),
                    1, TC_MOST_PER_KILO);
}

TC_INLINE bool is_mover(const tc_tool_motion *tool) {
    return (tool->is_free && tool->free.feels_tissue) || tool->has_jaws;
}

// Notes that a mass may push a mover in this round, at `local`.
TC_INLINE void lean_on_mover(const tc_scene *scene, int32_t piece, int32_t index, tc_xyz local, int64_t mass) {
    const tc_tool_motion *tool = &scene->tools[index];
    int64_t mobility = TC_ONE(TC_ARM_BITS);
    if (tool->is_free)
        mobility += most_turning_mobility(&tool->free.inverse_inertia,
                                          free_lever(&tool->free, tc_xyz_sub(local, tool->free.centre)));
    tc_total_add(&bearing_of(scene, piece, index)->mass, (tc_i128)mass * mobility);
}

// A light body gets out of the way, and so the tissue need not.
TC_INLINE tc_xyz tissue_share(const tc_scene *scene, int32_t tool, tc_xyz correction) {
    if (!scene->tools[tool].is_free) return correction;
    return tc_xyz_scale(correction, TC_ONE(TC_UNIT_BITS) - scene->movers[tool].yielding, TC_UNIT_BITS);
}

TC_INLINE void squeeze_jaw(const tc_scene *scene, int32_t piece, int32_t tool, int32_t jaw, const tc_i128 impulse[3]) {
    const tc_matrix *rotation = &scene->frames[tool].after.rotation;
    tc_i128 along = 0;
    for (int axis = 0; axis < 3; axis++) along += impulse[axis] * rotation->row[axis].e[1];
    tc_total_add(&bearing_of(scene, piece, tool)->squeeze[jaw < 0], jaw * tc_shift128(along, TC_UNIT_BITS));
}

// Counts a mass that is stuck to a tool toward the piece's support. Other tissue, which is a `tool` of -1, and free
// bodies move with the piece, and so its ground stands in for them.
TC_INLINE void count_as_support(const tc_scene *scene, int32_t index, int32_t tool, tc_xyz position, int64_t mass) {
    if (tool >= 0 && scene->tools[tool].is_free) tc_atomic_raise(&bearing_of(scene, index, tool)->is_stuck);
    if (tool < 0 || scene->tools[tool].is_free) tool = scene->footings[index].ground - 1;
    if (tool < 0) return;
    const tc_piece *piece = &scene->pieces[index];
    tc_load *load = load_of(scene, index, tool);
    const tc_xyz arm = tc_xyz_sub(position, tc_node_position(scene, piece->first_slot));
    tc_atomic_add(&load->stuck_mass, mass);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t lever = tc_shift(arm.e[axis], piece->lever_shift + TC_LENGTH_BITS - TC_POSITION_BITS);
        tc_atomic_add(&load->stuck_lever.e[axis], mass * tc_clamp(lever, -TC_LEVER_LIMIT, TC_LEVER_LIMIT));
    }
}

// Coulomb's law: the part of the slip that friction undoes is at most `limit`. Returns whether that is all.
TC_INLINE bool limit_slip(tc_xyz *slip, tc_xyz normal, int64_t limit) {
    *slip = tc_xyz_across(*slip, normal);
    return tc_xyz_limit(slip, limit);
}
