// What lands in a picture's pixels.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/world.h"
#include "render/figures/colliders.h"
#include "tests/render/shots.h"

// The block's front is 75 mm from this eye, where a millimetre is two pixels.
#define SQUARE_ON "eye", "0,0,0.085", "target", "0,0,0", "fov", "90"

static void geometry_lands_where_the_camera_says(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    add_block(world, default_block());
    shoot(world, &first, SQUARE_ON);
    assert_extent(find_tissue(&first), 160, 240, 130, 170, 0);
    shoot(world, &first, SQUARE_ON, "zoom", "2", "up", "1,0,0");
    assert_extent(find_tissue(&first), 160, 240, 70, 230, 0);
    shoot(world, &first, SQUARE_ON, "eye", "0.01,0.005,0.085", "target", "0.01,0.005,0");
    assert_extent(find_tissue(&first), 140, 220, 140, 180, 0);
    // From just over its top, part of it is behind the eye, and the rest runs from its far edge off the bottom.
    shoot(world, &first, "eye", "0,0.012,0.005", "target", "0,0.012,-1", "fov", "90");
    assert_extent(find_tissue(&first), 0, WIDTH, 170, HEIGHT, 0);
    tc_world_destroy(world);
}

static void named_views_frame_the_tissue_from_their_side(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int probe_x, probe_y; // Which way from the middle a probe at +x +y +z is.
    } views[] = {{"front", 1, -1},  {"back", -1, -1}, {"left", 1, -1},
                 {"right", -1, -1}, {"top", 1, 1},    {"bottom", 1, -1}};
    tc_error error;
    tc_world *world = new_weightless_world(1);
    add_block(world, default_block());
    tc_probe_def probe = tc_default_probe_def();
    probe.shape.radius = 0.001;
    probe.shape.at = (tc_vec){0.022, 0.012, 0.012};
    assert_ok(tc_probe_create(world, &probe, &(tc_tool){0}, &error));
    for (size_t i = 0; i < TC_COUNT_OF(views); i++) {
        shoot(world, &first, "view", views[i].name, "fov", "1", "instruments", "off");
        const extent tissue = find_tissue(&first);
        assert_true(abs(tissue.left + tissue.right - WIDTH) <= 1 && abs(tissue.top + tissue.bottom - HEIGHT) <= 1);
        assert_near(fmax((tissue.right - tissue.left) / (double)WIDTH, (tissue.bottom - tissue.top) / (double)HEIGHT),
                    0.75, 0.06);
        shoot(world, &second, "view", views[i].name, "fov", "1");
        const extent ball = find_changes(200);
        assert_true(ball.count > 20);
        assert_true((ball.left - WIDTH / 2) * views[i].probe_x > 0 && (ball.top - HEIGHT / 2) * views[i].probe_y > 0);
    }
    tc_world_destroy(world);
}

// A gently sloping edge passes through every share of a pixel.
static void edges_are_antialiased(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    add_block(world, default_block());
    shoot(world, &first, SQUARE_ON, "zoom", "4", "up", "0.02,1,0", "colour", "piece");
    const int outside = first.pixels[64][200][2], inside = first.pixels[76][200][2];
    bool has_eighth[9] = {0};
    for (int x = 120; x < 280; x++) {
        const double from = tc_linear_of_srgb((float)outside / 255), to = tc_linear_of_srgb((float)inside / 255);
        const double share = (tc_linear_of_srgb((float)first.pixels[70][x][2] / 255) - from) / (to - from);
        has_eighth[tc_clamp(lround(8 * share), 0, 8)] = true;
    }
    for (int i = 1; i < 8; i++) assert_true(has_eighth[i]);
    tc_world_destroy(world);
}

static void a_closed_cut_is_a_fine_line_between_two_pieces(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    add_block(world, default_block());
    shoot(world, &first, SQUARE_ON, "zoom", "4", "instruments", "off");
    cut_across(world, 0.006);
    shoot(world, &second, SQUARE_ON, "zoom", "4", "instruments", "off");
    assert_extent(find_changes(20), 247, 249, 70, 230, 2);
    shoot(world, &first, SQUARE_ON, "zoom", "4", "instruments", "off", "colour", "piece");
    assert_true(contrast(first.pixels[150][244], first.pixels[150][252]) > 100);
    assert_true(contrast(first.pixels[150][236], first.pixels[150][244]) < 10);
    tc_world_destroy(world);
}

