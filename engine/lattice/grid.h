// A dense box of cells, x fastest. Lattice coordinates are Q16 voxels from its lowest corner.
#pragma once

#include <stdlib.h>

#include "kernels/error.h"
#include "kernels/maths/geometry.h"

enum { TC_LATTICE_BITS = 16, TC_VOXEL_SIDE = 1 << TC_LATTICE_BITS };

typedef struct tc_grid {
    int32_t size[3];
    int32_t *cells;
} tc_grid;

static inline int32_t tc_grid_count(const tc_grid *grid) { return grid->size[0] * grid->size[1] * grid->size[2]; }

static inline tc_status tc_grid_allocate(tc_grid *grid, const int32_t size[3], tc_error *error) {
    *grid = (tc_grid){{size[0], size[1], size[2]}, NULL};
    grid->cells = calloc((size_t)tc_grid_count(grid), sizeof *grid->cells);
    return grid->cells ? TC_OK : TC_NO_MEMORY(error);
}

static inline int32_t tc_grid_index(const tc_grid *grid, tc_xyz at) {
    return (int32_t)(at.e[0] + grid->size[0] * (at.e[1] + grid->size[1] * at.e[2]));
}

static inline int32_t *tc_grid_cell(const tc_grid *grid, tc_xyz at) { return &grid->cells[tc_grid_index(grid, at)]; }

static inline bool tc_grid_has(const tc_grid *grid, tc_xyz at) {
    for (int axis = 0; axis < 3; axis++)
        if (at.e[axis] < 0 || at.e[axis] >= grid->size[axis]) return false;
    return true;
}

// Zero outside the grid.
static inline int32_t tc_grid_value(const tc_grid *grid, tc_xyz at) {
    return tc_grid_has(grid, at) ? *tc_grid_cell(grid, at) : 0;
}

static inline tc_xyz tc_grid_place(const tc_grid *grid, int32_t index) {
    const int32_t row = index / grid->size[0];
    return tc_xyz_of(index % grid->size[0], row % grid->size[1], row / grid->size[1]);
}

static inline tc_xyz tc_corner_offset(int corner) { return tc_xyz_of(corner & 1, corner >> 1 & 1, corner >> 2); }
// To one of the 27 places in a block of three a side, x fastest. The middle is 13.
static inline tc_xyz tc_neighbour_offset(int index) {
    return tc_xyz_of(index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1);
}

static inline tc_xyz tc_add_corner(tc_xyz cell, int corner) { return tc_xyz_add(cell, tc_corner_offset(corner)); }
static inline tc_xyz tc_sub_corner(tc_xyz site, int corner) { return tc_xyz_sub(site, tc_corner_offset(corner)); }

// The lower corner of one of a cell's four edges along `axis`.
static inline int tc_edge_corner(int axis, int side) {
    return (side & 1) << (axis + 1) % 3 | (side >> 1) << (axis + 2) % 3;
}

static inline tc_xyz tc_cell_origin(tc_xyz cell) {
    return tc_xyz_of(cell.e[0] * TC_VOXEL_SIDE, cell.e[1] * TC_VOXEL_SIDE, cell.e[2] * TC_VOXEL_SIDE);
}

static inline tc_xyz tc_cell_at(tc_xyz point) {
    return tc_xyz_of(point.e[0] >> TC_LATTICE_BITS, point.e[1] >> TC_LATTICE_BITS, point.e[2] >> TC_LATTICE_BITS);
}

// The nearest place to `point` that is at least `inset` inside the cell.
static inline tc_xyz tc_clamp_to_cell(tc_xyz point, tc_xyz cell, int64_t inset) {
    const tc_xyz origin = tc_cell_origin(cell);
    return tc_xyz_min(tc_xyz_max(point, tc_xyz_add(origin, tc_xyz_all(inset))),
                      tc_xyz_add(origin, tc_xyz_all(TC_VOXEL_SIDE - inset)));
}
