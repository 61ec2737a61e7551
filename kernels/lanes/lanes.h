// The lane layer that every pass is written over. This is the only place that asks which instruction set is in use.
#pragma once

#include "kernels/maths/fixed.h"

#if defined(TC_LANES_AVX512)
#include "kernels/lanes/avx512.h"
#elif defined(TC_LANES_AVX2)
#include "kernels/lanes/avx2.h"
#elif defined(TC_LANES_NEON)
#include "kernels/lanes/neon.h"
#else
#include "kernels/lanes/scalar.h"
#endif

// TC_ROLLED_ON_CPU is for a loop whose turns each fill a CPU's registers. A GPU has more, and can keep an array in them
// only if it unrolls. Its threads take one lane each, and told so, it keeps none for a second.
#ifdef __CUDACC__
#define TC_ROLLED_ON_CPU TC_UNROLL
enum { TC_SPAN_IS_ONE_LANE = true };
#else
#define TC_ROLLED_ON_CPU TC_ROLLED
enum { TC_SPAN_IS_ONE_LANE = false };
#endif

TC_INLINE tc_lane lane_zero(void) { return lane_splat(0); }
TC_INLINE tc_lane lane_negate(tc_lane a) { return lane_sub(lane_zero(), a); }
TC_INLINE tc_lane lane_clamp(tc_lane a, tc_lane limit) { return lane_max(lane_min(a, limit), lane_negate(limit)); }
TC_INLINE tc_wide wide_mul_add(tc_wide sum, tc_lane a, tc_lane b) { return wide_add(sum, wide_mul(a, b)); }

void tc_shift_out_of_range(void) __attribute__((error("the lane layers agree only on shifts of 1 to 31")));

// a / 2^shift, to nearest, for a shift of 1 to 31. The caller shows that the result fits.
TC_INLINE tc_lane wide_narrow(tc_wide a, int shift) {
#ifndef __CUDACC__
    if (__builtin_constant_p(shift) && (shift < 1 || shift > 31)) tc_shift_out_of_range();
#endif
#ifdef TC_LANES_NEON
    return wide_rounded_bits(a, shift);
#else
    return wide_bits(wide_add(a, wide_splat(TC_ONE(shift - 1))), shift);
#endif
}

// The same, for a result that is to be multiplied.
TC_INLINE tc_factor factor_narrow(tc_wide a, int shift) {
#if defined(TC_LANES_AVX2) || defined(TC_LANES_AVX512)
    return factor_bits(wide_add(a, wide_splat(TC_ONE(shift - 1))), shift);
#else
    return wide_narrow(a, shift);
#endif
}

TC_INLINE tc_factor factor_splat(int32_t value) { return factor_of(lane_splat(value)); }
TC_INLINE tc_wide factor_mul_add(tc_wide sum, tc_factor a, tc_factor b) { return wide_add(sum, factor_mul(a, b)); }

TC_INLINE tc_wide factor_dot(const tc_factor a[3], const tc_factor b[3]) {
    return factor_mul_add(factor_mul_add(factor_mul(a[0], b[0]), a[1], b[1]), a[2], b[2]);
}

TC_INLINE tc_wide factor_cross(const tc_factor a[3], const tc_factor b[3], int axis) {
    const int j = (axis + 1) % 3, k = (axis + 2) % 3;
    return wide_sub(factor_mul(a[j], b[k]), factor_mul(a[k], b[j]));
}

TC_INLINE tc_wide wide_clamp(tc_wide a, int64_t limit) {
    return wide_max(wide_min(a, wide_splat(limit)), wide_splat(-limit));
}

TC_INLINE tc_mask wide_exceeds(tc_wide a, int64_t limit) {
    return mask_or(wide_greater(a, wide_splat(limit)), wide_greater(wide_splat(-limit), a));
}

TC_INLINE tc_lane lane_mul_shift(tc_lane a, tc_lane b, int shift) { return wide_narrow(wide_mul(a, b), shift); }

TC_INLINE tc_wide wide_dot(const tc_lane a[3], const tc_lane b[3]) {
    return wide_mul_add(wide_mul_add(wide_mul(a[0], b[0]), a[1], b[1]), a[2], b[2]);
}

// Component `axis` of a × b.
TC_INLINE tc_wide wide_cross(const tc_lane a[3], const tc_lane b[3], int axis) {
    const int j = (axis + 1) % 3, k = (axis + 2) % 3;
    return wide_sub(wide_mul(a[j], b[k]), wide_mul(a[k], b[j]));
}

// The largest magnitude among `count` values.
TC_INLINE tc_lane lane_peak(const tc_lane *values, int count) {
    tc_lane peak = lane_magnitude(values[0]);
    TC_UNROLL
    for (int i = 1; i < count; i++) peak = lane_max_unsigned(peak, lane_magnitude(values[i]));
    return peak;
}

// Whether a magnitude is past a limit under 2^31 - 1. Subtracting one turns the magnitude of INT32_MIN positive.
TC_INLINE tc_mask lane_above(tc_lane magnitude, tc_lane limit) {
    return lane_greater(lane_sub(magnitude, lane_splat(1)), lane_sub(limit, lane_splat(1)));
}

// Subtracts from memory that no other CPU thread is changing. GPU threads do collide, so theirs is atomic.
TC_INLINE void lane_deduct(int32_t *target, tc_lane a) {
#ifdef __CUDACC__
    atomicSub(target, a);
#else
    lane_store(target, lane_sub(lane_load(target), a));
#endif
}

// Likewise, for one value.
TC_INLINE void word_deduct(int32_t *target, int32_t value) {
#ifdef __CUDACC__
    atomicSub(target, value);
#else
    *target = (int32_t)((uint32_t)*target - (uint32_t)value);
#endif
}

// Zero outside the mask.
TC_INLINE tc_wide wide_keep(tc_mask mask, tc_wide a) {
    return wide_join(lane_select(mask, wide_high(a), lane_zero()), lane_select(mask, wide_low(a), lane_zero()));
}

TC_INLINE tc_i128 wide_total(tc_wide a) {
    int64_t values[TC_LANES];
    wide_spill(values, a);
    tc_i128 total = 0;
    for (int i = 0; i < TC_LANES; i++) total += values[i];
    return total;
}

TC_INLINE int64_t wide_largest(tc_wide a) {
    int64_t values[TC_LANES];
    wide_spill(values, a);
    for (int i = 1; i < TC_LANES; i++) values[0] = tc_max(values[0], values[i]);
    return values[0];
}

TC_INLINE int64_t lane_largest(tc_lane a) { return wide_largest(wide_mul(a, lane_splat(1))); }
