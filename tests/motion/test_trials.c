// Registration and driving through the C API.
#include <math.h>
#include <string.h>

#include "api/rotations.h"
#include "tests/support/support.h"

static tc_trial *open_trial(void) {
    static const char text[] = "t,x_m,y_m,z_m\n0,0.1,0.2,0.3\n0.1,0.1,0.2,0.4\n0.2,0.1,0.2,3\n";
    write_file("trial.csv", text, strlen(text));
    const tc_motion_file_def def = tc_default_motion_file_def();
    tc_trial *trial;
    tc_error error;
    assert_ok(tc_trial_open("trial.csv", &def, &trial, &error));
    return trial;
}

static tc_vec random_vec(uint64_t *seed) {
    tc_vec result;
    result.x = random_between(seed, -1, 1);
    result.y = random_between(seed, -1, 1);
    result.z = random_between(seed, -1, 1);
    return result;
}

static void registration_finds_any_placing(void **state) {
    (void)state;
    tc_trial *trial = open_trial();
    tc_error error;
    uint64_t seed = 7;
    for (int round = 0; round < 200; round++) {
        const tc_vec axis = random_vec(&seed), shift = random_vec(&seed);
        const tc_rotation turn = tc_rotation_of((tc_turn){axis, round % 5 == 0 ? 180 : 1.8 * round});
        const double scale = round % 2 ? 1 : 0.25;
        tc_vec from[6], to[6], found;
        for (int i = 0; i < 6; i++) {
            from[i] = random_vec(&seed);
            to[i] = tc_vec_add(shift, tc_vec_scale(tc_turned(turn, from[i]), scale));
        }
        tc_registration fit;
        assert_ok(tc_trial_register(trial, from, to, 3 + round % 4, scale != 1, &fit, &error));
        assert_true(fit.error < 1e-12);
        const tc_follower follower = tc_default_follower();
        assert_ok(tc_trial_get_pose(trial, &follower, 0.05, &found, NULL, &error));
        const tc_vec expected = tc_vec_add(shift, tc_vec_scale(tc_turned(turn, (tc_vec){0.1, 0.2, 0.35}), scale));
        assert_true(tc_vec_length(tc_vec_sub(found, expected)) < 1e-9);
    }
    tc_trial_close(trial);
}

static void a_rigid_fit_reports_what_is_left(void **state) {
    (void)state;
    tc_trial *trial = open_trial();
    tc_error error;
    tc_registration fit;
    const tc_vec cross[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    const tc_vec larger[] = {{0, 0, 1.1}, {0, 0, -1.1}, {1.1, 0, 0}, {-1.1, 0, 0}};
    assert_ok(tc_trial_register(trial, cross, larger, 4, false, &fit, &error));
    assert_near(fit.error, 0.1, 1e-12);
    assert_ok(tc_trial_register(trial, cross, larger, 4, true, &fit, &error));
    assert_near(fit.scale, 1.1, 1e-12);

    const tc_vec line[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2.001}}, unknown[] = {{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}};
    assert_refused(tc_trial_register(trial, cross, larger, 2, false, &fit, &error), TC_BAD_INPUT, "at least three");
    assert_refused(tc_trial_register(trial, line, larger, 3, false, &fit, &error), TC_BAD_INPUT,
                   "from are in one line");
    assert_refused(tc_trial_register(trial, cross, line, 3, false, &fit, &error), TC_BAD_INPUT, "to are in one line");
    assert_refused(tc_trial_register(trial, cross, unknown, 3, false, &fit, &error), TC_BAD_INPUT, "NaN");
    tc_trial_close(trial);
}

static void a_drive_that_would_leave_the_world_takes_no_step(void **state) {
    (void)state;
    tc_trial *trial = open_trial();
    tc_world *world = new_world(NULL, 1);
    tc_error error;
    tc_follower follower = tc_default_follower();
    assert_ok(tc_frame_create(world, (tc_vec){0.1, 0.2, 0.3}, (tc_rotation){.w = 1}, NULL, &follower.tool, &error));
    tc_drive_def def = tc_default_drive_def();
    def.followers = &follower;
    def.follower_count = 1;
    assert_refused(tc_trial_drive(world, trial, &def, &error), TC_BAD_INPUT, "outside the world");
    assert_int_equal(tc_world_get_stats(world).steps, 0);
    def.to = 0.1;
    assert_ok(tc_trial_drive(world, trial, &def, &error));
    assert_int_equal(tc_world_get_stats(world).steps, 6);
    tc_vec position;
    assert_ok(tc_tool_get_pose(world, follower.tool, &position, NULL, &error));
    assert_near(position.z, 0.4, 1e-9);
    tc_world_destroy(world);
    tc_trial_close(trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(registration_finds_any_placing),
                                       cmocka_unit_test(a_rigid_fit_reports_what_is_left),
                                       cmocka_unit_test(a_drive_that_would_leave_the_world_takes_no_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
