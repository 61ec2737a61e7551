// Damping needs something that stays put. Pieces and free bodies that lie on each other, or are sewn together, are all
// damped against one tool that holds or bears any of them.
#pragma once

#include "engine/sim.h"

// After a step, and before any cut. What sleeps keeps its ground.
void tc_find_grounds(tc_sim *sim);
