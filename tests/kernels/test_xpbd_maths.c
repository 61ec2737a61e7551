// XPBD's division and its closed form for the nearest rotation, against answers that are known by construction.
#include <math.h>

#include "kernels/passes/xpbd/rotation.h"
#include "tests/support/support.h"

enum { TRIALS = 20000 };

static void reciprocals_are_as_close_as_stated(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const int bits = 30 + trial % 31, length = bits - 30 + (int)(next_random(&seed) % (uint64_t)(61 - bits));
        const double ends[] = {1, 2, random_between(&seed, 1, 2)};
        const int32_t value = (int32_t)tc_clamp((int64_t)ldexp(ends[trial % 3], length), 1, INT32_MAX);
        const double exact = ldexp(1, bits) / value, result = lane_reciprocal(value, bits);
        assert_true(result <= exact * (1 + 1e-8) && result >= exact * (1 - 1.1e-4) - 1);
    }
}

static void random_rotation(uint64_t *seed, double rotation[3][3]) {
    double q[4], squares = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = random_between(seed, -1, 1);
        squares += q[i] * q[i];
    }
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        rotation[i][i] = 1 - 2 * (q[j] * q[j] + q[k] * q[k]) / squares;
        rotation[i][j] = 2 * (q[i] * q[j] - q[k] * q[3]) / squares;
        rotation[j][i] = 2 * (q[i] * q[j] + q[k] * q[3]) / squares;
    }
}

// An entry of F − R, counted down the columns.
static double distortion_entry(const tet_strain *strain, int i) {
    const int64_t entry = strain->distortion.column[i / 3][i % 3];
    return ldexp((double)(entry * strain->size), -GRADIENT_BITS - 26);
}

// F = U Σ Vᵀ, so F − R = U (Σ − I) Vᵀ.
static void check_stretches(uint64_t *seed, const double stretch[3]) {
    double u[3][3], v[3][3], distortion[9] = {0}, squares = 0;
    random_rotation(seed, u);
    random_rotation(seed, v);
    lane_matrix gradient;
    for (int i = 0; i < 9; i++) {
        double entry = 0;
        for (int k = 0; k < 3; k++) {
            entry += u[i % 3][k] * stretch[k] * v[i / 3][k];
            distortion[i] += u[i % 3][k] * (stretch[k] - 1) * v[i / 3][k];
        }
        gradient.column[i / 3][i % 3] = (int32_t)lround(ldexp(entry, TC_STRAIN_BITS));
        squares += distortion[i] * distortion[i];
    }
    tet_strain strain;
    find_tet_strain(&gradient, &strain);
    const double tolerance = 4e-7 + 2e-4 * sqrt(squares);
    for (int i = 0; i < 9; i++) {
        const double entry = distortion_entry(&strain, i);
        if (fabs(entry - distortion[i]) > tolerance)
            fail_msg("stretches %g, %g and %g give %.9f for %.9f", stretch[0], stretch[1], stretch[2], entry,
                     distortion[i]);
    }
    assert_true(fabs(ldexp(strain.squared_distance, -24) - squares) < tolerance);
    const double swelling = ldexp(strain.swelling, 2 * strain.halvings - 25);
    assert_true(fabs(swelling + 1 - stretch[0] * stretch[1] * stretch[2]) < ldexp(4e-7, 3 * strain.halvings));
}

static void the_nearest_rotation_is_found_at_any_strain(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double strain = ldexp(0.7, -(trial % 20));
        const double mild[3] = {1 + random_between(&seed, -strain, strain), 1 + random_between(&seed, -strain, strain),
                                1 + random_between(&seed, -strain, strain)};
        const double drawn_out[3] = {random_between(&seed, 1, 9), random_between(&seed, 0.3, 2.5),
                                     random_between(&seed, 0.3, 2.5)};
        const double inverted[3] = {random_between(&seed, 0.8, 2), random_between(&seed, 0.8, 2),
                                    random_between(&seed, -0.5, 0)};
        check_stretches(&seed, mild);
        check_stretches(&seed, drawn_out);
        check_stretches(&seed, inverted);
    }
}

// No rotation is nearest to these, but what stands in for one must be no larger.
static void mirror_images_and_collapse_stay_bounded(void **state) {
    (void)state;
    for (int pattern = 0; pattern < 19683; pattern++) {
        lane_matrix gradient;
        for (int i = 0, rest = pattern; i < 9; i++, rest /= 3)
            gradient.column[i / 3][i % 3] = (rest % 3 - 1) * (1 << (TC_STRAIN_BITS + 1 - pattern % 4));
        tet_strain strain;
        find_tet_strain(&gradient, &strain);
        for (int i = 0; i < 9; i++) {
            const int32_t entry = gradient.column[i / 3][i % 3];
            assert_true(fabs(ldexp(entry, -TC_STRAIN_BITS) - distortion_entry(&strain, i)) < 1.01);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reciprocals_are_as_close_as_stated),
                                       cmocka_unit_test(the_nearest_rotation_is_found_at_any_strain),
                                       cmocka_unit_test(mirror_images_and_collapse_stay_bounded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
