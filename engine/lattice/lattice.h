// A body as voxels, nodes, pieces and surface points, before it has a place in memory or in the world.
// Stable ids follow the grid, x fastest: a node's among nodes, a piece's by its first node, a point's by its node.
#pragma once

#include "engine/commands.h"
#include "engine/lattice/grid.h"
#include "engine/lattice/repair.h"

typedef struct tc_lattice_point {
    int32_t voxel; // An index into `fills`.
    uint16_t local[3];
} tc_lattice_point;

typedef struct tc_lattice {
    tc_grid fills;
    tc_grid nodes; // An id plus one, or zero where there is no node.
    int32_t *piece_of_node;
    tc_lattice_point *points;
    int32_t voxel_count, node_count, piece_count, point_count;
    tc_mesh_health health;
} tc_lattice;

// A body's surface in lattice coordinates, repaired, and the cells that it needs.
typedef struct tc_outline {
    int32_t size[3];
    tc_xyz extent;
    tc_mesh surface;
    tc_mesh_health health;
} tc_outline;

// The cells that it needs, and how far it reaches in lattice coordinates.
tc_status tc_lattice_choose_size(const tc_add_tissue_command *tissue, int32_t size[3], tc_xyz *extent, tc_error *error);
// Free the surface even after a failure.
tc_status tc_lattice_outline(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_outline *outline,
                             tc_error *error);
// Free the lattice even after a failure.
tc_status tc_lattice_build(const tc_add_tissue_command *tissue, const tc_mesh *mesh, int32_t voxel_budget,
                           tc_lattice *lattice, tc_error *error);
// From its fills to its nodes and pieces.
tc_status tc_lattice_connect(tc_lattice *lattice, int32_t voxel_budget, tc_error *error);
void tc_lattice_free(tc_lattice *lattice);

static inline int32_t tc_lattice_node(const tc_lattice *lattice, tc_xyz voxel, int corner) {
    return *tc_grid_cell(&lattice->nodes, tc_add_corner(voxel, corner)) - 1;
}

// The point of a triangle that is nearest to the origin.
tc_xyz tc_nearest_on_triangle(const tc_xyz corners[3]);
// One point on the surface for each node near it. The mesh is in lattice coordinates.
tc_status tc_lattice_find_points(tc_lattice *lattice, const tc_mesh *mesh, tc_error *error);
