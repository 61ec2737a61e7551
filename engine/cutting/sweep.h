// One blade's passage through one body during one step. The step is divided into moments, in each of which the two
// move at most a quarter of a voxel relative to each other.
#pragma once

#include "engine/cutting/strokes.h"

// `start` has the nodes' positions at the start of the step, by slot less the body's first. It breaks the edges that
// the blade crossed, adds to the stroke's measures and leaves in it where the blade is at the end.
tc_status tc_sweep_blade(const tc_sim *sim, tc_body *body, const int32_t *const start[3], tc_open_stroke *stroke,
                         tc_error *error);
