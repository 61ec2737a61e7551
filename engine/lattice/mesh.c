#include "engine/lattice/mesh.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "engine/limits.h"

tc_status tc_mesh_allocate(tc_mesh *mesh, int32_t vertex_count, int32_t triangle_count, tc_error *error) {
    *mesh = (tc_mesh){calloc((size_t)vertex_count + 1, sizeof *mesh->vertices),
                      calloc((size_t)triangle_count + 1, sizeof *mesh->triangles), vertex_count, triangle_count};
    if (mesh->vertices && mesh->triangles) return TC_OK;
    tc_mesh_free(mesh);
    return TC_NO_MEMORY(error);
}

tc_status tc_mesh_copy(const tc_mesh *mesh, tc_mesh *copy, tc_error *error) {
    TC_TRY(tc_mesh_allocate(copy, mesh->vertex_count, mesh->triangle_count, error));
    memcpy(copy->vertices, mesh->vertices, (size_t)mesh->vertex_count * sizeof *mesh->vertices);
    memcpy(copy->triangles, mesh->triangles, (size_t)mesh->triangle_count * sizeof *mesh->triangles);
    return TC_OK;
}

void tc_mesh_free(tc_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->triangles);
    *mesh = (tc_mesh){0};
}

tc_status tc_mesh_check(const tc_mesh *mesh, tc_xyz size, tc_error *error) {
    if (mesh->triangle_count < 1 || mesh->triangle_count > TC_MAX_TRIANGLES)
        return TC_REFUSE(error, "a mesh must have from 1 to %d triangles, not %d", TC_MAX_TRIANGLES,
                         mesh->triangle_count);
    for (int32_t i = 0; i < mesh->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            if (mesh->triangles[i][corner] < 0 || mesh->triangles[i][corner] >= mesh->vertex_count)
                return TC_REFUSE(error, "triangle %d names a vertex that the mesh does not have", i);
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (mesh->vertices[i][axis] < 0 ||
                mesh->vertices[i][axis] > size.e[axis] >> (TC_LENGTH_BITS - TC_MESH_BITS))
                return TC_REFUSE(error, "vertex %d is outside the mesh's bounding box", i);
    return TC_OK;
}

tc_status tc_mesh_weld(tc_mesh *mesh, tc_error *error) {
    const size_t table_size = (size_t)2 << tc_bit_length((uint64_t)mesh->vertex_count);
    int32_t *table = calloc(table_size + (size_t)mesh->vertex_count, sizeof *table); // A new index plus one.
    if (!table) return TC_NO_MEMORY(error);
    int32_t *new_index = table + table_size, kept = 0;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const int32_t *vertex = mesh->vertices[i];
        size_t place = XXH3_64bits(vertex, sizeof *mesh->vertices) & (table_size - 1);
        while (table[place] && memcmp(mesh->vertices[table[place] - 1], vertex, sizeof *mesh->vertices) != 0)
            place = (place + 1) & (table_size - 1);
        if (!table[place]) {
            memmove(mesh->vertices[kept], vertex, sizeof *mesh->vertices);
            table[place] = ++kept;
        }
        new_index[i] = table[place] - 1;
    }
    mesh->vertex_count = kept;
    kept = 0;
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        int32_t *triangle = mesh->triangles[kept];
        for (int corner = 0; corner < 3; corner++) triangle[corner] = new_index[mesh->triangles[i][corner]];
        kept += triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0];
    }
    mesh->triangle_count = kept;
    free(table);
    return TC_OK;
}

void tc_mesh_corners(const tc_mesh *mesh, int32_t triangle, tc_xyz corners[3]) {
    for (int corner = 0; corner < 3; corner++)
        corners[corner] = tc_mesh_vertex(mesh, mesh->triangles[triangle][corner]);
}

tc_xyz tc_triangle_normal(const tc_xyz corners[3], int shift) {
    return tc_xyz_cross(tc_xyz_sub(corners[1], corners[0]), tc_xyz_sub(corners[2], corners[0]), shift);
}

// Every two or three levels halve the triangle, so the depth is a few times the bits in a coordinate.
void tc_visit_facets(const tc_xyz corners[3], int64_t longest, tc_facet_visitor *visit, void *context) {
    int start = -1;
    int64_t length = longest;
    for (int i = 0; i < 3; i++) {
        const int64_t edge = tc_xyz_peak(tc_xyz_sub(corners[(i + 1) % 3], corners[i]));
        if (edge <= length) continue;
        length = edge;
        start = i;
    }
    if (start < 0) {
        visit(context, corners);
        return;
    }
    const tc_xyz a = corners[start], b = corners[(start + 1) % 3], c = corners[(start + 2) % 3];
    const tc_xyz middle = tc_xyz_scale(tc_xyz_add(a, b), 1, 1);
    tc_visit_facets((tc_xyz[]){a, middle, c}, longest, visit, context);
    tc_visit_facets((tc_xyz[]){middle, b, c}, longest, visit, context);
}

void tc_mesh_visit_facets(const tc_mesh *mesh, int64_t longest, tc_facet_visitor *visit, void *context) {
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        tc_xyz corners[3];
        tc_mesh_corners(mesh, i, corners);
        tc_visit_facets(corners, longest, visit, context);
    }
}
