// Four lanes. A wide value is a pair of vectors, for the first two lanes and the last two, because that is what the
// widening multiplies give and the narrowing shifts take.
#pragma once

#include <arm_neon.h>

enum { TC_LANES = 4 };

typedef int32x4_t tc_lane;
typedef uint32x4_t tc_mask;
typedef int32x4_t tc_factor;
typedef struct tc_wide {
    int64x2_t first, last;
} tc_wide;

TC_INLINE uint32x4_t as_unsigned(tc_lane a) { return vreinterpretq_u32_s32(a); }
TC_INLINE tc_lane as_words(int64x2_t a) { return vreinterpretq_s32_s64(a); }
TC_INLINE int64x2_t as_pairs(tc_lane a) { return vreinterpretq_s64_s32(a); }

TC_INLINE tc_lane lane_splat(int32_t value) { return vdupq_n_s32(value); }
TC_INLINE tc_lane lane_load(const int32_t *source) { return vld1q_s32(source); }
TC_INLINE tc_lane lane_gather(const int32_t *source, const int32_t *at) {
    return (tc_lane){source[at[0]], source[at[1]], source[at[2]], source[at[3]]};
}
TC_INLINE void lane_store(int32_t *target, tc_lane a) { vst1q_s32(target, a); }
TC_INLINE void transpose_quads(const tc_lane from[4], tc_lane to[4]) {
    const int64x2_t even[2] = {as_pairs(vtrn1q_s32(from[0], from[1])), as_pairs(vtrn1q_s32(from[2], from[3]))};
    const int64x2_t odd[2] = {as_pairs(vtrn2q_s32(from[0], from[1])), as_pairs(vtrn2q_s32(from[2], from[3]))};
    to[0] = as_words(vzip1q_s64(even[0], even[1]));
    to[1] = as_words(vzip1q_s64(odd[0], odd[1]));
    to[2] = as_words(vzip2q_s64(even[0], even[1]));
    to[3] = as_words(vzip2q_s64(odd[0], odd[1]));
}
TC_INLINE void lane_gather_quads(const int32_t *source, const int32_t *at, tc_lane quad[4]) {
    tc_lane rows[4];
    TC_UNROLL
    for (int i = 0; i < 4; i++) rows[i] = lane_load(source + 4 * (int64_t)at[i]);
    transpose_quads(rows, quad);
}
TC_INLINE void lane_scatter_quads(int32_t *target, const int32_t *at, const tc_lane quad[4]) {
    tc_lane rows[4];
    transpose_quads(quad, rows);
    TC_UNROLL
    for (int i = 0; i < 4; i++) lane_store(target + 4 * (int64_t)at[i], rows[i]);
}
// Sums go through unsigned vectors. GCC makes the signed intrinsics C's own + and −, and assumes that those never wrap.
TC_INLINE tc_lane lane_add(tc_lane a, tc_lane b) {
    return vreinterpretq_s32_u32(vaddq_u32(as_unsigned(a), as_unsigned(b)));
}
TC_INLINE tc_lane lane_sub(tc_lane a, tc_lane b) {
    return vreinterpretq_s32_u32(vsubq_u32(as_unsigned(a), as_unsigned(b)));
}
TC_INLINE tc_lane lane_min(tc_lane a, tc_lane b) { return vminq_s32(a, b); }
TC_INLINE tc_lane lane_max(tc_lane a, tc_lane b) { return vmaxq_s32(a, b); }
TC_INLINE tc_lane lane_shift_right(tc_lane a, int shift) { return a >> shift; }
TC_INLINE tc_lane lane_shift_right_by(tc_lane a, tc_lane shift) { return vshlq_s32(a, vnegq_s32(shift)); }
TC_INLINE tc_lane lane_shift_left_by(tc_lane a, tc_lane shift) { return vshlq_s32(a, shift); }
TC_INLINE tc_lane lane_headroom(tc_lane a) { return vclsq_s32(a); }
TC_INLINE tc_lane lane_select(tc_mask mask, tc_lane yes, tc_lane no) { return vbslq_s32(mask, yes, no); }
TC_INLINE tc_lane lane_previous(tc_lane before, tc_lane a) { return vextq_s32(before, a, 3); }
TC_INLINE tc_mask lane_greater(tc_lane a, tc_lane b) { return vcgtq_s32(a, b); }
TC_INLINE tc_lane lane_magnitude(tc_lane a) { return vabsq_s32(a); }
TC_INLINE tc_lane lane_max_unsigned(tc_lane a, tc_lane b) {
    return vreinterpretq_s32_u32(vmaxq_u32(as_unsigned(a), as_unsigned(b)));
}

TC_INLINE tc_mask mask_first(int count) { return lane_greater(lane_splat(count), (tc_lane){0, 1, 2, 3}); }
TC_INLINE tc_mask mask_and(tc_mask a, tc_mask b) { return vandq_u32(a, b); }
TC_INLINE tc_mask mask_or(tc_mask a, tc_mask b) { return vorrq_u32(a, b); }
TC_INLINE bool mask_any(tc_mask mask) { return vgetq_lane_u64(vreinterpretq_u64_u32(vpmaxq_u32(mask, mask)), 0) != 0; }
TC_INLINE int mask_count(tc_mask mask) { return -vaddvq_s32(vreinterpretq_s32_u32(mask)); }

