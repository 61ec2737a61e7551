#include "tests/everywhere/scenes.h"

#include "tests/support/support.h"

tc_backend *named_backend(const char *name, int threads) {
    tc_backend *backend = NULL;
    tc_error error;
    assert_ok(tc_backend_create(name, threads, &backend, &error));
    return backend;
}

outcome play_scene(golden_setting setting, tc_backend *backend, bool is_traced) {
    outcome result = {0};
    tc_error error;
    assert_ok(golden_play(setting, backend, is_traced, &result, &error));
    return result;
}

outcome tissue_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced) {
    return play_scene((golden_setting){golden_tissue_scene, solver, seed}, backend, is_traced);
}

outcome fabric_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced) {
    return play_scene((golden_setting){golden_fabric_scene, solver, seed}, backend, is_traced);
}
