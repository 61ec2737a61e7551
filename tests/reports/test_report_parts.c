// The arithmetic, the escaping and the naming that reports rest on.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/reports/cusum.h"
#include "analysis/reports/debrief/sheet.h"
#include "analysis/reports/html.h"
#include "analysis/reports/paths.h"
#include "analysis/reports/thinning.h"
#include "tests/support/support.h"

static void unbroken_success_signals_at_attempt_22(void **state) {
    (void)state;
    const tc_cusum_def def = {.acceptable = 0.1, .unacceptable = 0.2, .limit = 2.5};
    int attempts = 0;
    for (double sum = 0; sum < def.limit && attempts < 100; attempts++) sum = tc_advance_cusum(&def, sum, true);
    assert_int_equal(attempts, 22);
    assert_near(tc_quickest_signal(&def), 22, 0);
}

static void a_failure_takes_the_sum_down_but_not_below_zero(void **state) {
    (void)state;
    const tc_cusum_def def = {.acceptable = 0.05, .unacceptable = 0.3, .limit = 2};
    assert_near(tc_advance_cusum(&def, 1, true), 1 + log(0.95 / 0.7), 1e-14);
    assert_near(tc_advance_cusum(&def, 3, false), 3 - log(6), 1e-14);
    assert_true(tc_advance_cusum(&def, 1, false) == 0);
}

static void thinning_keeps_peaks_troughs_gaps_and_ends(void **state) {
    (void)state;
    enum { COUNT = 100003, RUNS = 50 };
    static tc_curve_point points[COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) points[i] = (tc_curve_point){i, random_between(&seed, 1, 2)};
    points[777].y = 9;
    points[778].y = -9;
    points[779].y = NAN;
    points[90001].y = 5;
    const int kept = tc_thin_curve(points, COUNT, RUNS);
    assert_in_range(kept, 2 * RUNS, 2 * RUNS + 3);
    assert_true(points[0].x == 0 && points[kept - 1].x == COUNT - 1);
    assert_true(points[1].y == 9 && points[2].y == -9 && isnan(points[3].y));
    int late_peaks = 0;
    for (int i = 1; i < kept; i++) {
        assert_true(points[i].x > points[i - 1].x);
        late_peaks += points[i].x == 90001 && points[i].y == 5;
    }
    assert_int_equal(late_peaks, 1);
    assert_int_equal(tc_thin_curve(points, 2 * RUNS, RUNS), 2 * RUNS);
    assert_int_equal(tc_thin_curve(points, 0, RUNS), 0);
}

static void expect_written(const char *text, const char *expected) {
    char written[256] = "";
    FILE *page = fmemopen(written, sizeof written, "w");
    tc_put(page, "%s", text);
    fclose(page);
    assert_string_equal(written, expected);
}

static void text_is_escaped_and_made_valid(void **state) {
    (void)state;
    expect_written("<!--'a' & \"b\"> %s", "&#60;!--&#39;a&#39; &#38; &#34;b&#34;&#62; %s");
    expect_written("é名😀", "é名😀");
    expect_written("caf\xE9<", "caf\uFFFD&#60;");
    expect_written("\x1B \xC0\xBC \xE5\x90", "\uFFFD \uFFFD\uFFFD \uFFFD\uFFFD");
}

static void debriefs_get_safe_names_that_differ(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"Trainee A", "Cut 1.trocar", "trainee-a-cut-1.html"},
                                           {"trainee a", "cut-1.trocar", "trainee-a-cut-1_2.html"},
                                           {"Trainee B", "trainee-b-2.trocar", "trainee-b-2.html"},
                                           {"../../x", "-rf .trocar", "x-rf.html"},
                                           {"名", "名.trocar", "attempt.html"},
                                           {"", "index.trocar", "index_0.html"}};
    static tc_result results[TC_COUNT_OF(cases)];
    for (size_t i = 0; i < TC_COUNT_OF(cases); i++) {
        snprintf(results[i].trainee, sizeof results[i].trainee, "%s", cases[i][0]);
        snprintf(results[i].title, sizeof results[i].title, "%s", cases[i][1]);
    }
    const tc_cohort cohort = {.results = {.items = results, .count = TC_COUNT_OF(cases)}};
    tc_page_name *names;
    tc_error error;
    assert_ok(tc_name_debriefs(&cohort, "Index.html", &names, &error));
    for (size_t i = 0; i < TC_COUNT_OF(cases); i++) assert_string_equal(names[i].text, cases[i][2]);
    free(names);
}

static void expect_extent(const tc_structure *structure, tc_vec up, double width, double height) {
    tc_sheet sheet = tc_make_sheet(NULL, up, false);
    tc_vec outline[TC_OUTLINE_POINTS];
    tc_outline_structure(&sheet, structure, outline);
    for (int i = 0; i < TC_OUTLINE_POINTS; i++) tc_sheet_hold(&sheet, outline[i]);
    assert_near(sheet.upper.x - sheet.lower.x, width, 0.02);
    assert_near(sheet.upper.y - sheet.lower.y, height, 0.02);
}

static void structures_are_outlined_as_seen_along_up(void **state) {
    (void)state;
    const tc_structure ellipsoid = {
        .is_ellipsoid = true, .half_size = {1, 2, 3}, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    expect_extent(&ellipsoid, (tc_vec){0, 1, 0}, 2, 6);
    expect_extent(&ellipsoid, (tc_vec){0, 0, 5}, 2, 4);
    expect_extent(&ellipsoid, (tc_vec){1, 0, 0}, 6, 4);
    const tc_structure lying_capsule = {
        .half_size = {0, 4, 0}, .radius = 1, .axes = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}};
    expect_extent(&lying_capsule, (tc_vec){0, 1, 0}, 10, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(unbroken_success_signals_at_attempt_22),
                                       cmocka_unit_test(a_failure_takes_the_sum_down_but_not_below_zero),
                                       cmocka_unit_test(thinning_keeps_peaks_troughs_gaps_and_ends),
                                       cmocka_unit_test(text_is_escaped_and_made_valid),
                                       cmocka_unit_test(debriefs_get_safe_names_that_differ),
                                       cmocka_unit_test(structures_are_outlined_as_seen_along_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
