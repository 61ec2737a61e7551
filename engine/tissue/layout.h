// Where a body's voxels, nodes and points sit in the scene's arrays. No hash depends on it.
#pragma once

#include "engine/lattice/lattice.h"
#include "engine/sim.h"

// Appends the lattice's structure to the scene, and fills in the body's ranges. On failure the scene is unchanged.
tc_status tc_lay_out(tc_sim *sim, const tc_lattice *lattice, tc_body *body, tc_error *error);
