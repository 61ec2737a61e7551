// A body sleeps after half a second with every node under 0.5 mm/s and no tool moving against it. It then costs
// nothing.
#pragma once

#include "engine/sim.h"

void tc_body_wake(tc_sim *sim, tc_body *body);
// Before a step, with the tools' motions in the scene.
void tc_wake_disturbed(tc_sim *sim);
// After a step.
void tc_sleep_if_quiet(tc_sim *sim, tc_body *body);
