// The geometry of patterns: chains from polylines, triangles between chains, and meshes.
#include "api/fabrics/patterns.h"

#include <stdio.h>

#include "api/meshes.h"
#include "api/rotations.h"

static const double least_spacing = 1e-6;

tc_pattern tc_empty_pattern(tc_fabric_kind kind) {
    return (tc_pattern){.kind = kind, .style = tc_style_of(NULL), .root = {.tool = -1}};
}

void tc_pattern_free(tc_pattern *pattern) {
    free(pattern->points.items);
    free(pattern->chains.items);
    free(pattern->triangles.items);
    free(pattern->holds.items);
    free(pattern->own_traits.items);
}

tc_status tc_quantise_vertex(tc_vec point, int32_t index, int32_t vertex[3], tc_error *error) {
    tc_xyz fixed;
    if (tc_quantise_position("it", point, &fixed, error) != TC_OK) {
        char name[32];
        snprintf(name, sizeof name, "point %d", index + 1);
        return tc_quantise_position(name, point, &fixed, error);
    }
    for (int axis = 0; axis < 3; axis++)
        vertex[axis] = (int32_t)llround(tc_real(fixed.e[axis], TC_LENGTH_BITS - TC_MESH_BITS));
    return TC_OK;
}

tc_status tc_quantise_points(tc_polyline points, int32_t triangles, tc_mesh *mesh, tc_error *error) {
    TC_TRY(tc_mesh_allocate(mesh, points.count, triangles, error));
    for (int32_t i = 0; i < points.count; i++)
        TC_TRY(tc_quantise_vertex(points.points[i], i, mesh->vertices[i], error));
    return TC_OK;
}

static tc_status check_room(const tc_pattern *pattern, double more, tc_error *error) {
    if (pattern->points.count + more <= TC_MAX_PARTICLES) return TC_OK;
    return TC_REFUSE(error, "that is over the %d particles that a world may have", TC_MAX_PARTICLES);
}

static double span(tc_polyline line, int end) {
    return tc_vec_length(tc_vec_sub(line.points[end], line.points[end - 1]));
}

static tc_status measure_line(tc_polyline line, double *length, tc_error *error) {
    if (line.count < 2 || !line.points) return TC_REFUSE(error, "a chain needs at least 2 points");
    *length = 0;
    for (int i = 0; i < line.count; i++) {
        TC_TRY(tc_quantise_vertex(line.points[i], i, (int32_t[3]){0}, error));
        if (i == 0) continue;
        if (span(line, i) == 0) return TC_REFUSE(error, "points %d and %d are the same: remove one", i, i + 1);
        *length += span(line, i);
    }
    return TC_OK;
}

tc_status tc_pattern_add_points(tc_pattern *pattern, tc_polyline line, tc_sampling sampling, bool skips_first,
                                tc_error *error) {
    double length;
    TC_TRY(measure_line(line, &length, error));
    if (sampling.particles != 0 && sampling.spacing != 0)
        return TC_REFUSE(error, "give particles or spacing, not both");
    if (sampling.particles != 0) TC_TRY(tc_check_number("particles", sampling.particles, 2, TC_MAX_PARTICLES, error));
    if (sampling.spacing != 0) TC_TRY(tc_check_number("spacing", sampling.spacing, least_spacing, 8, error));
    const double count = sampling.spacing != 0 ? fmax(round(length / sampling.spacing), 1) + 1 : sampling.particles;
    TC_TRY(check_room(pattern, count == 0 ? line.count : count, error));
    for (int i = skips_first; count == 0 && i < line.count; i++) TC_APPEND(pattern->points, error, line.points[i]);
    double passed = 0;
    for (int i = skips_first, end = 1; i < (int)count; i++) {
        const double along = length * i / (count - 1);
        while (end < line.count - 1 && passed + span(line, end) < along) passed += span(line, end++);
        const tc_vec from = line.points[end - 1], way = tc_vec_sub(line.points[end], from);
        const double share = fmin((along - passed) / span(line, end), 1);
        TC_APPEND(pattern->points, error, tc_vec_add(from, tc_vec_scale(way, share)));
    }
    return TC_OK;
}

tc_status tc_pattern_add_chain(tc_pattern *pattern, tc_polyline line, tc_sampling sampling, tc_error *error) {
    const int32_t first = pattern->points.count;
    TC_TRY(tc_pattern_add_points(pattern, line, sampling, false, error));
    TC_APPEND(pattern->chains, error, (tc_range){first, pattern->points.count});
    return TC_OK;
}

