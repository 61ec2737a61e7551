// Scalar fixed-point arithmetic for the host and the GPU. "Qn" is an integer that counts units of 2^-n.
// Results round to nearest: flooring would bias every product and make bodies drift.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "kernels/maths/ranges.h"

#ifdef __CUDACC__
#define TC_INLINE static __device__ __forceinline__
#define TC_OUTLINE static __device__ __noinline__
#define TC_UNROLL _Pragma("unroll")
#define TC_ROLLED _Pragma("unroll 1")
#else
#define TC_INLINE static inline __attribute__((always_inline, unused))
#define TC_OUTLINE static __attribute__((noinline, unused))
#define TC_UNROLL _Pragma("GCC unroll 24")
#define TC_ROLLED _Pragma("GCC unroll 1")
#endif

__extension__ typedef __int128 tc_i128;
__extension__ typedef unsigned __int128 tc_u128;

#define TC_ONE(bits) ((int64_t)1 << (bits))

TC_INLINE int64_t tc_min(int64_t a, int64_t b) { return a < b ? a : b; }
TC_INLINE int64_t tc_max(int64_t a, int64_t b) { return a > b ? a : b; }
TC_INLINE int64_t tc_abs(int64_t a) { return a < 0 ? -a : a; }
TC_INLINE int64_t tc_clamp(int64_t a, int64_t low, int64_t high) { return tc_min(tc_max(a, low), high); }
TC_INLINE tc_i128 tc_abs128(tc_i128 a) { return a < 0 ? -a : a; }

TC_INLINE int64_t tc_saturate(tc_i128 value, int64_t limit) {
    if (value > limit) return limit;
    return value < -limit ? -limit : (int64_t)value;
}

// value / 2^shift. A negative shift multiplies.
TC_INLINE tc_i128 tc_shift128(tc_i128 value, int shift) {
    if (shift <= 0) return (tc_i128)((tc_u128)value * ((tc_u128)1 << -shift));
    return (value + ((tc_i128)1 << (shift - 1))) >> shift;
}

// value / 2^shift, for a shift of 1 to 62.
TC_INLINE int64_t tc_shift(int64_t value, int shift) { return (value + TC_ONE(shift - 1)) >> shift; }

TC_INLINE int64_t tc_mul_shift(int64_t a, int64_t b, int shift) { return (int64_t)tc_shift128((tc_i128)a * b, shift); }

TC_INLINE int tc_bit_length(uint64_t value) {
#ifdef __CUDACC__
    return 64 - __clzll((long long)value);
#else
    return value ? 64 - __builtin_clzll(value) : 0;
#endif
}

TC_INLINE int tc_bit_length128(tc_u128 value) {
    const uint64_t high = (uint64_t)(value >> 64);
    return high ? 64 + tc_bit_length(high) : tc_bit_length((uint64_t)value);
}

// Long division, written out because nvcc's own 128-bit division goes through floating point.
TC_OUTLINE tc_u128 tc_long_divide(tc_u128 value, tc_u128 divisor) {
    tc_u128 quotient = 0;
    for (int bit = tc_bit_length128(value) - tc_bit_length128(divisor); bit >= 0; bit--) {
        const bool fits = value >= divisor << bit;
        value -= fits ? divisor << bit : 0;
        quotient = quotient << 1 | fits;
    }
    return quotient;
}

// The divisor is positive. Halves round away from zero.
TC_INLINE tc_i128 tc_divide(tc_i128 value, tc_i128 divisor) {
    const tc_u128 magnitude = (tc_u128)(tc_abs128(value) + (divisor >> 1));
    const bool is_short = (magnitude | (tc_u128)divisor) >> 64 == 0;
    const tc_u128 quotient =
        is_short ? (uint64_t)magnitude / (uint64_t)divisor : tc_long_divide(magnitude, (tc_u128)divisor);
    return value < 0 ? -(tc_i128)quotient : (tc_i128)quotient;
}

TC_INLINE int64_t tc_mul_div(int64_t a, int64_t b, int64_t divisor) {
    return (int64_t)tc_divide((tc_i128)a * b, divisor);
}

// The largest integer whose square is at most `value`.
TC_INLINE uint64_t tc_square_root(uint64_t value) {
    if (value == 0) return 0;
    const int half = tc_bit_length(value) / 2;
    // Newton's iteration never undershoots, and this first step of it needs no division.
    uint64_t root = (((uint64_t)1 << half) + (value >> half)) / 2;
    for (;;) {
        const uint64_t next = (root + value / root) / 2;
        if (next >= root) return root;
        root = next;
    }
}