static void each_layer_marks_its_own_place(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    const tc_tissue block = add_block(world, default_block());
    cut_across(world, 0.006);
    shoot(world, &first, SQUARE_ON, "instruments", "off");
    shoot(world, &second, SQUARE_ON, "instruments", "off", "layers", "lattice");
    assert_extent(find_changes(30), 160, 240, 130, 170, 1);
    shoot(world, &second, SQUARE_ON, "instruments", "off", "layers", "nodes");
    assert_extent(find_changes(30), 160, 240, 130, 170, 1);
    assert_true(find_changes(30).count < 45 * 6);
    shoot(world, &second, SQUARE_ON, "instruments", "off", "layers", "broken_edges");
    assert_extent(find_changes(30), 208, 220, 130, 170, 1);
    // The edge, 30 mm long, went from 100 mm to 70 mm from the eye.
    shoot(world, &second, SQUARE_ON, "instruments", "off", "layers", "sweep");
    assert_extent(find_changes(30), 209, 213, 118, 182, 1);
    shoot(world, &second, SQUARE_ON, "instruments", "off", "layers", "bounds");
    assert_true(contrast(first.pixels[150][160], second.pixels[150][160]) > 60);
    shoot(world, &second, SQUARE_ON, "instruments", "off", "surface", "off");
    assert_int_equal(find_tissue(&second).count, 0);

    // A pin that pulls to the left is pulled to the right.
    tc_tool pin;
    assert_ok(tc_pin_box(world, block, (tc_vec){-1, -1, -1}, (tc_vec){-0.019, 1, 1}, NULL, &pin, &error));
    move_by(world, pin, (tc_vec){-0.0001, 0, 0}, 0.01);
    shoot(world, &first, SQUARE_ON, "instruments", "off");
    shoot(world, &second, SQUARE_ON, "instruments", "off", "layers", "forces");
    const extent arrow = find_changes(30);
    tc_wrench wrench;
    assert_ok(tc_tool_get_wrench(world, pin, &wrench, &error));
    assert_true(wrench.force.x > 0 && abs(arrow.left - 164) <= 2 && arrow.right > 210);
    tc_world_destroy(world);
}

static bool has_colour(const picture *shot, tc_float3 colour) {
    uint8_t wanted[3];
    for (int i = 0; i < 3; i++) wanted[i] = (uint8_t)lroundf(255 * tc_srgb_of_linear(colour[i]));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (contrast(shot->pixels[i / WIDTH][i % WIDTH], wanted) == 0) return true;
    return false;
}

static void legends_show_the_colours_in_use(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.velocity.z = -0.01;
    add_block(world, def);
    shoot(world, &first, SQUARE_ON, "colour", "speed", "range", "0,1");
    shoot(world, &second, SQUARE_ON, "colour", "speed", "range", "0,1", "legend", "on");
    assert_true(find_changes(1).left > WIDTH * 3 / 4 && find_changes(300).count > 200);
    assert_true(has_colour(&second, tc_ramp_colour(0)) && has_colour(&second, tc_ramp_colour(1)));
    const uint8_t *slow = first.pixels[150][200], *fast = second.pixels[150][200];
    shoot(world, &second, SQUARE_ON, "colour", "speed", "range", "0,0.01");
    assert_true(slow[2] > slow[0] + 40 && fast[0] > fast[2] + 40);

    const tc_float3 second_piece = tc_piece_colour(world->sim->bodies[0], 2);
    shoot(world, &first, SQUARE_ON, "colour", "piece", "surface", "off", "legend", "on");
    cut_across(world, 0.006);
    shoot(world, &second, SQUARE_ON, "colour", "piece", "surface", "off", "legend", "on");
    assert_true(!has_colour(&first, second_piece) && has_colour(&second, second_piece));
    tc_world_destroy(world);
}

static void regions_lie_at_their_depths_and_in_the_legend(void **state) {
    (void)state;
    tc_layer layers[2] = {tc_default_layer(), tc_default_layer()};
    layers[0].thickness = 0.003;
    layers[0].colour = 0x20B020;
    layers[1].colour = 0x2020D0;
    tc_tissue_def def = default_block();
    def.colour = 0xD020D0;
    def.layers = layers;
    def.layer_count = 2;
    def.facing = (tc_vec){0, 1, 0};
    tc_world *world = new_weightless_world(1);
    add_block(world, def);
    shoot(world, &first, SQUARE_ON, "zoom", "4", "legend", "on");
    for (int y = 70; y < 230; y++) assert_int_equal(first.pixels[y][200][1] > first.pixels[y][200][2], y < 70 + 24);
    assert_true(has_colour(&first, tc_colour(0x20B020)) && has_colour(&first, tc_colour(0x2020D0)));
    assert_false(has_colour(&first, tc_colour(0xD020D0))); // The layers leave none of it.
    tc_world_destroy(world);
}

