// What the passes over fabrics share: forces, and handing them on to tools.
#pragma once

#include "kernels/passes/parts.h"
#include "kernels/schedule.h"

TC_INLINE const tc_fabric_constants *fabric_of(const tc_scene *scene, int32_t particle) {
    return &scene->fabrics[scene->knits[particle].fabric];
}

TC_INLINE bool has_bit(const uint64_t *words, int32_t index) { return words[index / 64] >> (index % 64) & 1; }

TC_INLINE tc_xyz within_reach(tc_xyz length) { return tc_xyz_saturate(length, TC_FABRIC_REACH); }

// Between two places, as far apart as they can be while both are in the world.
TC_INLINE tc_xyz arm_between(tc_xyz from, tc_xyz to) {
    return tc_xyz_saturate(tc_xyz_sub(to, from), 2 * TC_WORLD_EDGE);
}

// It is not of unit length.
TC_INLINE tc_xyz across_arms(tc_xyz first, tc_xyz second) { return tc_xyz_cross(first, second, 26); }

// One amount over its sum with another, with that many bits.
TC_INLINE int64_t part_of(int64_t own, int64_t other, int bits) {
    const tc_reciprocal whole = tc_reciprocal_of(own + other);
    return TC_GIVEN(tc_over(own, whole, bits), 0, TC_ONE(bits) + TC_ONE(10)); // Neither is negative.
}

// A compliance as a mobility.
TC_INLINE int64_t softness_of(const tc_fabric_constants *fabric, int64_t give) {
    if (give == TC_LIMP) return TC_LIMP;
    return tc_saturate((tc_i128)give * fabric->squared_rate >> (TC_GIVE_BITS - TC_PER_KILO_BITS), TC_LIMP);
}

// The force that moves something of that mobility so far in a substep.
TC_INLINE tc_xyz pull_of(const tc_fabric_constants *fabric, tc_xyz way, tc_reciprocal mobility) {
    const int bits = TC_PULL_BITS + TC_PER_KILO_BITS - TC_LENGTH_BITS;
    for (int axis = 0; axis < 3; axis++) {
        const tc_i128 acceleration = (tc_i128)tc_saturate(way.e[axis], TC_ONE(38)) * fabric->squared_rate;
        way.e[axis] = tc_saturate(tc_over(acceleration, mobility, bits), TC_MOST_PULL);
    }
    return way;
}

// Likewise, for a mass.
TC_INLINE tc_xyz pull_on_mass(const tc_fabric_constants *fabric, tc_xyz way, int64_t mass) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t acceleration =
            tc_saturate(tc_shift128((tc_i128)way.e[axis] * fabric->squared_rate, 12), TC_ONE(60));
        way.e[axis] = tc_saturate(
            tc_shift128((tc_i128)acceleration * mass, TC_LENGTH_BITS - 12 + TC_PARTICLE_MASS_BITS - TC_PULL_BITS),
            TC_MOST_PULL);
    }
    return way;
}

// A fabric pulls a tool at that place. The run gathers it for the tool's wrench.
TC_OUTLINE void tug_in_run(const tc_scene *scene, int32_t fabric, int32_t tool, tc_xyz position, tc_xyz pull,
                           load_run *run) {
    const tc_i128 impulse[3] = {pull.e[0], pull.e[1], pull.e[2]};
    const tc_frame *frame = &scene->frames[tool].after;
    continue_run(run, &scene->tugs[fabric * scene->count[TC_TOOLS] + tool]);
    add_impulse(run, impulse, tc_xyz_sub(position, frame->origin), tc_xyz_sum(pull) + 1);
    const tc_tool_motion *motion = &scene->tools[tool];
    if (!motion->is_free || !motion->free.feels_tissue) return;
    const tc_xyz lever = free_lever(&motion->free, tc_xyz_sub(position, tc_to_world(frame, motion->free.centre)));
    const tc_xyz turning = tc_xyz_cross(lever, pull, TC_ARM_BITS);
    for (int axis = 0; axis < 3; axis++) {
        tc_total_add(&scene->free_tugs[tool].pull[axis], pull.e[axis]);
        tc_total_add(&scene->free_tugs[tool].moment[axis], turning.e[axis]);
    }
}

TC_OUTLINE void tug_tool(const tc_scene *scene, int32_t fabric, int32_t tool, tc_xyz position, tc_xyz pull) {
    load_run run;
    begin_run(&run, NULL);
    tug_in_run(scene, fabric, tool, position, pull, &run);
    end_run(&run);
}

// A particle that is held passes a pull on to its holder.
TC_INLINE void tug_holder(const tc_scene *scene, int32_t particle, tc_xyz position, tc_xyz pull) {
    const int32_t tool = scene->particle_starts[particle].tool;
    if (tool >= 0) tug_tool(scene, scene->knits[particle].fabric, tool, position, pull);
}

TC_INLINE tc_xyz root_origin(const tc_fabric_constants *fabric, int32_t substeps) {
    // Its way is a substep's share of that for the whole step.
    const tc_xyz gone = TC_GIVEN_WITHIN(tc_xyz_scale(fabric->root_way, substeps, 0), 4 * TC_FABRIC_REACH);
    return tc_xyz_add(fabric->root.origin, gone);
}

// At the end of the substep.
TC_INLINE tc_frame root_frame(const tc_scene *scene, const tc_fabric_constants *fabric, int32_t substep) {
    if (fabric->root_tool >= 0) return scene->frames[fabric->root_tool].after;
    tc_frame frame = fabric->root;
    frame.origin = root_origin(fabric, substep + 1);
    return frame;
}

// How much of the step has gone by the end of the substep, in TC_UNIT_BITS.
TC_INLINE int64_t progress_of(const tc_scene *scene, int32_t substep) {
    return tc_min((substep + 1) * TC_ONE(TC_UNIT_BITS) / scene->clock->substeps, TC_ONE(TC_UNIT_BITS));
}

TC_INLINE tc_xyz posed_position(const tc_scene *scene, int32_t particle, const tc_frame *root, int32_t substep) {
    const tc_xyz *pose = scene->particle_starts[particle].pose;
    return tc_to_world(root, tc_between(pose[0], pose[1], progress_of(scene, substep), TC_UNIT_BITS));
}

// A strand's tangent, or a sheet's normal.
TC_INLINE tc_xyz facing_axis(const tc_scene *scene, int32_t index) {
    const int32_t *guides = scene->knits[index].guides;
    const tc_xyz own = scene->spots[index].position, first = scene->spots[guides[0]].position,
                 second = scene->spots[guides[1]].position;
    if (!fabric_of(scene, index)->is_sheet) return tc_unit(tc_xyz_sub(first, guides[0] == guides[1] ? own : second));
    return tc_unit(across_arms(arm_between(own, first), arm_between(own, second)));
}

TC_INLINE int32_t mean_friction(int64_t first, int64_t second) {
    return (int32_t)(first == second ? first : (int64_t)tc_square_root((uint64_t)(first * second)));
}

// How deep a contact may stay, given how deep it was before the substep.
TC_INLINE int64_t allowed_depth(const tc_fabric_constants *fabric, int64_t before) {
    return tc_clamp(before - fabric->release, 0, fabric->allowance);
}

// Out along the normal, and back against the slip as far as friction allows.
TC_INLINE tc_xyz contact_correction(tc_xyz normal, int64_t depth, tc_xyz slip, int64_t friction) {
    slip = tc_within(tc_xyz_across(slip, normal), tc_mul_shift(depth, friction, 16));
    return within_reach(tc_advance(tc_xyz_negate(slip), normal, depth));
}
