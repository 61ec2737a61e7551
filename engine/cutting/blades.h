// Scalpels and scissors. Each cuts with one straight edge. That of scissors stands across their jaws, as tall as the
// gape between their tips, and runs from the pivot to the tips as they close.
#pragma once

#include "engine/sim.h"

tc_status tc_add_scalpel(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_add_scissors(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_set_cutting(tc_sim *sim, const tc_set_cutting_command *command, tc_error *error);
tc_status tc_set_jaws(tc_sim *sim, const tc_set_jaws_command *command, tc_error *error);

bool tc_has_blade(const tc_tool_state *tool);
// Whether it cuts in the step that is being taken.
bool tc_is_cutting(const tc_tool_state *tool);
bool tc_blade_moves(const tc_tool_state *tool);
// At `part` / `whole` of that step. The edge starts at the origin and runs along z.
tc_frame tc_blade_frame(const tc_tool_state *tool, int64_t part, int64_t whole);
// The two ends of the edge, in the world, between steps.
void tc_blade_ends(const tc_tool_state *tool, tc_xyz ends[2]);
// For the two ends of a thread, in the blade's frame at the start and the end of the step: the one that is nearer to
// where the edge passed through it, or -1 if it did not.
int tc_end_nearest_crossing(const tc_blade *blade, const tc_xyz start[2], const tc_xyz end[2]);
