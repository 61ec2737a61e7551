// Samples that look like poses and are not.
#pragma once

#include "formats/motion/tracking.h"

// Drops the samples at the origin that the tool jumps to or from, which is how some loggers write a lost sensor.
void tc_drop_false_origins(const tc_tracking *tracking, tc_tracked_tool *tool);
// Drops exact repeats, unless they are a rest. A marker that is meant to keep still may repeat briefly too.
void tc_drop_frozen(const tc_tracking *tracking, tc_tracked_tool *tool, bool keeps_still);
