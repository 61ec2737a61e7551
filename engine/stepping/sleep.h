// A body sleeps after half a second with every node under 0.5 mm/s and no tool moving against it, and so does a free
// rigid body. It then costs nothing. Those that are near or tied to each other are an island, and sleep together.
#pragma once

#include "engine/sim.h"

void tc_body_wake(tc_sim *sim, tc_body *body);
// It does nothing for a party that does not exist, or is a tool with no mass.
void tc_party_wake(tc_sim *sim, int32_t party);
void tc_wake_free_bodies(tc_sim *sim, tc_xyz lower, tc_xyz upper, int64_t margin);
// Tissue as well.
void tc_wake_around(tc_sim *sim, tc_xyz lower, tc_xyz upper, int64_t margin);
bool tc_is_anything_awake(const tc_sim *sim);

// Before a step, with the tools' motions in the scene. It also joins the islands that tools and ties link.
void tc_wake_disturbed(tc_sim *sim);
void tc_wake_islands(tc_sim *sim);
// After a step.
void tc_sleep_if_quiet(tc_sim *sim);
