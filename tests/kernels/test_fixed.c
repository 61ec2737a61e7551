// Fixed-point arithmetic against the compiler's 128-bit integers and long double.
#include <math.h>

#include "engine/scaled.h"
#include "kernels/maths/atomic.h"
#include "kernels/maths/shapes.h"
#include "tests/support/support.h"

enum { TRIALS = 100000 };

// Of any size up to `bits`, so that small values are tried as often as large ones.
static int64_t random_value(uint64_t *seed, int bits) {
    const int64_t value = (int64_t)next_random(seed) >> (63 - bits);
    return value >> next_random(seed) % (uint64_t)bits;
}

static tc_xyz random_xyz(uint64_t *seed, int bits) {
    tc_xyz value;
    for (int axis = 0; axis < 3; axis++) value.e[axis] = random_value(seed, bits);
    return value;
}

static long double true_length(tc_xyz a) { return hypotl(hypotl(a.e[0], a.e[1]), a.e[2]); }

static void products_round_to_nearest_with_no_bias(void **state) {
    (void)state;
    uint64_t seed = 1;
    long double bias = 0;
    for (int i = 0; i < TRIALS; i++) {
        const int64_t a = random_value(&seed, 31), b = random_value(&seed, 31);
        const long double miss = tc_mul_shift(a, b, 24) - ldexpl((long double)a * b, -24);
        assert_true(fabsl(miss) <= 0.5L);
        bias += miss;
    }
    assert_true(fabsl(bias) / TRIALS < 0.005L);
}

static void division_matches_the_compiler(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < TRIALS; i++) {
        const tc_i128 value = (tc_i128)random_value(&seed, 62) * random_value(&seed, 62);
        const tc_i128 divisor = tc_abs128((tc_i128)random_value(&seed, 62) * random_value(&seed, 40)) + 1;
        assert_true(tc_divide(value, divisor) == (value + (value < 0 ? -divisor : divisor) / 2) / divisor);
    }
}

static void square_roots_are_exact(void **state) {
    (void)state;
    uint64_t seed = 3;
    assert_int_equal(tc_square_root(UINT64_MAX), UINT32_MAX);
    for (uint64_t i = 0; i < TRIALS; i++) {
        const uint64_t value = i < 5000 ? i : next_random(&seed) >> i % 64;
        const tc_u128 root = tc_square_root(value);
        assert_true(root * root <= value && (root + 1) * (root + 1) > value);
    }
}

static void lengths_and_directions_keep_thirty_bits(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < TRIALS; i++) {
        const tc_xyz a = random_xyz(&seed, 61);
        const long double length = true_length(a);
        tc_xyz direction;
        assert_true(fabsl(tc_xyz_split(a, &direction) - length) <= 0.51L + ldexpl(length, -29));
        for (int axis = 0; axis < 3 && length > 0; axis++)
            assert_true(fabsl(direction.e[axis] - ldexpl(a.e[axis] / length, 30)) < 3);
    }
}

static void half_way_through_a_quarter_turn_is_an_eighth(void **state) {
    (void)state;
    const int64_t half_root = llround(ldexp(sqrt(0.5), 30)), metre = TC_ONE(TC_LENGTH_BITS);
    const tc_placement from = {.rotation = {{TC_ONE(30)}}};
    // The negated quaternion is the same turn about z.
    const tc_placement to = {{{0, 0, 2 * metre}}, {{-half_root, 0, 0, -half_root}}};
    const tc_frame frame = tc_frame_between(&from, &to, 5, 10);
    const tc_xyz moved = tc_to_world(&frame, tc_xyz_of(metre, 0, 0));
    assert_near((double)moved.e[0], sqrt(0.5) * (double)metre, 3e-9);
    assert_near((double)moved.e[1], sqrt(0.5) * (double)metre, 3e-9);
    assert_int_equal(moved.e[2], metre);
    assert_near((double)tc_to_local(&frame, moved).e[0], (double)metre, 3e-9);
}

static void distances_to_solids_are_right(void **state) {
    (void)state;
    const tc_solid capsule = {TC_SOLID_CAPSULE, {{0, 1000, 0}}, 100}, box = {TC_SOLID_BOX, {{100, 200, 300}}, 0};
    tc_xyz normal;
    assert_int_equal(tc_solid_distance(&capsule, tc_xyz_of(30, 900, 40), &normal), -50);
    assert_int_equal(tc_solid_distance(&capsule, tc_xyz_of(300, -1400, 0), &normal), 400);
    assert_near((double)normal.e[1], -0.8 * 0x1p30, 1e-8);
    assert_int_equal(tc_solid_distance(&box, tc_xyz_of(130, 0, -340), &normal), 50);
    assert_int_equal(tc_solid_distance(&box, tc_xyz_of(10, -180, 0), &normal), -20);
    assert_int_equal(normal.e[1], -TC_ONE(30));
}

static void totals_carry_between_their_words(void **state) {
    (void)state;
    uint64_t seed = 5;
    tc_total total = {0, 0};
    tc_i128 expected = 0;
    for (int i = 0; i < TRIALS; i++) {
        const tc_i128 value = (tc_i128)random_value(&seed, 62) * random_value(&seed, 40);
        tc_total_add(&total, value);
        expected += value;
        assert_true(tc_total_value(&total) == expected);
    }
}

static void scaled_numbers_keep_their_precision(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (int i = 0; i < TRIALS; i++) {
        const int64_t a = tc_abs(random_value(&seed, 62)) + 1, b = tc_abs(random_value(&seed, 62)) + 1;
        const tc_scaled ratio = tc_scaled_div(tc_scaled_of(a, 100), tc_scaled_of(b, 7)), root = tc_scaled_root(ratio);
        const tc_scaled product = tc_scaled_mul(ratio, tc_scaled_of(-b, 0));
        assert_near(ldexp((double)root.mantissa, root.exponent), sqrt(ldexp((double)a / (double)b, -93)), 1e-9);
        assert_near((double)tc_scaled_fixed(product, 93), (double)-a, 1e-15);
    }
    assert_int_equal(tc_scaled_fixed(tc_scaled_of(-3, -200), 0), -TC_ONE(62));
    assert_int_equal(tc_scaled_fixed(tc_scaled_of(3, 200), 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_round_to_nearest_with_no_bias),
        cmocka_unit_test(division_matches_the_compiler),
        cmocka_unit_test(square_roots_are_exact),
        cmocka_unit_test(lengths_and_directions_keep_thirty_bits),
        cmocka_unit_test(half_way_through_a_quarter_turn_is_an_eighth),
        cmocka_unit_test(distances_to_solids_are_right),
        cmocka_unit_test(totals_carry_between_their_words),
        cmocka_unit_test(scaled_numbers_keep_their_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
