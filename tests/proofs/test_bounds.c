// Each rule on intervals covers what the real operation gives for values within them.
#include "proofs/intervals/bounds.h"
#include "tests/support/support.h"

enum { TRIALS = 200000 };

typedef struct sample {
    bounds range;
    tc_i128 value;
} sample;

static tc_i128 random_number(uint64_t *random, int most_bits) {
    const tc_i128 size = (tc_i128)(next_random(random) >> (64 - 1 - next_random(random) % (uint64_t)most_bits));
    return next_random(random) % 2 ? size : -size;
}

// Its value is often at an end, where a rule is most likely to be wrong.
static sample random_sample(uint64_t *random, int most_bits) {
    const tc_i128 value = random_number(random, most_bits);
    const tc_i128 below = tc_abs128(random_number(random, most_bits)) * (int)(next_random(random) % 2);
    const tc_i128 above = tc_abs128(random_number(random, most_bits)) * (int)(next_random(random) % 2);
    return (sample){{value - below, value + above}, value};
}

#define assert_covers(range, value) assert_true(contains(range, exactly(value)))

static void rules_cover_real_results(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const sample a = random_sample(&random, 62), b = random_sample(&random, trial % 2 ? 62 : 4);
        const sample shift = random_sample(&random, 6);
        assert_covers(bounds_add(a.range, bounds_negate(b.range)), a.value - b.value);
        assert_covers(bounds_multiply(a.range, b.range), a.value * b.value);
        assert_covers(bounds_min(a.range, b.range), a.value < b.value ? a.value : b.value);
        assert_covers(bounds_max(a.range, b.range), a.value > b.value ? a.value : b.value);
        assert_covers(bounds_magnitude(a.range), tc_abs128(a.value));
        assert_covers(bounds_bitwise('&', a.range, b.range), a.value & b.value);
        assert_covers(bounds_bitwise('|', a.range, b.range), a.value | b.value);
        assert_covers(bounds_bitwise('^', a.range, b.range), a.value ^ b.value);
        assert_covers(bounds_shift_rounded(a.range, shift.range), tc_shift128(a.value, (int)shift.value));
        if (b.value != 0) {
            assert_covers(bounds_divide(a.range, b.range), a.value / b.value);
            assert_covers(bounds_remainder(a.range, b.range), a.value % b.value);
        }
        if (shift.value < 0) continue;
        assert_covers(bounds_shift_left(a.range, shift.range), a.value * ((tc_i128)1 << shift.value));
        assert_covers(bounds_shift_right(a.range, shift.range), a.value >> shift.value);
    }
}

static void a_result_past_128_bits_fits_no_type(void **state) {
    (void)state;
    const bounds widest = bounds_of_type(128, true), half = exactly((tc_i128)1 << 126), word = exactly(TC_ONE(62));
    assert_true(contains(widest, bounds_multiply(word, word)));
    assert_false(contains(widest, bounds_add(half, half)));
    assert_false(contains(widest, bounds_multiply(half, exactly(-3))));
    assert_false(contains(widest, bounds_shift_left(word, exactly(200))));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rules_cover_real_results),
                                       cmocka_unit_test(a_result_past_128_bits_fits_no_type)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
