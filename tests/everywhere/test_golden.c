// The one table of golden hashes, which every compiler, processor, backend and thread count must give.
// The argument names the backend.
#include <inttypes.h>

#include "tests/everywhere/scenes.h"
#include "tests/support/support.h"

typedef struct golden_scene {
    const char *name;
    seeded_scene *run;
    tc_solver_id solver;
    uint64_t seed, hash;
} golden_scene;

#define GOLDEN(scene, solver, seed, hash) \
    { #scene ", " #solver ", " #seed, scene##_scene, TC_SOLVER_##solver, seed, hash }

// Changing one of these on purpose raises TC_PHYSICS_REVISION, with the reason in the commit.
enum { GOLDEN_REVISION = 1 };
// clang-format off
static const golden_scene table[] = {
    GOLDEN(tissue, explicit, 0, 0x1783fb814358d15e),
    GOLDEN(tissue, explicit, 1, 0x97c03c6848147436),
    GOLDEN(tissue, explicit, 2, 0xbce447ae1268cd95),
    GOLDEN(tissue, explicit, 3, 0xddb251f0f15e7200),
    GOLDEN(tissue, explicit, 4, 0x77154f8e04a9da47),
    GOLDEN(tissue, explicit, 5, 0x0422367813c9046c),
    GOLDEN(tissue, explicit, 6, 0x21dc0d5bc2f07657),
    GOLDEN(tissue, explicit, 7, 0xe5592a084f14cc0f),
    GOLDEN(tissue, xpbd, 0, 0xf61b11515d9997f2),
    GOLDEN(tissue, xpbd, 1, 0x576481fa8c120147),
    GOLDEN(tissue, xpbd, 2, 0x5391c37bfedfb0ee),
    GOLDEN(tissue, explicit, 103, 0x71ec22897c9c7344),
    GOLDEN(tissue, explicit, 104, 0xf8f7c1afd6cd05ab),
    GOLDEN(tissue, xpbd, 104, 0x1f208c1f9da7458c),
    GOLDEN(fabric, explicit, 0, 0x4e6714925413e73b),
    GOLDEN(fabric, explicit, 1, 0x1ca3baf19ab41a9f),
    GOLDEN(fabric, xpbd, 2, 0x83c41c1ca3d26a60),
    GOLDEN(fabric, explicit, 3, 0xa8fc56b7a3ce3677),
};
// clang-format on

static void expect_coverage(const outcome outcomes[TC_COUNT_OF(table)]) {
    uint64_t passes = 0;
    bool cuts[TC_SOLVER_COUNT] = {0}, probes[TC_SOLVER_COUNT] = {0};
    for (size_t i = 0; i < TC_COUNT_OF(table); i++) {
        passes |= outcomes[i].passes;
        cuts[table[i].solver] |= outcomes[i].was_cut;
        probes[table[i].solver] |= outcomes[i].was_probed;
    }
    assert_int_equal(passes, TC_ONE(TC_PASS_COUNT) - 1);
    for (int solver = 0; solver < TC_SOLVER_COUNT; solver++) assert_true(cuts[solver] && probes[solver]);
}

static void the_golden_hashes_hold_and_cover_every_pass(void **state) {
    const char *backend = *state;
    outcome outcomes[TC_COUNT_OF(table)];
    int changed = 0;
    for (size_t i = 0; i < TC_COUNT_OF(table); i++) {
        const golden_scene *scene = &table[i];
        outcomes[i] = scene->run(named_backend(backend, (int)i % 2 + 1), scene->seed, scene->solver, true);
        if (outcomes[i].hash == scene->hash) continue;
        print_error("%s now gives GOLDEN(%s, 0x%016" PRIx64 ")\n", backend, scene->name, outcomes[i].hash);
        changed++;
    }
    assert_int_equal(changed, 0);
    assert_int_equal(TC_PHYSICS_REVISION, GOLDEN_REVISION);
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
