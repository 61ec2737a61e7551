// Free rigid bodies, on the host: what the passes are told of them, and what they leave.
#pragma once

#include "engine/sim.h"

// After its mass or form has changed. It keeps its pose, and its motion if it was already free.
void tc_launch_tool(tc_tool_state *tool);
// Adds to the motion of a tool that has a mass.
void tc_plan_flight(const tc_sim *sim, const tc_tool_state *tool, tc_tool_motion *motion);
// After a step. It sets the tool's target to where it has got to.
void tc_read_flight(tc_sim *sim, int32_t index);
