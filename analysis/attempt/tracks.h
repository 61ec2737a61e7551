// Instruments' poses and forces through time.
#pragma once

#include "analysis/attempt/reading.h"

// A row of the table of tools. After that step, the number stands for that instrument.
typedef struct tc_listing {
    int64_t step;
    int32_t tool, instrument; // The second is -1 for a tool that is no instrument.
    tc_tip_sample pose;       // Of its origin.
    bool is_matched;          // With the command that made it.
} tc_listing;

typedef TC_LIST(tc_listing) tc_listings;

// From a row of tools or of poses.
tc_tip_sample tc_column_pose(sqlite3_stmt *row);
tc_status tc_read_tracks(tc_attempt_reader *reader, const tc_listings *listings, tc_error *error);
// Where the last touch of an instrument that is held was at its hardest.
tc_status tc_read_last_press(tc_attempt_reader *reader, tc_error *error);