// Each is alone, in the plane where a millimetre is two pixels.
static void instruments_are_where_they_act(void **state) {
    (void)state;
    tc_error error;
    tc_world *worlds[3] = {new_weightless_world(1), new_weightless_world(1), new_weightless_world(1)};
    shoot(worlds[0], &first, SQUARE_ON);
    tc_tool tool;
    tc_scalpel_def scalpel = tc_default_scalpel_def();
    scalpel.edge[0] = (tc_vec){0, -0.01, 0.01};
    scalpel.edge[1] = (tc_vec){0, 0.02, 0.01};
    assert_ok(tc_scalpel_create(worlds[0], &scalpel, &tool, &error));
    shoot(worlds[0], &second, SQUARE_ON);
    assert_extent(find_changes(30), 182, 200, 0, 170, 2);
    move_by(worlds[0], tool, (tc_vec){-0.01, 0, 0}, 0.1);
    shoot(worlds[0], &second, SQUARE_ON);
    assert_extent(find_changes(30), 180, 198, 0, 170, 2); // Its back now trails to the right.

    tc_scissors_def scissors = tc_default_scissors_def();
    scissors.at.z = 0.01;
    scissors.length = 0.03;
    scissors.opening = 60;
    assert_ok(tc_scissors_create(worlds[1], &scissors, &tool, &error));
    for (int closure = 0; closure < 2; closure++) {
        assert_ok(tc_scissors_move(worlds[1], tool, closure, 0.1, true, &error));
        shoot(worlds[1], &second, SQUARE_ON);
        assert_in_range(find_changes(30).right, 257, 261);
        assert_int_equal(contrast(first.pixels[149][230], second.pixels[149][230]) > 30, closure);
    }

    tc_forceps_def forceps = tc_default_forceps_def();
    forceps.at.z = 0.01;
    forceps.radius = 0.005;
    assert_ok(tc_forceps_create(worlds[2], &forceps, &tool, &error));
    shoot(worlds[2], &second, SQUARE_ON);
    assert_true(contrast(first.pixels[150][210], second.pixels[150][210]) > 30);
    assert_in_range(find_changes(30).bottom, 150, 156);
    for (int i = 0; i < 3; i++) tc_world_destroy(worlds[i]);
}

static tc_tool add_probe(tc_world *world, tc_probe_def def) {
    tc_error error;
    tc_tool probe;
    assert_ok(tc_probe_create(world, &def, &probe, &error));
    return probe;
}

// From so far off that there is next to no perspective. A millimetre is five pixels.
#define FLAT_ON "eye", "0,0,1.7188", "target", "0,0,0", "fov", "2"

static extent find_changes_in_row(int y) {
    extent found = {0};
    for (int x = 0; x < WIDTH; x++)
        if (contrast(first.pixels[y][x], second.pixels[y][x]) >= 30) include(&found, x, y);
    return found;
}

static void a_tapered_capsule_has_a_radius_at_each_end(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    shoot(world, &first, FLAT_ON);
    tc_probe_def def = tc_default_probe_def();
    def.shape.kind = TC_CAPSULE;
    def.shape.radius = 0.002, def.shape.top_radius = 0.012, def.shape.length = 0.034;
    add_probe(world, def);
    shoot(world, &second, FLAT_ON);
    // Its balls are 10 mm from its origin, so the cone that touches both leans by 30 degrees.
    assert_extent(find_changes(30), 140, 260, 40, 210, 1);
    assert_extent(find_changes_in_row(150), 160, 240, 150, 151, 1);
    tc_world_destroy(world);
}

