#include "render/figures/meshes.h"

// The hub of a big fan consults only this many of its triangles, or the work would grow as their square.
enum { MOST_NEIGHBOURS = 32 };

// 40 degrees: an eight-sided bar and a chamfer keep their edges, and a ten-sided wire is round.
static const float crease_cosine = 0.766F;

typedef struct wedge {
    tc_float3 normal;
    float angle, area;
    int32_t corner; // Three times its triangle, plus which of that one's corners it is.
} wedge;

// The wedges round each vertex.
typedef struct fans {
    int32_t *first; // For each vertex, and one more for the end.
    wedge *wedges;
} fans;

static wedge measure_wedge(const tc_mesh *mesh, int32_t corner) {
    tc_xyz points[3];
    tc_mesh_corners(mesh, corner / 3, points);
    const tc_float3 ahead = tc_float3_of(tc_xyz_sub(points[(corner + 1) % 3], points[corner % 3]), 0);
    const tc_float3 behind = tc_float3_of(tc_xyz_sub(points[(corner + 2) % 3], points[corner % 3]), 0);
    const tc_float3 normal = tc_cross(ahead, behind);
    const float area = tc_length(normal);
    return (wedge){tc_direction(normal), atan2f(area, tc_dot(ahead, behind)), area, corner};
}

static void gather_fans(const tc_mesh *mesh, const fans *self) {
    for (int32_t i = 0; i < 3 * mesh->triangle_count; i++) self->first[mesh->triangles[i / 3][i % 3]]++;
    for (int32_t i = 0; i < mesh->vertex_count; i++) self->first[i + 1] += self->first[i];
    for (int32_t i = 0; i < 3 * mesh->triangle_count; i++)
        self->wedges[--self->first[mesh->triangles[i / 3][i % 3]]] = measure_wedge(mesh, i);
}

// Weighting by area keeps a broad flat face flat beside a narrow fillet.
static tc_float3 smooth_normal(const wedge *fan, int32_t count, const wedge *own) {
    tc_float3 sum = {0};
    for (int32_t i = 0; i < count; i += 1 + count / MOST_NEIGHBOURS)
        if (own->area == 0 || tc_dot(fan[i].normal, own->normal) > crease_cosine)
            sum += fan[i].normal * (fan[i].angle * sqrtf(fan[i].area));
    return tc_length(sum) > 0 ? tc_direction(sum) : own->normal;
}

// Wedges that follow each other with one normal share a vertex, so a smooth mesh needs no more than it has.
static tc_status add_fan(tc_stage *stage, const tc_axes *axes, const tc_tool_form *form, const fans *all,
                         int32_t vertex, tc_face *faces, tc_error *error) {
    const wedge *fan = all->wedges + all->first[vertex];
    const int32_t count = all->first[vertex + 1] - all->first[vertex];
    tc_float3 outward = {0}, last = {0};
    for (int32_t i = 0; i < count; i++) outward += fan[i].normal * fan[i].angle;
    const tc_float3 swelling = tc_direction(outward) * tc_float_of(form->form.solid.radius, TC_LENGTH_BITS);
    const tc_float3 position = axes->origin + tc_along_axes(axes, tc_form_vertex(form, vertex) + swelling);
    for (int32_t i = 0; i < count; i++) {
        const tc_float3 normal = smooth_normal(fan, count, &fan[i]);
        if (i == 0 || tc_length(normal - last) > 0)
            TC_APPEND(stage->vertices, error, (tc_vertex){.position = position, .normal = tc_along_axes(axes, normal)});
        faces[fan[i].corner / 3].vertex[fan[i].corner % 3] = stage->vertices.count - 1;
        last = normal;
    }
    return TC_OK;
}

tc_status tc_add_mesh(tc_stage *stage, tc_face face, const tc_axes *axes, const tc_tool_form *form, tc_error *error) {
    const tc_mesh *mesh = &form->mesh;
    for (int32_t i = 0; i < mesh->triangle_count; i++) TC_APPEND(stage->faces, error, face);
    tc_face *faces = stage->faces.items + stage->faces.count - mesh->triangle_count;
    const fans all = {calloc((size_t)mesh->vertex_count + 1, sizeof *all.first),
                      calloc(3 * (size_t)mesh->triangle_count + 1, sizeof *all.wedges)};
    tc_status status = all.first && all.wedges ? TC_OK : TC_NO_MEMORY(error);
    if (status == TC_OK) gather_fans(mesh, &all);
    for (int32_t i = 0; status == TC_OK && i < mesh->vertex_count; i++)
        status = add_fan(stage, axes, form, &all, i, faces, error);
    free(all.first);
    free(all.wedges);
    return status;
}
