// The visible surface of a body: its original mesh, split along the cuts, and the walls of those cuts. Each piece's
// part of it is closed and wound outward. It is in rest coordinates, so it changes only with the body's `revision`.
#pragma once

#include "engine/sim.h"

typedef struct tc_surface_vertex {
    int32_t rest[3]; // In lattice coordinates.
    int32_t copy;    // Whose nodes carry it: see tc_copy_position.
} tc_surface_vertex;

typedef struct tc_surface_face {
    int32_t vertex[3]; // All of one piece. Walls share their rim's vertices with the mesh.
    bool is_wall;
} tc_surface_face;

typedef struct tc_body_surface {
    TC_LIST(tc_surface_vertex) vertices;
    TC_LIST(tc_surface_face) faces;
} tc_body_surface;

// Free it even after a failure.
tc_status tc_build_surface(const tc_body *body, tc_body_surface *surface, tc_error *error);
void tc_body_surface_free(tc_body_surface *surface);

static inline tc_xyz tc_vertex_place(const tc_body_surface *surface, int32_t vertex) {
    const int32_t *rest = surface->vertices.items[vertex].rest;
    return tc_xyz_of(rest[0], rest[1], rest[2]);
}

static inline tc_surface_vertex tc_vertex_at(tc_xyz place, int32_t copy) {
    return (tc_surface_vertex){{(int32_t)place.e[0], (int32_t)place.e[1], (int32_t)place.e[2]}, copy};
}
