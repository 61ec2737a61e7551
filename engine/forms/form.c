#include "engine/forms/form.h"

#include <string.h>

#include "engine/forms/field.h"

// Rounding its vertices can make a flat surface this many mesh units thick.
enum { FLAT_THICKNESS = 2 };

// Triangles that are joined by their vertices.
typedef struct mesh_shell {
    tc_i128 six_volumes, gap[3]; // The gap sums the normals, so it is zero if the shell is closed.
    tc_xyz lower, upper;
} mesh_shell;

tc_tool_form tc_primitive_form(tc_solid solid, int64_t taper) {
    tc_form form = {.solid = solid, .taper = solid.kind == TC_SOLID_CAPSULE ? taper : 0};
    form.upper = tc_xyz_add(solid.half_size, tc_xyz_all(solid.radius + tc_max(form.taper, 0)));
    form.lower = tc_xyz_sub(tc_xyz_all(0), form.upper);
    const int64_t half = solid.half_size.e[1];
    form.lower.e[1] = tc_min(-half, half - form.taper) - solid.radius;
    form.upper.e[1] = tc_max(-half, half + form.taper) + solid.radius;
    return (tc_tool_form){.form = form};
}

static tc_status drop_unused_vertices(tc_mesh *mesh, tc_error *error) {
    int32_t *new_index = calloc((size_t)mesh->vertex_count + 1, sizeof *new_index), kept = 0;
    if (!new_index) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < 3 * mesh->triangle_count; i++) new_index[mesh->triangles[i / 3][i % 3]] = 1;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        if (!new_index[i]) continue;
        memmove(mesh->vertices[kept], mesh->vertices[i], sizeof *mesh->vertices);
        new_index[i] = kept++;
    }
    for (int32_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->triangles[i / 3][i % 3] = new_index[mesh->triangles[i / 3][i % 3]];
    mesh->vertex_count = kept;
    free(new_index);
    return TC_OK;
}

static void find_bounds(const tc_mesh *mesh, tc_xyz *lower, tc_xyz *upper) {
    *lower = *upper = tc_mesh_vertex(mesh, 0);
    for (int32_t i = 1; i < mesh->vertex_count; i++) {
        *lower = tc_xyz_min(*lower, tc_mesh_vertex(mesh, i));
        *upper = tc_xyz_max(*upper, tc_mesh_vertex(mesh, i));
    }
}

// Gives each vertex the number of its shell, and returns how many there are.
static int32_t number_shells(const tc_mesh *mesh, int32_t *shell_of) {
    for (int32_t i = 0; i < mesh->vertex_count; i++) shell_of[i] = i;
    for (int32_t i = 0; i < mesh->triangle_count; i++)
        for (int corner = 1; corner < 3; corner++)
            tc_join_roots(shell_of, mesh->triangles[i][0], mesh->triangles[i][corner]);
    int32_t count = 0;
    for (int32_t i = 0; i < mesh->vertex_count; i++) shell_of[i] = shell_of[i] == i ? count++ : shell_of[shell_of[i]];
    return count;
}

// Volumes are taken from the middle, so that a hole spoils them least.
static void measure_shells(const tc_mesh *mesh, const int32_t *shell_of, mesh_shell *shells, int32_t count) {
    tc_xyz lower, upper, corners[3];
    find_bounds(mesh, &lower, &upper);
    const tc_xyz middle = tc_xyz_scale(tc_xyz_add(lower, upper), 1, 1);
    for (int32_t i = 0; i < count; i++) shells[i] = (mesh_shell){.lower = upper, .upper = lower};
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        mesh_shell *shell = &shells[shell_of[mesh->triangles[i][0]]];
        tc_mesh_corners(mesh, i, corners);
        for (int corner = 0; corner < 3; corner++) {
            shell->lower = tc_xyz_min(shell->lower, corners[corner]);
            shell->upper = tc_xyz_max(shell->upper, corners[corner]);
            corners[corner] = tc_xyz_sub(corners[corner], middle);
        }
        const tc_xyz normal = tc_triangle_normal(corners, 0);
        for (int axis = 0; axis < 3; axis++) shell->gap[axis] += normal.e[axis];
        shell->six_volumes += tc_six_volumes(corners);
    }
}

static bool is_contrary(const mesh_shell *shell, bool is_inside_out) {
    return shell->gap[0] == 0 && shell->gap[1] == 0 && shell->gap[2] == 0 && (shell->six_volumes < 0) != is_inside_out;
}