// Upright, 40 mm wide and 20 mm high, with an edge toward +z, and its own origin 5 mm under its base.
static tc_probe_def prism_def(int sides) {
    enum { MOST_SIDES = 16 };
    static double vertices[2 * MOST_SIDES + 2][3];
    static int32_t triangles[4 * MOST_SIDES][3];
    for (int i = 0; i < 2 * sides + 2; i++) {
        const int side = i / 2;
        const double angle = 2 * M_PI * side / sides, radius = side < sides ? 0.02 : 0;
        memcpy(vertices[i], (double[]){radius * sin(angle), i % 2 ? 0.025 : 0.005, radius * cos(angle)},
               sizeof *vertices);
    }
    for (int32_t i = 0; i < sides; i++) {
        const int32_t a = 2 * i, b = 2 * ((i + 1) % sides), hub = 2 * sides;
        const int32_t four[4][3] = {{a, b, b + 1}, {a, b + 1, a + 1}, {hub, b, a}, {hub + 1, a + 1, b + 1}};
        memcpy(triangles[4 * i], four, sizeof four);
    }
    tc_probe_def def = tc_default_probe_def();
    def.shape.kind = TC_MESH;
    def.shape.resolution = 16;
    def.shape.units = "m";
    def.shape.surface = (tc_surface){
        .vertices = *vertices, .triangles = *triangles, .vertex_count = 2 * sides + 2, .triangle_count = 4 * sides};
    return def;
}

static void a_mesh_keeps_its_own_origin(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    shoot(world, &first, FLAT_ON);
    tc_probe_def def = prism_def(4);
    def.shape.keep_origin = true;
    def.shape.at.x = 0.01;
    add_probe(world, def);
    shoot(world, &second, FLAT_ON);
    assert_extent(find_changes(30), 150, 350, 24, 125, 1);
    tc_world_destroy(world);
}

// Sixteen sides stand for a cylinder, whose normals point straight out. Four are flat, and so are the ends of both.
static void a_mesh_is_smooth_but_for_its_creases(void **state) {
    (void)state;
    tc_error error;
    for (int sides = 4; sides <= 16; sides += 12) {
        tc_world *world = new_weightless_world(1);
        add_probe(world, prism_def(sides));
        tc_stage stage = {0};
        assert_ok(tc_stage_collider(&stage, &world->sim->tools[0], &(tc_camera){0}, &error));
        assert_int_equal(stage.faces.count, 4 * sides);
        TC_EACH(const tc_face, face, stage.faces) {
            tc_vertex at[3];
            for (int i = 0; i < 3; i++) at[i] = stage.vertices.items[face->vertex[i]];
            const tc_float3 flat =
                tc_direction(tc_cross(at[1].position - at[0].position, at[2].position - at[0].position));
            for (int i = 0; i < 3; i++) {
                const tc_float3 out = tc_direction(at[i].position * (tc_float3){1, 0, 1});
                assert_true(tc_length(at[i].normal - (sides == 16 && fabsf(flat[1]) < 0.5F ? out : flat)) < 1e-3F);
            }
        }
        tc_stage_free(&stage);
        tc_world_destroy(world);
    }
}

static void a_tool_shows_below_the_level_of_the_shadow(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    add_block(world, default_block());
    shoot(world, &first, SQUARE_ON);
    tc_probe_def def = tc_default_probe_def();
    def.shape.radius = 0.002;
    def.shape.at = (tc_vec){0, -0.02, 0.01};
    add_probe(world, def);
    shoot(world, &second, SQUARE_ON);
    assert_extent(find_changes(60), 196, 204, 186, 194, 1);
    tc_world_destroy(world);
}

static bool has_changed(int x, int y) { return contrast(first.pixels[y][x], second.pixels[y][x]) >= 30; }

static void jaws_are_where_they_grip_until_switched_off_or_removed(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    shoot(world, &first, FLAT_ON);
    tc_grasper_def def = tc_default_grasper_def();
    def.length = 0.02, def.thickness = 0.002, def.opening = 0.012;
    tc_tool jaws, tongs;
    assert_ok(tc_grasper_create(world, &def, &jaws, &error));
    shoot(world, &second, FLAT_ON);
    assert_extent(find_changes(30), 0, 250, 110, 190, 1);
    assert_true(has_changed(200, 114) && has_changed(200, 185) && !has_changed(200, 122) && !has_changed(200, 177));
    assert_ok(tc_grasper_move(world, jaws, 1, 0.2, true, &error));
    shoot(world, &second, FLAT_ON);
    assert_true(has_changed(200, 144) && has_changed(200, 155) && !has_changed(200, 138) && !has_changed(200, 161));

    def.collider.disabled = true;
    assert_ok(tc_tool_set_collider(world, jaws, def.friction, &def.collider, &error));
    const tc_forceps_def forceps = tc_default_forceps_def();
    assert_ok(tc_forceps_create(world, &forceps, &tongs, &error));
    assert_ok(tc_tool_remove(world, tongs, &error));
    shoot(world, &second, FLAT_ON);
    assert_int_equal(find_changes(1).count, 0);
    tc_world_destroy(world);
}

