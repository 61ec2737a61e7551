// Where a tool goes in a step, and which bodies it can reach on the way.
#pragma once

#include "engine/sim.h"

// An overlap is undone at 50 mm/s.
#define TC_DEFAULT_PUSH_OUT (TC_ONE(TC_LENGTH_BITS) / 20)

tc_tool_motion tc_tool_motion_of(const tc_sim *sim, int32_t index);
// That, and how far it goes of its own accord if it is a mover.
int64_t tc_tool_speed(const tc_sim *sim, int32_t index);
// How far its surface might stray from a straight line to where it would get to by itself.
int64_t tc_tool_stray(const tc_sim *sim, int32_t index);
// How far something falls from rest in a step.
int64_t tc_fall(const tc_sim *sim);
bool tc_sweep_is_near(const tc_tool_motion *motion, const tc_body *body, int64_t margin);
// Whether a collider that moves, or whose jaws do, reaches the surface of a body that stays still.
bool tc_sweep_touches(const tc_sim *sim, const tc_body *body, int32_t tool);
// For a body or a tool that is new or changed: notes how deep the one starts in the other.
void tc_allow_overlap(const tc_sim *sim, tc_body *body, int32_t tool);
// For a collider that is near the body and does not dent it. It warns once.
void tc_warn_if_thin(const tc_sim *sim, tc_body *body, int32_t tool);
// The most that its turn in the next step moves a point `reach` from its origin.
int64_t tc_turning_travel(const tc_tool_state *tool, int64_t reach);
// Its turn in the next step, by the shorter way: the axis times sin(angle / 2).
tc_xyz tc_half_turn(const tc_tool_state *tool);
