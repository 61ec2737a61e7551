// Seeded scenes that are saved and loaded before every step must end with the hash of those that never are.
#include "engine/state/state.h"
#include "tests/everywhere/scenes.h"
#include "tests/support/support.h"

static bool is_reloading;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for a function and its stand-in.
tc_status __real_tc_sim_step(tc_sim *sim, tc_error *error);
tc_status __wrap_tc_sim_step(tc_sim *sim, tc_error *error);

tc_status __wrap_tc_sim_step(tc_sim *sim, tc_error *error) {
    if (is_reloading) {
        tc_state_image image;
        expect_status(tc_save_state(sim, &image, error), TC_OK, error, "", __FILE__, __LINE__);
        expect_status(tc_rewind_state(sim, &image, error), TC_OK, error, "", __FILE__, __LINE__);
        tc_state_image_free(&image);
    }
    return __real_tc_sim_step(sim, error);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef outcome seeded_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced);

static void compare(seeded_scene *scene, uint64_t seed) {
    const tc_solver_id solver = seed % 3 == 2 ? TC_SOLVER_xpbd : TC_SOLVER_explicit;
    is_reloading = false;
    const uint64_t hash = scene(named_backend(NULL, 1), seed, solver, false).hash;
    is_reloading = true;
    if (scene(named_backend(seed % 5 == 4 ? "double" : NULL, 1), seed, solver, false).hash != hash)
        fail_msg("seed %d", (int)seed);
}

static void tissue_goes_on_unchanged(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 5 * SEED_COUNT; seed++) compare(tissue_scene, 100 + seed);
}

static void fabrics_go_on_unchanged(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) compare(fabric_scene, seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tissue_goes_on_unchanged),
                                       cmocka_unit_test(fabrics_go_on_unchanged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
