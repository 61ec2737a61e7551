// A seek passes over the steps in which blades left their trails. This makes those trails all the same, by playing the
// blades' commands in a world that has nothing else.
#pragma once

#include "recorder/schema.h"
#include "render/renderer.h"

// For each row that a seek skips. `*stand_in` starts as NULL, and is for the caller to destroy.
tc_status tc_retrace_row(tc_sim **stand_in, tc_renderer *renderer, tc_table table, const tc_row *row, tc_error *error);
