#include "formats/triangles.h"

#include <math.h>
#include <stdlib.h>

#include "engine/limits.h"

tc_status tc_triangles_allocate(tc_triangles *triangles, size_t vertex_count, size_t face_count, tc_error *error) {
    if (face_count > TC_MAX_TRIANGLES || vertex_count > 3 * (size_t)TC_MAX_TRIANGLES)
        return TC_REFUSE(error, "the mesh has %zu triangles and %zu vertices, and the limit is %d triangles",
                         face_count, vertex_count, TC_MAX_TRIANGLES);
    *triangles = (tc_triangles){calloc(vertex_count + 1, sizeof *triangles->vertices),
                                calloc(face_count + 1, sizeof *triangles->faces), (int32_t)vertex_count,
                                (int32_t)face_count, TC_NORMALS_SOUND};
    if (triangles->vertices && triangles->faces) return TC_OK;
    tc_triangles_free(triangles);
    return TC_NO_MEMORY(error);
}

void tc_triangles_free(tc_triangles *triangles) {
    free(triangles->vertices);
    free(triangles->faces);
    *triangles = (tc_triangles){0};
}

tc_status tc_triangles_bounds(const tc_triangles *triangles, double lower[3], double size[3], tc_error *error) {
    if (triangles->face_count < 1 || triangles->face_count > TC_MAX_TRIANGLES)
        return TC_REFUSE(error, "a mesh must have from 1 to %d triangles, and this has %d", TC_MAX_TRIANGLES,
                         triangles->face_count);
    double upper[3] = {-INFINITY, -INFINITY, -INFINITY};
    lower[0] = lower[1] = lower[2] = INFINITY;
    for (int32_t i = 0; i < 3 * triangles->face_count; i++) {
        const int32_t index = triangles->faces[i / 3][i % 3];
        if (index < 0 || index >= triangles->vertex_count)
            return TC_REFUSE(error, "triangle %d names a vertex that the mesh does not have", i / 3 + 1);
        for (int axis = 0; axis < 3; axis++) {
            const double value = triangles->vertices[index][axis];
            if (!isfinite(value))
                return TC_REFUSE(error, "triangle %d has a coordinate that is NaN or infinite", i / 3 + 1);
            if (value < lower[axis]) lower[axis] = value;
            if (value > upper[axis]) upper[axis] = value;
        }
    }
    for (int axis = 0; axis < 3; axis++) size[axis] = upper[axis] - lower[axis];
    return TC_OK;
}

tc_status tc_triangles_quantise(const tc_triangles *triangles, const double lower[3], double to_metres, tc_mesh *mesh,
                                tc_error *error) {
    TC_TRY(tc_mesh_allocate(mesh, 3 * triangles->face_count, triangles->face_count, error));
    const double scale = ldexp(to_metres, TC_MESH_BITS);
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const double *vertex = triangles->vertices[triangles->faces[i / 3][i % 3]];
        for (int axis = 0; axis < 3; axis++)
            mesh->vertices[i][axis] = (int32_t)llround((vertex[axis] - lower[axis]) * scale);
        mesh->triangles[i / 3][i % 3] = i;
    }
    const tc_status status = tc_mesh_weld(mesh, error);
    if (status != TC_OK) tc_mesh_free(mesh);
    return status;
}
