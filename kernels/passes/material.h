// The stress in one hexahedral element, from its energy per volume:
//   ψ = μ/2 (z + β z²/2) + (λ + μ)/2 (J − 1)²,   J = det F,   z = ‖F‖² − 2J − 1 + 2(1 + ν) H,
//   H = (|h_xy|² + |h_yz|² + |h_zx|²)/3 + |h_xyz|²/9.
// That is neo-Hookean with strain stiffening β. The hourglass term H makes bending right in thin layers.
#pragma once

#include "kernels/passes/common.h"

// A mode's index has a bit for each axis along which it changes sign: 1, 2 and 4 are the columns of F.
enum { MODE_X = 1, MODE_Y = 2, MODE_XY = 3, MODE_Z = 4, MODE_ZX = 5, MODE_YZ = 6, MODE_XYZ = 7 };

enum {
    STRAIN_LIMIT = 8 << TC_STRAIN_BITS, // On each entry of each mode.
    TORN_STRAIN = 32 << TC_STRAIN_BITS, // A quarter of the way to wrapping.
    COFACTOR_BITS = 23,                 // Up to 128.
    VOLUME_BITS = TC_STRAIN_BITS + COFACTOR_BITS,
    SQUARE_BITS = 20, // Sums of nine squared strains: up to 576.
    ENERGY_BITS = 18, // z: up to 5,400.
};

typedef struct element_modes {
    tc_lane of[8][3];
} element_modes;

typedef struct element_state {
    tc_lane cofactor[3][3];
    tc_lane swelling;  // J − 1, Q24, within ±8.
    tc_lane stretch;   // ‖F‖²
    tc_lane hourglass; // 3 H
    tc_lane shear;     // μ (1 + β z), up to 4.
    tc_lane pressure;  // (λ + μ)(J − 1) − shear, within ±7.
    tc_mask clamped;
} element_state;

// Returns the determinant, in VOLUME_BITS.
TC_INLINE tc_wide find_cofactors(const tc_lane x[3], const tc_lane y[3], const tc_lane z[3], tc_lane cofactor[3][3]) {
    const int shift = 2 * TC_STRAIN_BITS - COFACTOR_BITS;
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        cofactor[0][axis] = wide_narrow(wide_cross(y, z, axis), shift);
        cofactor[1][axis] = wide_narrow(wide_cross(z, x, axis), shift);
        cofactor[2][axis] = wide_narrow(wide_cross(x, y, axis), shift);
    }
    return wide_dot(x, cofactor[0]);
}

TC_INLINE tc_wide sum_of_squares(const tc_lane a[3], const tc_lane b[3], const tc_lane c[3]) {
    return wide_add(wide_add(wide_dot(a, a), wide_dot(b, b)), wide_dot(c, c));
}

// ‖cof F‖² in TC_STIFFNESS_BITS: up to 147,456.
TC_INLINE tc_lane cofactor_norm(const tc_lane cofactor[3][3]) {
    tc_wide sum = wide_splat(0);
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const tc_lane coarse = lane_shift_right(cofactor[i / 3][i % 3], 3);
        sum = wide_mul_add(sum, coarse, coarse);
    }
    return wide_narrow(sum, 2 * (COFACTOR_BITS - 3) - TC_STIFFNESS_BITS);
}

// Without `limited`, the result stands only where no entry of the strain is past 2 and nothing is `clamped`.
TC_INLINE void evaluate_element(const tc_body_constants *body, const element_modes *strain, bool limited,
                                element_state *state) {
    const tc_lane(*mode)[3] = strain->of;
    const int square_shift = 2 * TC_STRAIN_BITS - SQUARE_BITS;
    const tc_wide stretch = sum_of_squares(mode[MODE_X], mode[MODE_Y], mode[MODE_Z]);
    const tc_lane twist = wide_narrow(wide_dot(mode[MODE_XYZ], mode[MODE_XYZ]), square_shift);
    const tc_wide bend = sum_of_squares(mode[MODE_XY], mode[MODE_YZ], mode[MODE_ZX]);
    state->stretch = wide_narrow(stretch, square_shift);
    state->hourglass = wide_narrow(wide_mul_add(bend, twist, lane_splat((1 << square_shift) / 3)), square_shift);

    const tc_wide volume = find_cofactors(mode[MODE_X], mode[MODE_Y], mode[MODE_Z], state->cofactor);
    const tc_wide swelling = wide_sub(volume, wide_splat(TC_ONE(VOLUME_BITS)));
    state->swelling =
        wide_narrow(limited ? wide_clamp(swelling, 8 * TC_ONE(VOLUME_BITS)) : swelling, VOLUME_BITS - TC_STRAIN_BITS);

    tc_wide z = wide_sub(wide_sub(stretch, wide_splat(TC_ONE(48))), wide_shift_left(volume, 49 - VOLUME_BITS));
    z = wide_mul_add(z, state->hourglass, lane_splat(body->hourglass));
    const tc_lane energy = lane_max(wide_narrow(z, 48 - ENERGY_BITS), lane_zero());
    const tc_lane energy_limit = lane_splat(body->energy_limit);
    state->clamped = mask_or(lane_greater(energy, energy_limit),
                             lane_greater(lane_magnitude(state->swelling), lane_splat((8 << TC_STRAIN_BITS) - 1)));
    state->shear =
        lane_add(lane_splat(body->shear), lane_mul_shift(lane_min(energy, energy_limit), lane_splat(body->stiffening),
                                                         ENERGY_BITS + 26 - TC_MODULUS_BITS));
    state->pressure = lane_sub(lane_mul_shift(state->swelling, lane_splat(body->bulk), TC_STRAIN_BITS), state->shear);
}

