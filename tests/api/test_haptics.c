// Force models: how well they predict, that they cannot pull or push a hand along, and that they cross threads whole.
#include <pthread.h>
#include <stdatomic.h>

#include "api/rotations.h"
#include "tests/support/support.h"

typedef struct scene {
    tc_world *world;
    tc_tool tool;
    tc_vec home;
} scene;

// Weightless, with its top at y = 0. A ball starts 2 mm above that, and forceps closed on it.
static scene new_scene(bool holds, double skin_young) {
    scene self = {new_world(NULL, 1), {0}, {0, holds ? 0 : 0.014, 0}};
    tc_error error;
    tc_settings settings = tc_world_settings(self.world);
    settings.gravity.y = 0;
    assert_ok(tc_world_configure(self.world, &settings, &error));
    tc_layer skin = tc_default_layer();
    skin.thickness = 0.01;
    skin.young = skin_young;
    tc_tissue_def block = tc_default_tissue_def();
    block.size = (tc_vec){0.048, 0.024, 0.048};
    block.at.y = -0.012;
    block.resolution = 12;
    block.layers = &skin;
    block.layer_count = skin_young > 0;
    tc_tissue tissue;
    tc_tool base;
    assert_ok(tc_tissue_create(self.world, &block, &tissue, &error));
    assert_ok(tc_pin_box(self.world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, -0.023, 1}, NULL, &base, &error));
    tc_probe_def probe = tc_default_probe_def();
    probe.shape.radius = 0.012;
    probe.shape.at = self.home;
    const tc_forceps_def forceps = tc_default_forceps_def();
    assert_ok(holds ? tc_forceps_create(self.world, &forceps, &self.tool, &error)
                    : tc_probe_create(self.world, &probe, &self.tool, &error));
    if (holds) assert_ok(tc_tool_close(self.world, self.tool, &error));
    return self;
}

static tc_force_model model_of(const scene *self) {
    tc_force_model model;
    tc_error error;
    assert_ok(tc_tool_get_force_model(self->world, self->tool, &model, &error));
    return model;
}

static tc_wrench move_to(const scene *self, tc_vec offset, double time) {
    const tc_move_def move = {.has_to = true, .to = tc_vec_add(self->home, offset), .time = time, .wait = true};
    tc_wrench wrench;
    tc_error error;
    assert_ok(tc_tool_move(self->world, self->tool, &move, &error));
    assert_ok(tc_tool_get_wrench(self->world, self->tool, &wrench, &error));
    return wrench;
}

static tc_vec force_after(const tc_force_model *model, tc_vec by) {
    return tc_force_model_at(model, tc_vec_add(model->position, by), model->rotation).force;
}

static double squared_miss(tc_vec a, tc_vec b) { return tc_vec_dot(tc_vec_sub(a, b), tc_vec_sub(a, b)); }

// The model's RMS error over that of holding the last force, on a path that wanders along all three axes.
static double relative_error(bool holds, double skin_young) {
    const scene self = new_scene(holds, skin_young);
    double model_sum = 0, hold_sum = 0;
    tc_vec last = {0, 0, 0};
    for (int step = 1; step <= 90; step++) {
        const double phase = step / 10.0;
        const tc_vec offset = {0.002 * (1 - cos(0.7 * phase)), (holds ? 0.003 : -0.003) * (1 - cos(phase)),
                               0.001 * (1 - cos(1.3 * phase))};
        const tc_force_model model = model_of(&self);
        const tc_vec truth = move_to(&self, offset, 0).force,
                     half = tc_vec_scale(tc_vec_sub(model_of(&self).position, model.position), 0.5);
        model_sum += squared_miss(force_after(&model, half), truth);
        hold_sum += squared_miss(last, truth);
        last = truth;
    }
    tc_world_destroy(self.world);
    return sqrt(model_sum / hold_sum);
}

static void the_model_beats_holding_the_last_force(void **state) {
    (void)state;
    assert_true(relative_error(false, 0) < 0.3);
    assert_true(relative_error(true, 0) < 0.2);
}

static void the_model_learns_of_a_stiff_layer(void **state) {
    (void)state;
    assert_true(relative_error(true, 4e4) < 0.2);
}

