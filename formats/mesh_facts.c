#include "formats/mesh_facts.h"

#include <math.h>

const char *tc_likely_units(double longest) { return longest > 2000 ? "um" : longest > 2 ? "mm" : "m"; }

static tc_status inspect(const tc_triangles *triangles, tc_mesh_facts *facts, tc_error *error) {
    double lower[3];
    TC_TRY(tc_triangles_bounds(triangles, lower, facts->size, error));
    const double longest = fmax(facts->size[0], fmax(facts->size[1], facts->size[2]));
    if (longest == 0) return TC_REFUSE(error, "all of its vertices are at one point");
    facts->likely_units = tc_likely_units(longest);
    tc_mesh mesh;
    TC_TRY(tc_triangles_quantise(triangles, lower, 1 / longest, &mesh, error));
    facts->triangles = mesh.triangle_count;
    facts->vertices = mesh.vertex_count;
    const tc_status status = tc_mesh_repair(&mesh, &facts->health, error);
    tc_mesh_free(&mesh);
    TC_TRY(status);
    facts->volume = ldexp((double)facts->health.six_volumes / 6, -3 * TC_MESH_BITS) * longest * longest * longest;
    return TC_OK;
}

tc_status tc_inspect_mesh_file(const char *path, tc_mesh_facts *facts, tc_error *error) {
    tc_triangles triangles;
    TC_TRY(tc_read_mesh_file(path, &triangles, error));
    const tc_status status = inspect(&triangles, facts, error);
    tc_triangles_free(&triangles);
    if (status != TC_OK) tc_locate(error, path);
    return status;
}
