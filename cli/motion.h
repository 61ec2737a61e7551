// What `import` and `info` share about motion files: their flags, and the account of what was read.
#pragma once

#include "cli/cli.h"

// clang-format off
#define CLI_MOTION_FLAGS                                                                                         \
    {"units", "U", "Of positions: m, cm, mm, um or in (default: the format's, or the headings')"},               \
    {"reference", "TOOL", "Gives poses relative to that tool"},                                                  \
    {"columns", "MAP", "Such as time=1,position=2..4,quaternion=5..8 or left.x=Xa,..., by number or heading"},   \
    {"quaternion", "ORDER", "wxyz or xyzw, where the headings do not say"},                                      \
    {"euler", "ORDER", "Such as zyx, about the tool's own axes, or fixed-xyz"},                                  \
    {"angles", "U", "degrees or radians"},                                                                       \
    {"time-unit", "U", "s, ms, us or ns"},                                                                       \
    {"rate", "HZ", "Rows a second, in place of a clock"},                                                        \
    {"max-gap", "SECONDS", "Longer gaps split a track, and shorter ones are bridged (default 0.5)"},             \
    {"axis", "X,Y,Z", "The shaft, in a tool's own frame (default 0,0,1)"},                                       \
    {"held", "TOOL,TOOL", "The tools in the trainee's hands (default: as the format says, or all)"}
// clang-format on

// The command must have those flags, and "format".
tc_status cli_read_motion_flags(const cli_options *options, tc_motion_file_def *def, tc_error *error);
// Adds to `report`, says the warnings, and unless JSON is wanted prints a line for each tool.
void cli_report_trial(const cli_options *options, const tc_trial *trial, cJSON *report);
