// For bodies whose material varies: each voxel has its own share of the body's moduli, and a matrix P that holds its
// prestrain and plastic strain. Its energy is that of F P, so its stress on F is that on F P times the transpose of P.
#pragma once

#include "kernels/passes/material.h"

typedef struct grain {
    tc_lane firmness;
    tc_lane prestretch[3][3];
} grain;

// Entry `i` of P, from that of P − I.
TC_INLINE tc_lane prestretch_entry(tc_lane stored, int i) {
    const tc_lane entry = lane_add(stored, lane_splat(i % 4 == 0 ? 1 << TC_PRESTRETCH_BITS : 0));
    return TC_LANE_WITHIN(entry, TC_PRESTRETCH_LIMIT); // `flow` clamps P itself.
}

TC_INLINE void load_grain(const tc_scene *scene, int32_t index, grain *result) {
    result->firmness = lane_load(scene->firmness + index);
    TC_UNROLL
    for (int i = 0; i < 9; i++)
        result->prestretch[i / 3][i % 3] = prestretch_entry(lane_load(scene->prestretch[i] + index), i);
}

// Multiplies one axis of the three columns by P or its transpose, which grows them at most eight times.
TC_INLINE void prestretch_axis(const grain *voxel, bool transposed, int axis, element_modes *modes) {
    const tc_lane row[3] = {modes->of[MODE_X][axis], modes->of[MODE_Y][axis], modes->of[MODE_Z][axis]};
    TC_UNROLL
    for (int j = 0; j < 3; j++) {
        const tc_lane column[3] = {voxel->prestretch[0][j], voxel->prestretch[1][j], voxel->prestretch[2][j]};
        modes->of[1 << j][axis] =
            wide_narrow(wide_dot(row, transposed ? voxel->prestretch[j] : column), TC_PRESTRETCH_BITS);
    }
}

TC_INLINE void prestretch_columns(const grain *voxel, bool transposed, element_modes *modes) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) prestretch_axis(voxel, transposed, axis, modes);
}

TC_INLINE element_state soften(const grain *voxel, const element_state *state) {
    element_state softer = *state;
    softer.shear = lane_mul_shift(state->shear, voxel->firmness, TC_FIRMNESS_BITS);
    softer.pressure = lane_mul_shift(state->pressure, voxel->firmness, TC_FIRMNESS_BITS);
    return softer;
}

// `stiffness` times `factor`, which is Q24. Stiffnesses are coarse enough to lose their lowest 28 bits.
TC_INLINE tc_wide scale_stiffness(tc_wide stiffness, tc_lane factor) {
    const tc_lane whole = wide_bits(wide_min(stiffness, wide_splat(TC_ONE(TC_MODULUS_BITS + 24))), TC_MODULUS_BITS);
    return wide_shift_left(wide_mul(whole, factor), TC_MODULUS_BITS - 24);
}

// A bound on the square of P's largest stretch, in Q24: the largest row sum of |P Pᵀ|.
TC_INLINE tc_lane squared_prestretch(const grain *voxel) {
    tc_lane largest = lane_splat(1 << 24); // The hourglass modes are not stretched.
    for (int i = 0; i < 3; i++) {
        tc_lane sum = lane_zero();
        for (int j = 0; j < 3; j++)
            sum = lane_add(sum, lane_magnitude(wide_high(wide_dot(voxel->prestretch[i], voxel->prestretch[j]))));
        largest = lane_max(largest, sum);
    }
    return largest;
}

// From the stiffness of the body's own moduli, and that of the guard, which already has the voxel's share.
TC_INLINE tc_wide grain_stiffness(const grain *voxel, tc_wide element, tc_wide guard) {
    const tc_wide own = scale_stiffness(element, lane_shift_right(voxel->firmness, TC_FIRMNESS_BITS - 24));
    return scale_stiffness(wide_add(own, guard), squared_prestretch(voxel));
}
