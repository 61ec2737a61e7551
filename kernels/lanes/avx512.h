// Sixteen lanes, using AVX-512 F and CD. A wide value is a pair of vectors, for the even and the odd lanes.
#pragma once

// The tests supply portable versions of the intrinsics, to check this layer on processors that lack them.
#ifndef TC_INTRINSICS_SUPPLIED
#include <immintrin.h>
#endif

enum { TC_LANES = 16, ODD_LANES = 0xAAAA };

typedef __m512i tc_lane;
typedef __mmask16 tc_mask;
typedef struct tc_wide {
    __m512i even, odd;
} tc_wide;
// The multiplier reads only the low half of each 64 bits, so a value that is only multiplied need not be packed.
typedef struct tc_factor {
    __m512i even, odd;
} tc_factor;

TC_INLINE __m512i odd_down(__m512i a) { return _mm512_srli_epi64(a, 32); }
TC_INLINE __m512i even_up(__m512i a) { return _mm512_slli_epi64(a, 32); }
TC_INLINE __m512i interleave(__m512i even, __m512i odd) { return _mm512_mask_blend_epi32(ODD_LANES, even, odd); }

TC_INLINE tc_lane lane_splat(int32_t value) { return _mm512_set1_epi32(value); }
TC_INLINE tc_lane lane_load(const int32_t *source) { return _mm512_loadu_si512(source); }
TC_INLINE tc_lane lane_gather(const int32_t *source, const int32_t *at) {
    return _mm512_set_epi32(source[at[15]], source[at[14]], source[at[13]], source[at[12]], source[at[11]],
                            source[at[10]], source[at[9]], source[at[8]], source[at[7]], source[at[6]], source[at[5]],
                            source[at[4]], source[at[3]], source[at[2]], source[at[1]], source[at[0]]);
}
TC_INLINE void lane_store(int32_t *target, tc_lane a) { _mm512_storeu_si512(target, a); }
// Within each 128 bits.
TC_INLINE void transpose_quads(const tc_lane from[4], tc_lane to[4]) {
    const tc_lane low[2] = {_mm512_unpacklo_epi32(from[0], from[1]), _mm512_unpacklo_epi32(from[2], from[3])};
    const tc_lane high[2] = {_mm512_unpackhi_epi32(from[0], from[1]), _mm512_unpackhi_epi32(from[2], from[3])};
    to[0] = _mm512_unpacklo_epi64(low[0], low[1]);
    to[1] = _mm512_unpackhi_epi64(low[0], low[1]);
    to[2] = _mm512_unpacklo_epi64(high[0], high[1]);
    to[3] = _mm512_unpackhi_epi64(high[0], high[1]);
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
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm512_broadcast_i32x4(load_quad(source, at[i]));
        TC_UNROLL
        for (int part = 1; part < 4; part++)
            rows[i] =
                _mm512_mask_broadcast_i32x4(rows[i], (tc_mask)(0xF << 4 * part), load_quad(source, at[4 * part + i]));
    }
    transpose_quads(rows, quad);
}
TC_INLINE void lane_scatter_quads(int32_t *target, const int32_t *at, const tc_lane quad[4]) {
    tc_lane rows[4];
    transpose_quads(quad, rows);
    TC_UNROLL
    for (int i = 0; i < 4; i++) {
        store_quad(target, at[i], _mm512_castsi512_si128(rows[i]));
        store_quad(target, at[4 + i], _mm512_extracti32x4_epi32(rows[i], 1));
        store_quad(target, at[8 + i], _mm512_extracti32x4_epi32(rows[i], 2));
        store_quad(target, at[12 + i], _mm512_extracti32x4_epi32(rows[i], 3));
    }
}
TC_INLINE tc_lane lane_add(tc_lane a, tc_lane b) { return _mm512_add_epi32(a, b); }
TC_INLINE tc_lane lane_sub(tc_lane a, tc_lane b) { return _mm512_sub_epi32(a, b); }
TC_INLINE tc_lane lane_min(tc_lane a, tc_lane b) { return _mm512_min_epi32(a, b); }
TC_INLINE tc_lane lane_max(tc_lane a, tc_lane b) { return _mm512_max_epi32(a, b); }
TC_INLINE tc_lane lane_shift_right(tc_lane a, int shift) { return _mm512_srav_epi32(a, lane_splat(shift)); }
TC_INLINE tc_lane lane_shift_right_by(tc_lane a, tc_lane shift) { return _mm512_srav_epi32(a, shift); }
TC_INLINE tc_lane lane_shift_left_by(tc_lane a, tc_lane shift) { return _mm512_sllv_epi32(a, shift); }
TC_INLINE tc_lane lane_headroom(tc_lane a) { return _mm512_lzcnt_epi32(lane_add(a, a)); }
TC_INLINE tc_lane lane_select(tc_mask mask, tc_lane yes, tc_lane no) { return _mm512_mask_blend_epi32(mask, no, yes); }
TC_INLINE tc_lane lane_previous(tc_lane before, tc_lane a) {
    return _mm512_permutex2var_epi32(
        before, _mm512_set_epi32(30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15), a);
}
TC_INLINE tc_mask lane_greater(tc_lane a, tc_lane b) { return _mm512_cmpgt_epi32_mask(a, b); }
TC_INLINE tc_lane lane_magnitude(tc_lane a) { return _mm512_abs_epi32(a); }
TC_INLINE tc_lane lane_max_unsigned(tc_lane a, tc_lane b) { return _mm512_max_epu32(a, b); }

