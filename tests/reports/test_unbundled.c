// A build that lacks the chart library says how to get it.
#include "analysis/reports/report.h"
#include "tests/support/support.h"

static void it_says_what_to_do(void **state) {
    (void)state;
    tc_error error;
    assert_refused(tc_check_report(&(tc_report_def){.output = "page.html"}, &error), TC_BAD_INPUT, "run ./setup");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_says_what_to_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
