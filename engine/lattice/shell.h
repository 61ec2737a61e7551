// A body's original surface in lattice coordinates: closed, wound outward, in triangles of at most a voxel, and filed
// by cell. It says exactly what is inside, and is what cuts split.
#pragma once

#include "engine/commands.h"
#include "engine/lattice/grid.h"

typedef struct tc_shell {
    tc_mesh mesh;
    tc_grid ends;     // For the cell above each site: where its triangles end in `members`.
    tc_grid windings; // Of each site.
    int32_t *members;
} tc_shell;

// Does nothing if it is already built. On failure it is left empty.
tc_status tc_shell_build(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_shell *shell, tc_error *error);
void tc_shell_free(tc_shell *shell);

// The triangles that may reach into a cell. Returns how many.
int32_t tc_shell_triangles(const tc_shell *shell, tc_xyz cell, const int32_t **triangles);
// How many times the shell wraps the point: 1 inside and 0 outside, unless it passes through itself.
int32_t tc_shell_winding(const tc_shell *shell, tc_xyz point);
