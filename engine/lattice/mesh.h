// A triangle mesh in integers.
#pragma once

#include "kernels/error.h"
#include "kernels/maths/geometry.h"

// In a command, vertices are in these bits of a metre from the lowest corner of the bounding box.
enum { TC_MESH_BITS = 29 };

typedef struct tc_mesh {
    int32_t (*vertices)[3];
    int32_t (*triangles)[3];
    int32_t vertex_count, triangle_count;
} tc_mesh;

tc_status tc_mesh_allocate(tc_mesh *mesh, int32_t vertex_count, int32_t triangle_count, tc_error *error);
tc_status tc_mesh_copy(const tc_mesh *mesh, tc_mesh *copy, tc_error *error);
void tc_mesh_free(tc_mesh *mesh);
// Refuses a mesh with no triangles, a wrong index or a vertex outside `size`.
tc_status tc_mesh_check(const tc_mesh *mesh, tc_xyz size, tc_error *error);
// Merges equal vertices, and drops the triangles that then have two corners the same.
tc_status tc_mesh_weld(tc_mesh *mesh, tc_error *error);

static inline tc_xyz tc_mesh_vertex(const tc_mesh *mesh, int32_t vertex) {
    return tc_xyz_of(mesh->vertices[vertex][0], mesh->vertices[vertex][1], mesh->vertices[vertex][2]);
}

void tc_mesh_corners(const tc_mesh *mesh, int32_t triangle, tc_xyz corners[3]);
// Twice the area, along the normal.
tc_xyz tc_triangle_normal(const tc_xyz corners[3], int shift);

// Twice the triangle's area, and six times the signed volume between it and the origin.
static inline int64_t tc_two_areas(const tc_xyz corners[3]) { return tc_xyz_length(tc_triangle_normal(corners, 0)); }

static inline tc_i128 tc_six_volumes(const tc_xyz corners[3]) {
    const tc_xyz normal = tc_triangle_normal(corners, 0);
    tc_i128 sum = 0;
    for (int axis = 0; axis < 3; axis++) sum += (tc_i128)normal.e[axis] * corners[0].e[axis];
    return sum;
}

// The same from either end.
static inline uint64_t tc_side_key(int32_t a, int32_t b) {
    return (uint64_t)tc_min(a, b) << 32 | (uint64_t)tc_max(a, b);
}

// Visits triangles in pieces whose edges are at most `longest` along each axis. Neighbours split a shared edge alike.
typedef void tc_facet_visitor(void *context, const tc_xyz corners[3]);
void tc_visit_facets(const tc_xyz corners[3], int64_t longest, tc_facet_visitor *visit, void *context);
void tc_mesh_visit_facets(const tc_mesh *mesh, int64_t longest, tc_facet_visitor *visit, void *context);

// Closed, wound outward, and filling a bounding box of `size`.
tc_status tc_mesh_box(tc_xyz size, tc_mesh *mesh, tc_error *error);
tc_status tc_mesh_ellipsoid(tc_xyz size, tc_mesh *mesh, tc_error *error);
// The surface of a cube with `divisions` squares along each edge, and its corners at 0 and `divisions`.
tc_status tc_mesh_cube(int32_t divisions, tc_mesh *mesh, tc_error *error);