static tc_point point_at(tc_world *world, tc_tissue tissue, tc_vec position) {
    tc_error error;
    tc_point point;
    assert_ok(tc_point_create(world, tissue, position, &point, &error));
    return point;
}

static bool is_thread(const uint8_t pixel[3]) { return pixel[2] > pixel[0] + 40 && pixel[2] > pixel[1] + 30; }

// On a ball, a straight line between the places where it comes out would be under the surface too.
static void a_stitch_lies_over_the_surface_until_it_is_cut(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.shape = TC_TISSUE_ELLIPSOID;
    def.size = (tc_vec){0.04, 0.04, 0.04};
    const tc_tissue ball = add_block(world, def);
    shoot(world, &first, FLAT_ON);
    const tc_thread thread = tc_default_thread();
    tc_stitch stitch;
    assert_ok(tc_stitch_create(world, point_at(world, ball, (tc_vec){-0.009, 0, 0.0156}),
                               point_at(world, ball, (tc_vec){0.009, 0, 0.0156}), &thread, &stitch, &error));
    shoot(world, &second, FLAT_ON);
    for (int x = 153; x < 247; x++) assert_true(is_thread(second.pixels[150][x]));
    assert_false(is_thread(second.pixels[150][257]));
    int across_knot = 0, across_middle = 0;
    for (int y = 0; y < HEIGHT; y++)
        across_knot += is_thread(second.pixels[y][164]), across_middle += is_thread(second.pixels[y][200]);
    assert_true(across_middle <= 6 && across_knot >= 2 * across_middle);
    assert_ok(tc_stitch_cut(world, stitch, &error));
    shoot(world, &second, FLAT_ON);
    assert_int_equal(find_changes(1).count, 0);
    tc_world_destroy(world);
}

static void an_attachment_joins_its_point_to_its_tool_until_released(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    const tc_tissue block = add_block(world, default_block());
    tc_probe_def probe = tc_default_probe_def();
    probe.shape.radius = 0.001;
    probe.shape.at = (tc_vec){0.03, 0.025, 0};
    const tc_attachment_def def = {point_at(world, block, (tc_vec){0.01, 0.008, 0}), add_probe(world, probe), 0, 0};
    shoot(world, &first, FLAT_ON);
    tc_attachment attachment;
    assert_ok(tc_attachment_create(world, &def, &attachment, &error));
    shoot(world, &second, FLAT_ON);
    assert_extent(find_changes(30), 248, 348, 27, 112, 2);
    assert_ok(tc_attachment_release(world, attachment, &error));
    shoot(world, &second, FLAT_ON);
    assert_int_equal(find_changes(1).count, 0);
    tc_world_destroy(world);
}

static void framing_takes_in_free_bodies_and_meshes_that_are_near(void **state) {
    (void)state;
    static const struct {
        double mass, y;
        bool is_mesh, is_framed;
    } cases[] = {{0.01, 0.035, false, true}, {0, 0.035, true, true}, {0, 0.035, false, false}, {0.01, 1, false, false}};
    for (size_t i = 0; i < TC_COUNT_OF(cases); i++) {
        tc_world *world = new_weightless_world(1);
        add_block(world, default_block());
        tc_probe_def def = cases[i].is_mesh ? prism_def(4) : tc_default_probe_def();
        if (!cases[i].is_mesh) def.shape.radius = 0.01;
        def.shape.at.y = cases[i].y;
        def.collider.mass = cases[i].mass;
        add_probe(world, def);
        shoot(world, &first, "view", "front", "fov", "1");
        // Either 55 mm fills 78% of the height, or 40 mm fills 72% of the width.
        const extent block = find_tissue(&first);
        if (cases[i].is_framed) assert_extent(block, 115, 285, 182, 267, 2);
        if (!cases[i].is_framed) assert_extent(block, 56, 344, 78, 222, 2);
        tc_world_destroy(world);
    }
}

static void a_long_trail_keeps_its_whole_path(void **state) {
    (void)state;
    tc_world *world = new_weightless_world(1);
    cut_across(world, 0);
    move_by(world, (tc_tool){1}, (tc_vec){0.035, 0, 0}, 3.0 * TC_MAX_TRAIL_MARKS / 60);
    assert_in_range(world->renderer.trails[0].marks.count, TC_MAX_TRAIL_MARKS / 4, TC_MAX_TRAIL_MARKS);
    shoot(world, &first, SQUARE_ON, "instruments", "off");
    shoot(world, &second, SQUARE_ON, "instruments", "off", "layers", "sweep");
    assert_extent(find_changes(30), 200, 275, 118, 182, 1);
    tc_world_destroy(world);
}

