// Finds a mesh's defects and mends those that can be mended: repeated faces and clashing winding.
#pragma once

#include <stddef.h>

#include "engine/lattice/mesh.h"

typedef struct tc_mesh_health {
    int32_t open_edges, non_manifold_edges, clashing_edges, duplicate_faces;
    bool is_closed;      // After repair, every edge is used equally often in each direction.
    bool is_patch;       // So much is missing that it has no inside.
    tc_i128 six_volumes; // Enclosed, in the cube of the mesh's unit. Exact only when it is closed.
} tc_mesh_health;

tc_status tc_mesh_repair(tc_mesh *mesh, tc_mesh_health *health, tc_error *error);
// Lists the defects, as "31 open edges, 3 duplicate faces". Returns false if there are none.
bool tc_mesh_describe_defects(const tc_mesh_health *health, char *text, size_t size);
