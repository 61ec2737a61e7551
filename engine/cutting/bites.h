// Toughness. Where a blade is in uncut tissue at the end of a step, it bears on the nodes around it during the next,
// with up to the toughness times the length of edge.
#pragma once

#include "engine/cutting/strokes.h"

// Adds the bites of a stroke's samples to its body.
tc_status tc_add_bites(tc_body *body, const tc_open_stroke *stroke, tc_error *error);
// Before a step: drops the bites of blades that no longer cut, wakes what they held, and makes room in the scene.
tc_status tc_prepare_bites(tc_sim *sim, tc_error *error);
// Once the clock is set. Returns whether there are any.
bool tc_load_bites(const tc_sim *sim);
