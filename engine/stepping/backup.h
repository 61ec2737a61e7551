// A copy of the awake bodies' state, so that a step can be taken again.
#pragma once

#include "engine/sim.h"

tc_status tc_back_up_state(tc_sim *sim, tc_error *error);
void tc_restore_state(tc_sim *sim);
// The upper words of a body's positions at the start of the step, from its first slot on, until it is laid out again.
void tc_starting_positions(const tc_sim *sim, const tc_body *body, const int32_t *start[3]);
