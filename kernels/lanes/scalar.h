// One lane: the reference that every other layer must equal, and the layer that a CUDA thread uses.
// The comments here define each operation for all layers.
#pragma once

enum { TC_LANES = 1 };

typedef int32_t tc_lane; // 32-bit values. Sums wrap.
typedef int64_t tc_wide; // 64-bit values. Sums wrap.
typedef bool tc_mask;
typedef int32_t tc_factor; // 32-bit values, in the arrangement that a layer multiplies.

TC_INLINE tc_lane lane_splat(int32_t value) { return value; }
TC_INLINE tc_lane lane_load(const int32_t *source) { return *source; }
TC_INLINE tc_lane lane_gather(const int32_t *source, const int32_t *at) { return source[*at]; }
TC_INLINE void lane_store(int32_t *target, tc_lane a) { *target = a; }
// Each lane has four words in a row, from word 4 × `at`. Lanes that write to one place must write the same.
TC_INLINE void lane_gather_quads(const int32_t *source, const int32_t *at, tc_lane quad[4]) {
    for (int i = 0; i < 4; i++) quad[i] = source[4 * (int64_t)*at + i];
}
TC_INLINE void lane_scatter_quads(int32_t *target, const int32_t *at, const tc_lane quad[4]) {
    int32_t *words = target + 4 * (int64_t)*at;
    for (int i = 0; i < 4; i++) words[i] = quad[i];
}
TC_INLINE tc_lane lane_add(tc_lane a, tc_lane b) { return (int32_t)((uint32_t)a + (uint32_t)b); }
TC_INLINE tc_lane lane_sub(tc_lane a, tc_lane b) { return (int32_t)((uint32_t)a - (uint32_t)b); }
TC_INLINE tc_lane lane_min(tc_lane a, tc_lane b) { return a < b ? a : b; }
TC_INLINE tc_lane lane_max(tc_lane a, tc_lane b) { return a > b ? a : b; }
// Rounds down.
TC_INLINE tc_lane lane_shift_right(tc_lane a, int shift) { return a >> shift; }
// Each lane by its own shift, of 0 to 31.
TC_INLINE tc_lane lane_shift_right_by(tc_lane a, tc_lane shift) { return a >> shift; }
TC_INLINE tc_lane lane_shift_left_by(tc_lane a, tc_lane shift) { return (int32_t)((uint32_t)a << shift); }
// How far a positive value can be shifted left and stay positive.
TC_INLINE tc_lane lane_headroom(tc_lane a) { return 31 - tc_bit_length((uint32_t)a); }
TC_INLINE tc_lane lane_select(tc_mask mask, tc_lane yes, tc_lane no) { return mask ? yes : no; }
// Each lane takes the value of the lane before it, and the first takes the last of `before`.
TC_INLINE tc_lane lane_previous(tc_lane before, tc_lane a) {
    (void)a;
    return before;
}
TC_INLINE tc_mask lane_greater(tc_lane a, tc_lane b) { return a > b; }

// The magnitude, as an unsigned number so that INT32_MIN has one, and the larger of two such numbers.
TC_INLINE tc_lane lane_magnitude(tc_lane a) { return (int32_t)(uint32_t)tc_abs(a); }
TC_INLINE tc_lane lane_max_unsigned(tc_lane a, tc_lane b) {
    const uint32_t x = (uint32_t)a, y = (uint32_t)b;
    return (int32_t)(x > y ? x : y);
}

TC_INLINE tc_mask mask_first(int count) { return count > 0; }
TC_INLINE tc_mask mask_and(tc_mask a, tc_mask b) { return a && b; }
TC_INLINE tc_mask mask_or(tc_mask a, tc_mask b) { return a || b; }
TC_INLINE bool mask_any(tc_mask mask) { return mask; }
TC_INLINE int mask_count(tc_mask mask) { return mask; }

TC_INLINE tc_wide wide_splat(int64_t value) { return value; }
TC_INLINE tc_wide wide_mul(tc_lane a, tc_lane b) { return (int64_t)a * b; }
TC_INLINE tc_wide wide_add(tc_wide a, tc_wide b) { return (int64_t)((uint64_t)a + (uint64_t)b); }
TC_INLINE tc_wide wide_sub(tc_wide a, tc_wide b) { return (int64_t)((uint64_t)a - (uint64_t)b); }
TC_INLINE tc_wide wide_shift_left(tc_wide a, int shift) { return (int64_t)((uint64_t)a << shift); }
TC_INLINE tc_wide wide_min(tc_wide a, tc_wide b) { return a < b ? a : b; }
TC_INLINE tc_wide wide_max(tc_wide a, tc_wide b) { return a > b ? a : b; }
TC_INLINE tc_mask wide_greater(tc_wide a, tc_wide b) { return a > b; }
// The 32 bits from bit `shift` (1 to 31) upward.
TC_INLINE tc_lane wide_bits(tc_wide a, int shift) { return (int32_t)(uint32_t)((uint64_t)a >> shift); }
TC_INLINE tc_lane wide_high(tc_wide a) { return (int32_t)(a >> 32); }
TC_INLINE tc_lane wide_low(tc_wide a) { return (int32_t)(uint32_t)a; }
TC_INLINE tc_wide wide_join(tc_lane high, tc_lane low) {
    return (int64_t)((uint64_t)(uint32_t)high << 32 | (uint32_t)low);
}
// a × factor / 2^32, rounded down. The factor is not negative.
TC_INLINE tc_wide wide_scale(tc_wide a, int32_t factor) {
    return (a >> 32) * factor + (int64_t)(((uint64_t)(a & UINT32_MAX) * (uint32_t)factor) >> 32);
}
// Writes the values in any order, for a sum or a maximum.
TC_INLINE void wide_spill(int64_t *target, tc_wide a) { *target = a; }

TC_INLINE tc_factor factor_of(tc_lane a) { return a; }
TC_INLINE tc_lane factor_lane(tc_factor a) { return a; }
TC_INLINE tc_wide factor_mul(tc_factor a, tc_factor b) { return wide_mul(a, b); }
