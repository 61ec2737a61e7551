// The stress in one hexahedral element, from its energy per volume:
//   ψ = μ/2 (z + β z²/2) + (λ + μ)/2 (J − 1)²,   J = det F,   z = ‖F‖² − 2J − 1 + 2(1 + ν) H,
//   H = (|h_xy|² + |h_yz|² + |h_zx|²)/3 + |h_xyz|²/9.
// That is neo-Hookean with strain stiffening β. The hourglass term H makes bending right in thin layers.
#pragma once

#include "kernels/passes/common.h"

// A mode's index has a bit for each axis along which it changes sign: 1, 2 and 4 are the columns of F.
enum { MODE_X = 1, MODE_Y = 2, MODE_XY = 3, MODE_Z = 4, MODE_ZX = 5, MODE_YZ = 6, MODE_XYZ = 7 };

// A mode's kind is one less than the number of its bits.
enum { COLUMN, BEND, TWIST };
TC_INLINE int kind_of(int mode) { return (mode & 1) + (mode >> 1 & 1) + (mode >> 2) - 1; }

enum {
    STRAIN_LIMIT = 8 << TC_STRAIN_BITS, // On each entry of each mode.
    TORN_STRAIN = 32 << TC_STRAIN_BITS, // A quarter of the way to wrapping.
    MOST_SWELLING = (8 << TC_STRAIN_BITS) - 1,
    COFACTOR_BITS = 23, // Up to 128.
    VOLUME_BITS = TC_STRAIN_BITS + COFACTOR_BITS,
    SQUARE_BITS = 20, // Sums of nine squared strains: up to 576.
    ENERGY_BITS = 18, // z: up to 5,400.
};

typedef struct element_modes {
    tc_lane of[8][3];
} element_modes;

// The strain, and what follows from it by products alone.
typedef struct element_shape {
    tc_lane strain[3][8]; // By axis, and then mode.
    tc_factor cofactor[3][3];
    tc_wide squares[3]; // Summed for each kind of mode.
    tc_wide volume;     // J, in VOLUME_BITS.
} element_shape;

typedef struct element_state {
    tc_lane swelling;  // J − 1, Q24, within ±8.
    tc_lane stretch;   // ‖F‖²
    tc_lane hourglass; // 3 H
    tc_lane shear;     // μ (1 + β z), up to 4.
    tc_lane pressure;  // (λ + μ)(J − 1) − shear, within ±7.
    tc_mask clamped;
} element_state;

// What each kind of mode, and the cofactors, are multiplied by to make the stress.
typedef struct stress_moduli {
    tc_factor of_kind[3], pressure;
} stress_moduli;

TC_INLINE void cross_columns(const tc_factor a[3], const tc_factor b[3], tc_factor cofactor[3]) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++)
        cofactor[axis] = factor_narrow(factor_cross(a, b, axis), 2 * TC_STRAIN_BITS - COFACTOR_BITS);
}

TC_INLINE tc_wide sum_of_squares(const tc_factor a[3], const tc_factor b[3], const tc_factor c[3]) {
    return wide_add(wide_add(factor_dot(a, a), factor_dot(b, b)), factor_dot(c, c));
}

// ‖cof F‖² in TC_STIFFNESS_BITS: up to 147,456.
TC_INLINE tc_lane cofactor_norm(const tc_factor cofactor[3][3]) {
    tc_wide sum = wide_splat(0);
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const tc_lane coarse = lane_shift_right(factor_lane(cofactor[i / 3][i % 3]), 3);
        sum = wide_mul_add(sum, coarse, coarse);
    }
    return wide_narrow(sum, 2 * (COFACTOR_BITS - 3) - TC_STIFFNESS_BITS);
}

// Takes in one axis of the modes.
TC_INLINE void take_strain(const element_modes *modes, int axis, tc_lane strain[8], tc_wide squares[3]) {
    TC_UNROLL
    for (int mode = 1; mode < 8; mode++) {
        const tc_factor entry = factor_of(modes->of[mode][axis]);
        strain[mode] = modes->of[mode][axis];
        squares[kind_of(mode)] = factor_mul_add(squares[kind_of(mode)], entry, entry);
    }
}

TC_INLINE void find_volume(element_shape *shape) {
    tc_factor column[3][3];
    TC_UNROLL
    for (int i = 0; i < 9; i++) column[i / 3][i % 3] = factor_of(shape->strain[i % 3][1 << i / 3]);
    cross_columns(column[1], column[2], shape->cofactor[0]);
    shape->volume = factor_dot(column[0], shape->cofactor[0]);
    cross_columns(column[2], column[0], shape->cofactor[1]);
    cross_columns(column[0], column[1], shape->cofactor[2]);
}

