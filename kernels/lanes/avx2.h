// Eight lanes. A wide value is a pair of vectors, for the even and the odd lanes, because that is what vpmuldq gives.
#pragma once

#include <immintrin.h>

enum { TC_LANES = 8, ODD_LANES = 0xAA };

typedef __m256i tc_lane;
typedef __m256i tc_mask;
typedef struct tc_wide {
    __m256i even, odd;
} tc_wide;
// The multiplier reads only the low half of each 64 bits, so a value that is only multiplied need not be packed.
typedef struct tc_factor {
    __m256i even, odd;
} tc_factor;

TC_INLINE __m256i odd_down(__m256i a) { return _mm256_shuffle_epi32(a, 0xF5); }
TC_INLINE __m256i even_up(__m256i a) { return _mm256_shuffle_epi32(a, 0xA0); }

TC_INLINE tc_lane lane_splat(int32_t value) { return _mm256_set1_epi32(value); }
TC_INLINE tc_lane lane_load(const int32_t *source) { return _mm256_loadu_si256((const __m256i_u *)source); }
TC_INLINE tc_lane lane_gather(const int32_t *source, const int32_t *at) {
    return _mm256_set_epi32(source[at[7]], source[at[6]], source[at[5]], source[at[4]], source[at[3]], source[at[2]],
                            source[at[1]], source[at[0]]);
}
TC_INLINE void lane_store(int32_t *target, tc_lane a) { _mm256_storeu_si256((__m256i_u *)target, a); }
// Within each 128 bits.
TC_INLINE void transpose_quads(const tc_lane from[4], tc_lane to[4]) {
    const tc_lane low[2] = {_mm256_unpacklo_epi32(from[0], from[1]), _mm256_unpacklo_epi32(from[2], from[3])};
    const tc_lane high[2] = {_mm256_unpackhi_epi32(from[0], from[1]), _mm256_unpackhi_epi32(from[2], from[3])};
    to[0] = _mm256_unpacklo_epi64(low[0], low[1]);
    to[1] = _mm256_unpackhi_epi64(low[0], low[1]);
    to[2] = _mm256_unpacklo_epi64(high[0], high[1]);
    to[3] = _mm256_unpackhi_epi64(high[0], high[1]);
}
TC_INLINE __m128i load_quad(const int32_t *source, int64_t at) {
    return _mm_loadu_si128((const void *)(source + 4 * at));
}
TC_INLINE void store_quad(int32_t *target, int64_t at, __m128i quad) {
    _mm_storeu_si128((void *)(target + 4 * at), quad);
}
TC_INLINE void lane_gather_quads(const int32_t *source, const int32_t *at, tc_lane quad[4]) {
    tc_lane rows[4];
    TC_UNROLL
    for (int i = 0; i < 4; i++) rows[i] = _mm256_set_m128i(load_quad(source, at[4 + i]), load_quad(source, at[i]));
    transpose_quads(rows, quad);
}
TC_INLINE void lane_scatter_quads(int32_t *target, const int32_t *at, const tc_lane quad[4]) {
    tc_lane rows[4];
    transpose_quads(quad, rows);
    TC_UNROLL
    for (int i = 0; i < 4; i++) {
        store_quad(target, at[i], _mm256_castsi256_si128(rows[i]));
        store_quad(target, at[4 + i], _mm256_extracti128_si256(rows[i], 1));
    }
}
TC_INLINE tc_lane lane_add(tc_lane a, tc_lane b) { return _mm256_add_epi32(a, b); }
TC_INLINE tc_lane lane_sub(tc_lane a, tc_lane b) { return _mm256_sub_epi32(a, b); }
TC_INLINE tc_lane lane_min(tc_lane a, tc_lane b) { return _mm256_min_epi32(a, b); }
TC_INLINE tc_lane lane_max(tc_lane a, tc_lane b) { return _mm256_max_epi32(a, b); }
TC_INLINE tc_lane lane_shift_right(tc_lane a, int shift) { return _mm256_srai_epi32(a, shift); }
TC_INLINE tc_lane lane_shift_right_by(tc_lane a, tc_lane shift) { return _mm256_srav_epi32(a, shift); }
TC_INLINE tc_lane lane_shift_left_by(tc_lane a, tc_lane shift) { return _mm256_sllv_epi32(a, shift); }
TC_INLINE tc_lane lane_headroom(tc_lane a) {
    tc_lane room = lane_splat(0);
    TC_UNROLL
    for (int bits = 16; bits > 0; bits /= 2) {
        const tc_lane shift = _mm256_and_si256(_mm256_cmpgt_epi32(lane_splat(1 << (31 - bits)), a), lane_splat(bits));
        a = lane_shift_left_by(a, shift);
        room = lane_add(room, shift);
    }
    return room;
}
TC_INLINE tc_lane lane_select(tc_mask mask, tc_lane yes, tc_lane no) { return _mm256_blendv_epi8(no, yes, mask); }
TC_INLINE tc_lane lane_previous(tc_lane before, tc_lane a) {
    return _mm256_alignr_epi8(a, _mm256_permute2x128_si256(before, a, 0x21), 12);
}
TC_INLINE tc_mask lane_greater(tc_lane a, tc_lane b) { return _mm256_cmpgt_epi32(a, b); }
TC_INLINE tc_lane lane_magnitude(tc_lane a) { return _mm256_abs_epi32(a); }
TC_INLINE tc_lane lane_max_unsigned(tc_lane a, tc_lane b) { return _mm256_max_epu32(a, b); }

