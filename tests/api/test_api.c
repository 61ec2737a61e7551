// The public API's own promises: refusals change nothing, and worlds share nothing.
#include <math.h>
#include <pthread.h>

#include "tests/support/support.h"

static tc_tissue_def small_block(void) {
    tc_tissue_def def = tc_default_tissue_def();
    def.size = (tc_vec){0.04, 0.02, 0.04};
    def.resolution = 6;
    return def;
}

static void try_bad_calls(tc_world *world, tc_tissue tissue, tc_tool tool) {
    tc_error error;
    tc_tissue other;
    tc_point point;
    tc_tissue_def def = small_block();
    def.at.x = 1.99;
    assert_refused(tc_tissue_create(world, &def, &other, &error), TC_BAD_INPUT, "outside the world");
    def.material.young = 1e9;
    def.material.poisson = 0.499;
    assert_refused(tc_tissue_set_material(world, tissue, &def.material, &error), TC_BAD_INPUT, "substeps");
    assert_refused(tc_tissue_wake(world, (tc_tissue){0}, &error), TC_BAD_INPUT, "no such tissue");
    assert_refused(tc_tool_open(world, (tc_tool){9}, &error), TC_BAD_INPUT, "no such tool");
    assert_refused(tc_tool_close(world, tool, &error), TC_BAD_INPUT, "only forceps");
    assert_refused(tc_point_create(world, tissue, (tc_vec){0.1, 0, 0}, &point, &error), TC_BAD_INPUT, "is not in");
    tc_move_def move = tc_default_move_def();
    move.turn = (tc_turn){{0, 1, 0}, 360};
    move.has_about = true;
    move.about.x = 1.5;
    move.time = 1;
    assert_refused(tc_tool_move(world, tool, &move, &error), TC_BAD_INPUT, "outside the world");
    tc_settings settings = tc_world_settings(world);
    settings.substeps = 5;
    assert_refused(tc_world_configure(world, &settings, &error), TC_BAD_INPUT, "unstable");
    assert_int_equal(tc_wait(world, NAN, NULL), TC_BAD_INPUT);
}

typedef struct trial {
    bool tries_bad_calls;
    uint64_t hash;
} trial;

static void *run_trial(void *argument) {
    trial *self = argument;
    tc_world *world = new_world(NULL, 2);
    const tc_tissue_def def = small_block();
    tc_tissue tissue;
    tc_tool pin;
    tc_error error;
    assert_ok(tc_tissue_create(world, &def, &tissue, &error));
    assert_ok(tc_pin_box(world, tissue, (tc_vec){-INFINITY, -1, -1}, (tc_vec){0, 1, INFINITY}, NULL, &pin, &error));
    assert_ok(tc_wait(world, 0.1, &error));
    if (self->tries_bad_calls) try_bad_calls(world, tissue, pin);
    assert_ok(tc_wait(world, 0.1, &error));
    self->hash = tc_world_get_stats(world).hash;
    tc_world_destroy(world);
    return NULL;
}

static void refused_calls_change_nothing(void **state) {
    (void)state;
    trial clean = {false, 0}, pestered = {true, 0};
    run_trial(&clean);
    run_trial(&pestered);
    assert_int_equal(clean.hash, pestered.hash);
}

static void worlds_on_their_own_threads_agree(void **state) {
    (void)state;
    trial alone = {false, 0}, together[4] = {{false, 0}};
    pthread_t threads[4];
    run_trial(&alone);
    for (int i = 0; i < 4; i++) assert_int_equal(pthread_create(&threads[i], NULL, run_trial, &together[i]), 0);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(together[i].hash, alone.hash);
    }
}

static void a_sleeping_world_takes_no_substeps(void **state) {
    (void)state;
    tc_world *world = new_world(NULL, 1);
    const tc_tissue_def def = small_block();
    tc_tissue tissue;
    tc_tool pin;
    tc_error error;
    assert_ok(tc_tissue_create(world, &def, &tissue, &error));
    assert_ok(tc_pin_box(world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, 1, 1}, NULL, &pin, &error));
    assert_ok(tc_wait(world, 0.5, &error));
    assert_true(tc_world_get_stats(world).substeps > 0);
    assert_ok(tc_step(world, &error));
    assert_int_equal(tc_world_get_stats(world).substeps, 0);
    assert_ok(tc_world_finish(world, TC_COMPLETED, &error));
    assert_refused(tc_step(world, &error), TC_BAD_INPUT, "finished");
    tc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(refused_calls_change_nothing),
                                       cmocka_unit_test(worlds_on_their_own_threads_agree),
                                       cmocka_unit_test(a_sleeping_world_takes_no_substeps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
