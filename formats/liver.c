// A sphere bent into the rough shape of a liver. It uses only arithmetic and square roots, which round the same way
// on every machine.
#include <math.h>
#include <string.h>

#include "formats/triangles.h"

static void bend_sphere(const double unit[3], double bent[3]) {
    const double x = unit[0], y = unit[1], z = unit[2];
    const double leftward = (x + 1) / 2;
    const double taper = 1 - 0.68 * leftward * leftward * (3 - 2 * leftward);
    const double from_groove = (x - 0.3) / 0.08, groove = 1 / (1 + from_groove * from_groove);
    const double height = y * (0.7 + 0.3 * y); // A dome above and a flatter face below.
    bent[0] = x + 0.12 * z * (1 - x * x);
    bent[1] = height * taper * (1 - 0.3 * z) * (1 - 0.15 * groove) + 0.12 * leftward * leftward;
    bent[2] = z * (1 - 0.3 * leftward * leftward) * (1 - 0.1 * groove) - 0.3 * leftward * leftward;
}

tc_status tc_generate_liver(const double size[3], int32_t divisions, tc_triangles *triangles, tc_error *error) {
    tc_mesh cube;
    TC_TRY(tc_mesh_cube(divisions, &cube, error));
    const tc_status status =
        tc_triangles_allocate(triangles, (size_t)cube.vertex_count, (size_t)cube.triangle_count, error);
    if (status == TC_OK) {
        memcpy(triangles->faces, cube.triangles, (size_t)cube.triangle_count * sizeof *cube.triangles);
        for (int32_t i = 0; i < cube.vertex_count; i++) {
            double unit[3];
            for (int axis = 0; axis < 3; axis++) unit[axis] = 2.0 * cube.vertices[i][axis] - divisions;
            const double length = sqrt(unit[0] * unit[0] + unit[1] * unit[1] + unit[2] * unit[2]);
            for (int axis = 0; axis < 3; axis++) unit[axis] /= length;
            bend_sphere(unit, triangles->vertices[i]);
        }
    }
    tc_mesh_free(&cube);
    TC_TRY(status);
    double lower[3], extent[3];
    TC_TRY(tc_triangles_bounds(triangles, lower, extent, error));
    for (int32_t i = 0; i < triangles->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            triangles->vertices[i][axis] = (triangles->vertices[i][axis] - lower[axis]) / extent[axis] * size[axis];
    return TC_OK;
}
