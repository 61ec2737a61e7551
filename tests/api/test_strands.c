// Fabrics through the C API: what is made, what is refused, and rotations against closed forms.
#include "api/fabrics/fabrics.h"
#include "api/rotations.h"
#include "tests/support/support.h"

static const tc_vec rod[] = {{0, 0, 0}, {0.01, 0, 0}, {0.02, 0, 0}, {0.03, 0, 0}};

static tc_strand_def rod_def(void) {
    tc_strand_def def = tc_default_strand_def();
    def.line = (tc_polyline){rod, TC_COUNT_OF(rod)};
    return def;
}

static tc_fabric_id add_strand(tc_world *world, tc_strand_def def) {
    tc_error error;
    tc_fabric_id strand;
    assert_ok(tc_strand_create(world, &def, &strand, &error));
    return strand;
}

static const tc_fabric *inside(const tc_world *world, tc_fabric_id fabric) {
    return world->sim->fabrics[fabric.id - 1];
}

static void assert_same_place(tc_vec a, tc_vec b, double slack) {
    if (!(tc_vec_length(tc_vec_sub(a, b)) <= slack))
        fail_msg("{%g, %g, %g} is not {%g, %g, %g}", a.x, a.y, a.z, b.x, b.y, b.z);
}

static void assert_same_rotation(tc_rotation a, tc_rotation b) {
    assert_true(fabs(tc_turn_of(tc_compose(a, tc_inverse(b))).degrees) < 1e-3);
}

static void curves_are_sampled_from_root_to_tip(void **state) {
    (void)state;
    tc_world *world = new_world(NULL, 1);
    const tc_property properties[] = {
        {.key = "damping", .type = TC_PROPERTY_LIST, .count = 2, .list = (double[]){0, 15}},
        {.key = "friction", .type = TC_PROPERTY_PAIRS, .count = 2, .list = (double[]){0.2, 1, 0.6, 4}},
        {.key = "thickness", .number = 0.004}};
    tc_strand_def def = rod_def();
    def.fabric.style = (tc_style){"vessel", properties, TC_COUNT_OF(properties)};
    const tc_fabric *strand = inside(world, add_strand(world, def));
    for (int i = 0; i < TC_CURVE_SAMPLES; i++) {
        assert_int_equal(strand->curves[TC_TRAIT_damping].e[i], TC_Q16(i));
        assert_int_equal(strand->curves[TC_TRAIT_friction].e[i], TC_Q16(2 + tc_clamp(i - 3, 0, 6)) / 2);
    }
    assert_near(tc_real(strand->traits.items[0].radius, TC_LENGTH_BITS), 0.002, 1e-6);
    assert_near(tc_real(strand->traits.items[0].young, tc_trait_kinds[TC_TRAIT_young].bits), 3e5, 1e-9);
    tc_world_destroy(world);
}

static void a_refused_fabric_sends_no_command(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_world(NULL, 1);
    tc_tool gone;
    assert_ok(tc_frame_create(world, (tc_vec){0}, (tc_rotation){.w = 1}, "hand", &gone, &error));
    assert_ok(tc_tool_remove(world, gone, &error));
    const int64_t commands = world->command_count;
    tc_fabric_id strand = {0};
    tc_strand_def def = rod_def();
    def.fabric.root.tool = gone;
    assert_refused(tc_strand_create(world, &def, &strand, &error), TC_BAD_INPUT, "root: 'hand'");
    def = rod_def();
    def.fabric.pins = (tc_pins){.choice = TC_PIN_LIST, .particles = (int32_t[]){1, -5}, .count = 2};
    assert_refused(tc_strand_create(world, &def, &strand, &error), TC_BAD_INPUT, "no particle -5");
    def = rod_def();
    def.fabric.style = (tc_style){NULL, &(tc_property){.key = "bendng"}, 1};
    assert_refused(tc_strand_create(world, &def, &strand, &error), TC_BAD_INPUT, "did you mean 'bending'");
    def.fabric.style = (tc_style){NULL, &(tc_property){.key = "radius", .type = TC_PROPERTY_LIST, .count = 3}, 1};
    assert_refused(tc_strand_create(world, &def, &strand, &error), TC_BAD_INPUT, "at least 2 values");
    def = tc_default_strand_def();
    assert_refused(tc_strand_create(world, &def, &strand, &error), TC_BAD_INPUT, "at least 2 points");
    assert_refused(tc_fabric_remove(world, strand, &error), TC_BAD_INPUT, "no such fabric");
    assert_refused(tc_flow_set(world, (tc_flow_id){1}, &(tc_flow_def){0}, &error), TC_BAD_INPUT, "no such flow");
    assert_int_equal(world->command_count, commands);
    assert_int_equal(add_strand(world, rod_def()).id, 1);
    tc_world_destroy(world);
}

