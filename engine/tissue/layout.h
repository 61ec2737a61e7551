// Gives bodies' voxels, nodes and points their places in the scene.
#pragma once

#include "engine/sim.h"

enum { TC_ROW = 0, TC_ACROSS = 1, TC_SHEET = 2 }; // Indices into a layout's `order`.

// Lays out body `first` and those after it afresh, with the state of each element that had a place before. Several
// elements may have had the same one. On failure nothing changes.
tc_status tc_lay_out(tc_sim *sim, int32_t first, tc_error *error);
void tc_layout_free(tc_layout *layout);
