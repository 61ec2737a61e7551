// Which bodies and tools are touching, with what force, and the events of their starting and ceasing to.
#pragma once

#include "engine/sim.h"

// After a step, with its bonds' results still in the scene and its wrenches read.
tc_status tc_find_meetings(tc_sim *sim, tc_error *error);
