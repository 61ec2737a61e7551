// Volumes and pieces of voxelised shapes against their closed forms.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/triangles.h"
#include "tests/support/support.h"

enum { DIVISIONS = 24, CAPACITY = 60000 };

typedef struct surface {
    double vertices[CAPACITY][3];
    int32_t faces[CAPACITY][3];
    int32_t vertex_count, face_count;
} surface;

static surface shape;
static int warnings;
static const double radius = 0.05, ball_volume = 4 * M_PI / 3 * 0.05 * 0.05 * 0.05;

static void flip(int32_t face) {
    const int32_t second = shape.faces[face][1];
    shape.faces[face][1] = shape.faces[face][2];
    shape.faces[face][2] = second;
}

// A negative size turns it inside out.
static void add_solid(double x, double size, bool is_round) {
    tc_mesh cube;
    tc_error error;
    assert_ok(tc_mesh_cube(is_round ? DIVISIONS : 1, &cube, &error));
    for (int32_t i = 0; i < 3 * cube.triangle_count; i++)
        shape.faces[shape.face_count + i / 3][i % 3] = shape.vertex_count + cube.triangles[i / 3][i % 3];
    shape.face_count += cube.triangle_count;
    for (int32_t i = 0; i < cube.vertex_count; i++) {
        double *vertex = shape.vertices[shape.vertex_count++];
        for (int axis = 0; axis < 3; axis++) vertex[axis] = 2.0 * cube.vertices[i][axis] - (is_round ? DIVISIONS : 1);
        const double length = is_round ? hypot(hypot(vertex[0], vertex[1]), vertex[2]) : 1;
        for (int axis = 0; axis < 3; axis++) vertex[axis] = vertex[axis] / length * size + (axis == 0 ? x : 0);
    }
    tc_mesh_free(&cube);
}

static void remove_above(double height) {
    for (int32_t face = shape.face_count - 1; face >= 0; face--) {
        const int32_t *corners = shape.faces[face];
        if (shape.vertices[corners[0]][1] + shape.vertices[corners[1]][1] + shape.vertices[corners[2]][1] > 3 * height)
            memmove(shape.faces[face], shape.faces[--shape.face_count], sizeof *shape.faces);
    }
}

static void count_warning(void *context, const char *message) {
    (void)context;
    warnings += strstr(message, "winding number") != NULL;
}

// Empties the shape for the next test.
static tc_status voxelise(tc_tissue_def def, tc_tissue_stats *stats, tc_error *error) {
    def.surface = (tc_surface){shape.vertices[0], shape.faces[0], shape.vertex_count, shape.face_count};
    shape.vertex_count = shape.face_count = warnings = 0;
    tc_world_def world_def = tc_default_world_def();
    world_def.on_warning = count_warning;
    tc_world *world;
    tc_tissue tissue;
    TC_TRY(tc_world_create(&world_def, &world, error));
    tc_status status = tc_tissue_create(world, &def, &tissue, error);
    if (status == TC_OK) status = tc_tissue_get_stats(world, tissue, stats, error);
    tc_world_destroy(world);
    return status;
}

static tc_tissue_def mesh_def(void) {
    tc_tissue_def def = tc_default_tissue_def();
    def.shape = TC_TISSUE_MESH;
    def.units = "m";
    def.resolution = 21;
    return def;
}

static void expect_volume(double volume, double tolerance, int pieces, int expected_warnings) {
    tc_tissue_stats stats = {0};
    tc_error error;
    assert_ok(voxelise(mesh_def(), &stats, &error));
    assert_near(stats.volume, volume, tolerance);
    assert_int_equal(stats.pieces, pieces);
    assert_int_equal(warnings, expected_warnings);
}

