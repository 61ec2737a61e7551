// The `elements` pass: from the nodes' samples to the elastic forces on them.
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

// For voxels that are deformed so far that they may need a clamp or the guard. It gives the others the same answer as
// the quick path does, so a voxel's result does not depend on which voxels share its vector.
TC_OUTLINE void solve_carefully(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, bool surveying,
                                element_modes *stress) {
    const tc_body_constants *body = &scene->bodies[tile->body];
    tc_body_report *report = &scene->reports[tile->body];
    const tc_lane fill = load_fill(scene, tile, lane);
    const tc_mask live = lane_greater(fill, lane_zero());
    element_modes strain;
    element_state state;
    grain voxel;
    voxel.firmness = lane_splat(1 << TC_FIRMNESS_BITS);
    load_strain(scene, tile, lane, tile->is_indexed, &strain);
    tc_atomic_add(&report->torn,
                  mask_count(mask_and(live, lane_above(largest_entry(&strain), lane_splat(TORN_STRAIN)))));
    tc_mask clamped = clamp_modes(&strain, STRAIN_LIMIT);
    if (body->has_grains) {
        load_grain(scene, tile->first_voxel + lane + body->grain_offset, &voxel);
        prestretch_columns(&voxel, false, &strain);
        clamped = mask_or(clamped, clamp_modes(&strain, STRAIN_LIMIT));
    }
    evaluate_element(body, &strain, true, &state);
    const element_state softer = soften(&voxel, &state);
    clamped = mask_or(mask_or(clamped, state.clamped), find_stress(body, &strain, &softer, fill, true, stress));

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
        const tc_wide own = element_stiffness(body, &state);
        report_stiffness(report, wide_keep(live, body->has_grains ? grain_stiffness(&voxel, own, guard_stiffness)
                                                                  : wide_add(own, guard_stiffness)));
    }
    count_clamps(report, TC_CLAMP_STRAIN, mask_and(live, clamped));
}

// With no strain past 2, no cofactor is past 8, so moduli that sum to under a half keep each stress under 4,
// which fits 32 bits with all of the fine ones.
TC_INLINE tc_mask needs_care(tc_lane largest_strain, const element_state *state) {
    const tc_lane moduli =
        lane_add(lane_shift_right(state->shear, 1), lane_shift_right(lane_magnitude(state->pressure), 1));
    const tc_mask large = mask_or(lane_above(largest_strain, lane_splat(2 << TC_STRAIN_BITS)),
                                  lane_greater(moduli, lane_splat((1 << (TC_MODULUS_BITS - 2)) - 16)));
    return mask_or(mask_or(large, state->clamped), needs_guard(state));
}

// What a span of tiles has seen so far.
typedef struct element_peaks {
    tc_wide stiffness;
    tc_lane stress;
} element_peaks;

TC_INLINE void solve_vector(const tc_scene *scene, const tc_body_constants *body, const tc_voxel_tile *tile,
                            int32_t lane, bool is_indexed, bool has_grains, bool surveying, element_peaks *peaks,
                            element_modes *stress) {
    element_modes strain;
    element_state state;
    grain voxel;
    load_strain(scene, tile, lane, is_indexed, &strain);
    tc_lane largest_strain = largest_entry(&strain);
    if (has_grains) {
        load_grain(scene, tile->first_voxel + lane + body->grain_offset, &voxel);
        prestretch_columns(&voxel, false, &strain);
        largest_strain = lane_max_unsigned(largest_strain, largest_entry(&strain));
    }
    evaluate_element(body, &strain, false, &state);
    const element_state softer = has_grains ? soften(&voxel, &state) : state;
    const tc_lane fill = load_fill(scene, tile, lane);
    const tc_mask live = lane_greater(fill, lane_zero());
    const tc_mask doubtful = mask_and(live, needs_care(largest_strain, &softer));
    find_stress(body, &strain, &softer, fill, false, stress);
    tc_lane peak = largest_entry(stress);
    if (has_grains) {
        prestretch_columns(&voxel, true, stress);
        peak = lane_max_unsigned(peak, largest_entry(stress));
    }
    if (TC_UNLIKELY(mask_any(mask_or(doubtful, lane_above(peak, lane_splat(TC_STRESS_LIMIT)))))) {
        solve_carefully(scene, tile, lane, surveying, stress);
        peak = largest_entry(stress);
    } else if (surveying) {
        const tc_wide own = element_stiffness(body, &state);
        peaks->stiffness =
            wide_max(peaks->stiffness, wide_keep(live, has_grains ? grain_stiffness(&voxel, own, wide_splat(0)) : own));
    }
    peaks->stress = lane_max(peaks->stress, peak);
}

TC_INLINE void solve_span(const tc_scene *scene, tc_launch launch, tc_span span, bool has_grains) {
    const int32_t body_index = scene->voxel_tiles[span.first].body;
    const tc_body_constants body = scene->bodies[body_index];
    const bool surveying = launch.substep + 1 == launch.round_end;
    element_peaks peaks = {wide_splat(0), lane_zero()};
    row_carry carry;
    for (int i = 0; i < 12; i++) carry.of[i / 3][i % 3] = lane_zero();
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_voxel_tile *tile = &scene->voxel_tiles[index];
        element_modes stress;
        if (tile->is_indexed) {
            TC_EACH_VECTOR(lane, span, tile) {
                solve_vector(scene, &body, tile, lane, true, has_grains, surveying, &peaks, &stress);
                scatter_stress(scene, tile, lane, &stress);
            }
            continue;
        }
        int32_t lane = span.first_lane;
        for (; lane < tc_min(span.end_lane, tile->count); lane += TC_LANES) {
            solve_vector(scene, &body, tile, lane, false, has_grains, surveying, &peaks, &stress);
            apply_stress(scene, tile, lane, &stress, &carry);
        }
        if (lane > span.first_lane && (!tile->continues || index + 1 == span.end)) end_row(scene, tile, lane, &carry);
    }
    if (surveying) report_stiffness(&scene->reports[body_index], peaks.stiffness);
    tc_atomic_max(&scene->reports[body_index].stress, lane_largest(peaks.stress));
}

TC_INLINE void pass_elements(const tc_scene *scene, tc_launch launch, tc_span span) {
    const tc_body_constants *body = &scene->bodies[scene->voxel_tiles[span.first].body];
    if (!body->awake) return;
    // Two calls, so that each is compiled without the test.
    if (body->has_grains)
        solve_span(scene, launch, span, true);
    else
        solve_span(scene, launch, span, false);
}
