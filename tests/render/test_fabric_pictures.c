// Where strands, needles, sheets and moving meshes land in a picture.
#include "tests/render/shots.h"

// From this eye, a millimetre at z = 0 is 3 pixels.
#define FROM(eye) "eye", eye, "target", "0,0,0", "fov", "5.724810"
#define FRONT FROM("0,0,1")

static const tc_property red = {.key = "colour", .type = TC_PROPERTY_TEXT, .text = "#ff0000"};

static tc_fabric_id add_red_strand(tc_world *world, double radius) {
    tc_error error;
    tc_strand_def def = tc_default_strand_def();
    def.line = (tc_polyline){(tc_vec[]){{-0.03, 0, 0}, {0.03, 0, 0}}, 2};
    def.sampling.particles = 7;
    def.fabric.style = (tc_style){NULL, (tc_property[]){red, {.key = "radius", .number = radius}}, 2};
    tc_fabric_id strand;
    assert_ok(tc_strand_create(world, &def, &strand, &error));
    return strand;
}

static void a_strand_has_its_radius_but_never_vanishes(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    const tc_fabric_id thick = add_red_strand(world, 0.004);
    shoot(world, &first, FRONT);
    assert_extent(find_tissue(&first), 200 - 102, 200 + 102, 150 - 12, 150 + 12, 1);
    assert_ok(tc_fabric_remove(world, thick, &error));
    add_red_strand(world, 1e-5);
    shoot(world, &first, FRONT);
    const extent thin = find_tissue(&first);
    assert_extent(thin, 200 - 90, 200 + 90, 150 - 1, 150 + 1, 1);
    assert_true(thin.count >= 2 * 178);
    tc_world_destroy(world);
}

static int height_of_changes(int x) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++) count += contrast(first.pixels[y][x], second.pixels[y][x]) > 12;
    return count;
}

static int width_of_changes(int y, int left, int right) {
    int count = 0;
    for (int x = left; x < right; x++) count += contrast(first.pixels[y][x], second.pixels[y][x]) > 12;
    return count;
}

static void a_needle_is_steel_that_tapers_to_its_tip(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    shoot(world, &first, FRONT);
    tc_needle_def def = tc_default_needle_def();
    def.radius = 0.03;
    def.wire = 0.002;
    def.thread_length = 0.02;
    def.fabric.style.properties = &red;
    def.fabric.style.property_count = 1;
    tc_fabric_id needle;
    assert_ok(tc_needle_create(world, &def, &needle, &error));
    shoot(world, &second, FRONT);
    assert_in_range(height_of_changes(200), 10, 14);
    assert_in_range(width_of_changes(147, 200, WIDTH), 10, 14);
    assert_in_range(width_of_changes(147, 0, 200), 1, 4);
    // Only the thread, which hangs from the swage, takes the colour.
    assert_extent(find_tissue(&second), 290 - 1, 290 + 1, 156, 150 + 60, 2);
    tc_world_destroy(world);
}

static tc_sheet_def upright_sheet(void) {
    tc_sheet_def def = tc_default_sheet_def();
    def.size[0] = 0.06, def.size[1] = 0.04;
    def.rotation = tc_rotation_of((tc_turn){{1, 0, 0}, 90});
    def.fabric.style = (tc_style){NULL, &red, 1};
    return def;
}

static void a_sheet_is_lit_from_both_sides_and_framed(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_sheet_def def = upright_sheet();
    tc_fabric_id sheet;
    assert_ok(tc_sheet_create(world, &def, &sheet, &error));
    shoot(world, &first, FRONT);
    shoot(world, &second, FROM("0,0,-1"));
    assert_extent(find_tissue(&first), 110, 290, 90, 210, 1);
    assert_true(find_tissue(&first).count >= 180 * 120);
    assert_true(find_changes(20).count < 200);
    assert_ok(tc_fabric_remove(world, sheet, &error));
    def.at = (tc_vec){1, -0.5, 0.3};
    assert_ok(tc_sheet_create(world, &def, &sheet, &error));
    shoot(world, &first, "view", "front");
    assert_extent(find_tissue(&first), 200 - 143, 200 + 143, 150 - 95, 150 + 95, 4);
    tc_world_destroy(world);
}

static void a_strand_shades_a_sheet(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_sheet_def def = upright_sheet();
    def.at.z = -0.008;
    tc_fabric_id sheet;
    assert_ok(tc_sheet_create(world, &def, &sheet, &error));
    shoot(world, &first, FRONT);
    add_red_strand(world, 0.002);
    shoot(world, &second, FRONT);
    // The key light is above and in front, so the shadow is about 7 mm below the strand.
    assert_true(second.pixels[150 + 21][200][0] < first.pixels[150 + 21][200][0] - 25);
    assert_true(second.pixels[150 - 40][200][0] > first.pixels[150 - 40][200][0] - 10);
    tc_world_destroy(world);
}

static void a_moving_mesh_is_drawn_in_its_pose(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_moving_mesh_def def = tc_default_moving_mesh_def();
    def.mesh.surface = (tc_surface){(double[]){0, 0, 0, 0.02, 0, 0, 0, 0.02, 0}, (int32_t[]){0, 1, 2}, 3, 1};
    def.mesh.keep_origin = true;
    def.fabric.style = (tc_style){NULL, &red, 1};
    tc_fabric_id mesh;
    assert_ok(tc_moving_mesh_create(world, &def, &mesh, &error));
    const tc_vec grown[] = {{-0.01, 0, 0}, {0.04, 0, 0}, {-0.01, 0.03, 0}};
    assert_ok(tc_fabric_pose(world, mesh, &(tc_pose_def){{grown, 3}, 0.05, false, true}, &error));
    shoot(world, &first, FRONT);
    assert_extent(find_tissue(&first), 170, 320, 60, 150, 2);
    tc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_strand_has_its_radius_but_never_vanishes),
                                       cmocka_unit_test(a_needle_is_steel_that_tapers_to_its_tip),
                                       cmocka_unit_test(a_sheet_is_lit_from_both_sides_and_framed),
                                       cmocka_unit_test(a_strand_shades_a_sheet),
                                       cmocka_unit_test(a_moving_mesh_is_drawn_in_its_pose)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
