#include "engine/surfaces/surface.h"

#include "engine/cutting/partition.h"
#include "engine/surfaces/arrangement.h"
#include "engine/surfaces/polygons.h"
#include "engine/tissue/bodies.h"

void tc_body_surface_free(tc_body_surface *surface) {
    free(surface->vertices.items);
    free(surface->faces.items);
    *surface = (tc_body_surface){0};
}

static int32_t piece_at(const tc_topology *topology, const tc_body_surface *surface, int32_t vertex) {
    const int32_t copy = surface->vertices.items[vertex].copy;
    return copy == TC_GONE ? TC_GONE : tc_piece_of_copy(topology, copy);
}

// Drops the faces of crumbs. Where the shell strays through an empty cell, a face can also join two pieces, and the
// hole that dropping it leaves in each is covered.
static tc_status part_pieces(const tc_topology *topology, tc_body_surface *surface, tc_arcs *holes, tc_error *error) {
    int32_t kept = 0;
    TC_EACH(const tc_surface_face, face, surface->faces) {
        int32_t pieces[3];
        for (int i = 0; i < 3; i++) pieces[i] = piece_at(topology, surface, face->vertex[i]);
        if (pieces[0] == pieces[1] && pieces[1] == pieces[2]) {
            if (pieces[0] != TC_GONE) surface->faces.items[kept++] = *face;
            continue;
        }
        for (int i = 0; i < 3; i++)
            if (pieces[i] != TC_GONE && pieces[i] == pieces[(i + 1) % 3])
                TC_APPEND(*holes, error, (tc_arc){face->vertex[i], face->vertex[(i + 1) % 3]});
    }
    surface->faces.count = kept;
    return tc_fill_loops(surface, holes, false, error);
}

static tc_status drop_unused_vertices(tc_body_surface *surface, tc_error *error) {
    int32_t *new_index = calloc((size_t)surface->vertices.count + 1, sizeof *new_index), kept = 0;
    if (!new_index) return TC_NO_MEMORY(error);
    TC_EACH(const tc_surface_face, face, surface->faces) {
        for (int i = 0; i < 3; i++) new_index[face->vertex[i]] = 1;
    }
    for (int32_t vertex = 0; vertex < surface->vertices.count; vertex++) {
        if (!new_index[vertex]) continue;
        new_index[vertex] = kept;
        surface->vertices.items[kept++] = surface->vertices.items[vertex];
    }
    surface->vertices.count = kept;
    TC_EACH(tc_surface_face, face, surface->faces) {
        for (int i = 0; i < 3; i++) face->vertex[i] = new_index[face->vertex[i]];
    }
    free(new_index);
    return TC_OK;
}

static tc_status build(const tc_body *body, tc_body_surface *surface, tc_walls *walls, tc_arcs *holes,
                       tc_error *error) {
    const tc_mesh *mesh = &body->shell.mesh;
    for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const tc_xyz place = tc_mesh_vertex(mesh, vertex);
        TC_APPEND(surface->vertices, error, tc_vertex_at(place, tc_copy_at(&body->topology, place)));
    }
    TC_TRY(tc_build_walls(body, surface, walls, error));
    TC_TRY(tc_arrange(&body->shell, walls, surface, error));
    TC_TRY(part_pieces(&body->topology, surface, holes, error));
    return drop_unused_vertices(surface, error);
}

tc_status tc_build_surface(const tc_body *body, tc_body_surface *surface, tc_error *error) {
    *surface = (tc_body_surface){0};
    // The body is only read, so one that has no shell yet is stood in for.
    tc_body with_shell = *body;
    tc_walls walls = {0};
    tc_arcs holes = {0};
    tc_status status = tc_need_shell(&with_shell, error);
    if (status == TC_OK) status = build(&with_shell, surface, &walls, &holes, error);
    if (!body->shell.members) tc_shell_free(&with_shell.shell);
    free(walls.items);
    free(holes.items);
    return status;
}
