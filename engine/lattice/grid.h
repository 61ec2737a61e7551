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

static inline int32_t *tc_grid_cell(const tc_grid *grid, tc_xyz at) {
    return &grid->cells[at.e[0] + grid->size[0] * (at.e[1] + grid->size[1] * at.e[2])];
}

// Zero outside the grid.
static inline int32_t tc_grid_value(const tc_grid *grid, tc_xyz at) {
    for (int axis = 0; axis < 3; axis++)
        if (at.e[axis] < 0 || at.e[axis] >= grid->size[axis]) return 0;
    return *tc_grid_cell(grid, at);
}

// The place of cell number `index` when the axes are walked in `order`, fastest first.
static inline tc_xyz tc_grid_walk(const tc_grid *grid, const int order[3], int32_t index) {
    tc_xyz at;
    at.e[order[0]] = index % grid->size[order[0]];
    index /= grid->size[order[0]];
    at.e[order[1]] = index % grid->size[order[1]];
    at.e[order[2]] = index / grid->size[order[1]];
    return at;
}

static inline tc_xyz tc_grid_place(const tc_grid *grid, int32_t index) {
    return tc_grid_walk(grid, (const int[]){0, 1, 2}, index);
}

static inline tc_xyz tc_corner_offset(int corner) { return tc_xyz_of(corner & 1, corner >> 1 & 1, corner >> 2); }