TC_INLINE int stress_shift(const tc_body_constants *body) {
    return TC_MODULUS_BITS + COFACTOR_BITS - TC_FORCE_BITS - body->fine_bits;
}

// dψ/d(mode) × fill. Without `limited`, the caller has shown that each entry fits 32 bits.
TC_INLINE tc_mask find_stress(const tc_body_constants *body, const element_modes *strain, const element_state *state,
                              tc_lane fill, bool limited, element_modes *stress) {
    const int shift = stress_shift(body);
    const tc_lane shear = lane_mul_shift(state->shear, fill, TC_FILL_BITS + TC_STRAIN_BITS - COFACTOR_BITS);
    const tc_lane pressure = lane_mul_shift(state->pressure, fill, TC_FILL_BITS);
    const tc_lane bend = lane_mul_shift(shear, lane_splat(body->hourglass), 28);
    const tc_lane twist = lane_mul_shift(shear, lane_splat(body->hourglass / 3), 28);
    tc_mask clamped = mask_first(0);
    TC_UNROLL
    for (int i = 3; i < 24; i++) {
        const int mode = i / 3, axis = i % 3;
        const bool is_column = mode == MODE_X || mode == MODE_Y || mode == MODE_Z;
        tc_wide entry = wide_mul(strain->of[mode][axis], is_column ? shear : mode == MODE_XYZ ? twist : bend);
        if (is_column) entry = wide_mul_add(entry, pressure, state->cofactor[mode / 2][axis]);
        if (limited) {
            clamped = mask_or(clamped, wide_exceeds(entry, (int64_t)TC_STRESS_LIMIT << shift));
            entry = wide_clamp(entry, (int64_t)TC_STRESS_LIMIT << shift);
        }
        stress->of[mode][axis] = wide_narrow(entry, shift);
    }
    return clamped;
}

// An estimate from above of the energy's largest curvature, which sets the substep. In TC_STIFFNESS_BITS + 28:
//   (λ + μ)‖cof F‖² + shear + 2 μ β (‖F − cof F‖² + 3 H) + |pressure| ‖F‖² / 3
TC_INLINE tc_wide element_stiffness(const tc_body_constants *body, const element_state *state) {
    const int coarsen = SQUARE_BITS - TC_STIFFNESS_BITS;
    const tc_lane cofactors = cofactor_norm(state->cofactor), stretch = lane_shift_right(state->stretch, coarsen);
    const tc_lane six_volumes =
        lane_add(lane_mul_shift(state->swelling, lane_splat(6), TC_STRAIN_BITS - TC_STIFFNESS_BITS),
                 lane_splat(6 << TC_STIFFNESS_BITS));
    const tc_lane distortion =
        lane_add(lane_sub(lane_add(stretch, cofactors), six_volumes), lane_shift_right(state->hourglass, coarsen));
    // F:cof F is 3 J, hence the six volumes. The limit keeps the product in range.
    tc_wide sum = wide_shift_left(wide_mul(lane_min(distortion, lane_splat(1 << 27)), lane_splat(body->stiffening)), 3);
    sum = wide_mul_add(sum, cofactors, lane_splat(body->bulk));
    sum = wide_mul_add(sum, state->shear, lane_splat(1 << TC_STIFFNESS_BITS));
    return wide_mul_add(sum, lane_magnitude(state->pressure), lane_mul_shift(stretch, lane_splat((1 << 16) / 3), 16));
}

TC_INLINE tc_lane largest_entry(const element_modes *modes) {
    tc_lane peak[7];
    TC_UNROLL
    for (int mode = 1; mode < 8; mode++) peak[mode - 1] = lane_peak(modes->of[mode], 3);
    TC_UNROLL
    for (int i = 1; i < 7; i++) peak[0] = lane_max_unsigned(peak[0], peak[i]);
    return peak[0];
}

// Returns the lanes in which an entry was past the limit.
TC_INLINE tc_mask clamp_modes(element_modes *modes, int32_t limit) {
    const tc_mask clamped = lane_above(largest_entry(modes), lane_splat(limit));
    for (int i = 3; i < 24; i++) modes->of[i / 3][i % 3] = lane_clamp(modes->of[i / 3][i % 3], lane_splat(limit));
    return clamped;
}
