// Poses relative to a marker that moves too.
#pragma once

#include "formats/motion/tracking.h"

// A sample is lost where the reference is. The reference itself is then no longer a tool.
tc_status tc_refer_tracking(tc_tracking *tracking, int reference, tc_error *error);
