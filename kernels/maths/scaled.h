// An integer with a binary exponent, for constants whose factors span too many orders of magnitude for any one
// fixed-point format. It is used for a whole body or tool, never for each node.
#pragma once

#include "kernels/maths/fixed.h"

enum { TC_MANTISSA_BITS = 61 };

typedef struct tc_scaled {
    TC_WITHIN(TC_ONE(62)) int64_t mantissa; // Zero, or of 61 or 62 bits.
    TC_WITHIN(1 << 12) int exponent;
} tc_scaled;

// The number that `value` stands for in Q`bits`.
TC_INLINE tc_scaled tc_scaled_of(tc_i128 value, int bits) {
    const int excess = tc_bit_length128((tc_u128)tc_abs128(value)) - TC_MANTISSA_BITS;
    const int64_t mantissa = TC_GIVEN_WITHIN((int64_t)tc_shift128(value, excess), TC_ONE(TC_MANTISSA_BITS));
    const tc_scaled result = {mantissa, value == 0 ? 0 : excess - bits};
    return result;
}

TC_INLINE tc_scaled tc_scaled_mul(tc_scaled a, tc_scaled b) {
    return tc_scaled_of((tc_i128)a.mantissa * b.mantissa, -a.exponent - b.exponent);
}

// In Q`bits`, saturating at ±2^62.
TC_INLINE int64_t tc_scaled_fixed(tc_scaled a, int bits) {
    return tc_saturate(tc_shift128(a.mantissa, (int)tc_clamp(-a.exponent - bits, -8, 64)), TC_ONE(62));
}

// `value` × `factor`, likewise.
TC_INLINE int64_t tc_scale_by(tc_i128 value, tc_scaled factor, int bits) {
    return tc_scaled_fixed(tc_scaled_mul(tc_scaled_of(value, 0), factor), bits);
}
