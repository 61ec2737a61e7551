// An audited build stops at a field that is outside its stated range, and at a premise that is false.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernels/audit.h"
#include "tests/support/support.h"

static void audit_fill(int32_t fill) {
    tc_scene scene = {.fill = &fill, .count[TC_VOXELS] = 1};
    tc_audit_scene(&scene, TC_STRUCTURE);
}

static void audit_premise(int32_t entry) { (void)TC_GIVEN_WITHIN(tc_xyz_of(0, 0, -entry), 1 << TC_FILL_BITS); }

static bool stops(void (*audit)(int32_t), int32_t value) {
    const pid_t child = fork();
    if (child == 0) {
        audit(value);
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

static void the_audit_stops_one_past_the_range(void **state) {
    (void)state;
    for (int32_t excess = 0; excess < 2; excess++) {
        assert_int_equal(stops(audit_fill, (1 << TC_FILL_BITS) + excess), excess);
        assert_int_equal(stops(audit_premise, (1 << TC_FILL_BITS) + excess), excess);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_audit_stops_one_past_the_range)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
