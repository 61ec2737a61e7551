// F − R, where R is the rotation nearest to F, in closed form: there is no state, and an inverted F is no special case.
//
// Let σ be the singular values of F, the least of them with the sign of J = det F. Their sum f is the largest root of
// I² − ‖cof F‖² − 2 J f, where I = (f² − ‖F‖²) / 2. With Δ = f I − J = (σ₁ + σ₂)(σ₂ + σ₃)(σ₃ + σ₁),
//   R = (F + cof(f F + cof F) / Δ) / f.
// R does not depend on the size of F, so F is first halved until ‖F‖² is under 6. Products that are finer than
// F itself are rounded down, which is quicker; an F that is the identity still gives exactly zero.
#pragma once

#include "kernels/lanes/reciprocal.h"
#include "kernels/records.h"

enum {
    LARGEST_SQUARED_NORM = 96, // Of F, which is then halved at most twice.
    GRADIENT_BITS = 25,
    MOST_ROOT_STEPS = 12
};

typedef struct lane_matrix {
    tc_lane column[3][3];
} lane_matrix;

// Of F after it has been halved.
typedef struct invariants {
    tc_lane norm, cofactor_norm, volume; // ‖F‖², ‖cof F‖² and J, in Q26.
} invariants;

// The two constraints, each with a multiple of its gradient that has entries of about one.
typedef struct tet_strain {
    lane_matrix distortion;   // F − R is this, whose largest entry is a half to one, times `size`.
    lane_matrix cofactor;     // cof F is this times 4 for each halving.
    tc_lane size;             // Q26
    tc_lane swelling;         // J − 1, over 4 for each halving, Q25.
    tc_lane halvings;         // Of F.
    tc_lane squared_distance; // ‖F − R‖², Q24
} tet_strain;

TC_INLINE tc_wide squared_norm(const lane_matrix *m) {
    return wide_add(wide_add(wide_dot(m->column[0], m->column[0]), wide_dot(m->column[1], m->column[1])),
                    wide_dot(m->column[2], m->column[2]));
}

TC_INLINE tc_lane largest_of(const lane_matrix *m) {
    return lane_max_unsigned(lane_max_unsigned(lane_peak(m->column[0], 3), lane_peak(m->column[1], 3)),
                             lane_peak(m->column[2], 3));
}

TC_INLINE tc_wide cofactor_entry(const lane_matrix *m, int column, int axis) {
    return wide_cross(m->column[(column + 1) % 3], m->column[(column + 2) % 3], axis);
}

// I, in Q26, from an f in Q28.
TC_INLINE tc_lane sum_of_pairs(const invariants *of, tc_lane root) {
    return lane_sub(wide_bits(wide_mul(root, root), 31), lane_shift_right(of->norm, 1));
}

// Δ, in Q25. It is zero where two rotations are equally near, as for a mirror image. A floor keeps R bounded there.
TC_INLINE tc_lane root_slope(const invariants *of, tc_lane root, tc_lane pairs) {
    return lane_max(lane_sub(wide_bits(wide_mul(root, pairs), 29), lane_shift_right(of->volume, 1)),
                    lane_splat(1 << 21));
}

// f, in Q28, by Newton's method. (‖F‖² + 3) / 2 is above it by ‖F − R‖² / 2, and the first term taken from that leaves
// an error of the third order in the strain. A lane stops when it is done, whatever the other lanes need.
TC_INLINE tc_lane find_root(const invariants *of) {
    const tc_lane sum = lane_add(lane_sub(lane_shift_right(of->cofactor_norm, 2), of->volume), lane_splat(1 << 24));
    const tc_lane excess = TC_LANE_GIVEN(sum, -64, 7 << 26); // ‖cof F‖² + 1 is at least 4 J, but for rounding.
    const tc_lane above = lane_shift_right(lane_add(of->norm, lane_splat(3 << 26)), 1);
    tc_lane root = lane_shift_left_by(lane_sub(above, lane_min(excess, lane_splat(1 << 23))), lane_splat(2));
    // No root is past either, and within them nothing that follows can overflow.
    const tc_lane most = lane_min(lane_shift_left_by(above, lane_splat(2)), lane_splat(17 << 26));
    tc_mask is_moving = mask_first(TC_LANES);
    for (int steps = 0; steps < MOST_ROOT_STEPS && mask_any(is_moving); steps++) {
        const tc_lane pairs = sum_of_pairs(of, root);
        const tc_wide square = wide_sub(wide_mul(pairs, pairs), wide_mul(of->volume, lane_shift_right(root, 1)));
        // I is under 6.7, and ‖cof F‖² grows with |J|, which leaves this under 58. `square` alone may pass 64.
        const tc_lane norm = lane_shift_right(of->cofactor_norm, 1);
        const tc_lane residue = TC_LANE_WITHIN(lane_sub(wide_bits(square, 27), norm), 60 << 25);
        const tc_wide exact = wide_mul(residue, lane_reciprocal(root_slope(of, root, pairs), 51));
        const tc_lane step = wide_narrow(wide_clamp(exact, TC_ONE(52)), 24);
        root = lane_select(is_moving, lane_min(lane_max(lane_sub(root, step), lane_splat(1 << 26)), most), root);
        // What is left is about the square of the step.
        is_moving = mask_and(is_moving, lane_greater(lane_magnitude(step), lane_splat(1 << 18)));
    }
    return root;
}