static void a_wall_is_felt_before_it_is_touched(void **state) {
    (void)state;
    const scene self = new_scene(false, 0);
    const tc_force_model model = model_of(&self);
    assert_true(tc_vec_length(force_after(&model, (tc_vec){0, -0.0019, 0})) == 0);
    assert_true(force_after(&model, (tc_vec){0, -0.0021, 0}).y > 0);
    assert_true(tc_vec_length(force_after(&model, (tc_vec){0, NAN, 0})) == 0);
    move_to(&self, (tc_vec){0, 0.05, 0}, 0.5);
    assert_int_equal(model_of(&self).kind, TC_FORCE_FREE);
    tc_world_destroy(self.world);
}

// Jerks make the tissue ring, so that the secants are often of the wrong sign.
static void contact_never_pulls_and_stiffness_is_never_negative(void **state) {
    (void)state;
    const scene self = new_scene(false, 0);
    uint64_t seed = 3;
    int pushes = 0, releases = 0;
    for (int step = 0; step < 60; step++) {
        move_to(&self, (tc_vec){random_between(&seed, 0, 0.003), random_between(&seed, -0.006, 0), 0}, 0);
        const tc_force_model model = model_of(&self);
        const tc_vec *k = model.stiffness;
        assert_int_equal(model.kind, TC_FORCE_CONTACT);
        assert_true(fabs(k[0].y - k[1].x) + fabs(k[0].z - k[2].x) + fabs(k[1].z - k[2].y) < 1e-9);
        for (int i = 0; i < 20; i++) {
            tc_vec d;
            d.x = random_between(&seed, -0.01, 0.01);
            d.y = random_between(&seed, -0.01, 0.01);
            d.z = random_between(&seed, -0.01, 0.01);
            assert_true(d.x * tc_vec_dot(k[0], d) + d.y * tc_vec_dot(k[1], d) + d.z * tc_vec_dot(k[2], d) > -1e-15);
            const tc_vec force = force_after(&model, d);
            const double push = tc_vec_dot(force, model.normal);
            assert_true(push >= 0);
            assert_true(tc_vec_length(tc_vec_cross(force, model.normal)) <= model.friction * push + 1e-12);
            pushes += push > 0;
            releases += push == 0;
        }
    }
    assert_true(pushes > 100 && releases > 100);
    tc_world_destroy(self.world);
}

// The points that it touches are all round it, so their normals say little about the force.
static void a_thin_probe_that_ploughs_is_still_one_sided(void **state) {
    (void)state;
    scene self = new_scene(false, 0);
    tc_error error;
    move_to(&self, (tc_vec){0, 0.1, 0}, 0);
    tc_probe_def probe = tc_default_probe_def();
    probe.shape = (tc_shape){.kind = TC_CAPSULE, .radius = 0.003, .length = 0.04, .rotation.w = 1};
    probe.shape.at = self.home = (tc_vec){0.002, 0.02, 0.002};
    assert_ok(tc_probe_create(self.world, &probe, &self.tool, &error));
    for (int step = 1; step <= 80; step++) {
        move_to(&self, (tc_vec){0.0002 * fmax(step - 30, 0), -0.0003 * fmin(step, 30), 0}, 0);
        assert_int_equal(model_of(&self).kind, TC_FORCE_CONTACT);
    }
    tc_world_destroy(self.world);
}

static void forceps_feel_both_ways_until_they_open(void **state) {
    (void)state;
    const scene self = new_scene(true, 0);
    tc_error error;
    const tc_force_model model = model_of(&self);
    assert_true(force_after(&model, (tc_vec){0, 0.001, 0}).y < -0.01);
    assert_true(force_after(&model, (tc_vec){0, -0.001, 0}).y > 0.01);
    assert_ok(tc_tool_open(self.world, self.tool, &error));
    assert_ok(tc_step(self.world, &error));
    assert_int_equal(model_of(&self).kind, TC_FORCE_FREE);
    tc_world_destroy(self.world);
}

static void turning_a_tool_moves_its_point_of_contact(void **state) {
    (void)state;
    const scene self = new_scene(false, 0);
    move_to(&self, (tc_vec){0, -0.006, 0}, 0.5);
    const tc_force_model model = model_of(&self);
    const tc_move_def move = {.turn = {{0, 0, 1}, 1}, .wait = true};
    tc_wrench truth;
    tc_error error;
    assert_ok(tc_tool_move(self.world, self.tool, &move, &error));
    assert_ok(tc_tool_get_wrench(self.world, self.tool, &truth, &error));
    const tc_wrench guess = tc_force_model_at(&model, model.position, tc_rotation_of((tc_turn){{0, 0, 1}, 0.5}));
    assert_near(guess.force.x, truth.force.x, 0.4);
    tc_world_destroy(self.world);
}

