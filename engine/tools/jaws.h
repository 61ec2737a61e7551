// A grasper's jaws, on the host. They open as they are told to, and close as far as they are told to or until what is
// between them bears their force.
#pragma once

#include "engine/sim.h"

// With nothing between them.
int64_t tc_jaw_offset(const tc_tool_state *tool, int64_t closure);

// Whether they are being worked, or still have some way to close.
bool tc_jaws_are_busy(const tc_sim *sim, const tc_tool_state *tool);
void tc_plan_jaws(const tc_sim *sim, int32_t index, tc_tool_motion *motion);
// After a step that ran the passes.
void tc_read_jaws(tc_sim *sim, int32_t index);
// Tells the listener, if it was holding anything.
void tc_end_grip(const tc_sim *sim, tc_tool_state *tool, tc_release_cause cause);
