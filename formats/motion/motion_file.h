// Instrument motion from trackers and robots.
#pragma once

#include "formats/motion/tracking.h"

// By its extension.
bool tc_is_motion_path(const char *path);
// These fill an empty tracking. Free it even after a failure. Messages start with the path.
tc_status tc_read_motion_file(const char *path, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error);
// Without a format, it is a table that is known by its header. Messages name no file.
tc_status tc_read_motion_text(tc_slice text, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error);
