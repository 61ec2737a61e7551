// One row of a table, as a time and poses.
#pragma once

#include "formats/motion/columns.h"

typedef struct tc_motion_row {
    tc_stamp time;
    bool is_wall_clock; // Its time may go round at midnight.
    tc_motion_sample samples[TC_MAX_MOTION_TOOLS];
    bool is_seen[TC_MAX_MOTION_TOOLS];
    bool is_void;  // It has neither a time nor a pose.
    bool is_short; // Why it was refused.
    char mark;     // The decimal mark of the rows so far.
    // The first status that is not understood. It means nothing unless some other status is believed too.
    struct {
        int column;
        char text[TC_NAME_SIZE];
        bool has_rival;
    } odd_status;
} tc_motion_row;

// `header_width` is that of a row whose tools have as many markers as the header gives them.
tc_status tc_read_motion_row(const tc_cells *cells, const tc_row_layout *layout, int header_width, tc_motion_row *row,
                             tc_error *error);
