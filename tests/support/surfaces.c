#include "tests/support/surfaces.h"

#include <math.h>

#include "api/quantise.h"
#include "api/vectors.h"
#include "engine/tissue/places.h"
#include "tests/support/support.h"

static int ascending(const void *first, const void *second) {
    const int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static void check_closed(const tc_body_surface *surface) {
    const size_t count = 3 * (size_t)surface->faces.count;
    int64_t *forward = calloc(2 * count + 1, sizeof *forward), *backward = forward + count;
    for (size_t i = 0; i < count; i++) {
        const int32_t *vertex = surface->faces.items[i / 3].vertex;
        forward[i] = (int64_t)vertex[i % 3] << 32 | vertex[(i + 1) % 3];
        backward[i] = (int64_t)vertex[(i + 1) % 3] << 32 | vertex[i % 3];
    }
    qsort(forward, count, sizeof *forward, ascending);
    qsort(backward, count, sizeof *backward, ascending);
    for (size_t i = 0; i < count; i++) assert_int_equal(forward[i], backward[i]);
    free(forward);
}

surface_facts check_surface(const tc_sim *sim, const tc_body *body) {
    tc_body_surface surface;
    tc_error error;
    assert_ok(tc_build_surface(body, &surface, &error));
    check_closed(&surface);
    const double voxel = tc_real(body->voxel, TC_LENGTH_BITS);
    surface_facts facts = {0};
    TC_EACH(const tc_surface_face, face, surface.faces) {
        const int32_t piece = tc_piece_of_copy(&body->topology, surface.vertices.items[face->vertex[0]].copy);
        tc_vec rest[3], now[3];
        for (int i = 0; i < 3; i++) {
            const int32_t copy = surface.vertices.items[face->vertex[i]].copy;
            const tc_xyz place = tc_vertex_place(&surface, face->vertex[i]);
            assert_int_equal(tc_piece_of_copy(&body->topology, copy), piece);
            rest[i] = tc_vec_scale(tc_real_vec(place, TC_LATTICE_BITS), voxel);
            now[i] = tc_real_vec(tc_copy_position(sim, body, copy, place), TC_LENGTH_BITS);
        }
        for (int i = 0; i < 3; i++) {
            const double gain = tc_vec_length(tc_vec_sub(now[i], now[(i + 1) % 3])) -
                                tc_vec_length(tc_vec_sub(rest[i], rest[(i + 1) % 3]));
            facts.longest_gain = fmax(facts.longest_gain, gain / voxel);
        }
        const tc_vec normal = tc_vec_cross(tc_vec_sub(rest[1], rest[0]), tc_vec_sub(rest[2], rest[0]));
        *(face->is_wall ? &facts.wall_area : &facts.shell_area) += tc_vec_length(normal) / 2;
        facts.volumes[piece] += tc_vec_dot(normal, rest[0]) / 6;
        facts.volume += tc_vec_dot(normal, rest[0]) / 6;
    }
    tc_body_surface_free(&surface);
    return facts;
}

void make_ring(double radius, double thickness, bool has_gap, ring_mesh *ring) {
    ring->triangle_count = 0;
    for (int32_t i = 0; i < RING_VERTICES; i++) {
        const int32_t round = i / RING_STEPS, across = i % RING_STEPS;
        const double turn = 2 * M_PI * round / RING_STEPS, twist = 2 * M_PI * across / RING_STEPS;
        const double out = radius + thickness / 2 * cos(twist);
        ring->vertices[i][0] = out * cos(turn);
        ring->vertices[i][1] = thickness / 2 * sin(twist);
        ring->vertices[i][2] = out * sin(turn);
        const int32_t beside = round * RING_STEPS + (across + 1) % RING_STEPS;
        const int32_t quad[4] = {i, beside, (beside + RING_STEPS) % RING_VERTICES, (i + RING_STEPS) % RING_VERTICES};
        for (int half = 0; half < 2 && !(has_gap && i % 37 == 0); half++) {
            int32_t *triangle = ring->triangles[ring->triangle_count++];
            for (int corner = 0; corner < 3; corner++) triangle[corner] = quad[corner == 0 ? 0 : corner + half];
        }
    }
}
