// Seeded commands for fabrics, with any values that their fields allow, give one hash and one trace on every backend.
// With two arguments, a first seed and a count, it soaks those seeds instead.
#include <inttypes.h>
#include <stdlib.h>

#include "tests/everywhere/scenes.h"
#include "tests/support/random_commands.h"
#include "tests/support/support.h"

static uint64_t first_seed = 0, seed_count = SEED_COUNT;

static void every_backend_agrees(void **state) {
    (void)state;
    uint64_t passes = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        const tc_solver_id solver = seed % 3 == 2 ? TC_SOLVER_xpbd : TC_SOLVER_explicit;
        const outcome expected = fabric_scene(named_backend(NULL, 1), seed, solver, true);
        passes |= expected.passes;
        for (int kind = 0; kind < tc_backend_kinds(); kind++) {
            if (tc_backend_kind_obstacle(kind)) continue;
            const outcome actual =
                fabric_scene(named_backend(tc_backend_kind_name(kind), kind % 2 + 2), seed, solver, true);
            if (actual.hash != expected.hash || actual.trace != expected.trace)
                fail_msg("%s differs: repeat it with the arguments %" PRIu64 " 1", tc_backend_kind_name(kind), seed);
        }
    }
    if (seed_count >= SEED_COUNT) assert_int_equal(passes & FABRIC_PASSES, FABRIC_PASSES);
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_backend_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