TC_INLINE tc_wide wide_splat(int64_t value) { return (tc_wide){vdupq_n_s64(value), vdupq_n_s64(value)}; }
TC_INLINE tc_wide wide_mul(tc_lane a, tc_lane b) {
    return (tc_wide){vmull_s32(vget_low_s32(a), vget_low_s32(b)), vmull_high_s32(a, b)};
}
// Compilers join these with a product, as smlal and smlsl.
TC_INLINE int64x2_t half_add(int64x2_t a, int64x2_t b) {
    return vreinterpretq_s64_u64(vaddq_u64(vreinterpretq_u64_s64(a), vreinterpretq_u64_s64(b)));
}
TC_INLINE int64x2_t half_sub(int64x2_t a, int64x2_t b) {
    return vreinterpretq_s64_u64(vsubq_u64(vreinterpretq_u64_s64(a), vreinterpretq_u64_s64(b)));
}
TC_INLINE tc_wide wide_add(tc_wide a, tc_wide b) {
    return (tc_wide){half_add(a.first, b.first), half_add(a.last, b.last)};
}
TC_INLINE tc_wide wide_sub(tc_wide a, tc_wide b) {
    return (tc_wide){half_sub(a.first, b.first), half_sub(a.last, b.last)};
}
// A negative shift goes right.
TC_INLINE tc_wide wide_shift_left(tc_wide a, int shift) {
    return (tc_wide){vshlq_s64(a.first, vdupq_n_s64(shift)), vshlq_s64(a.last, vdupq_n_s64(shift))};
}
TC_INLINE tc_wide wide_min(tc_wide a, tc_wide b) {
    return (tc_wide){vbslq_s64(vcgtq_s64(a.first, b.first), b.first, a.first),
                     vbslq_s64(vcgtq_s64(a.last, b.last), b.last, a.last)};
}
TC_INLINE tc_wide wide_max(tc_wide a, tc_wide b) {
    return (tc_wide){vbslq_s64(vcgtq_s64(a.first, b.first), a.first, b.first),
                     vbslq_s64(vcgtq_s64(a.last, b.last), a.last, b.last)};
}
TC_INLINE tc_mask wide_greater(tc_wide a, tc_wide b) {
    return vuzp1q_u32(vreinterpretq_u32_u64(vcgtq_s64(a.first, b.first)),
                      vreinterpretq_u32_u64(vcgtq_s64(a.last, b.last)));
}
TC_INLINE tc_lane wide_high(tc_wide a) { return vuzp2q_s32(as_words(a.first), as_words(a.last)); }
TC_INLINE tc_lane wide_low(tc_wide a) { return vuzp1q_s32(as_words(a.first), as_words(a.last)); }
// shrn and rshrn shift and narrow at once, but only by a constant. GCC has to be asked for them. Clang refuses an
// argument here even when it is constant, and finds them for itself.
TC_INLINE tc_lane wide_bits(tc_wide a, int shift) {
#ifndef __clang__
    if (__builtin_constant_p(shift)) return vshrn_high_n_s64(vshrn_n_s64(a.first, shift), a.last, shift);
#endif
    return vmovn_high_s64(vmovn_s64(a.first >> shift), a.last >> shift);
}
// The whole of wide_narrow, for which the other layers add a half first.
TC_INLINE tc_lane wide_rounded_bits(tc_wide a, int shift) {
#ifndef __clang__
    if (__builtin_constant_p(shift)) return vrshrn_high_n_s64(vrshrn_n_s64(a.first, shift), a.last, shift);
#endif
    return vmovn_high_s64(vmovn_s64(vrshlq_s64(a.first, vdupq_n_s64(-shift))), vrshlq_s64(a.last, vdupq_n_s64(-shift)));
}
TC_INLINE tc_wide wide_join(tc_lane high, tc_lane low) {
    return (tc_wide){as_pairs(vzip1q_s32(low, high)), as_pairs(vzip2q_s32(low, high))};
}
TC_INLINE tc_wide wide_scale(tc_wide a, int32_t factor) {
    const uint32x4_t low = as_unsigned(wide_low(a)), by = as_unsigned(lane_splat(factor));
    const tc_wide carried = {vreinterpretq_s64_u64(vshrq_n_u64(vmull_u32(vget_low_u32(low), vget_low_u32(by)), 32)),
                             vreinterpretq_s64_u64(vshrq_n_u64(vmull_high_u32(low, by), 32))};
    return wide_add(carried, wide_mul(wide_high(a), lane_splat(factor)));
}
TC_INLINE void wide_spill(int64_t *target, tc_wide a) {
    vst1q_s64(target, a.first);
    vst1q_s64(target + TC_LANES / 2, a.last);
}

TC_INLINE tc_factor factor_of(tc_lane a) { return a; }
TC_INLINE tc_lane factor_lane(tc_factor a) { return a; }
TC_INLINE tc_wide factor_mul(tc_factor a, tc_factor b) { return wide_mul(a, b); }
