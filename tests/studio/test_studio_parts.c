// The studio's pacing, and its reading of OpenIGTLink, with no clock and no network.
#include <string.h>

#include "studio/pacer.h"
#include "studio/tracker/igtl.h"
#include "tests/support/support.h"

enum { RATE = 50, MILLISECOND = 1000000 };

// Takes steps that each cost that much, as soon as they are due. It returns the wall time of the last.
static double run_steps(studio_pacer *pacer, int64_t *now, int count, int64_t cost) {
    double seconds = 0;
    for (int i = 0; i < count; i++) {
        if (*now < pacer->due) *now = pacer->due;
        seconds = studio_take_turn(pacer, RATE, *now);
        *now += cost;
    }
    return seconds;
}

static void a_late_step_is_made_up_for_and_leaves_no_jitter(void **state) {
    (void)state;
    studio_pacer pacer = {.speed = 1};
    int64_t now = 0;
    run_steps(&pacer, &now, 1, 60 * MILLISECOND);
    for (int i = 0; i < 20; i++) assert_near(run_steps(&pacer, &now, 1, 10 * MILLISECOND), 0.02, 1e-12);
    assert_int_equal(pacer.due, 21 * 20 * MILLISECOND);
    assert_false(studio_is_behind(&pacer));
}

static void slow_steps_slow_simulated_time_until_they_are_quick_again(void **state) {
    (void)state;
    studio_pacer pacer = {.speed = 1};
    int64_t now = 0;
    assert_near(run_steps(&pacer, &now, 200, 50 * MILLISECOND), 0.05, 1e-12);
    assert_near(studio_pace_of(&pacer), 0.4, 1e-3);
    assert_true(studio_is_behind(&pacer));
    pacer.speed = 0.25;
    assert_near(run_steps(&pacer, &now, 200, 50 * MILLISECOND), 0.08, 1e-12);
    assert_false(studio_is_behind(&pacer));
}

static void the_checksum_is_that_of_ecma_182(void **state) {
    (void)state;
    assert_int_equal(igtl_checksum((const uint8_t *)"123456789", 9), UINT64_C(0x6C40DF5F0B497347));
}

static void keep(void *context, const igtl_report *report) { *(igtl_report *)context = *report; }

static void the_content_of_version_2_is_found_and_no_size_is_trusted(void **state) {
    (void)state;
    // An extended header, a position of (1000, -2000, 500) mm, and two bytes of metadata.
    uint8_t body[] = {0, 12, 0, 2, 0, 0, 0, 0, 0, 0, 0, 7, 0x44, 0x7A, 0, 0, 0xC4, 0xFA, 0, 0, 0x43, 0xFA, 0, 0, 0, 0};
    igtl_header header = {2, "POSITION", "Stylus", sizeof body, 0};
    igtl_report report = {0};
    igtl_read_body(&header, body, keep, &report);
    assert_string_equal(report.name, "Stylus");
    assert_near(report.at.y, -2, 1e-6);
    assert_near(report.at.z, 0.5, 1e-6);
    for (int i = 0; i < 8; i++) {
        uint8_t forged[sizeof body];
        memcpy(forged, body, sizeof body);
        forged[i] = 0xFF;
        report.name[0] = '\0';
        igtl_read_body(&header, forged, keep, &report);
        assert_string_equal(report.name, "");
    }
    body[12] = 0x7F, body[13] = 0xC0; // NaN
    igtl_read_body(&header, body, keep, &report);
    assert_string_equal(report.name, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_late_step_is_made_up_for_and_leaves_no_jitter),
                                       cmocka_unit_test(slow_steps_slow_simulated_time_until_they_are_quick_again),
                                       cmocka_unit_test(the_checksum_is_that_of_ecma_182),
                                       cmocka_unit_test(the_content_of_version_2_is_found_and_no_size_is_trusted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
