// Lengths, quotients and sines that need few divisions or none, for work that is done for every particle.
#pragma once

#include "kernels/maths/geometry.h"

// One over a positive number, good to 30 bits.
typedef struct tc_reciprocal {
    TC_UP_TO(TC_ONE(32)) int64_t mantissa;
    TC_RANGE(31, 95) int shift;
} tc_reciprocal;

TC_INLINE tc_reciprocal tc_reciprocal_of(int64_t value) {
    const int bits = tc_bit_length((uint64_t)value);
    const uint64_t leading = TC_WRAPPED((uint64_t)value << (-bits & 63)) >> 33 | (uint64_t)1 << 30;
    const tc_reciprocal result = {(int64_t)((uint64_t)TC_ONE(62) / leading), 31 + bits};
    return result;
}

// The quotient with that many more bits, saturating at ±2^60. The value is under 2^90.
TC_INLINE int64_t tc_over(tc_i128 value, tc_reciprocal inverse, int bits) {
    return tc_saturate(tc_shift128(value * inverse.mantissa, inverse.shift - bits), TC_ONE(60));
}

// a / 2^shift, where the shift may be negative.
TC_INLINE tc_xyz tc_xyz_narrow(tc_xyz a, int shift) {
    if (shift > 0) return tc_xyz_of(tc_shift(a.e[0], shift), tc_shift(a.e[1], shift), tc_shift(a.e[2], shift));
    return tc_xyz_of(a.e[0] * TC_ONE(-shift), a.e[1] * TC_ONE(-shift), a.e[2] * TC_ONE(-shift));
}

TC_INLINE int tc_xyz_bits(tc_xyz a) {
    return tc_bit_length((uint64_t)(tc_abs(a.e[0]) | tc_abs(a.e[1]) | tc_abs(a.e[2])));
}

TC_INLINE int64_t tc_xyz_sum(tc_xyz a) { return tc_abs(a.e[0]) + tc_abs(a.e[1]) + tc_abs(a.e[2]); }

// For entries of at most 30 bits.
TC_INLINE int64_t tc_short_dot(tc_xyz a, tc_xyz b) { return a.e[0] * b.e[0] + a.e[1] * b.e[1] + a.e[2] * b.e[2]; }

// As tc_xyz_split, by Newton's iteration for an inverse square root.
TC_INLINE int64_t tc_quick_split(tc_xyz a, tc_xyz *direction) {
    const int bits = tc_xyz_bits(a);
    *direction = tc_xyz_of(0, TC_ONE(TC_UNIT_BITS), 0);
    if (bits == 0) return 0;
    const int64_t peak = tc_xyz_peak(a);
    a = TC_GIVEN_WITHIN(tc_xyz_narrow(a, bits - 30), TC_ONE(30)); // The largest entry now has 30 bits.
    const int64_t square = tc_short_dot(a, a);
    const int doubling = square < TC_ONE(60);
    const int64_t x = TC_GIVEN(tc_shift(square, 30 - 2 * doubling), TC_ONE(30), TC_ONE(32)); // From 1 to 4.
    int64_t y = 1433874831 - ((445817605 - (55834575 * x >> 30)) * x >> 30);
    TC_UNROLL
    for (int i = 0; i < 3; i++) {
        // The guess is within a tenth of 1 / √x, and each turn brings it nearer, from below.
        const int64_t product = TC_GIVEN(tc_shift(tc_shift(x * y, 30) * y, 30), 0, TC_ONE(31));
        y = TC_GIVEN(tc_shift(y * (3 * TC_ONE(30) - product), 31), 0, TC_MOST_UNIT);
    }
    for (int axis = 0; axis < 3; axis++)
        direction->e[axis] = TC_GIVEN_WITHIN(tc_shift(a.e[axis] * y, 30 - doubling), TC_MOST_UNIT);
    const int shift = 60 + doubling - bits;
    return TC_GIVEN(shift > 0 ? tc_shift(x * y, shift) : x * y * TC_ONE(-shift), 0, 2 * peak);
}

TC_INLINE int64_t tc_quick_length(tc_xyz a) {
    tc_xyz direction;
    return tc_quick_split(a, &direction);
}

TC_INLINE tc_xyz tc_unit(tc_xyz a) {
    tc_quick_split(a, &a);
    return a;
}

TC_INLINE tc_xyz tc_xyz_negate(tc_xyz a) { return tc_xyz_of(-a.e[0], -a.e[1], -a.e[2]); }

// a + direction × length
TC_INLINE tc_xyz tc_advance(tc_xyz a, tc_xyz direction, int64_t length) {
    return tc_xyz_add(a, tc_xyz_scale(direction, length, TC_UNIT_BITS));
}

TC_INLINE tc_xyz tc_between(tc_xyz from, tc_xyz to, int64_t share, int bits) {
    return tc_xyz_add(from, tc_xyz_scale(tc_xyz_sub(to, from), share, bits));
}

// Shortens it to `limit` if it is longer.
TC_INLINE tc_xyz tc_within(tc_xyz a, int64_t limit) {
    tc_xyz direction;
    if (tc_xyz_sum(a) <= limit || tc_quick_split(a, &direction) <= limit) return a;
    return tc_xyz_scale(direction, limit, TC_UNIT_BITS);
}

// Of an angle in Q32 turns, in TC_UNIT_BITS and good to 24 of them.
TC_INLINE int64_t tc_sine(int64_t turns) {
    int64_t folded = (int64_t)((uint64_t)(turns + TC_ONE(30)) & (uint64_t)(TC_ONE(32) - 1)) - TC_ONE(30);
    if (folded > TC_ONE(30)) folded = TC_ONE(31) - folded;
    const int64_t angle = tc_shift(folded * 1686629713, 30), square = tc_shift(angle * angle, 30);
    int64_t sum = TC_ONE(30);
    for (int term = 10; term >= 2; term -= 2) sum = TC_ONE(30) - tc_shift(square * sum, 30) / (term * (term + 1));
    return tc_shift(angle * sum, 30);
}

// The rows are along the first vector, toward the second, and across both.
TC_INLINE tc_matrix tc_triad(tc_xyz first, tc_xyz second) {
    tc_matrix triad;
    triad.row[0] = tc_unit(first);
    triad.row[2] = tc_unit(tc_xyz_cross(triad.row[0], tc_unit(second), TC_UNIT_BITS));
    triad.row[1] = tc_xyz_cross(triad.row[2], triad.row[0], TC_UNIT_BITS);
    return triad;
}

// A number from 0 to 2^32 that depends on every bit of the key.
TC_INLINE int64_t tc_scramble(uint64_t key) {
    key = TC_WRAPPED((key ^ key >> 31) * 0x9E3779B97F4A7C15u);
    key = TC_WRAPPED((key ^ key >> 29) * 0xD1342543DE82EF95u);
    return (int64_t)(TC_WRAPPED((key ^ key >> 32) * 0x9E3779B97F4A7C15u) >> 32);
}
