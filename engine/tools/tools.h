// The commands that make and work tools. A pin is a tool that is made closed.
#pragma once

#include "engine/sim.h"

tc_status tc_add_pin(tc_sim *sim, const tc_command *command, tc_error *error);

tc_status tc_add_forceps(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_add_frame(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_move_tool(tc_sim *sim, const tc_move_command *command, tc_error *error);
tc_status tc_close_tool(tc_sim *sim, int64_t tool, tc_error *error);
tc_status tc_open_tool(tc_sim *sim, int64_t tool, tc_error *error);
// It lets go of everything and touches nothing. It keeps its index, and takes no more commands.
tc_status tc_remove_tool(tc_sim *sim, int64_t index, tc_error *error);

// Fills in the next tool. It exists once it is counted.
tc_status tc_prepare_tool(tc_sim *sim, const char *name, tc_tool_kind kind, tc_solid solid, tc_placement placement,
                          tc_error *error);
tc_status tc_count_tool(tc_sim *sim, tc_error *error);
tc_status tc_check_tool(const tc_sim *sim, int64_t tool, tc_error *error);
const char *tc_tool_kind_name(int64_t kind);
