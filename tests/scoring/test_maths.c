// The arithmetic under the metrics, against the C library, direct sums and published values.
#include <math.h>
#include <stdlib.h>

#include "analysis/metrics/arithmetic.h"
#include "analysis/metrics/geometry.h"
#include "analysis/metrics/smoothness.h"
#include "analysis/metrics/spectrum.h"
#include "api/vectors.h"
#include "tests/support/support.h"

static void our_functions_agree_with_the_c_librarys(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const double value = exp(random_between(&seed, -60, 60)), turns = random_between(&seed, 0, 1);
        assert_near(tc_log(value), log(value), 2e-15);
        assert_near(tc_cube_root(value), cbrt(value), 2e-15);
        assert_near(tc_angle_of(value, 1), atan(value), 2e-15);
        assert_near(tc_angle_of(turns, 0.3), atan2(turns, 0.3), 2e-15);
        double cosine, sine;
        tc_cosine_and_sine(turns, &cosine, &sine);
        assert_true(hypot(cosine - cos(2 * M_PI * turns), sine - sin(2 * M_PI * turns)) < 2e-15);
    }
    assert_near(tc_angle_of(1, 0), M_PI / 2, 1e-15);
    assert_true(tc_log(1) == 0 && tc_cube_root(0) == 0 && tc_angle_of(0, 1) == 0);
}

static void the_spectrum_is_the_padded_fourier_sum(void **state) {
    (void)state;
    enum { LONGEST = 600 };
    static double series[LONGEST], magnitudes[16 * 512 + 1];
    uint64_t seed = 2;
    tc_error error;
    for (const int *count = (const int[]){1, 2, 3, 5, 16, 17, LONGEST, 0}; *count; count++) {
        for (int n = 0; n < *count; n++) series[n] = random_between(&seed, 0, 1);
        const int64_t length = tc_padded_length(*count);
        assert_int_equal(length, 1 << ((int)ceil(log2(*count)) + 4));
        for (int64_t bin = 0; bin <= length / 2; bin++) magnitudes[bin] = -1;
        assert_ok(tc_padded_spectrum(series, *count, magnitudes, length / 2 + 1, &error));
        for (int64_t bin = 0; bin <= length / 2; bin++) {
            double x = 0, y = 0;
            for (int n = 0; n < *count; n++) {
                const double angle = 2 * M_PI * (double)(bin * n % length) / (double)length;
                x += series[n] * cos(angle);
                y += series[n] * sin(angle);
            }
            assert_true(fabs(magnitudes[bin] - hypot(x, y)) < 1e-11);
        }
    }
}

static void a_gaussian_has_its_published_smoothness(void **state) {
    (void)state;
    double speeds[200], sparc;
    for (int i = 0; i < 200; i++) speeds[i] = exp(-5 * (i / 100.0 - 1) * (i / 100.0 - 1));
    const tc_metric_parameters parameters = tc_default_metric_parameters();
    tc_error error;
    assert_ok(tc_sparc(speeds, 200, 0.01, &parameters, &sparc, &error));
    assert_true(fabs(sparc + 1.41403) < 5e-6);
    assert_true(fabs(tc_log_dimensionless_jerk(speeds, 200) + 5.81636) < 5e-6);
}

// For x = 10 s^3 - 15 s^4 + 6 s^5, the jerk's square integrates to 720 and the speed peaks at 15 / 8.
static void a_minimum_jerk_reach_has_its_closed_form(void **state) {
    (void)state;
    enum { COUNT = 20000 };
    static double speeds[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const double s = (i + 0.5) / COUNT;
        speeds[i] = 30 * s * s * (1 - s) * (1 - s);
    }
    assert_near(tc_log_dimensionless_jerk(speeds, COUNT), -log(720 / (1.875 * 1.875)), 2e-4);
}

static void distances_to_an_ellipsoid_are_those_along_its_normals(void **state) {
    (void)state;
    const tc_vec radii = {0.01, 0.006, 0.004};
    const tc_structure shape = {.is_ellipsoid = true, radii, {1, 2, 3}, .axes = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}};
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        // Some lie in a plane of symmetry.
        tc_vec way = {random_between(&seed, -1, 1), random_between(&seed, -1, 1),
                      i % 4 ? random_between(&seed, -1, 1) : 0};
        way = tc_vec_scale(way, 1 / tc_vec_length(way));
        const tc_vec normal = {way.x / radii.x, way.y / radii.y, way.z / radii.z};
        const double offset = random_between(&seed, -0.0015, 0.05); // Less deep than its tightest radius of curvature.
        const tc_vec own = tc_vec_add((tc_vec){way.x * radii.x, way.y * radii.y, way.z * radii.z},
                                      tc_vec_scale(normal, offset / tc_vec_length(normal)));
        assert_true(fabs(tc_distance_to_shape(&shape, (tc_vec){1 + own.z, 2 + own.x, 3 + own.y}) - offset) < 1e-9);
    }
    assert_near(tc_distance_to_shape(&shape, shape.at), -radii.z, 1e-6);
}

static void a_segment_comes_as_near_as_its_nearest_point(void **state) {
    (void)state;
    const tc_structure capsule = {
        .half_size = {0, 0.01, 0}, .radius = 0.002, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    assert_near(tc_segment_to_shape(&capsule, (tc_vec){-0.1, 0, 0.005}, (tc_vec){0.03, 0, 0.005}, INFINITY), 0.003,
                1e-6);
    assert_near(tc_segment_to_shape(&capsule, (tc_vec){0, 0.05, 0}, (tc_vec){0, 0.02, 0}, INFINITY), 0.008, 1e-6);
    assert_near(tc_segment_to_shape(&capsule, (tc_vec){-0.1, 0, 0.001}, (tc_vec){1, 0, 0.001}, 0), -0.001, 1e-6);
    assert_true(tc_segment_to_shape(&capsule, (tc_vec){0.1, 0, 0}, (tc_vec){0.11, 0, 0}, 0.01) >= 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(our_functions_agree_with_the_c_librarys),
                                       cmocka_unit_test(the_spectrum_is_the_padded_fourier_sum),
                                       cmocka_unit_test(a_gaussian_has_its_published_smoothness),
                                       cmocka_unit_test(a_minimum_jerk_reach_has_its_closed_form),
                                       cmocka_unit_test(distances_to_an_ellipsoid_are_those_along_its_normals),
                                       cmocka_unit_test(a_segment_comes_as_near_as_its_nearest_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
