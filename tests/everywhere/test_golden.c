// The golden hashes hold on the backend that the argument names, and their scenes cover every pass.
#include <inttypes.h>

#include "golden/table.h"
#include "tests/everywhere/scenes.h"
#include "tests/support/support.h"

static void expect_coverage(const outcome outcomes[GOLDEN_CASES]) {
    uint64_t passes = 0;
    bool cuts[TC_SOLVER_COUNT] = {0}, probes[TC_SOLVER_COUNT] = {0};
    for (size_t i = 0; i < GOLDEN_CASES; i++) {
        passes |= outcomes[i].passes;
        cuts[golden_table[i].setting.solver] |= outcomes[i].was_cut;
        probes[golden_table[i].setting.solver] |= outcomes[i].was_probed;
    }
    assert_int_equal(passes, TC_ONE(TC_PASS_COUNT) - 1);
    for (int solver = 0; solver < TC_SOLVER_COUNT; solver++) assert_true(cuts[solver] && probes[solver]);
}

static void the_golden_hashes_hold_and_cover_every_pass(void **state) {
    const char *backend = *state;
    outcome outcomes[GOLDEN_CASES];
    int changed = 0;
    for (size_t i = 0; i < GOLDEN_CASES; i++) {
        const golden_case *scene = &golden_table[i];
        outcomes[i] = play_scene(scene->setting, named_backend(backend, (int)i % 2 + 1), true);
        if (outcomes[i].hash == scene->hash) continue;
        print_error("on %s, %s now gives 0x%016" PRIx64 "\n", backend, scene->name, outcomes[i].hash);
        changed++;
    }
    assert_int_equal(changed, 0);
    expect_coverage(outcomes);
}

int main(int count, char **arguments) {
    char *name = count == 2 ? arguments[1] : "scalar";
    tc_backend *backend = NULL;
    tc_error error;
    if (tc_backend_create(name, 1, &backend, &error) == TC_UNAVAILABLE) {
        print_message("%s\n", error.message);
        return SKIP_STATUS;
    }
    tc_backend_destroy(backend);
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(the_golden_hashes_hold_and_cover_every_pass, name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
