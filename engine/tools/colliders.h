// Where a tool goes in a step, and which bodies it can reach on the way.
#pragma once

#include "engine/sim.h"

// A collider made inside tissue eases out at 50 mm/s.
#define TC_RELEASE_SPEED (TC_ONE(TC_LENGTH_BITS) / 20)

tc_tool_motion tc_tool_motion_of(const tc_tool_state *tool, int64_t rate);
// The furthest that any of its surface goes in the next step.
int64_t tc_tool_travel(const tc_tool_state *tool);
bool tc_sweep_is_near(const tc_tool_motion *motion, const tc_body *body, int64_t margin);
// Whether a moving collider reaches the surface of a body that stays still.
bool tc_sweep_touches(const tc_sim *sim, const tc_body *body, int32_t tool);
// For a new body or a new tool: notes how deep the one starts in the other.
void tc_allow_overlap(const tc_sim *sim, tc_body *body, int32_t tool);
// For a collider that is near the body. It warns once.
void tc_warn_if_thin(const tc_sim *sim, tc_body *body, int32_t tool);
// The most that its turn in the next step moves a point `reach` from its origin.
int64_t tc_turning_travel(const tc_tool_state *tool, int64_t reach);