static void a_probe_shades_what_is_under_it(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    add_block(world, default_block());
    tc_probe_def probe = tc_default_probe_def();
    probe.shape.kind = TC_BOX;
    probe.shape.size = (tc_vec){0.02, 0.002, 0.03};
    probe.shape.at = (tc_vec){-0.012, 0.016, 0};
    assert_ok(tc_probe_create(world, &probe, &(tc_tool){0}, &error));
    shoot(world, &first, "view", "front", "elevation", "10", "fov", "1", "instruments", "off");
    shoot(world, &second, "view", "front", "elevation", "10", "fov", "1");
    // Across the block's top: under the probe, and at the far end from it.
    const int row = find_tissue(&first).top + 10;
    assert_true(is_tissue(second.pixels[row][120]) && second.pixels[row][120][0] < first.pixels[row][120][0] * 3 / 4);
    assert_true(second.pixels[row][335][0] > first.pixels[row][335][0] * 9 / 10);
    tc_world_destroy(world);
}

static void threads_and_resolution_do_not_change_the_look(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        tc_world *world = new_weightless_world(i == 0 ? 1 : 3);
        tc_tissue_def def = default_block();
        if (i == 2) def.resolution = 20;
        add_block(world, def);
        shoot(world, i == 0 ? &first : &second, "view", "iso");
        if (i == 1) assert_int_equal(find_changes(1).count, 0);
        if (i == 2) assert_true(find_changes(12).count < 200);
        tc_world_destroy(world);
    }
}

static void bad_views_and_paths_are_refused(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_view view = tc_default_view();
    assert_refused(tc_view_set(&view, "size", "100,7", &error), TC_BAD_INPUT, "from 16 to 4096");
    assert_int_equal(view.size[0], 1280);
    assert_refused(tc_view_set(&view, "lens", "1", &error), TC_BAD_INPUT, "no setting 'lens'");
    view.size[1] = -1;
    assert_refused(tc_save_picture(world, "bad.png", &view, &error), TC_BAD_INPUT, "size must be");
    view = tc_default_view();
    view.eye[1] = 1;
    assert_refused(tc_save_picture(world, "bad.png", &view, &error), TC_BAD_INPUT, "eye must be");
    view = tc_default_view();
    view.layers = 64;
    assert_refused(tc_capture(world, "bad", &view, &error), TC_BAD_INPUT, "no such layers");
    assert_int_not_equal(access("bad.png", F_OK), 0);
    assert_refused(tc_capture(world, "", NULL, &error), TC_BAD_INPUT, "name");
    assert_refused(tc_save_picture(world, ".", NULL, &error), TC_BAD_INPUT, "folder");
    assert_refused(tc_save_picture(world, NULL, NULL, &error), TC_BAD_INPUT, "empty");
    tc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(geometry_lands_where_the_camera_says),
                                       cmocka_unit_test(named_views_frame_the_tissue_from_their_side),
                                       cmocka_unit_test(edges_are_antialiased),
                                       cmocka_unit_test(a_closed_cut_is_a_fine_line_between_two_pieces),
                                       cmocka_unit_test(each_layer_marks_its_own_place),
                                       cmocka_unit_test(legends_show_the_colours_in_use),
                                       cmocka_unit_test(regions_lie_at_their_depths_and_in_the_legend),
                                       cmocka_unit_test(instruments_are_where_they_act),
                                       cmocka_unit_test(a_tapered_capsule_has_a_radius_at_each_end),
                                       cmocka_unit_test(a_mesh_keeps_its_own_origin),
                                       cmocka_unit_test(a_mesh_is_smooth_but_for_its_creases),
                                       cmocka_unit_test(a_tool_shows_below_the_level_of_the_shadow),
                                       cmocka_unit_test(jaws_are_where_they_grip_until_switched_off_or_removed),
                                       cmocka_unit_test(a_stitch_lies_over_the_surface_until_it_is_cut),
                                       cmocka_unit_test(an_attachment_joins_its_point_to_its_tool_until_released),
                                       cmocka_unit_test(framing_takes_in_free_bodies_and_meshes_that_are_near),
                                       cmocka_unit_test(a_long_trail_keeps_its_whole_path),
                                       cmocka_unit_test(a_probe_shades_what_is_under_it),
                                       cmocka_unit_test(threads_and_resolution_do_not_change_the_look),
                                       cmocka_unit_test(bad_views_and_paths_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
