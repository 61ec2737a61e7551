// From the passes' totals of impulse to forces and torques in SI units.
#pragma once

#include "engine/sim.h"

// After a step that the body was awake for. A sleeping body keeps its last wrenches.
void tc_read_loads(const tc_sim *sim, tc_body *body);
// `to_newtons` is the force of a unit impulse each step.
tc_tool_wrench tc_wrench_of(const tc_load *load, tc_scaled to_newtons);
// From tissue, fabrics and free bodies.
tc_tool_wrench tc_total_wrench(const tc_sim *sim, int32_t tool);
