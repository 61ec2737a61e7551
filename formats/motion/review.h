// From what a file says to what is believed of it.
#pragma once

#include "formats/motion/tracking.h"

// Drops what is lost or frozen, applies the reference, and warns of it all.
tc_status tc_review_tracking(tc_tracking *tracking, const tc_motion_file_def *def, tc_error *error);
// Finds the nominal rate, and each tool's gaps and path length.
tc_status tc_measure_tracking(tc_tracking *tracking, tc_error *error);