TC_INLINE tc_mask mask_first(int count) {
    return lane_greater(lane_splat(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}
TC_INLINE tc_mask mask_and(tc_mask a, tc_mask b) { return _mm256_and_si256(a, b); }
TC_INLINE tc_mask mask_or(tc_mask a, tc_mask b) { return _mm256_or_si256(a, b); }
TC_INLINE bool mask_any(tc_mask mask) { return _mm256_movemask_epi8(mask) != 0; }
TC_INLINE int mask_count(tc_mask mask) { return __builtin_popcount((unsigned)_mm256_movemask_epi8(mask)) / 4; }

TC_INLINE tc_wide wide_splat(int64_t value) { return (tc_wide){_mm256_set1_epi64x(value), _mm256_set1_epi64x(value)}; }
TC_INLINE tc_wide wide_mul(tc_lane a, tc_lane b) {
    return (tc_wide){_mm256_mul_epi32(a, b), _mm256_mul_epi32(odd_down(a), odd_down(b))};
}
TC_INLINE tc_wide wide_add(tc_wide a, tc_wide b) {
    return (tc_wide){_mm256_add_epi64(a.even, b.even), _mm256_add_epi64(a.odd, b.odd)};
}
TC_INLINE tc_wide wide_sub(tc_wide a, tc_wide b) {
    return (tc_wide){_mm256_sub_epi64(a.even, b.even), _mm256_sub_epi64(a.odd, b.odd)};
}
TC_INLINE tc_wide wide_shift_left(tc_wide a, int shift) {
    return (tc_wide){_mm256_slli_epi64(a.even, shift), _mm256_slli_epi64(a.odd, shift)};
}
TC_INLINE tc_wide wide_min(tc_wide a, tc_wide b) {
    return (tc_wide){_mm256_blendv_epi8(a.even, b.even, _mm256_cmpgt_epi64(a.even, b.even)),
                     _mm256_blendv_epi8(a.odd, b.odd, _mm256_cmpgt_epi64(a.odd, b.odd))};
}
TC_INLINE tc_wide wide_max(tc_wide a, tc_wide b) {
    return (tc_wide){_mm256_blendv_epi8(b.even, a.even, _mm256_cmpgt_epi64(a.even, b.even)),
                     _mm256_blendv_epi8(b.odd, a.odd, _mm256_cmpgt_epi64(a.odd, b.odd))};
}
TC_INLINE tc_mask wide_greater(tc_wide a, tc_wide b) {
    return _mm256_blend_epi32(_mm256_cmpgt_epi64(a.even, b.even), _mm256_cmpgt_epi64(a.odd, b.odd), ODD_LANES);
}
TC_INLINE tc_lane wide_bits(tc_wide a, int shift) {
    return _mm256_blend_epi32(_mm256_srli_epi64(a.even, shift), _mm256_slli_epi64(a.odd, 32 - shift), ODD_LANES);
}
TC_INLINE tc_lane wide_high(tc_wide a) { return _mm256_blend_epi32(odd_down(a.even), a.odd, ODD_LANES); }
TC_INLINE tc_lane wide_low(tc_wide a) { return _mm256_blend_epi32(a.even, even_up(a.odd), ODD_LANES); }
TC_INLINE tc_wide wide_join(tc_lane high, tc_lane low) {
    return (tc_wide){_mm256_blend_epi32(low, even_up(high), ODD_LANES),
                     _mm256_blend_epi32(odd_down(low), high, ODD_LANES)};
}
TC_INLINE __m256i half_scale(__m256i a, __m256i factor) {
    return _mm256_add_epi64(_mm256_mul_epi32(odd_down(a), factor), _mm256_srli_epi64(_mm256_mul_epu32(a, factor), 32));
}
TC_INLINE tc_wide wide_scale(tc_wide a, int32_t factor) {
    return (tc_wide){half_scale(a.even, lane_splat(factor)), half_scale(a.odd, lane_splat(factor))};
}
TC_INLINE void wide_spill(int64_t *target, tc_wide a) {
    _mm256_storeu_si256((__m256i_u *)target, a.even);
    _mm256_storeu_si256((__m256i_u *)(target + TC_LANES / 2), a.odd);
}

TC_INLINE tc_factor factor_of(tc_lane a) { return (tc_factor){a, odd_down(a)}; }
TC_INLINE tc_lane factor_lane(tc_factor a) { return wide_low((tc_wide){a.even, a.odd}); }
TC_INLINE tc_wide factor_mul(tc_factor a, tc_factor b) {
    return (tc_wide){_mm256_mul_epi32(a.even, b.even), _mm256_mul_epi32(a.odd, b.odd)};
}
TC_INLINE tc_factor factor_bits(tc_wide a, int shift) {
    return (tc_factor){_mm256_srli_epi64(a.even, shift), _mm256_srli_epi64(a.odd, shift)};
}
