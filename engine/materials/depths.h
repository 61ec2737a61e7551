// How deep each site of a lattice lies under the body's surface, or under the part of it that faces one way.
#pragma once

#include "engine/lattice/shell.h"

// `facing` is a unit vector in the lattice's frame, or zero for the whole surface. Depths are in lattice coordinates,
// and negative above the surface. Free their cells even after a failure.
tc_status tc_find_depths(const tc_shell *shell, tc_xyz facing, tc_grid *depths, tc_error *error);
// Interpolated, from the nearest cell.
int64_t tc_depth_at(const tc_grid *depths, tc_xyz point);
// The way in which depth grows across a cell, of any length.
tc_xyz tc_depth_slope(const tc_grid *depths, tc_xyz cell);