static double area_along(const tc_fabric *sheet, tc_vec normal) {
    double area = 0;
    TC_EACH(const tc_triangle, triangle, sheet->triangles) {
        const tc_vec a = tc_position_of(sheet, triangle->corners[0]);
        const double own = tc_vec_dot(normal, tc_vec_cross(tc_vec_sub(tc_position_of(sheet, triangle->corners[1]), a),
                                                           tc_vec_sub(tc_position_of(sheet, triangle->corners[2]), a)));
        assert_true(own > 0);
        area += own / 2;
    }
    return area;
}

static void triangles_tile_a_sheet_and_face_one_way(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_world(NULL, 1);
    tc_sheet_def def = tc_default_sheet_def();
    def.particles[0] = def.particles[1] = 3;
    tc_fabric_id sheet;
    assert_ok(tc_sheet_create(world, &def, &sheet, &error));
    assert_near(area_along(inside(world, sheet), (tc_vec){0, 1, 0}), 0.01, 1e-6);
    // On a chequerboard, all four diagonals meet in the middle, or none does.
    int at_middle = 0;
    TC_EACH(const tc_triangle, triangle, inside(world, sheet)->triangles)
        for (int i = 0; i < 3; i++) at_middle += triangle->corners[i] == 4;
    assert_true(at_middle == 4 || at_middle == 8);

    const tc_vec beside[] = {{0, 0, 0.01},    {0.004, 0, 0.01}, {0.01, 0, 0.01}, {0.015, 0, 0.01},
                             {0.02, 0, 0.01}, {0.025, 0, 0.01}, {0.03, 0, 0.01}};
    def.source = TC_SHEET_LINES;
    def.lines = (tc_polyline[]){{beside, TC_COUNT_OF(beside)}, {rod, TC_COUNT_OF(rod)}};
    def.chain_count = 2;
    assert_ok(tc_sheet_create(world, &def, &sheet, &error));
    assert_int_equal(inside(world, sheet)->triangles.count, 6 + 3);
    assert_near(area_along(inside(world, sheet), (tc_vec){0, 1, 0}), 0.03 * 0.01, 1e-6);
    tc_world_destroy(world);
}

static void read_rotations(const tc_world *world, tc_fabric_id strand, tc_rotation rotations[3]) {
    tc_error error;
    int count;
    assert_ok(tc_fabric_get_rotations(world, strand, rotations, 3, &count, &error));
    assert_int_equal(count, 3);
}

// Going from x to y to z and back to x encloses an octant, which twists the last segment by a right angle.
static void rotations_are_carried_along_the_chain(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_world(NULL, 1);
    tc_strand_def def = rod_def();
    def.fabric.pins.choice = TC_PIN_ALL;
    const tc_fabric_id strand = add_strand(world, def);
    const tc_vec bent[] = {{0, 0, 0}, {0, 0.01, 0}, {0, 0.01, 0.01}, {0.01, 0.01, 0.01}};
    assert_ok(tc_fabric_pose(world, strand, &(tc_pose_def){{bent, 4}, 0.1, false, true}, &error));
    tc_rotation rotations[3];
    read_rotations(world, strand, rotations);
    const tc_rotation about_x = tc_rotation_of((tc_turn){{1, 0, 0}, 90}),
                      about_z = tc_rotation_of((tc_turn){{0, 0, 1}, 90});
    assert_same_rotation(rotations[0], about_z);
    assert_same_rotation(rotations[1], tc_compose(about_x, about_z));
    assert_same_rotation(rotations[2], about_x);
    tc_world_destroy(world);
}

static void rotations_follow_each_root_in_turn(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_world(NULL, 1);
    tc_strand_def def = rod_def();
    def.fabric.pins.choice = TC_PIN_ALL;
    const tc_fabric_id strand = add_strand(world, def);
    // The first only twists it, which its positions do not show.
    const tc_turn turns[] = {{{1, 0, 0}, 70}, {{0, 1, 0}, 180}, {{1, 2, 3}, 130}};
    tc_rotation expected = {.w = 1}, rotations[3];
    for (size_t i = 0; i < TC_COUNT_OF(turns); i++) {
        tc_target hand = {0};
        assert_ok(tc_frame_create(world, (tc_vec){0}, tc_rotation_of(turns[2 - i]), NULL, &hand.tool, &error));
        assert_ok(tc_fabric_set_root(world, strand, hand, &error));
        tc_move_def move = tc_default_move_def();
        move.turn = turns[i];
        move.time = 0.2;
        assert_ok(tc_tool_move(world, hand.tool, &move, &error));
        expected = tc_compose(tc_rotation_of(turns[i]), expected);
        read_rotations(world, strand, rotations);
        for (int segment = 0; segment < 3; segment++) assert_same_rotation(rotations[segment], expected);
    }
    tc_world_destroy(world);
}

