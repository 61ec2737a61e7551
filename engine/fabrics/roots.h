// What a fabric's pose moves with, and how much of that motion its particles feel.
#pragma once

#include "engine/fabrics/fabric.h"

tc_status tc_root_fabric(tc_sim *sim, const tc_root_fabric_command *command, tc_error *error);
tc_status tc_root_in_tissue(tc_sim *sim, const tc_root_in_tissue_command *command, tc_error *error);
tc_status tc_reset_fabric(tc_sim *sim, const tc_reset_fabric_command *command, tc_error *error);
// Its pose stays where it is.
void tc_uproot(tc_fabric *fabric);

// Before a step, with the tools' motions in the scene. A fabric that is paused or teleported is carried along here.
void tc_plan_root(tc_sim *sim, tc_fabric *fabric);
// After it.
void tc_follow_root(const tc_sim *sim, tc_fabric *fabric);
// Whether its pose or its anchor moves in this step.
bool tc_root_moves(const tc_fabric *fabric);
