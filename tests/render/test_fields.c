// Strain, stress, speed and fill, against closed forms and the solver's own forces.
#include "render/figures/fields.h"

#include "api/world.h"
#include "kernels/nodes.h"
#include "tests/render/scenes.h"

// `tolerance` is relative, and holds at every node.
static void assert_field(const tc_world *world, tc_colouring colouring, double expected, double tolerance) {
    tc_error error;
    tc_field field;
    const tc_body *body = world->sim->bodies[0];
    assert_ok(tc_measure_field(world->sim, body, colouring, &field, &error));
    for (int32_t node = 0; node < body->topology.nodes.count; node++)
        assert_near(field.of_node[node], expected, tolerance);
    assert_near(field.peak, expected, tolerance);
    free(field.of_node);
}

static void deform(tc_world *world, const double gradient[3][3]) {
    const tc_scene *scene = &world->sim->scene;
    TC_EACH(const int32_t, slot, world->sim->bodies[0]->layout.slot_of_node) {
        const tc_xyz rest = tc_node_position(scene, *slot);
        for (int axis = 0; axis < 3; axis++) {
            double moved = 0;
            for (int k = 0; k < 3; k++) moved += gradient[axis][k] * (double)rest.e[k];
            tc_words_set(&scene->position[axis][*slot], &scene->position_fraction[axis][*slot],
                         llround(ldexp(moved, TC_POSITION_BITS + 32 - TC_LENGTH_BITS)));
        }
    }
}

static tc_world *new_rubber_world(double stiffening) {
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.rotation = tc_rotation_of((tc_turn){{1, 2, 3}, 40});
    def.material.young = 2600;
    def.material.poisson = 0.3; // μ is then 1000.
    def.material.stiffening = stiffening;
    add_block(world, def);
    return world;
}

static void a_stretch_that_keeps_the_volume(void **state) {
    (void)state;
    const double stretch = 1.5, across = 1 / sqrt(stretch), z = stretch * stretch + 2 / stretch - 3;
    tc_world *world = new_rubber_world(0.5);
    deform(world, (const double[3][3]){{across, 0, 0}, {0, stretch, 0}, {0, 0, across}});
    assert_field(world, TC_COLOUR_STRAIN, log(stretch), 1e-4);
    assert_field(world, TC_COLOUR_STRESS, 1000 * (1 + 0.5 * z) * (stretch * stretch - 1 / stretch), 1e-4);
    tc_world_destroy(world);
}

static void a_simple_shear(void **state) {
    (void)state;
    const double shear = 0.4;
    tc_world *world = new_rubber_world(0);
    deform(world, (const double[3][3]){{1, shear, 0}, {0, 1, 0}, {0, 0, 1}});
    assert_field(world, TC_COLOUR_STRAIN, 2 / sqrt(3) * asinh(shear / 2), 1e-4);
    assert_field(world, TC_COLOUR_STRESS, 1000 * shear * sqrt(3 + shear * shear), 1e-4);
    tc_world_destroy(world);
}

// Shrinking it to its natural length undoes the prestrain, even after a quarter turn.
static void prestrain_counts(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.material.prestrain = (tc_vec){0.2, 0, 0};
    add_block(world, def);
    tc_error error;
    tc_field field;
    assert_ok(tc_measure_field(world->sim, world->sim->bodies[0], TC_COLOUR_STRAIN, &field, &error));
    assert_near(field.peak, 2 * log(1.2) / 3, 1e-3);
    free(field.of_node);
    deform(world, (const double[3][3]){{0, -1, 0}, {1 / 1.2, 0, 0}, {0, 0, 1}});
    assert_ok(tc_measure_field(world->sim, world->sim->bodies[0], TC_COLOUR_STRAIN, &field, &error));
    assert_true(field.peak < 1e-4);
    free(field.of_node);
    tc_world_destroy(world);
}

// In the middle of a long bar the stress is uniaxial, so its equivalent is the force over the area that it now has.
static void stress_agrees_with_the_force_on_a_pin(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.size = (tc_vec){0.08, 0.01, 0.01};
    def.resolution = 16;
    def.material.poisson = 0.3;
    def.material.damping = 60;
    const tc_tissue bar = add_block(world, def);
    tc_tool left, right;
    tc_point corner;
    assert_ok(tc_pin_box(world, bar, (tc_vec){-1, -1, -1}, (tc_vec){-0.039, 1, 1}, NULL, &left, &error));
    assert_ok(tc_pin_box(world, bar, (tc_vec){0.039, -1, -1}, (tc_vec){1, 1, 1}, NULL, &right, &error));
    assert_ok(tc_point_create(world, bar, (tc_vec){0, 0.005, 0.005}, &corner, &error));
    move_by(world, right, (tc_vec){0.03, 0, 0}, 0.5);
    assert_ok(tc_wait(world, 1, &error));
    tc_wrench wrench;
    tc_vec place;
    assert_ok(tc_tool_get_wrench(world, left, &wrench, &error));
    assert_ok(tc_point_get_position(world, corner, &place, &error));
    const tc_body *body = world->sim->bodies[0];
    tc_field field;
    assert_ok(tc_measure_field(world->sim, body, TC_COLOUR_STRESS, &field, &error));
    const int32_t copy = tc_first_copy(&body->topology, tc_xyz_of(8, 0, 0));
    assert_near(tc_field_at(&field, body, copy, (tc_float3){8.5F, 0.5F, 0.5F}),
                wrench.force.x / (4 * place.y * place.z), 0.005);
    free(field.of_node);
    tc_world_destroy(world);
}

static void speed_and_fill(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.size.y = 0.003;
    def.velocity = (tc_vec){0.3, 0, -0.4};
    add_block(world, def);
    assert_field(world, TC_COLOUR_SPEED, 0.5, 1e-5);
    assert_field(world, TC_COLOUR_FILL, 0.6, 0.01);
    tc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_stretch_that_keeps_the_volume),
                                       cmocka_unit_test(a_simple_shear),
                                       cmocka_unit_test(stress_agrees_with_the_force_on_a_pin),
                                       cmocka_unit_test(prestrain_counts), cmocka_unit_test(speed_and_fill)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
