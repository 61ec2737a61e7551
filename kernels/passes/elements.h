// The `elements` pass: from the nodes' samples to the elastic forces on them.
#pragma once

#include "kernels/passes/guard.h"

// The Walsh-Hadamard transform of the corners. Each mode but the first is a sum of differences, so wrapping cancels.
TC_INLINE void load_strain(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, element_modes *strain) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane value[8];
        TC_UNROLL
        for (int corner = 0; corner < 8; corner++)
            value[corner] = lane_load(scene->sample[axis] + lane + tile->corner[corner]);
        TC_UNROLL
        for (int i = 0; i < 24; i++) {
            const int bit = 1 << i / 8, low = i % 8;
            if (low & bit) continue;
            const tc_lane sum = lane_add(value[low | bit], value[low]);
            value[low | bit] = lane_sub(value[low | bit], value[low]);
            value[low] = sum;
        }
        TC_UNROLL
        for (int mode = 1; mode < 8; mode++) strain->of[mode][axis] = value[mode];
    }
}

// The inverse transform. With no first mode, the eight forces sum to exactly zero.
TC_INLINE void apply_stress(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane,
                            const element_modes *stress) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane value[8];
        value[0] = lane_zero();
        TC_UNROLL
        for (int mode = 1; mode < 8; mode++) value[mode] = stress->of[mode][axis];
        TC_UNROLL
        for (int i = 0; i < 24; i++) {
            const int bit = 1 << i / 8, low = i % 8;
            if (low & bit) continue;
            const tc_lane difference = lane_sub(value[low], value[low | bit]);
            value[low | bit] = lane_add(value[low], value[low | bit]);
            value[low] = difference;
        }
        TC_UNROLL
        for (int corner = 0; corner < 8; corner++) {
            int32_t *force = scene->force[3 * (corner >> tile->sheet_axis & 1) + axis];
            lane_deduct(force + lane + tile->corner[corner], value[corner]);
        }
    }
}

TC_INLINE void report_stiffness(tc_body_report *report, tc_wide stiffness) {
    tc_atomic_max(&report->stiffness, wide_largest(stiffness) >> TC_MODULUS_BITS);
}

// For voxels that are deformed so far that they may need a clamp or the guard. It gives the others the same answer as
// the quick path does, so a voxel's result does not depend on which voxels share its vector.
TC_OUTLINE void solve_carefully(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, bool surveying) {
    const tc_body_constants *body = &scene->bodies[tile->body];
    tc_body_report *report = &scene->reports[tile->body];
    const tc_mask live = mask_first(tile->count - lane);
    const tc_lane fill = lane_select(live, lane_load(scene->fill + tile->first_voxel + lane), lane_zero());
    element_modes strain, stress;
    element_state state;
    load_strain(scene, tile, lane, &strain);
    tc_mask clamped = clamp_modes(&strain, STRAIN_LIMIT);
    evaluate_element(body, &strain, true, &state);
    clamped = mask_or(mask_or(clamped, state.clamped), find_stress(body, &strain, &state, fill, true, &stress));

    const tc_mask guarded = mask_and(live, needs_guard(&state));
    tc_wide guard_stiffness = wide_splat(0);
    if (mask_any(guarded)) {
        guard_stiffness = guard_corners(body, &strain, state.shear, fill, guarded, &stress);
        clamped = mask_or(clamped, clamp_modes(&stress, STRESS_LIMIT));
    }
    if (surveying)
        report_stiffness(report, wide_keep(live, wide_add(guard_stiffness, element_stiffness(body, &state))));
    count_clamps(report, TC_CLAMP_STRAIN, mask_and(live, clamped));
    apply_stress(scene, tile, lane, &stress);
}

// With no strain past 2, no cofactor is past 8, so moduli that sum to under a half keep each stress under 4.
TC_INLINE tc_mask needs_care(tc_lane largest_strain, const element_state *state) {
    const tc_lane moduli =
        lane_add(lane_shift_right(state->shear, 1), lane_shift_right(lane_magnitude(state->pressure), 1));
    const tc_mask large = mask_or(lane_above(largest_strain, lane_splat(2 << TC_STRAIN_BITS)),
                                  lane_greater(moduli, lane_splat((1 << (TC_MODULUS_BITS - 2)) - 16)));
    return mask_or(mask_or(large, state->clamped), needs_guard(state));
}

TC_INLINE void pass_elements(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int32_t body_index = scene->voxel_tiles[span.first].body;
    const tc_body_constants body = scene->bodies[body_index];
    if (!body.awake) return;
    const bool surveying = launch.substep + 1 == launch.round_end;
    tc_wide stiffest = wide_splat(0);
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_voxel_tile *tile = &scene->voxel_tiles[index];
        TC_EACH_VECTOR(lane, span, tile) {
            const tc_mask live = mask_first(tile->count - lane);
            element_modes strain, stress;
            element_state state;
            load_strain(scene, tile, lane, &strain);
            evaluate_element(&body, &strain, false, &state);
            if (TC_UNLIKELY(mask_any(mask_and(live, needs_care(largest_entry(&strain), &state))))) {
                solve_carefully(scene, tile, lane, surveying);
                continue;
            }
            if (surveying) stiffest = wide_max(stiffest, wide_keep(live, element_stiffness(&body, &state)));
            const tc_lane fill = lane_select(live, lane_load(scene->fill + tile->first_voxel + lane), lane_zero());
            find_stress(&body, &strain, &state, fill, false, &stress);
            apply_stress(scene, tile, lane, &stress);
        }
    }
    if (surveying) report_stiffness(&scene->reports[body_index], stiffest);
}
