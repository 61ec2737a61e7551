// The meshes of a box and an ellipsoid, so that every body has a surface of triangles.
#include <string.h>

#include "engine/lattice/mesh.h"

// Enough that the mesh lacks under 0.04% of the true volume.
enum { ELLIPSOID_DIVISIONS = 64 };

static void add_face(tc_mesh *mesh, int32_t divisions, int face) {
    const int axis = face / 2, is_upper = face % 2;
    // Swapping the other two axes on a lower face keeps it wound outward.
    const int across = (axis + 2 - is_upper) % 3, along = (axis + 1 + is_upper) % 3;
    const int32_t row = divisions + 1, first = face * row * row;
    int32_t triangle = face * 2 * divisions * divisions;
    for (int32_t j = 0; j < row; j++)
        for (int32_t i = 0; i < row; i++) {
            const int32_t index = first + j * row + i;
            mesh->vertices[index][axis] = is_upper * divisions;
            mesh->vertices[index][across] = i;
            mesh->vertices[index][along] = j;
            if (i == divisions || j == divisions) continue;
            const int32_t pair[2][3] = {{index, index + 1, index + row + 1}, {index, index + row + 1, index + row}};
            memcpy(mesh->triangles + triangle, pair, sizeof pair);
            triangle += 2;
        }
}

tc_status tc_mesh_cube(int32_t divisions, tc_mesh *mesh, tc_error *error) {
    TC_TRY(tc_mesh_allocate(mesh, 6 * (divisions + 1) * (divisions + 1), 12 * divisions * divisions, error));
    for (int face = 0; face < 6; face++) add_face(mesh, divisions, face);
    const tc_status status = tc_mesh_weld(mesh, error);
    if (status != TC_OK) tc_mesh_free(mesh);
    return status;
}

tc_status tc_mesh_box(tc_xyz size, tc_mesh *mesh, tc_error *error) {
    TC_TRY(tc_mesh_cube(1, mesh, error));
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) mesh->vertices[i][axis] *= (int32_t)size.e[axis];
    return TC_OK;
}

tc_status tc_mesh_ellipsoid(tc_xyz size, tc_mesh *mesh, tc_error *error) {
    TC_TRY(tc_mesh_cube(ELLIPSOID_DIVISIONS, mesh, error));
    const int32_t middle = ELLIPSOID_DIVISIONS / 2;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        int32_t *vertex = mesh->vertices[i];
        tc_xyz direction;
        tc_xyz_split(tc_xyz_of(vertex[0] - middle, vertex[1] - middle, vertex[2] - middle), &direction);
        for (int axis = 0; axis < 3; axis++)
            vertex[axis] =
                (int32_t)tc_mul_shift(size.e[axis], direction.e[axis] + TC_ONE(TC_UNIT_BITS), TC_UNIT_BITS + 1);
    }
    return TC_OK;
}
