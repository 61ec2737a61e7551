#include "engine/scaled.h"

enum { MANTISSA_BITS = 61 };

tc_scaled tc_scaled_of(tc_i128 value, int bits) {
    if (value == 0) return (tc_scaled){0, 0};
    const int excess = tc_bit_length128((tc_u128)tc_abs128(value)) - MANTISSA_BITS;
    return (tc_scaled){(int64_t)tc_shift128(value, excess), excess - bits};
}

tc_scaled tc_scaled_mul(tc_scaled a, tc_scaled b) {
    return tc_scaled_of((tc_i128)a.mantissa * b.mantissa, -a.exponent - b.exponent);
}

tc_scaled tc_scaled_div(tc_scaled a, tc_scaled b) {
    return tc_scaled_of(tc_shift128(a.mantissa, -64) / b.mantissa, 64 + b.exponent - a.exponent);
}

tc_scaled tc_scaled_root(tc_scaled a) {
    const int odd = a.exponent & 1;
    return tc_scaled_of(tc_square_root((uint64_t)a.mantissa << odd), -(a.exponent - odd) / 2);
}

int64_t tc_scaled_fixed(tc_scaled a, int bits) {
    return tc_saturate(tc_shift128(a.mantissa, (int)tc_clamp(-a.exponent - bits, -8, 64)), TC_ONE(62));
}
