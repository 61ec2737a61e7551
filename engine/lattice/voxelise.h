// From a shape to the share of each voxel that it fills, in Q16.
#pragma once

#include "engine/lattice/grid.h"
#include "engine/lattice/mesh.h"

// Exact. `extent` is in lattice coordinates.
void tc_voxelise_box(tc_xyz extent, tc_grid *fills);

// The mesh is in lattice coordinates, within the grid, and consistently wound. Inside is where the magnitude of its
// generalised winding number is over a half.
tc_status tc_voxelise_mesh(const tc_mesh *mesh, bool is_closed, tc_grid *fills, tc_error *error);
