// The surfaces that the C API hands out.
#include "api/vectors.h"
#include "tests/render/scenes.h"

static tc_vec doubled_area(const tc_tissue_surface *surface, const tc_tissue_triangle *triangle) {
    const tc_vec a = surface->vertices[triangle->vertex[0]].position;
    return tc_vec_cross(tc_vec_sub(surface->vertices[triangle->vertex[1]].position, a),
                        tc_vec_sub(surface->vertices[triangle->vertex[2]].position, a));
}

static void a_cut_block_is_two_boxes_with_sharp_edges(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.name = "fat pad";
    def.velocity.y = 0.01;
    const tc_tissue block = add_block(world, def);
    tc_tissue_surface whole, cut;
    assert_ok(tc_tissue_get_surface(world, block, &whole, &error));
    cut_across(world, 0.006);
    assert_ok(tc_tissue_get_surface(world, block, &cut, &error));
    assert_refused(tc_tissue_get_surface(world, (tc_tissue){7}, &(tc_tissue_surface){0}, &error), TC_BAD_INPUT,
                   "tissue");
    tc_world_destroy(world);

    assert_int_not_equal(whole.revision, cut.revision);
    double volumes[3] = {0}, wall_area = 0;
    for (const tc_tissue_triangle *triangle = cut.triangles; triangle < cut.triangles + cut.triangle_count;
         triangle++) {
        const tc_vec area = doubled_area(&cut, triangle);
        assert_in_range(triangle->piece, 1, 2);
        volumes[triangle->piece] += tc_vec_dot(area, cut.vertices[triangle->vertex[0]].position) / 6;
        if (triangle->is_wall) wall_area += tc_vec_length(area) / 2;
        for (int i = 0; i < 3 && tc_vec_length(area) > 1e-8; i++)
            assert_near(tc_vec_dot(cut.vertices[triangle->vertex[i]].normal, area), tc_vec_length(area), 1e-3);
    }
    assert_near(volumes[1], 0.026 * 4e-4, 1e-3);
    assert_near(volumes[2], 0.014 * 4e-4, 1e-3);
    assert_near(wall_area, 2 * 4e-4, 1e-3);
    for (const tc_tissue_vertex *vertex = cut.vertices; vertex < cut.vertices + cut.vertex_count; vertex++) {
        assert_near(vertex->position.y - vertex->rest.y, 0.001, 0.01);
        assert_string_equal(vertex->region, "fat pad");
        assert_true((vertex->colour >> 8 & 0xFF) > (vertex->colour & 0xFF) + 60); // Yellow, by its name.
    }
    tc_tissue_surface_free(&whole);
    tc_tissue_surface_free(&cut);
}

static void a_ball_is_smooth_right_up_to_the_rim_of_a_cut(void **state) {
    (void)state;
    tc_error error;
    tc_world *world = new_weightless_world(1);
    tc_tissue_def def = default_block();
    def.shape = TC_TISSUE_ELLIPSOID;
    def.size = (tc_vec){0.02, 0.02, 0.02};
    const tc_tissue ball = add_block(world, def);
    cut_across(world, 0.003);
    tc_tissue_surface surface;
    assert_ok(tc_tissue_get_surface(world, ball, &surface, &error));
    int walls = 0;
    for (int32_t i = 0; i < 3 * surface.triangle_count; i++) {
        const tc_tissue_triangle *triangle = &surface.triangles[i / 3];
        const tc_tissue_vertex *vertex = &surface.vertices[triangle->vertex[i % 3]];
        const tc_vec wall = {triangle->piece == 1 ? 1 : -1, 0, 0};
        walls += triangle->is_wall;
        assert_near(tc_vec_dot(vertex->normal, triangle->is_wall ? wall : tc_vec_scale(vertex->position, 100)), 1,
                    0.01);
    }
    assert_true(walls > 100);
    tc_tissue_surface_free(&surface);
    tc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_cut_block_is_two_boxes_with_sharp_edges),
                                       cmocka_unit_test(a_ball_is_smooth_right_up_to_the_rim_of_a_cut)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
