// A cut body's surfaces against geometry: their volumes and areas, how flat the walls are, and that no face strays.
#include "api/vectors.h"
#include "api/world.h"
#include "engine/tissue/places.h"
#include "tests/support/support.h"
#include "tests/support/surfaces.h"

static tc_world *world_with(tc_tissue_def def) {
    tc_error error;
    tc_tissue tissue;
    tc_world *world = new_world(NULL, 1);
    assert_ok(tc_world_configure(world, &(tc_settings){.rate = 60, .solver = "explicit"}, &error));
    def.material.young = 1000;
    assert_ok(tc_tissue_create(world, &def, &tissue, &error));
    return world;
}

static tc_world *box_world(int resolution) {
    tc_tissue_def def = tc_default_tissue_def();
    def.size = (tc_vec){0.06, 0.031, 0.04};
    def.resolution = resolution;
    return world_with(def);
}

static void cut(tc_world *world, tc_vec tip, tc_vec heel, tc_vec by) {
    tc_error error;
    tc_tool knife;
    tc_move_def move = tc_default_move_def();
    move.by = by;
    assert_ok(
        tc_scalpel_create(world, &(tc_scalpel_def){NULL, {tip, heel}, {0, 0, 0}, {.w = 1}, true}, &knife, &error));
    assert_ok(tc_tool_move(world, knife, &move, &error));
    assert_ok(tc_tool_set_cutting(world, knife, false, &error));
}

static surface_facts facts_of(const tc_world *world) { return check_surface(world->sim, world->sim->bodies[0]); }

static void a_slanting_wall_is_flat_and_clipped_to_the_box(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = box_world(13);
    // The plane x = 0.003 + 0.4 y + 0.25 z.
    cut(world, (tc_vec){-0.017, -0.03125, -0.03}, (tc_vec){0.008, 0.03125, -0.03}, (tc_vec){0.015, 0, 0.06});
    const tc_vec slope = {1, -0.4, -0.25};
    const surface_facts facts = facts_of(world);
    assert_near(facts.volumes[0], 0.033 * 0.031 * 0.04, 5e-4);
    assert_near(facts.volume, 0.06 * 0.031 * 0.04, 1e-5);
    assert_near(facts.wall_area, 2 * 0.031 * 0.04 * tc_vec_length(slope), 1e-4);
    assert_near(facts.shell_area, 2 * (0.06 * 0.031 + 0.031 * 0.04 + 0.04 * 0.06), 1e-4);
    const tc_body *body = world->sim->bodies[0];
    tc_body_surface surface;
    assert_ok(tc_build_surface(body, &surface, &error));
    TC_EACH(const tc_surface_face, face, surface.faces) {
        const tc_vec place =
            tc_real_vec(tc_rest_position(body, tc_vertex_place(&surface, face->vertex[0])), TC_LENGTH_BITS);
        if (face->is_wall) assert_true(fabs(tc_vec_dot(place, slope) - 0.003) < 1e-5);
    }
    tc_body_surface_free(&surface);
    tc_world_destroy(world);
}

static void crossing_walls_meet_in_a_sharp_corner(void **state) {
    (void)state;
    tc_world *world = box_world(13);
    cut(world, (tc_vec){0.0081, -1, -0.03}, (tc_vec){0.0081, 1, -0.03}, (tc_vec){0, 0, 0.06});
    cut(world, (tc_vec){-0.04, -1, 0.0063}, (tc_vec){-0.04, 1, 0.0063}, (tc_vec){0.08, 0, 0});
    const surface_facts facts = facts_of(world);
    assert_near(facts.volumes[0], 0.0381 * 0.031 * 0.0263, 5e-4);
    assert_near(facts.wall_area, 2 * 0.031 * (0.06 + 0.04), 1e-4);
    tc_world_destroy(world);
}

static void a_partial_cut_has_two_walls_and_takes_no_volume(void **state) {
    (void)state;
    tc_world *world = box_world(12);
    const double voxel = 0.005, bottom = -0.0155 + 3 * voxel;
    cut(world, (tc_vec){0.001, bottom, -0.03}, (tc_vec){0.001, 1, -0.03}, (tc_vec){0, 0, 0.06});
    const surface_facts facts = facts_of(world);
    assert_near(facts.volume, 0.06 * 0.031 * 0.04, 1e-5);
    assert_near(facts.wall_area, 2 * 0.04 * (0.0155 - bottom), 1e-3);
    tc_world_destroy(world);
}

// Each half is then moved far from the other, which would stretch any face that had a foot in both.
static void a_ring_parts_cleanly(bool has_gaps) {
    tc_error error;
    ring_mesh ring;
    make_ring(0.03, 0.02, has_gaps, &ring);
    tc_tissue_def def = tc_default_tissue_def();
    def.shape = TC_TISSUE_MESH;
    def.surface = (tc_surface){ring.vertices[0], ring.triangles[0], RING_VERTICES, ring.triangle_count};
    def.units = "m";
    def.resolution = 19;
    tc_world *world = world_with(def);
    const double volume = facts_of(world).volume;
    cut(world, (tc_vec){0, -1, -0.05}, (tc_vec){0, 1, -0.05}, (tc_vec){0, 0, 0.1});
    tc_tool forceps;
    tc_move_def move = tc_default_move_def();
    move.by.x = 0.1;
    assert_ok(tc_forceps_create(world, &(tc_forceps_def){NULL, {0.03, 0, 0}, {.w = 1}, 0.1}, &forceps, &error));
    assert_ok(tc_tool_close(world, forceps, &error));
    move.time = 1;
    move.ease = true;
    assert_ok(tc_tool_move(world, forceps, &move, &error));
    const surface_facts facts = facts_of(world);
    assert_near(facts.volumes[1], volume / 2, 2e-3);
    // Four sections, each a polygon of 24 sides.
    assert_near(facts.wall_area, 4 * RING_STEPS / 2.0 * 0.01 * 0.01 * sin(2 * M_PI / RING_STEPS), 0.01);
    assert_true(facts.longest_gain < 0.1);
    tc_world_destroy(world);
}

static void a_mesh_with_a_hole_through_it_parts_cleanly(void **state) {
    (void)state;
    a_ring_parts_cleanly(false);
}

static void so_does_one_with_faces_missing(void **state) {
    (void)state;
    a_ring_parts_cleanly(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_slanting_wall_is_flat_and_clipped_to_the_box),
                                       cmocka_unit_test(crossing_walls_meet_in_a_sharp_corner),
                                       cmocka_unit_test(a_partial_cut_has_two_walls_and_takes_no_volume),
                                       cmocka_unit_test(a_mesh_with_a_hole_through_it_parts_cleanly),
                                       cmocka_unit_test(so_does_one_with_faces_missing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