// Without `limited`, the result stands only where no entry of the strain is past 2 and nothing is `clamped`.
TC_INLINE void evaluate_element(const tc_body_constants *body, const element_shape *shape, bool limited,
                                element_state *state) {
    const int square_shift = 2 * TC_STRAIN_BITS - SQUARE_BITS;
    const tc_wide stretch = shape->squares[COLUMN], volume = shape->volume;
    const tc_factor twist = factor_narrow(shape->squares[TWIST], square_shift);
    state->stretch = wide_narrow(stretch, square_shift);
    state->hourglass =
        wide_narrow(factor_mul_add(shape->squares[BEND], twist, factor_splat((1 << square_shift) / 3)), square_shift);

    const tc_wide swelling = wide_sub(volume, wide_splat(TC_ONE(VOLUME_BITS)));
    state->swelling =
        wide_narrow(limited ? wide_clamp(swelling, 8 * TC_ONE(VOLUME_BITS)) : swelling, VOLUME_BITS - TC_STRAIN_BITS);

    tc_wide z = wide_sub(wide_sub(stretch, wide_splat(TC_ONE(48))), wide_shift_left(volume, 49 - VOLUME_BITS));
    z = wide_mul_add(z, state->hourglass, lane_splat(body->hourglass));
    const tc_lane energy = lane_max(wide_narrow(z, 48 - ENERGY_BITS), lane_zero());
    const tc_lane energy_limit = lane_splat(body->energy_limit);
    const tc_lane size = lane_magnitude(state->swelling);
    state->clamped =
        mask_or(lane_greater(energy, energy_limit),
                lane_greater(limited ? size : TC_REDONE_PAST(size, MOST_SWELLING), lane_splat(MOST_SWELLING)));
    // The host sets the energy's limit from the stiffening.
    const tc_wide stiffening = TC_LANE_GIVEN(wide_mul(lane_min(energy, energy_limit), lane_splat(body->stiffening)), 0,
                                             4 * TC_ONE(ENERGY_BITS + 26));
    state->shear = lane_add(lane_splat(body->shear), wide_narrow(stiffening, ENERGY_BITS + 26 - TC_MODULUS_BITS));
    state->pressure = lane_sub(lane_mul_shift(state->swelling, lane_splat(body->bulk), TC_STRAIN_BITS), state->shear);
}

TC_INLINE int stress_shift(const tc_body_constants *body) {
    return TC_MODULUS_BITS + COFACTOR_BITS - TC_FORCE_BITS - body->fine_bits;
}

TC_INLINE stress_moduli find_moduli(const tc_body_constants *body, const element_state *state, tc_lane fill) {
    const tc_factor shear = factor_narrow(wide_mul(state->shear, fill), TC_FILL_BITS + TC_STRAIN_BITS - COFACTOR_BITS);
    stress_moduli moduli;
    moduli.of_kind[COLUMN] = shear;
    moduli.of_kind[BEND] = factor_narrow(factor_mul(shear, factor_splat(body->hourglass)), 28);
    moduli.of_kind[TWIST] = factor_narrow(factor_mul(shear, factor_splat(body->hourglass / 3)), 28);
    moduli.pressure = factor_narrow(wide_mul(state->pressure, fill), TC_FILL_BITS);
    return moduli;
}

// One entry of dψ/d(mode) × fill, with `stress_shift` more bits than a force.
TC_INLINE tc_wide stress_entry(const element_shape *shape, const stress_moduli *moduli, int mode, int axis) {
    const tc_wide entry = factor_mul(factor_of(shape->strain[axis][mode]), moduli->of_kind[kind_of(mode)]);
    return kind_of(mode) == COLUMN ? factor_mul_add(entry, moduli->pressure, shape->cofactor[mode / 2][axis]) : entry;
}

// An estimate from above of the energy's largest curvature, which sets the substep. In TC_STIFFNESS_BITS + 28:
//   (λ + μ)‖cof F‖² + shear + 2 μ β (‖F − cof F‖² + 3 H) + |pressure| ‖F‖² / 3
TC_INLINE tc_wide element_stiffness(const tc_body_constants *body, const element_shape *shape,
                                    const element_state *state) {
    const int coarsen = SQUARE_BITS - TC_STIFFNESS_BITS;
    const tc_lane cofactors = cofactor_norm(shape->cofactor), stretch = lane_shift_right(state->stretch, coarsen);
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

// The largest of `so_far` and the magnitudes of the modes along one axis.
TC_INLINE tc_lane largest_on_axis(tc_lane so_far, const element_modes *modes, int axis) {
    TC_UNROLL
    for (int mode = 1; mode < 8; mode++) so_far = lane_max_unsigned(so_far, lane_magnitude(modes->of[mode][axis]));
    return so_far;
}

TC_INLINE tc_lane largest_entry(const element_modes *modes) {
    return largest_on_axis(largest_on_axis(largest_on_axis(lane_zero(), modes, 0), modes, 1), modes, 2);
}

// Returns the lanes in which an entry was past the limit.
TC_INLINE tc_mask clamp_modes(element_modes *modes, int32_t limit) {
    const tc_mask clamped = lane_above(largest_entry(modes), lane_splat(limit));
    for (int i = 3; i < 24; i++) modes->of[i / 3][i % 3] = lane_clamp(modes->of[i / 3][i % 3], lane_splat(limit));
    return clamped;
}