static void dragging_a_ball_twists_it(void **state) {
    (void)state;
    const scene self = new_scene(false, 0);
    move_to(&self, (tc_vec){0, -0.006, 0}, 0.5);
    move_to(&self, (tc_vec){0.0004, -0.006, 0}, 0.1);
    const tc_force_model model = model_of(&self);
    const tc_wrench truth = move_to(&self, (tc_vec){0.0008, -0.006, 0}, 0);
    const tc_vec middle = tc_vec_add(model.position, (tc_vec){0.0002, 0, 0});
    assert_near(tc_force_model_at(&model, middle, model.rotation).torque.z, truth.torque.z, 0.15);
    tc_world_destroy(self.world);
}

static void asking_for_models_changes_no_hash(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int asks = 0; asks < 2; asks++) {
        const scene self = new_scene(false, 0);
        if (asks) model_of(&self);
        move_to(&self, (tc_vec){0, -0.005, 0}, 0.2);
        hashes[asks] = tc_world_get_stats(self.world).hash;
        tc_world_destroy(self.world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

enum { HAMMERED_STEPS = 100000 };

typedef struct reader {
    tc_haptics *haptics;
    atomic_bool is_over;
    int64_t faults, last_step;
} reader;

// The tool moves 2^-20 m a step, so a model's step, position and centre all tell the same time.
static void *hammer(void *argument) {
    reader *self = argument;
    for (bool is_last = false; !is_last;) {
        is_last = atomic_load(&self->is_over);
        const tc_force_model model = tc_haptics_read(self->haptics);
        const double expected = ldexp((double)model.step, -20);
        self->faults += model.step < self->last_step || model.position.x != expected || model.centre.z != expected;
        self->last_step = model.step;
    }
    return NULL;
}

static void readers_never_see_a_torn_or_older_model(void **state) {
    (void)state;
    const tc_forceps_def forceps = tc_default_forceps_def();
    scene self = {new_world(NULL, 1), {0}, {0, 0, 0}};
    reader readers[2] = {0};
    pthread_t threads[2];
    tc_haptics *closed;
    tc_tool other;
    tc_error error;
    assert_refused(tc_haptics_open(self.world, self.tool, &closed, &error), TC_BAD_INPUT, "no such tool");
    assert_ok(tc_forceps_create(self.world, &forceps, &self.tool, &error));
    assert_ok(tc_haptics_open(self.world, self.tool, &closed, &error));
    for (int i = 0; i < 2; i++) {
        assert_ok(tc_haptics_open(self.world, self.tool, &readers[i].haptics, &error));
        assert_int_equal(pthread_create(&threads[i], NULL, hammer, &readers[i]), 0);
    }
    tc_haptics_close(self.world, closed);
    for (int step = 1; step <= HAMMERED_STEPS; step++) {
        move_to(&self, (tc_vec){ldexp(step, -20), 0, ldexp(step, -20)}, 0);
        if (step % (HAMMERED_STEPS / 4) == 0) assert_ok(tc_forceps_create(self.world, &forceps, &other, &error));
    }
    for (int i = 0; i < 2; i++) {
        atomic_store(&readers[i].is_over, true);
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(readers[i].faults, 0);
        assert_int_equal(readers[i].last_step, HAMMERED_STEPS);
    }
    tc_world_destroy(self.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_model_beats_holding_the_last_force),
                                       cmocka_unit_test(the_model_learns_of_a_stiff_layer),
                                       cmocka_unit_test(a_wall_is_felt_before_it_is_touched),
                                       cmocka_unit_test(contact_never_pulls_and_stiffness_is_never_negative),
                                       cmocka_unit_test(a_thin_probe_that_ploughs_is_still_one_sided),
                                       cmocka_unit_test(forceps_feel_both_ways_until_they_open),
                                       cmocka_unit_test(turning_a_tool_moves_its_point_of_contact),
                                       cmocka_unit_test(dragging_a_ball_twists_it),
                                       cmocka_unit_test(asking_for_models_changes_no_hash),
                                       cmocka_unit_test(readers_never_see_a_torn_or_older_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
