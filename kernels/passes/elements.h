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

// A voxel shares four corners with the next in its row. Their forces are joined in registers, because a load that
// straddles a fresh store stalls. This is what the last vector left for those corners, for each mode across the row.
typedef struct row_carry {
    tc_lane of[4][3];
} row_carry;

// The last two stages of the inverse transform. Corners above the sheet add to the second set of forces.
TC_INLINE void add_to_rows(const tc_scene *scene, const int32_t slot[4], int axis, const tc_lane mode[4]) {
    TC_UNROLL
    for (int above = 0; above < 2; above++) {
        const tc_lane even = above ? lane_add(mode[0], mode[2]) : lane_sub(mode[0], mode[2]);
        const tc_lane odd = above ? lane_add(mode[1], mode[3]) : lane_sub(mode[1], mode[3]);
        lane_deduct(scene->force[3 * above + axis] + slot[2 * above], lane_sub(even, odd));
        lane_deduct(scene->force[3 * above + axis] + slot[2 * above + 1], lane_add(even, odd));
    }
}

TC_INLINE int across_row(const tc_voxel_tile *tile, int index) {
    return (index & 1 ? tile->axis_bit[1] : 0) | (index & 2 ? tile->axis_bit[2] : 0);
}

// The inverse transform. With no first mode, a voxel's eight forces sum to exactly zero.
TC_INLINE void apply_stress(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, const element_modes *stress,
                            row_carry *carry) {
    int32_t slot[4];
    const tc_lane *constant[4], *changing[4];
    TC_UNROLL
    for (int i = 0; i < 4; i++) {
        slot[i] = tile->corner[across_row(tile, i)] + lane;
        constant[i] = stress->of[across_row(tile, i)];
        changing[i] = stress->of[across_row(tile, i) | tile->axis_bit[0]];
    }
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane joined[4];
        TC_UNROLL
        for (int i = 0; i < 4; i++) {
            const tc_lane mean = i == 0 ? lane_zero() : constant[i][axis], ahead = lane_add(mean, changing[i][axis]);
            joined[i] = lane_add(lane_sub(mean, changing[i][axis]), lane_previous(carry->of[i][axis], ahead));
            carry->of[i][axis] = ahead;
        }
        add_to_rows(scene, slot, axis, joined);
    }
}

// `lane` is just past the last vector. If that vector had a spare lane, the row's last nodes are already done.
TC_INLINE void end_row(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, row_carry *carry) {
    if (lane > tile->count) return;
    int32_t slot[4];
    TC_UNROLL
    for (int i = 0; i < 4; i++) slot[i] = tile->corner[across_row(tile, i)] + lane;
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane last[4];
        TC_UNROLL
        for (int i = 0; i < 4; i++) {
            last[i] = lane_previous(carry->of[i][axis], lane_zero());
            carry->of[i][axis] = lane_zero();
        }
        add_to_rows(scene, slot, axis, last);
    }
}

TC_INLINE void report_stiffness(tc_body_report *report, tc_wide stiffness) {
    tc_atomic_max(&report->stiffness, wide_largest(stiffness) >> TC_MODULUS_BITS);
}

// For voxels that are deformed so far that they may need a clamp or the guard. It gives the others the same answer as
// the quick path does, so a voxel's result does not depend on which voxels share its vector.
TC_OUTLINE void solve_carefully(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, bool surveying,
                                element_modes *stress) {
    const tc_body_constants *body = &scene->bodies[tile->body];
    tc_body_report *report = &scene->reports[tile->body];
    const tc_mask live = mask_first(tile->count - lane);
    const tc_lane fill = lane_select(live, lane_load(scene->fill + tile->first_voxel + lane), lane_zero());
    element_modes strain;
    element_state state;
    load_strain(scene, tile, lane, &strain);
    tc_atomic_add(&report->torn,
                  mask_count(mask_and(live, lane_above(largest_entry(&strain), lane_splat(TORN_STRAIN)))));
    tc_mask clamped = clamp_modes(&strain, STRAIN_LIMIT);
    evaluate_element(body, &strain, true, &state);
    clamped = mask_or(mask_or(clamped, state.clamped), find_stress(body, &strain, &state, fill, true, stress));

    const tc_mask guarded = mask_and(live, needs_guard(&state));
    tc_wide guard_stiffness = wide_splat(0);
    if (mask_any(guarded)) {
        guard_stiffness = guard_corners(body, &strain, fill, guarded, stress);
        clamped = mask_or(clamped, clamp_modes(stress, TC_STRESS_LIMIT));
    }
    if (surveying)
        report_stiffness(report, wide_keep(live, wide_add(guard_stiffness, element_stiffness(body, &state))));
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

TC_INLINE void pass_elements(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int32_t body_index = scene->voxel_tiles[span.first].body;
    const tc_body_constants body = scene->bodies[body_index];
    if (!body.awake) return;
    const bool surveying = launch.substep + 1 == launch.round_end;
    tc_wide stiffest = wide_splat(0);
    tc_lane peak_stress = lane_zero();
    row_carry carry;
    for (int i = 0; i < 12; i++) carry.of[i / 3][i % 3] = lane_zero();
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_voxel_tile *tile = &scene->voxel_tiles[index];
        int32_t lane = span.first_lane;
        for (; lane < tc_min(span.end_lane, tile->count); lane += TC_LANES) {
            const tc_mask live = mask_first(tile->count - lane);
            element_modes strain, stress;
            element_state state;
            load_strain(scene, tile, lane, &strain);
            evaluate_element(&body, &strain, false, &state);
            const tc_mask doubtful = mask_and(live, needs_care(largest_entry(&strain), &state));
            const tc_lane fill = lane_select(live, lane_load(scene->fill + tile->first_voxel + lane), lane_zero());
            find_stress(&body, &strain, &state, fill, false, &stress);
            tc_lane peak = largest_entry(&stress);
            if (TC_UNLIKELY(mask_any(mask_or(doubtful, lane_above(peak, lane_splat(TC_STRESS_LIMIT)))))) {
                solve_carefully(scene, tile, lane, surveying, &stress);
                peak = largest_entry(&stress);
            } else if (surveying) {
                stiffest = wide_max(stiffest, wide_keep(live, element_stiffness(&body, &state)));
            }
            peak_stress = lane_max(peak_stress, peak);
            apply_stress(scene, tile, lane, &stress, &carry);
        }
        if (lane > span.first_lane && (!tile->continues || index + 1 == span.end)) end_row(scene, tile, lane, &carry);
    }
    if (surveying) report_stiffness(&scene->reports[body_index], stiffest);
    tc_atomic_max(&scene->reports[body_index].stress, lane_largest(peak_stress));
}
