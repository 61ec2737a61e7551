// The elements of voxels that are deformed so far that they may need a clamp or the guard. The others get the same
// answer here as on the quick path, so a voxel's result does not depend on which voxels share its vector.
#pragma once

#include "kernels/passes/corners.h"
#include "kernels/passes/grain.h"
#include "kernels/passes/guard.h"

TC_INLINE void report_stiffness(tc_body_report *report, tc_wide stiffness) {
    tc_atomic_max(&report->stiffness, wide_largest(stiffness) >> TC_MODULUS_BITS);
}

// Zero in the lanes that hold no voxel.
TC_INLINE tc_lane load_fill(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane) {
    return lane_select(mask_first(tile->count - lane), lane_load(scene->fill + tile->first_voxel + lane), lane_zero());
}

TC_INLINE void load_modes(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, element_modes *modes) {
    tc_lane corners[3][8];
    if (tile->is_indexed) gather_corners(scene, tile, lane, corners);
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        if (!tile->is_indexed) load_corners(scene, tile, lane, axis, corners[axis]);
        find_modes(corners[axis], axis, modes);
    }
}

TC_INLINE void find_shape(const element_modes *modes, element_shape *shape) {
    for (int kind = 0; kind < 3; kind++) shape->squares[kind] = wide_splat(0);
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) take_strain(modes, axis, shape->strain[axis], shape->squares);
    find_volume(shape);
}

// Returns the lanes in which an entry was past the limit.
TC_INLINE tc_mask find_limited_stress(const tc_body_constants *body, const element_shape *shape,
                                      const stress_moduli *moduli, element_modes *stress) {
    const int64_t limit = (int64_t)TC_STRESS_LIMIT << stress_shift(body);
    tc_mask clamped = mask_first(0);
    TC_UNROLL
    for (int i = 3; i < 24; i++) {
        const tc_wide entry = stress_entry(shape, moduli, i / 3, i % 3);
        clamped = mask_or(clamped, wide_exceeds(entry, limit));
        stress->of[i / 3][i % 3] = wide_narrow(wide_clamp(entry, limit), stress_shift(body));
    }
    return clamped;
}

TC_OUTLINE void solve_carefully(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, bool surveying,
                                element_modes *stress) {
    const tc_body_constants *body = &scene->bodies[tile->body];
    tc_body_report *report = &scene->reports[tile->body];
    const tc_lane fill = load_fill(scene, tile, lane);
    const tc_mask live = lane_greater(fill, lane_zero());
    element_modes strain;
    element_shape shape;
    element_state state;
    grain voxel;
    voxel.firmness = lane_splat(1 << TC_FIRMNESS_BITS);
    load_modes(scene, tile, lane, &strain);
    tc_atomic_add(&report->torn,
                  mask_count(mask_and(live, lane_above(largest_entry(&strain), lane_splat(TORN_STRAIN)))));
    tc_mask clamped = clamp_modes(&strain, STRAIN_LIMIT);
    if (body->has_grains) {
        load_grain(scene, tile->first_voxel + lane + body->grain_offset, &voxel);
        prestretch_columns(&voxel, false, &strain);
        clamped = mask_or(clamped, clamp_modes(&strain, STRAIN_LIMIT));
    }
    find_shape(&strain, &shape);
    evaluate_element(body, &shape, true, &state);
    const element_state softer = soften(&voxel, &state);
    const stress_moduli moduli = find_moduli(body, &softer, fill);
    clamped = mask_or(mask_or(clamped, state.clamped), find_limited_stress(body, &shape, &moduli, stress));

    const tc_mask guarded = mask_and(live, needs_guard(&state));
    tc_wide guard_stiffness = wide_splat(0);
    if (mask_any(guarded)) {
        guard_stiffness = guard_corners(body, &strain, fill, voxel.firmness, guarded, stress);
        clamped = mask_or(clamped, clamp_modes(stress, TC_STRESS_LIMIT));
    }
    if (body->has_grains) {
        // A clamp before the product must show in the peak stress, so that the step is retaken with coarser forces.
        tc_atomic_max(&report->stress, lane_largest(largest_entry(stress)));
        prestretch_columns(&voxel, true, stress);
        clamped = mask_or(clamped, clamp_modes(stress, TC_STRESS_LIMIT));
    }
    if (surveying) {
        const tc_wide own = element_stiffness(body, &shape, &state);
        report_stiffness(report, wide_keep(live, body->has_grains ? grain_stiffness(&voxel, own, guard_stiffness)
                                                                  : wide_add(own, guard_stiffness)));
    }
    count_clamps(report, TC_CLAMP_STRAIN, mask_and(live, clamped));
}
