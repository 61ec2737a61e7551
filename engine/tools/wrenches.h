// From the passes' totals of impulse to forces and torques in SI units.
#pragma once

#include "engine/sim.h"

// After a step that the body was awake for. A sleeping body keeps its last wrenches.
void tc_read_loads(const tc_sim *sim, tc_body *body);
// From tissue and from free bodies.
tc_tool_wrench tc_total_wrench(const tc_sim *sim, int32_t tool);
