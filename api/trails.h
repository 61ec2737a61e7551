// A seek passes over the steps in which blades left their trails. This makes those trails all the same, by playing the
// blades' commands in a world that has nothing else.
#pragma once

#include "recorder/replayer.h"
#include "render/renderer.h"

// As tc_replayer_seek.
tc_status tc_seek_with_trails(tc_replayer *replayer, tc_renderer *renderer, int64_t step, tc_error *error);
// For a reader that has read no link yet, and with no world of its own.
tc_status tc_retrace_links(tc_reader *reader, int64_t last, tc_renderer *renderer, tc_error *error);
