// A copy of the awake bodies' state, so that a step can be taken again.
#pragma once

#include "engine/sim.h"

tc_status tc_back_up_state(tc_sim *sim, tc_error *error);
void tc_restore_state(tc_sim *sim);