static void a_needle_knows_its_arc(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_world(NULL, 1);
    for (int arc = 90; arc <= 270; arc += 90) {
        tc_needle_def def = tc_default_needle_def();
        def.arc = arc;
        def.at = (tc_vec){0.1, 0.2, -0.3};
        def.rotation = tc_rotation_of((tc_turn){{1, -2, 1}, arc});
        tc_fabric_id needle;
        tc_needle_info info;
        assert_ok(tc_needle_create(world, &def, &needle, &error));
        assert_ok(tc_needle_get_info(world, needle, &info, &error));
        const double grip = arc * (M_PI / 180) * 2 / 3;
        const tc_vec tip = {-def.radius, 0, 0}, gripped = {-def.radius * cos(grip), def.radius * sin(grip), 0};
        assert_same_place(info.centre, def.at, 1e-7);
        assert_same_place(info.axis, tc_turned(def.rotation, (tc_vec){0, 0, 1}), 1e-5);
        assert_same_place(info.tip, tc_vec_add(def.at, tc_turned(def.rotation, tip)), 1e-7);
        assert_same_place(info.grip_point, tc_vec_add(def.at, tc_turned(def.rotation, gripped)), 1e-7);
        const tc_traits *traits = inside(world, needle)->traits.items;
        assert_int_equal(traits[info.steel - 1].density, TC_Q16(7900));
        assert_int_equal(traits[info.steel].density, TC_Q16(1150));
        assert_near(tc_vec_length(tc_vec_sub(
                        tc_position_of(inside(world, needle), inside(world, needle)->particles.count - 1), info.swage)),
                    def.thread_length, 1e-6);
    }
    tc_world_destroy(world);
}

static void a_saved_preset_loads_to_the_same_bits(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_world(NULL, 1);
    uint64_t seed = 5;
    for (int round = 0; round < 20; round++) {
        double values[TC_TRAIT_COUNT + 1][3];
        tc_property properties[TC_TRAIT_COUNT + 1];
        for (int trait = 0; trait <= TC_TRAIT_COUNT; trait++) {
            const tc_trait_info *kind =
                trait < TC_TRAIT_COUNT ? &tc_trait_kinds[trait] : &(tc_trait_info){"normal", 0, -1, 1, 0};
            const double least = tc_real(kind->least, kind->bits), most = tc_real(kind->most, kind->bits);
            for (int i = 0; i < 3; i++) values[trait][i] = random_between(&seed, least, most);
            if (round == 0) values[trait][0] = least, values[trait][2] = most;
            properties[trait] =
                (tc_property){.key = kind->name, .type = TC_PROPERTY_LIST, .count = 3, .list = values[trait]};
        }
        tc_strand_def def = rod_def();
        def.fabric.style = (tc_style){tc_fabric_preset_name(round % 5), properties, TC_TRAIT_COUNT + 1};
        const tc_fabric_id saved = add_strand(world, def);
        assert_ok(tc_fabric_write_preset(world, saved, "saved.json", &error));
        def.fabric.style = (tc_style){.preset = "saved.json"};
        const tc_fabric *a = inside(world, saved), *b = inside(world, add_strand(world, def));
        assert_memory_equal(a->curves, b->curves, sizeof a->curves);
        assert_memory_equal(&a->settings, &b->settings, sizeof a->settings);
    }
    assert_refused(tc_fabric_write_preset(world, (tc_fabric_id){1}, "no/such.json", &error), TC_IO_FAILED,
                   "no/such.json");
    tc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(curves_are_sampled_from_root_to_tip),
                                       cmocka_unit_test(a_refused_fabric_sends_no_command),
                                       cmocka_unit_test(triangles_tile_a_sheet_and_face_one_way),
                                       cmocka_unit_test(rotations_are_carried_along_the_chain),
                                       cmocka_unit_test(rotations_follow_each_root_in_turn),
                                       cmocka_unit_test(a_needle_knows_its_arc),
                                       cmocka_unit_test(a_saved_preset_loads_to_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