// `halved` is in Q29. f Δ (F − R) needs no division, and only its size is divided.
TC_INLINE void find_distortion_from(const lane_matrix *halved, const invariants *of, tc_lane root, tet_strain *strain) {
    // f is at most 17/4, and at most (‖F‖² + 3) / 2, so Δ is under 30.
    const tc_lane any_slope = root_slope(of, root, sum_of_pairs(of, root));
    const tc_lane slope = TC_LANE_GIVEN(any_slope, 1 << 21, 30 << 25);
    const tc_lane whole_root = lane_shift_right_by(root, lane_sub(lane_splat(2), strain->halvings)); // Q26
    const tc_lane weight = lane_mul_shift(slope, lane_sub(whole_root, lane_splat(1 << 26)), 30);     // Q21
    lane_matrix mixed, scaled;
    TC_UNROLL
    for (int i = 0; i < 9; i++)
        mixed.column[i / 3][i % 3] =
            lane_add(lane_mul_high(halved->column[i / 3][i % 3], root), strain->cofactor.column[i / 3][i % 3]);
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const tc_wide exact =
            wide_sub(wide_mul(halved->column[i / 3][i % 3], weight), cofactor_entry(&mixed, i / 3, i % 3));
        // Q21. f Δ is large only where the singular values are alike, and so f Δ σ₁ is under 200 before F is restored.
        scaled.column[i / 3][i % 3] = TC_LANE_WITHIN(wide_bits(exact, 29), 1000 << 21);
    }
    const tc_lane headroom = lane_headroom(lane_max(largest_of(&scaled), lane_splat(1)));
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const tc_lane lifted = TC_LANE_WITHIN(lane_shift_left_by(scaled.column[i / 3][i % 3], headroom), INT32_MAX);
        strain->distortion.column[i / 3][i % 3] = lane_shift_right(lifted, 31 - GRADIENT_BITS);
    }
    const tc_lane inverse = lane_reciprocal(wide_bits(wide_mul(root, slope), 29), 48); // Q24
    const tc_lane unit = lane_shift_right_by(lane_splat(1 << 30), headroom);
    // At most twice an entry of F − R, which is under 11.
    strain->size = TC_LANE_GIVEN(lane_mul_shift(inverse, unit, 18), 0, 24 << 26);
}

// `gradient` is F, in TC_STRAIN_BITS, with ‖F‖² under LARGEST_SQUARED_NORM.
TC_INLINE void find_tet_strain(const lane_matrix *gradient, tet_strain *strain) {
    const tc_wide square = TC_LANE_GIVEN(squared_norm(gradient), 0, LARGEST_SQUARED_NORM * TC_ONE(2 * TC_STRAIN_BITS));
    const tc_lane norm = wide_narrow(square, TC_STRAIN_BITS), one = lane_splat(1);
    strain->halvings =
        lane_select(lane_greater(lane_splat(6 << TC_STRAIN_BITS), norm), lane_zero(),
                    lane_select(lane_greater(lane_splat(24 << TC_STRAIN_BITS), norm), one, lane_splat(2)));
    const tc_lane quarterings = lane_add(strain->halvings, strain->halvings);
    // Once ‖F‖² is under 6, its entries are under 5/2, those of cof F and J under 3, and ‖cof F‖² under 12.
    const tc_lane lift = lane_sub(lane_splat(5), strain->halvings);
    lane_matrix halved, cofactor;
    TC_UNROLL
    for (int i = 0; i < 9; i++)
        halved.column[i / 3][i % 3] = TC_LANE_WITHIN(lane_shift_left_by(gradient->column[i / 3][i % 3], lift), 5 << 28);
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const tc_lane entry = wide_high(cofactor_entry(&halved, i / 3, i % 3));
        cofactor.column[i / 3][i % 3] = TC_LANE_WITHIN(entry, (3 << 26) + 4);
        strain->cofactor.column[i / 3][i % 3] = lane_shift_right(cofactor.column[i / 3][i % 3], 26 - GRADIENT_BITS);
    }
    const tc_wide cofactor_square = squared_norm(&cofactor), volume = wide_dot(halved.column[0], cofactor.column[0]);
    const invariants of = {
        lane_shift_left_by(TC_LANE_GIVEN(lane_shift_right_by(norm, quarterings), 0, 6 << 24), lane_splat(2)),
        TC_LANE_GIVEN(wide_narrow(cofactor_square, 26), 0, (12 << 26) + 64),
        TC_LANE_WITHIN(wide_narrow(volume, 29), 3 << 26)};
    const tc_lane root = find_root(&of);
    find_distortion_from(&halved, &of, root, strain);
    strain->swelling = lane_shift_right(lane_sub(lane_shift_left_by(of.volume, strain->halvings),
                                                 lane_shift_right_by(lane_splat(1 << 26), quarterings)),
                                        1);
    const tc_lane twice_root = lane_shift_right_by(root, lane_sub(lane_splat(3), strain->halvings));
    strain->squared_distance = lane_max(lane_sub(lane_add(norm, lane_splat(3 << 24)), twice_root), lane_zero());
}