// A closed shell that is wound against the rest is a cavity if it is within their bounds, and otherwise a part that was
// mirrored. Returns six times the volume.
static tc_i128 turn_shells(tc_mesh *mesh, const int32_t *shell_of, const mesh_shell *shells, int32_t count) {
    tc_i128 total = 0;
    for (int32_t i = 0; i < count; i++) total += shells[i].six_volumes;
    const bool is_inside_out = total < 0;
    tc_xyz lower = tc_xyz_all(INT32_MAX), upper = tc_xyz_all(0), corners[3];
    for (int32_t i = 0; i < count; i++) {
        if (is_contrary(&shells[i], is_inside_out)) continue;
        lower = tc_xyz_min(lower, shells[i].lower);
        upper = tc_xyz_max(upper, shells[i].upper);
    }
    total = tc_abs128(total);
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        int32_t *triangle = mesh->triangles[i];
        const mesh_shell *shell = &shells[shell_of[triangle[0]]];
        bool is_within = true;
        for (int axis = 0; axis < 3; axis++)
            is_within = is_within && shell->lower.e[axis] > lower.e[axis] && shell->upper.e[axis] < upper.e[axis];
        const bool is_mirrored = !is_within && is_contrary(shell, is_inside_out);
        if (is_mirrored != is_inside_out)
            memcpy(triangle, (int32_t[]){triangle[0], triangle[2], triangle[1]}, sizeof *mesh->triangles);
        if (!is_mirrored) continue;
        tc_mesh_corners(mesh, i, corners);
        total += 2 * tc_six_volumes(corners);
    }
    return total;
}

static tc_status wind_outward(tc_mesh *mesh, tc_i128 *six_volumes, tc_error *error) {
    int32_t *shell_of = calloc((size_t)mesh->vertex_count + 1, sizeof *shell_of);
    if (!shell_of) return TC_NO_MEMORY(error);
    const int32_t count = number_shells(mesh, shell_of);
    mesh_shell *shells = calloc((size_t)count + 1, sizeof *shells);
    const tc_status status = shells ? TC_OK : TC_NO_MEMORY(error);
    if (shells) {
        measure_shells(mesh, shell_of, shells, count);
        *six_volumes = turn_shells(mesh, shell_of, shells, count);
    }
    free(shells);
    free(shell_of);
    return status;
}

static bool is_flat(const tc_mesh *mesh, tc_i128 six_volumes) {
    tc_i128 two_areas = 0;
    tc_xyz corners[3];
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        tc_mesh_corners(mesh, i, corners);
        two_areas += tc_two_areas(corners);
    }
    // A sheet's volume is its thickness times half its area.
    return 2 * six_volumes <= two_areas * 3 * FLAT_THICKNESS;
}

static tc_status mend_mesh(tc_mesh *mesh, tc_mesh_health *health, tc_error *error) {
    TC_TRY(tc_mesh_weld(mesh, error));
    TC_TRY(tc_mesh_repair(mesh, health, error));
    if (health->is_patch && health->open_edges > 0)
        return TC_REFUSE(error,
                         "the mesh is an open patch (%d open edges) with no inside: a collider needs a surface that "
                         "encloses a volume",
                         health->open_edges);
    TC_TRY(drop_unused_vertices(mesh, error));
    TC_TRY(wind_outward(mesh, &health->six_volumes, error));
    if (is_flat(mesh, health->six_volumes))
        return TC_REFUSE(error, "the mesh has no volume: a collider needs a surface with some thickness");
    return TC_OK;
}

tc_status tc_plan_mesh_form(const tc_mesh *mesh, tc_xyz size, tc_xyz corner, int64_t margin, int32_t resolution,
                            tc_tool_form *form, tc_error *error) {
    *form = (tc_tool_form){0};
    if (resolution < TC_MIN_FIELD_RESOLUTION || resolution > TC_MAX_FIELD_RESOLUTION)
        return TC_REFUSE(error, "a collider's resolution must be from %d to %d, not %d", TC_MIN_FIELD_RESOLUTION,
                         TC_MAX_FIELD_RESOLUTION, resolution);
    if (margin < 0) return TC_REFUSE(error, "a collider's margin must not be negative");
    TC_TRY(tc_mesh_check(mesh, size, error));
    *form = (tc_tool_form){.form.solid = {.kind = TC_SOLID_SPHERE, .radius = margin}, .corner = corner};
    TC_TRY(tc_mesh_copy(mesh, &form->mesh, error));
    TC_TRY(mend_mesh(&form->mesh, &form->health, error));
    tc_xyz lower, upper;
    find_bounds(&form->mesh, &lower, &upper);
    form->form.lower = tc_xyz_sub(tc_form_point(form, lower), tc_xyz_all(margin));
    form->form.upper = tc_xyz_add(tc_form_point(form, upper), tc_xyz_all(margin));
    form->form.field = tc_plan_field(&form->form, resolution);
    return TC_OK;
}

tc_status tc_mesh_form(const tc_mesh *mesh, tc_xyz size, tc_xyz corner, int64_t margin, int32_t resolution,
                       tc_tool_form *form, tc_error *error) {
    tc_status status = tc_plan_mesh_form(mesh, size, corner, margin, resolution, form, error);
    if (status == TC_OK) status = tc_sample_field(form, error);
    if (status != TC_OK) tc_tool_form_free(form);
    return status;
}

void tc_tool_form_free(tc_tool_form *form) {
    free(form->distances);
    tc_mesh_free(&form->mesh);
    *form = (tc_tool_form){0};
}
