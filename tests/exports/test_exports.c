// Exports through the C API: of a recording that this physics does not reproduce, and when they are stopped.
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "api/world.h"
#include "tests/support/support.h"

enum { STEPS = 6, CHANGED_STEP = 4 };

static const char *const path = "other_physics.trocar";
static const char *const outputs[] = {"out/a.json", "out/a.csv", "out/a.pvd", "out/a.vtu", "out/a.glb", "out/a.lua"};

typedef struct listener {
    int calls, stop_at;
    char warning[TC_MESSAGE_SIZE];
} listener;

static bool on_step(void *context, int64_t steps, int64_t total) {
    (void)steps, (void)total;
    listener *self = context;
    return ++self->calls != self->stop_at;
}

static void on_warning(void *context, const char *message) {
    snprintf(((listener *)context)->warning, TC_MESSAGE_SIZE, "%s", message);
}

// Gravity changes with no command, so the hash chain holds and the replay differs.
static int record(void **hash) {
    static uint64_t recorded;
    tc_error error;
    tc_world *world;
    tc_world_def def = tc_default_world_def();
    def.recording = path;
    def.overwrite = true;
    assert_ok(tc_world_create(&def, &world, &error));
    tc_tissue_def block = tc_default_tissue_def();
    block.size = (tc_vec){0.02, 0.02, 0.02};
    block.resolution = 2;
    assert_ok(tc_tissue_create(world, &block, &(tc_tissue){0}, &error));
    for (int step = 1; step <= STEPS; step++) {
        if (step == CHANGED_STEP) world->sim->settings.gravity.e[1] /= 2;
        assert_ok(tc_step(world, &error));
    }
    recorded = tc_world_get_stats(world).hash;
    *hash = &recorded;
    assert_ok(tc_world_finish(world, TC_COMPLETED, &error));
    tc_world_destroy(world);
    mkdir("out", 0777);
    empty_folder("out");
    return 0;
}

static tc_status export_to(const char *output, listener *heard, tc_export_result *result, tc_error *error) {
    tc_export_def def = tc_default_export_def();
    def.output = output;
    def.threads = 1;
    def.on_step = on_step;
    def.on_warning = on_warning;
    def.context = heard;
    return tc_export(path, &def, result, error);
}

static void only_a_replay_warns_of_other_physics(void **hash) {
    tc_error error;
    for (size_t i = 0; i < TC_COUNT_OF(outputs); i++) {
        listener heard = {0};
        tc_export_result result;
        assert_ok(export_to(outputs[i], &heard, &result, &error));
        // The last step alone comes from its checkpoint.
        const bool replays = result.frames > 1;
        assert_int_equal(replays, i == 2 || i == 4);
        assert_int_equal(result.hash, *(uint64_t *)*hash);
        assert_int_equal(result.first_divergence, replays ? CHANGED_STEP : 0);
        assert_int_equal(strstr(heard.warning, "diverges at step 4") != NULL, replays);
    }
    tc_import_def def = tc_default_import_def();
    def.output = "out/back.trocar";
    tc_import_result result;
    assert_ok(tc_import(outputs[0], &def, &result, &error));
    assert_int_equal(result.hash, *(uint64_t *)*hash);
    empty_folder("out");
}

static void stopping_at_any_moment_leaves_nothing(void **state) {
    (void)state;
    tc_error error;
    for (size_t i = 0; i < TC_COUNT_OF(outputs); i++) {
        listener whole = {0};
        tc_export_result result;
        assert_ok(export_to(outputs[i], &whole, &result, &error));
        assert_true(whole.calls >= STEPS && empty_folder("out") > 0);
        for (int call = 1; call <= whole.calls; call++) {
            assert_refused(export_to(outputs[i], &(listener){.stop_at = call}, &result, &error), TC_STOPPED,
                           "interrupted");
            assert_int_equal(empty_folder("out"), 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_replay_warns_of_other_physics),
                                       cmocka_unit_test(stopping_at_any_moment_leaves_nothing)};
    return cmocka_run_group_tests(tests, record, NULL);
}
