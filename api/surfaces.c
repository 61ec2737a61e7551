// A tissue's surface, for programs that draw it themselves.
#include <string.h>

#include "api/world.h"
#include "engine/tissue/places.h"

// The regions' names follow the vertices in their block, so that the surface stands alone.
static void copy_vertices(const tc_sim *sim, const tc_body *body, const tc_skin *skin, const tc_vertex *posed,
                          tc_tissue_vertex *vertices) {
    char(*names)[TC_NAME_SIZE] = (void *)(vertices + skin->surface.vertices.count);
    uint32_t colours[TC_MAX_REGIONS] = {0};
    for (int32_t region = 0; region < body->regions.count; region++) {
        memcpy(names[region], body->regions.items[region].name, TC_NAME_SIZE);
        colours[region] = (uint32_t)tc_region_look(body, region).hex;
    }
    for (int32_t i = 0; i < skin->surface.vertices.count; i++) {
        const tc_surface_vertex *vertex = &skin->surface.vertices.items[i];
        const tc_xyz rest = tc_vertex_place(&skin->surface, i);
        vertices[i] =
            (tc_tissue_vertex){.position = tc_real_vec(tc_copy_position(sim, body, vertex->copy, rest), TC_LENGTH_BITS),
                               .normal = {posed[i].normal[0], posed[i].normal[1], posed[i].normal[2]},
                               .rest = tc_real_vec(tc_rest_position(body, rest), TC_LENGTH_BITS),
                               .region = names[skin->regions[i]],
                               .colour = colours[skin->regions[i]]};
    }
}

static void copy_triangles(const tc_body *body, const tc_body_surface *surface, tc_tissue_triangle *triangles) {
    for (int32_t i = 0; i < surface->faces.count; i++) {
        const tc_surface_face *face = &surface->faces.items[i];
        triangles[i] = (tc_tissue_triangle){{face->vertex[0], face->vertex[1], face->vertex[2]},
                                            tc_piece_id_of_copy(body, surface->vertices.items[face->vertex[0]].copy),
                                            face->is_wall};
    }
}

tc_status tc_tissue_get_surface(tc_world *world, tc_tissue tissue, tc_tissue_surface *surface, tc_error *error) {
    *surface = (tc_tissue_surface){0};
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    tc_renderer_catch_up(&world->renderer, world->sim);
    tc_skin *skin = &world->renderer.skins[body->index];
    TC_TRY(tc_update_skin(body, skin, error));
    const int32_t vertices = skin->surface.vertices.count, triangles = skin->surface.faces.count;
    *surface = (tc_tissue_surface){
        malloc((size_t)vertices * sizeof *surface->vertices + (size_t)TC_MAX_REGIONS * TC_NAME_SIZE),
        calloc((size_t)triangles + 1, sizeof *surface->triangles), vertices, triangles,
        world->sim->restores * TC_ONE(32) + body->revision};
    tc_vertex *posed = calloc((size_t)vertices + 1, sizeof *posed);
    const tc_status status = posed && surface->vertices && surface->triangles
                                 ? tc_pose_skin(world->sim, body, skin, posed, error)
                                 : TC_NO_MEMORY(error);
    if (status == TC_OK) {
        copy_vertices(world->sim, body, skin, posed, surface->vertices);
        copy_triangles(body, &skin->surface, surface->triangles);
    } else {
        tc_tissue_surface_free(surface);
    }
    free(posed);
    return status;
}

void tc_tissue_surface_free(tc_tissue_surface *surface) {
    free(surface->vertices);
    free(surface->triangles);
    *surface = (tc_tissue_surface){0};
}
