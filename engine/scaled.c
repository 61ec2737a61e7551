#include "engine/scaled.h"

tc_scaled tc_scaled_div(tc_scaled a, tc_scaled b) {
    return tc_scaled_of(tc_shift128(a.mantissa, -64) / b.mantissa, 64 + b.exponent - a.exponent);
}

tc_scaled tc_scaled_root(tc_scaled a) {
    const int odd = a.exponent & 1;
    return tc_scaled_of(tc_square_root((uint64_t)a.mantissa << odd), -(a.exponent - odd) / 2);
}
