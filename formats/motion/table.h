// Motion in rows and columns: JIGSAWS, NDI, ROS, TUM or a lab's own.
#pragma once

#include "formats/motion/tracking.h"

// If the tracking has no format yet, the header chooses one.
tc_status tc_read_motion_table(tc_slice text, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error);
