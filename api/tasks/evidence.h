// What is recorded only so that an attempt can be scored with no simulation. The world must have a recording.
#pragma once

#include "api/world.h"

// Of the stitch that has just been made.
tc_status tc_record_stitch(tc_world *world, tc_error *error);
// Those that have changed by over 1% since they were last recorded, or at the end, by anything.
tc_status tc_record_tensions(tc_world *world, bool is_end, tc_error *error);
// For each body that has been cut: what came away from it, and how far its wounds still gape.
tc_status tc_record_wounds(tc_world *world, tc_error *error);
