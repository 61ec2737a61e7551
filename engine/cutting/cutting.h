// Cutting, once a step on the host, after the tissue has moved.
#pragma once

#include "engine/sim.h"

// The tools must still have their placements from the start of the step.
tc_status tc_cut(tc_sim *sim, tc_error *error);
// Ends the strokes of a body, or of a tool; -1 is for none.
void tc_end_strokes(tc_sim *sim, int32_t body, int32_t tool);
// Tells the listener of the strokes that are under way, as if they had ended, and changes nothing.
void tc_report_open_strokes(const tc_sim *sim);
uint64_t tc_hash_strokes(uint64_t hash, const tc_sim *sim);
