// The generalised winding number of a mesh: near ±1 inside and 0 outside, and smooth across its holes.
// Distant parts of the surface are summed as single dipoles, from a tree.
#pragma once

#include "engine/lattice/grid.h"
#include "engine/lattice/mesh.h"

enum { TC_WINDING_ONE = 1 << 16 };

typedef struct tc_dipole tc_dipole;
typedef struct tc_winding {
    tc_dipole *tree;
    int32_t count;
    tc_grid touched; // Non-zero for each voxel that the surface passes through.
} tc_winding;

// The mesh is in lattice coordinates. Free the result even after a failure.
tc_status tc_winding_build(const tc_mesh *mesh, const int32_t size[3], tc_winding *winding, tc_error *error);
void tc_winding_free(tc_winding *winding);
// Good to about 2% at half a voxel or more from the surface.
int64_t tc_winding_at(const tc_winding *winding, tc_xyz point);