static void primitives_have_their_volumes(void **state) {
    (void)state;
    tc_tissue_def def = tc_default_tissue_def();
    tc_tissue_stats stats = {0};
    tc_error error;
    def.size = (tc_vec){0.1, 0.0333, 0.00002};
    assert_ok(voxelise(def, &stats, &error));
    assert_near(stats.volume, 0.1 * 0.0333 * 0.00002, 2e-3);
    def.size.z = 0.05 * (1 + 0.0009 / 16);
    assert_ok(voxelise(def, &stats, &error));
    assert_int_equal(stats.voxels, 32 * 11 * 16);
    assert_near(stats.mass, 1050 * 0.1 * 0.0333 * 0.05, 1e-5);
    def.shape = TC_TISSUE_ELLIPSOID;
    assert_ok(voxelise(def, &stats, &error));
    assert_near(stats.volume, M_PI / 6 * 0.1 * 0.0333 * 0.05, 1e-3);
    assert_near(stats.max.y, 0.0333 / 2, 2e-3);
}

static void a_cube_on_the_lattice_planes_is_exact(void **state) {
    (void)state;
    add_solid(0, radius, false);
    expect_volume(0.001, 1e-7, 1, 0);
}

static void shells_add_overlap_and_hollow(void **state) {
    (void)state;
    add_solid(0, radius, true);
    add_solid(0.15, -radius / 2, true);
    expect_volume(ball_volume * 9 / 8, 0.005, 2, 0);
    add_solid(0, radius, true);
    add_solid(0, -radius / 2, true);
    expect_volume(ball_volume * 7 / 8, 0.005, 1, 0);
    add_solid(0, radius, true);
    add_solid(radius, radius, true);
    expect_volume(ball_volume * (2 - 5.0 / 16), 0.005, 1, 0);
    add_solid(0, radius, false);
    add_solid(2 * radius, radius, false);
    expect_volume(0.002, 0.005, 1, 0);
}

static void clashing_winding_and_repeated_faces_are_mended(void **state) {
    (void)state;
    uint64_t seed = 1;
    add_solid(0, radius, true);
    for (int32_t face = 0; face < shape.face_count; face++)
        if (next_random(&seed) % 2) flip(face);
    for (size_t face = 0; face < 50; face++)
        memcpy(shape.faces[shape.face_count++], shape.faces[face * 7], sizeof *shape.faces);
    expect_volume(ball_volume, 0.005, 1, 1);
}

static void a_flat_hole_is_closed_by_its_plane(void **state) {
    (void)state;
    const double cap = 0.4 * radius;
    add_solid(0, radius, true);
    remove_above(radius - cap);
    expect_volume(ball_volume - M_PI * cap * cap * (radius - cap / 3), 0.02, 1, 1);
    add_solid(0, radius, false);
    remove_above(0.9 * radius);
    expect_volume(0.001, 0.02, 1, 1);
}

static void a_soup_of_unjoined_triangles_works(void **state) {
    (void)state;
    uint64_t seed = 2;
    add_solid(0, radius, true);
    for (int32_t i = 0; i < 3 * shape.face_count; i++) {
        for (int axis = 0; axis < 3; axis++)
            shape.vertices[shape.vertex_count][axis] =
                shape.vertices[shape.faces[i / 3][i % 3]][axis] + random_between(&seed, -5e-5, 5e-5);
        shape.faces[i / 3][i % 3] = shape.vertex_count++;
    }
    expect_volume(ball_volume, 0.01, 1, 1);
}

static void a_patch_and_bad_numbers_are_refused(void **state) {
    (void)state;
    tc_tissue_stats stats;
    tc_error error;
    add_solid(0, radius, true);
    remove_above(-radius / 2);
    assert_refused(voxelise(mesh_def(), &stats, &error), TC_BAD_INPUT, "open patch");
    add_solid(0, radius, false);
    shape.vertices[3][1] = NAN;
    assert_refused(voxelise(mesh_def(), &stats, &error), TC_BAD_INPUT, "NaN");
    add_solid(0, radius, false);
    shape.faces[2][0] = 8;
    assert_refused(voxelise(mesh_def(), &stats, &error), TC_BAD_INPUT, "names a vertex");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_have_their_volumes),
        cmocka_unit_test(a_cube_on_the_lattice_planes_is_exact),
        cmocka_unit_test(shells_add_overlap_and_hollow),
        cmocka_unit_test(clashing_winding_and_repeated_faces_are_mended),
        cmocka_unit_test(a_flat_hole_is_closed_by_its_plane),
        cmocka_unit_test(a_soup_of_unjoined_triangles_works),
        cmocka_unit_test(a_patch_and_bad_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
