#include "render/figures/fabrics.h"

#include "render/figures/meshes.h"

void tc_frame_fabrics(tc_framing *framing, const tc_sim *sim) {
    for (int32_t index = 0; index < sim->fabric_count; index++) {
        const tc_fabric *fabric = sim->fabrics[index];
        for (int32_t i = 0; !fabric->is_removed && i < fabric->particles.count; i++) {
            for (int side = 0; side < 6; side++) {
                tc_float3 point = tc_particle_place(fabric, i);
                point[side / 2] += tc_particle_radius(fabric, i) * (side % 2 ? 1.0F : -1.0F);
                tc_frame_point(framing, point);
            }
        }
    }
}

// Particle i has vertex 2i on the front of the sheet, and 2i + 1 on its back.
static tc_status add_sheet_vertices(tc_stage *stage, const tc_fabric *fabric, tc_error *error) {
    const int32_t first = stage->vertices.count;
    for (int32_t i = 0; i < 2 * fabric->particles.count; i++)
        TC_APPEND(stage->vertices, error, (tc_vertex){.position = tc_particle_place(fabric, i / 2)});
    tc_vertex *vertices = stage->vertices.items + first;
    // Weighting by angle gives the same normal whichever way the diagonals run.
    TC_EACH(const tc_triangle, triangle, fabric->triangles)
        for (int i = 0; i < 3; i++) {
            tc_vertex *corner = &vertices[2 * triangle->corners[i]];
            const tc_float3 ahead = vertices[2 * triangle->corners[(i + 1) % 3]].position - corner->position;
            const tc_float3 behind = vertices[2 * triangle->corners[(i + 2) % 3]].position - corner->position;
            const tc_float3 normal = tc_cross(ahead, behind);
            corner->normal += tc_direction(normal) * atan2f(tc_length(normal), tc_dot(ahead, behind));
        }
    for (int32_t i = 0; i < 2 * fabric->particles.count; i++) {
        vertices[i].normal = i % 2 ? -vertices[i - 1].normal : tc_direction(vertices[i].normal);
        vertices[i].position += vertices[i].normal * tc_particle_radius(fabric, i / 2);
    }
    return TC_OK;
}

static uint64_t side_key(int32_t from, int32_t to) { return (uint64_t)from << 32 | (uint64_t)to; }

// The two faces, and a rim along each side that no other triangle shares, which includes the lips of cuts.
static tc_status add_sheet(tc_stage *stage, tc_face face, const tc_fabric *fabric, tc_map *sides, tc_error *error) {
    const int32_t first = stage->vertices.count;
    TC_TRY(add_sheet_vertices(stage, fabric, error));
    TC_EACH(const tc_triangle, triangle, fabric->triangles)
        for (int i = 0; i < 3; i++)
            TC_TRY(tc_map_set(sides, side_key(triangle->corners[i], triangle->corners[(i + 1) % 3]), 1, error));
    TC_EACH(const tc_triangle, triangle, fabric->triangles) {
        for (int back = 0; back < 2; back++) {
            for (int i = 0; i < 3; i++) face.vertex[back ? 2 - i : i] = first + 2 * triangle->corners[i] + back;
            TC_APPEND(stage->faces, error, face);
        }
        for (int i = 0; i < 3; i++) {
            const int32_t from = triangle->corners[i], to = triangle->corners[(i + 1) % 3], rim = stage->vertices.count;
            if (tc_map_find(sides, side_key(to, from)) >= 0) continue;
            const tc_float3 along = tc_particle_place(fabric, to) - tc_particle_place(fabric, from);
            for (int corner = 0; corner < 4; corner++) {
                tc_vertex vertex = stage->vertices.items[first + 2 * (corner < 2 ? from : to) + corner % 2];
                const tc_float3 outward = tc_direction(tc_cross(along, corner % 2 ? -vertex.normal : vertex.normal));
                vertex.normal = tc_direction(outward + vertex.normal * 0.5F);
                TC_APPEND(stage->vertices, error, vertex);
            }
            TC_TRY(tc_add_quad(stage, face, rim, rim + 1, rim + 3, rim + 2, error));
        }
    }
    return TC_OK;
}

// It is drawn as a probe of that mesh would be, so that it keeps its creases.
static tc_status add_moving_mesh(tc_stage *stage, tc_face face, const tc_fabric *fabric, tc_error *error) {
    tc_tool_form form = {.form = {.solid = {.radius = fabric->traits.items[0].radius}}};
    TC_TRY(tc_mesh_allocate(&form.mesh, fabric->particles.count, fabric->triangles.count, error));
    for (int32_t i = 0; i < 3 * form.mesh.vertex_count; i++)
        form.mesh.vertices[i / 3][i % 3] =
            (int32_t)(fabric->particles.items[i / 3].position.e[i % 3] >> (TC_LENGTH_BITS - TC_MESH_BITS));
    for (int32_t i = 0; i < 3 * form.mesh.triangle_count; i++)
        form.mesh.triangles[i / 3][i % 3] = fabric->triangles.items[i / 3].corners[i % 3];
    const tc_axes world = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};
    const tc_status status = tc_add_mesh(stage, face, &world, &form, error);
    tc_mesh_free(&form.mesh);
    return status;
}

tc_face tc_face_of_fabric(const tc_fabric *fabric) {
    static const int32_t usual_colours[] = {[TC_FABRIC_STRAND] = 0xE9E2CF,
                                            [TC_FABRIC_SHEET] = 0x8FBFC9,
                                            [TC_FABRIC_NEEDLE] = 0xE9E2CF,
                                            [TC_FABRIC_MESH] = 0x9AA5AD};
    const int32_t given = (int32_t)fabric->settings.colour - 1;
    return (tc_face){.colour = tc_colour(given >= 0 ? given : usual_colours[fabric->kind]), .finish = TC_FINISH_SATIN};
}

tc_status tc_stage_cloth(tc_stage *stage, const tc_fabric *fabric, tc_error *error) {
    if (fabric->kind == TC_FABRIC_MESH) return add_moving_mesh(stage, tc_face_of_fabric(fabric), fabric, error);
    tc_map sides = {0};
    const tc_status status = add_sheet(stage, tc_face_of_fabric(fabric), fabric, &sides, error);
    tc_map_free(&sides);
    return status;
}

tc_status tc_stage_fabrics(tc_stage *stage, const tc_sim *sim, const tc_camera *camera, tc_error *error) {
    TC_EACH_FABRIC(fabric, sim)
        TC_TRY(tc_is_cloth(fabric) ? tc_stage_cloth(stage, fabric, error)
                                   : tc_add_strand(stage, tc_face_of_fabric(fabric), fabric, camera, error));
    return TC_OK;
}
