// Where a blade has been. The engine keeps no history, so this is noted before each step.
#pragma once

#include "engine/sim.h"
#include "render/vector.h"

// Past this, every other mark is dropped.
enum { TC_MAX_TRAIL_MARKS = 4096 };

typedef struct tc_trail_mark {
    tc_float3 ends[2];
    bool cuts_on; // From here to the next mark, or after the last, to where the blade is now.
} tc_trail_mark;

typedef struct tc_trail {
    TC_LIST(tc_trail_mark) marks;
    tc_float3 heading; // The way that it last cut, square to its edge. Zero until it has.
} tc_trail;

tc_status tc_extend_trail(tc_trail *trail, const tc_tool_state *tool, tc_error *error);
tc_trail_mark tc_mark_blade(const tc_tool_state *tool);
