#include "api/meshes.h"

#include <math.h>
#include <string.h>

#include "formats/mesh_facts.h"

static const double longest_body = 2;

tc_status tc_blame_file(tc_status status, const char *path, tc_error *error) {
    if (status == TC_BAD_INPUT && path) tc_locate(error, path);
    return status;
}

static tc_status find_unit(const char *units, double longest, double *to_metres, tc_error *error) {
    static const struct {
        const char *name;
        double metres;
    } known[] = {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"um", 1e-6}, {"in", 0.0254}};
    const char *likely = tc_likely_units(longest);
    if (!units || units[0] == '\0')
        return TC_REFUSE(error,
                         "a mesh needs its units: \"m\", \"cm\", \"mm\", \"um\" or \"in\". This one is %.4g long, so "
                         "perhaps units = \"%s\"",
                         longest, likely);
    size_t i = 0;
    while (i < TC_COUNT_OF(known) && strcmp(known[i].name, units) != 0) i++;
    if (i == TC_COUNT_OF(known))
        return TC_REFUSE(error, "units must be \"m\", \"cm\", \"mm\", \"um\" or \"in\", not \"%.20s\"", units);
    *to_metres = known[i].metres;
    const double metres = longest * *to_metres;
    if (metres > longest_body || metres < 3e-4)
        return TC_REFUSE(error, "in %s the mesh is %.4g m long, and must be from 0.3 mm to %g m: try units = \"%s\"",
                         units, metres, longest_body, likely);
    return TC_OK;
}

tc_status tc_quantise_triangles(const tc_triangles *triangles, const char *units, tc_loaded_mesh *result,
                                tc_error *error) {
    *result = (tc_loaded_mesh){.size = {{1, 1, 1}}, .normals = triangles->normals};
    tc_mesh *mesh = &result->mesh;
    tc_xyz *size = &result->size;
    double lower[3], extent[3], to_metres;
    TC_TRY(tc_triangles_bounds(triangles, lower, extent, error));
    TC_TRY(find_unit(units, fmax(extent[0], fmax(extent[1], extent[2])), &to_metres, error));
    TC_TRY(tc_triangles_quantise(triangles, lower, to_metres, mesh, error));
    result->corner = (tc_vec){lower[0] * to_metres, lower[1] * to_metres, lower[2] * to_metres};
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            size->e[axis] = tc_max(size->e[axis], mesh->vertices[i][axis] * TC_ONE(TC_LENGTH_BITS - TC_MESH_BITS));
    return TC_OK;
}

tc_status tc_load_mesh(const char *path, const tc_surface *surface, const char *units, tc_loaded_mesh *result,
                       tc_error *error) {
    *result = (tc_loaded_mesh){0};
    // The borrowed arrays are only read.
    tc_triangles triangles = {(double(*)[3])surface->vertices, (int32_t(*)[3])surface->triangles, surface->vertex_count,
                              surface->triangle_count, TC_NORMALS_SOUND};
    if (!path) return tc_quantise_triangles(&triangles, units, result, error);
    triangles = (tc_triangles){0};
    TC_TRY(tc_read_mesh_file(path, &triangles, error));
    const tc_status status = tc_quantise_triangles(&triangles, units, result, error);
    tc_triangles_free(&triangles);
    return tc_blame_file(status, path, error);
}