TC_INLINE tc_mask mask_first(int count) { return (tc_mask)((1u << count) - 1); }
TC_INLINE tc_mask mask_and(tc_mask a, tc_mask b) { return a & b; }
TC_INLINE tc_mask mask_or(tc_mask a, tc_mask b) { return a | b; }
TC_INLINE bool mask_any(tc_mask mask) { return mask != 0; }
TC_INLINE int mask_count(tc_mask mask) { return __builtin_popcount(mask); }

TC_INLINE tc_wide wide_splat(int64_t value) { return (tc_wide){_mm512_set1_epi64(value), _mm512_set1_epi64(value)}; }
TC_INLINE tc_wide wide_mul(tc_lane a, tc_lane b) {
    return (tc_wide){_mm512_mul_epi32(a, b), _mm512_mul_epi32(odd_down(a), odd_down(b))};
}
TC_INLINE tc_wide wide_add(tc_wide a, tc_wide b) {
    return (tc_wide){_mm512_add_epi64(a.even, b.even), _mm512_add_epi64(a.odd, b.odd)};
}
TC_INLINE tc_wide wide_sub(tc_wide a, tc_wide b) {
    return (tc_wide){_mm512_sub_epi64(a.even, b.even), _mm512_sub_epi64(a.odd, b.odd)};
}
TC_INLINE tc_wide wide_shift_left(tc_wide a, int shift) {
    return (tc_wide){_mm512_slli_epi64(a.even, (unsigned)shift), _mm512_slli_epi64(a.odd, (unsigned)shift)};
}
TC_INLINE tc_wide wide_min(tc_wide a, tc_wide b) {
    return (tc_wide){_mm512_min_epi64(a.even, b.even), _mm512_min_epi64(a.odd, b.odd)};
}
TC_INLINE tc_wide wide_max(tc_wide a, tc_wide b) {
    return (tc_wide){_mm512_max_epi64(a.even, b.even), _mm512_max_epi64(a.odd, b.odd)};
}
TC_INLINE tc_mask wide_greater(tc_wide a, tc_wide b) {
    const __m512i even = _mm512_maskz_mov_epi64(_mm512_cmpgt_epi64_mask(a.even, b.even), lane_splat(1));
    const __m512i odd = _mm512_maskz_mov_epi64(_mm512_cmpgt_epi64_mask(a.odd, b.odd), lane_splat(1));
    return lane_greater(interleave(even, odd), lane_splat(0));
}
TC_INLINE tc_lane wide_bits(tc_wide a, int shift) {
    return interleave(_mm512_srli_epi64(a.even, (unsigned)shift), _mm512_slli_epi64(a.odd, (unsigned)(32 - shift)));
}
TC_INLINE tc_lane wide_high(tc_wide a) {
    return _mm512_permutex2var_epi32(
        a.even, _mm512_set_epi32(31, 15, 29, 13, 27, 11, 25, 9, 23, 7, 21, 5, 19, 3, 17, 1), a.odd);
}
TC_INLINE tc_lane wide_low(tc_wide a) { return interleave(a.even, even_up(a.odd)); }
TC_INLINE tc_wide wide_join(tc_lane high, tc_lane low) {
    return (tc_wide){interleave(low, even_up(high)), interleave(odd_down(low), high)};
}
TC_INLINE __m512i half_scale(__m512i a, __m512i factor) {
    return _mm512_add_epi64(_mm512_mul_epi32(odd_down(a), factor), odd_down(_mm512_mul_epu32(a, factor)));
}
TC_INLINE tc_wide wide_scale(tc_wide a, int32_t factor) {
    return (tc_wide){half_scale(a.even, lane_splat(factor)), half_scale(a.odd, lane_splat(factor))};
}
TC_INLINE void wide_spill(int64_t *target, tc_wide a) {
    _mm512_storeu_si512(target, a.even);
    _mm512_storeu_si512(target + TC_LANES / 2, a.odd);
}

TC_INLINE tc_factor factor_of(tc_lane a) { return (tc_factor){a, odd_down(a)}; }
TC_INLINE tc_lane factor_lane(tc_factor a) { return wide_low((tc_wide){a.even, a.odd}); }
TC_INLINE tc_wide factor_mul(tc_factor a, tc_factor b) {
    return (tc_wide){_mm512_mul_epi32(a.even, b.even), _mm512_mul_epi32(a.odd, b.odd)};
}
TC_INLINE tc_factor factor_bits(tc_wide a, int shift) {
    return (tc_factor){_mm512_srli_epi64(a.even, (unsigned)shift), _mm512_srli_epi64(a.odd, (unsigned)shift)};
}