// Each triangle steps along whichever chain's next particle is less of the way to its tip. Where they are level, the
// diagonals alternate like a chequerboard, so that the sheet does not lean.
static tc_status zip_pair(tc_pattern *pattern, int32_t pair, tc_range left, tc_range right, tc_error *error) {
    const int64_t left_steps = left.end - left.first - 1, right_steps = right.end - right.first - 1;
    for (int32_t i = 0, j = 0; i < left_steps || j < right_steps;) {
        const int64_t lead = (i + 1) * right_steps - (j + 1) * left_steps;
        const bool steps_left = lead < 0 || (lead == 0 && (i + pair) % 2 == 0);
        const int32_t a = left.first + i, b = right.first + j;
        TC_APPEND(pattern->triangles, error, (tc_corners){{a, steps_left ? a + 1 : b + 1, b}});
        ++*(steps_left ? &i : &j);
    }
    return TC_OK;
}

tc_status tc_pattern_zip(tc_pattern *pattern, bool is_tube, tc_error *error) {
    const int32_t count = pattern->chains.count;
    if (count < 2 + is_tube)
        return TC_REFUSE(error, "a %s needs at least %d strands, not %d", is_tube ? "tube" : "sheet", 2 + is_tube,
                         count);
    for (int32_t i = 0; i < count - !is_tube; i++)
        TC_TRY(zip_pair(pattern, i, pattern->chains.items[i], pattern->chains.items[(i + 1) % count], error));
    return TC_OK;
}

static tc_status add_surface(tc_pattern *pattern, const tc_surface *surface, tc_error *error) {
    if (!surface->vertices || !surface->triangles || surface->triangle_count < 1)
        return TC_REFUSE(error, "a mesh needs vertices and at least one triangle");
    TC_TRY(check_room(pattern, surface->vertex_count, error));
    for (int32_t i = 0; i < surface->vertex_count; i++) {
        const double *vertex = surface->vertices + 3 * i;
        TC_APPEND(pattern->points, error, (tc_vec){vertex[0], vertex[1], vertex[2]});
    }
    for (int32_t i = 0; i < surface->triangle_count; i++) {
        const int32_t *corners = surface->triangles + 3 * i;
        for (int corner = 0; corner < 3; corner++) {
            if (corners[corner] < 0 || corners[corner] >= surface->vertex_count)
                return TC_REFUSE(error, "triangle %d names a vertex that the mesh does not have", i + 1);
            // A command would take that for a segment.
            if (corners[corner] == corners[(corner + 1) % 3])
                return TC_REFUSE(error, "triangle %d has no area: it names a vertex twice", i + 1);
        }
        TC_APPEND(pattern->triangles, error, (tc_corners){{corners[0], corners[1], corners[2]}});
    }
    return TC_OK;
}

static tc_status add_welded(tc_pattern *pattern, const tc_loaded_mesh *loaded, bool keeps_origin, tc_error *error) {
    const tc_mesh *mesh = &loaded->mesh;
    const tc_vec corner = keeps_origin ? loaded->corner : tc_vec_scale(tc_real_vec(loaded->size, TC_LENGTH_BITS), -0.5);
    TC_TRY(check_room(pattern, mesh->vertex_count, error));
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        TC_APPEND(pattern->points, error, tc_vec_add(corner, tc_real_vec(tc_mesh_vertex(mesh, i), TC_MESH_BITS)));
    for (int32_t i = 0; i < mesh->triangle_count; i++) {
        const int32_t *corners = mesh->triangles[i];
        TC_APPEND(pattern->triangles, error, (tc_corners){{corners[0], corners[1], corners[2]}});
    }
    return TC_OK;
}

tc_status tc_pattern_add_mesh(tc_pattern *pattern, const tc_fabric_mesh *mesh, tc_error *error) {
    if (!mesh->path && !mesh->units && mesh->keep_origin) return add_surface(pattern, &mesh->surface, error);
    tc_loaded_mesh loaded;
    tc_status status = tc_load_mesh(mesh->path, &mesh->surface, mesh->units, &loaded, error);
    if (status == TC_OK) status = add_welded(pattern, &loaded, mesh->keep_origin, error);
    tc_mesh_free(&loaded.mesh);
    return status;
}

tc_status tc_pattern_place(tc_pattern *pattern, tc_vec at, tc_rotation rotation, tc_error *error) {
    tc_placement placement;
    TC_TRY(tc_quantise_position("at", at, &placement.position, error));
    TC_TRY(tc_quantise_rotation("rotation", rotation, &placement.rotation, error));
    const tc_rotation unit = tc_real_rotation(placement.rotation);
    TC_EACH(tc_vec, point, pattern->points) *point = tc_vec_add(at, tc_turned(unit, *point));
    return TC_OK;
}
