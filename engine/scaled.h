// An integer with a binary exponent, for the constants of a body, whose factors span too many orders of magnitude for
// any one fixed-point format. It is used once a step, never for each node.
#pragma once

#include "kernels/maths/fixed.h"

typedef struct tc_scaled {
    int64_t mantissa; // Zero, or of 61 or 62 bits.
    int exponent;
} tc_scaled;

// The number that `value` stands for in Q`bits`.
tc_scaled tc_scaled_of(tc_i128 value, int bits);
tc_scaled tc_scaled_mul(tc_scaled a, tc_scaled b);
// The divisor is positive.
tc_scaled tc_scaled_div(tc_scaled a, tc_scaled b);
// Good to 30 bits. The value is not negative.
tc_scaled tc_scaled_root(tc_scaled a);
// In Q`bits`, saturating at ±2^62.
int64_t tc_scaled_fixed(tc_scaled a, int bits);
