// One lane layer against 128-bit arithmetic. The build compiles this once for each layer.
#include "kernels/lanes/lanes.h"
#include "tests/support/support.h"

enum { TRIALS = 20000 };

#define assert_lanes(value, expected)                                                                  \
    do {                                                                                               \
        int32_t actual[TC_LANES];                                                                      \
        lane_store(actual, value);                                                                     \
        for (int i = 0; i < TC_LANES; i++) assert_int_equal(actual[i], (int32_t)(uint32_t)(expected)); \
    } while (0)

#define assert_wide(value, expected)                               \
    do {                                                           \
        assert_lanes(wide_low(value), expected);                   \
        assert_lanes(wide_high(value), (tc_i128)(expected) >> 32); \
    } while (0)

#define assert_mask(mask, expected) assert_lanes(lane_select(mask, lane_splat(1), lane_zero()), expected)

static void fill_randomly(uint64_t *seed, int32_t values[TC_LANES]) {
    static const int32_t edges[] = {INT32_MIN, INT32_MAX, -1, 0, 1};
    for (int i = 0; i < TC_LANES; i++) {
        const uint64_t bits = next_random(seed);
        values[i] = bits % 4 == 0 ? edges[(bits >> 2) % TC_COUNT_OF(edges)] : (int32_t)(bits >> 32) >> (bits >> 2) % 20;
    }
}

static void narrow_operations_match(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        int32_t a[TC_LANES], b[TC_LANES];
        fill_randomly(&seed, a);
        fill_randomly(&seed, b);
        const tc_lane pair[2] = {lane_load(a), lane_load(b)};
        assert_lanes(lane_add(pair[0], pair[1]), (int64_t)a[i] + b[i]);
        assert_lanes(lane_sub(pair[0], pair[1]), (int64_t)a[i] - b[i]);
        assert_lanes(lane_clamp(pair[0], lane_splat(trial)), tc_clamp(a[i], -trial, trial));
        assert_lanes(lane_shift_right(pair[0], trial % 32), a[i] >> trial % 32);
        assert_lanes(lane_peak(pair, 2), tc_max(tc_abs(a[i]), tc_abs(b[i])));
        assert_lanes(lane_previous(pair[0], pair[1]), i == 0 ? a[TC_LANES - 1] : b[i - 1]);
        assert_mask(lane_above(lane_magnitude(pair[0]), lane_splat(1 << 20)), tc_abs(a[i]) > 1 << 20);
        const int count = trial % 17;
        const tc_mask greater = lane_greater(pair[0], pair[1]);
        assert_mask(mask_and(greater, mask_first(count)), a[i] > b[i] && i < count);
        assert_mask(mask_or(greater, mask_first(count)), a[i] > b[i] || i < count);
        assert_int_equal(mask_count(mask_first(count)), tc_min(count, TC_LANES));
        assert_int_equal(mask_any(mask_first(count)), count > 0);
    }
}

static void shifts_and_quads_match(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        int32_t a[TC_LANES], shift[TC_LANES], at[TC_LANES], words[4 * TC_LANES], copied[4 * TC_LANES];
        fill_randomly(&seed, a);
        for (int i = 0; i < 4; i++) fill_randomly(&seed, words + i * TC_LANES);
        for (int i = 0; i < TC_LANES; i++) {
            shift[i] = (int32_t)(next_random(&seed) % 32);
            at[i] = (i * (2 * trial + 1) + trial) % TC_LANES;
        }
        assert_lanes(lane_shift_right_by(lane_load(a), lane_load(shift)), a[i] >> shift[i]);
        assert_lanes(lane_shift_left_by(lane_load(a), lane_load(shift)), a[i] * TC_ONE(shift[i]));
        assert_lanes(lane_headroom(lane_max(lane_load(a), lane_splat(1))),
                     31 - tc_bit_length((uint64_t)tc_max(a[i], 1)));
        tc_lane quad[4];
        lane_gather_quads(words, at, quad);
        for (int word = 0; word < 4; word++) assert_lanes(quad[word], words[4 * at[i] + word]);
        assert_lanes(lane_gather(words, at), words[at[i]]);
        lane_scatter_quads(copied, at, quad);
        assert_memory_equal(copied, words, sizeof words);
    }
}

static void wide_operations_match(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        int32_t a[TC_LANES], b[TC_LANES];
        fill_randomly(&seed, a);
        fill_randomly(&seed, b);
        tc_i128 exact[TC_LANES], whole[TC_LANES], total = 0;
        int64_t largest = INT64_MIN;
        for (int i = 0; i < TC_LANES; i++) {
            total += exact[i] = (tc_i128)a[i] * b[i];
            whole[i] = a[i] * TC_ONE(32) + (uint32_t)b[i];
            largest = tc_max(largest, (int64_t)exact[i]);
        }
        const tc_wide product = wide_mul(lane_load(a), lane_load(b)), joined = wide_join(lane_load(a), lane_load(b));
        const int shift = trial % 31 + 1;
        const int32_t factor = (int32_t)(next_random(&seed) >> 33);
        assert_wide(product, exact[i]);
        assert_wide(wide_add(product, joined), exact[i] + whole[i]);
        assert_wide(wide_sub(product, joined), exact[i] - whole[i]);
        assert_wide(wide_shift_left(joined, shift), whole[i] * TC_ONE(shift));
        assert_wide(wide_scale(joined, factor), whole[i] * factor >> 32);
        assert_wide(wide_clamp(product, TC_ONE(shift + 20)), tc_saturate(exact[i], TC_ONE(shift + 20)));
        assert_lanes(wide_narrow(product, shift), (exact[i] + TC_ONE(shift - 1)) >> shift);
        const tc_factor narrowed = factor_narrow(product, shift);
        assert_lanes(factor_lane(narrowed), (exact[i] + TC_ONE(shift - 1)) >> shift);
        assert_lanes(factor_lane(factor_of(lane_load(a))), a[i]);
        assert_wide(factor_mul(narrowed, factor_of(lane_load(a))),
                    (int64_t)(int32_t)(uint32_t)((exact[i] + TC_ONE(shift - 1)) >> shift) * a[i]);
        assert_mask(wide_greater(product, joined), exact[i] > whole[i]);
        assert_true(wide_total(product) == total);
        assert_int_equal(wide_largest(product), largest);
    }
}

#define assert_shift(shift)                                                                  \
    do {                                                                                     \
        assert_lanes(wide_bits(joined, shift), whole[i] >> (shift));                         \
        assert_lanes(wide_narrow(joined, shift), (whole[i] + TC_ONE((shift)-1)) >> (shift)); \
    } while (0)

// NEON has other instructions for a shift that is known when it is compiled.
static void constant_and_varying_shifts_match(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++) {
        int32_t high[TC_LANES], low[TC_LANES];
        fill_randomly(&seed, high);
        fill_randomly(&seed, low);
        tc_i128 whole[TC_LANES];
        for (int i = 0; i < TC_LANES; i++) whole[i] = high[i] * TC_ONE(32) + (uint32_t)low[i];
        const tc_wide joined = wide_join(lane_load(high), lane_load(low));
        assert_shift(1);
        assert_shift(24);
        assert_shift(31);
        assert_shift(trial % 31 + 1);
    }
}

int main(void) {
#ifdef NEEDS_FEATURE
    if (!__builtin_cpu_supports(NEEDS_FEATURE)) return SKIP_STATUS;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(narrow_operations_match), cmocka_unit_test(shifts_and_quads_match),
        cmocka_unit_test(wide_operations_match), cmocka_unit_test(constant_and_varying_shifts_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
