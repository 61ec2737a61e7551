// Particles that are held by the root, the world, a tool or tissue.
#pragma once

#include "engine/fabrics/fabric.h"

tc_status tc_hold_particle(tc_sim *sim, const tc_hold_particle_command *command, tc_error *error);
tc_status tc_tie_particle(tc_sim *sim, const tc_tie_particle_command *command, tc_error *error);
// It holds it where it is, and all of a needle's steel with any of it.
void tc_set_holder(const tc_sim *sim, tc_fabric *fabric, int32_t particle, tc_holder_kind holder, int64_t tool,
                   bool is_grasped);
// For a tool that has been removed.
void tc_lose_tool(tc_sim *sim, tc_fabric *fabric, int64_t tool);
// Keeps its root and its eyelets on their own sides of new cuts, and drops those in the `rebuilt` body, if that is not
// -1.
void tc_follow_tissue(tc_sim *sim, tc_fabric *fabric, int64_t rebuilt);
