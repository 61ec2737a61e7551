// A mounted shaft never leaves its port, whatever it is asked to do.
#include "api/rotations.h"
#include "tests/support/support.h"

typedef struct rig {
    tc_world *world;
    tc_tool tool;
    tc_mount_def mount;
} rig;

static tc_vec random_vec(uint64_t *seed, double size) {
    tc_vec value;
    value.x = random_between(seed, -size, size);
    value.y = random_between(seed, -size, size);
    value.z = random_between(seed, -size, size);
    return value;
}

// The tip is off the tool's origin and the shaft is along none of its axes.
static rig new_rig(tc_vec port) {
    rig self = {new_world(NULL, 1), {0}, tc_default_mount_def()};
    tc_error error;
    const tc_forceps_def forceps = tc_default_forceps_def();
    assert_ok(tc_forceps_create(self.world, &forceps, &self.tool, &error));
    self.mount.port = port;
    self.mount.has_axis = self.mount.has_tip = true;
    self.mount.axis = (tc_vec){2.0 / 7, -6.0 / 7, 3.0 / 7};
    self.mount.tip = (tc_vec){0.01, -0.02, 0.005};
    assert_ok(tc_tool_mount(self.world, self.tool, &self.mount, &error));
    return self;
}

// Goes by the pose that the engine has, and returns the tip.
static tc_vec check_shaft(const rig *self) {
    tc_vec position, reported;
    tc_rotation rotation;
    tc_joints joints;
    tc_error error;
    assert_ok(tc_tool_get_pose(self->world, self->tool, &position, &rotation, &error));
    assert_ok(tc_tool_get_joints(self->world, self->tool, &joints, &reported, &error));
    const tc_vec tip = tc_vec_add(position, tc_turned(rotation, self->mount.tip));
    const tc_vec port = tc_vec_sub(tip, tc_vec_scale(tc_turned(rotation, self->mount.axis), joints.insertion));
    assert_true(tc_vec_length(tc_vec_sub(port, self->mount.port)) < 1e-8);
    assert_true(tc_vec_length(tc_vec_sub(tip, reported)) < 1e-8);
    return tip;
}

static void random_steers_keep_to_the_port(void **state) {
    (void)state;
    uint64_t seed = 1;
    tc_error error;
    const rig self = new_rig((tc_vec){0.03, 0.12, -0.05});
    assert_true(tc_vec_length(tc_vec_sub(check_shaft(&self), self.mount.tip)) < 1e-8);
    for (int i = 0; i < 200; i++) {
        const tc_vec from = check_shaft(&self), angles = random_vec(&seed, 90);
        tc_steer_def steer = {.has_roll = true, .has_tip = i % 2, .tip = random_vec(&seed, 0.3), .time = 10.0 / 60};
        steer.has_yaw = steer.has_pitch = steer.has_insertion = !steer.has_tip;
        steer.joints = (tc_joints){2 * angles.x, angles.y, 4 * angles.z, random_between(&seed, 0, 0.3)};
        assert_ok(tc_tool_steer(self.world, self.tool, &steer, &error));
        // Some are cut short by the next.
        for (int step = 1; step <= (i % 3 ? 10 : 4); step++) {
            assert_ok(tc_step(self.world, &error));
            const tc_vec tip = check_shaft(&self),
                         on_line = tc_vec_add(from, tc_vec_scale(tc_vec_sub(steer.tip, from), step / 10.0));
            if (steer.has_tip) assert_true(tc_vec_length(tc_vec_sub(tip, on_line)) < 1e-8);
        }
    }
    tc_world_destroy(self.world);
}

