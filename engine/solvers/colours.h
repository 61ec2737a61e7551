// Sorts voxels into colours, within which no two share a node, so that a colour can be solved in any order or at once.
#pragma once

#include "engine/sim.h"

// Makes the scene's colour tiles, in the order of their colours, and room for its guesses.
tc_status tc_colour_voxels(tc_sim *sim, tc_error *error);
// How many colours a step must go through.
int32_t tc_count_colours(const tc_scene *scene);