static void passing_straight_down_does_not_spin_the_shaft(void **state) {
    (void)state;
    tc_error error;
    const rig self = new_rig((tc_vec){0.01, 0.1, 0.005});
    tc_steer_def steer = {.has_tip = true, .tip = {0.03, 0, 0.0051}, .wait = true};
    assert_ok(tc_tool_steer(self.world, self.tool, &steer, &error));
    steer = (tc_steer_def){.has_tip = true, .tip = {-0.01, 0, 0.0051}, .time = 0.5};
    assert_ok(tc_tool_steer(self.world, self.tool, &steer, &error));
    for (int step = 0; step < 30; step++) {
        tc_rotation before, after;
        assert_ok(tc_tool_get_pose(self.world, self.tool, NULL, &before, &error));
        assert_ok(tc_step(self.world, &error));
        assert_ok(tc_tool_get_pose(self.world, self.tool, NULL, &after, &error));
        // 4/3 mm at 100 mm from the port.
        assert_near(tc_turn_of(tc_compose(after, tc_inverse(before))).degrees, 0.76, 0.05);
    }
    tc_world_destroy(self.world);
}

static void the_tip_may_start_at_the_port(void **state) {
    (void)state;
    tc_error error;
    const rig self = new_rig((tc_vec){0.01, -0.02, 0.005});
    tc_steer_def steer = {.has_tip = true, .tip = {0, 0.1, 0}, .time = 0.1, .wait = true};
    assert_refused(tc_tool_steer(self.world, self.tool, &steer, &error), TC_BAD_INPUT, "through the port");
    steer.tip.y = -0.1;
    assert_ok(tc_tool_steer(self.world, self.tool, &steer, &error));
    assert_near(check_shaft(&self).y, -0.1, 1e-7);
    steer = (tc_steer_def){.has_insertion = true, .wait = true};
    assert_ok(tc_tool_steer(self.world, self.tool, &steer, &error));
    assert_near(check_shaft(&self).y, -0.02, 1e-6);
    tc_world_destroy(self.world);
}

static void try_bad_calls(const rig *self) {
    const struct {
        tc_steer_def steer;
        const char *words;
    } steers[] = {{{.has_yaw = true, .joints.yaw = NAN}, "yaw is NaN"},
                  {{.has_insertion = true, .joints.insertion = -0.01}, "insertion must be"},
                  {{.has_insertion = true, .joints.insertion = 3.9, .time = 1}, "outside the world"},
                  {{.has_roll = true, .joints.roll = 400}, "more time"},
                  {{.has_tip = true, .tip = self->mount.port}, "through the port"},
                  {{.has_tip = true, .tip.x = INFINITY}, "outside the world"},
                  {{.time = 1e8}, "limit"}};
    const struct {
        tc_mount_def mount;
        const char *words;
    } mounts[] = {{{.port.y = NAN}, "port is NaN"},
                  {{.has_axis = true}, "axis is no direction"},
                  {{.has_tip = true, .tip.z = NAN}, "tip is NaN"},
                  {{.port.y = 1, .has_up = true}, "up is no direction"},
                  {{.port.y = 1, .time = 1e8}, "limit"}};
    tc_error error;
    for (size_t i = 0; i < TC_COUNT_OF(steers); i++)
        assert_refused(tc_tool_steer(self->world, self->tool, &steers[i].steer, &error), TC_BAD_INPUT, steers[i].words);
    for (size_t i = 0; i < TC_COUNT_OF(mounts); i++)
        assert_refused(tc_tool_mount(self->world, self->tool, &mounts[i].mount, &error), TC_BAD_INPUT, mounts[i].words);
    assert_refused(tc_tool_unmount(self->world, (tc_tool){2}, &error), TC_BAD_INPUT, "no such tool");
}

static void refusals_leave_a_steer_under_way(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int tries = 0; tries < 2; tries++) {
        tc_error error;
        const rig self = new_rig((tc_vec){0, 0.1, 0});
        const tc_steer_def steer = {.has_yaw = true, .joints.yaw = 20, .time = 0.2};
        assert_ok(tc_tool_steer(self.world, self.tool, &steer, &error));
        assert_ok(tc_wait(self.world, 0.1, &error));
        if (tries) try_bad_calls(&self);
        assert_ok(tc_wait(self.world, 0.1, &error));
        hashes[tries] = tc_world_get_stats(self.world).hash;
        tc_world_destroy(self.world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_steers_keep_to_the_port),
                                       cmocka_unit_test(passing_straight_down_does_not_spin_the_shaft),
                                       cmocka_unit_test(the_tip_may_start_at_the_port),
                                       cmocka_unit_test(refusals_leave_a_steer_under_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
