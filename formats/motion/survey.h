// Finds a table within a file: its separator, its header among any titles, and its first row.
#pragma once

#include "engine/list.h"
#include "formats/motion/cells.h"
#include "formats/motion/headings.h"

typedef struct tc_table_survey {
    TC_LIST(tc_heading) headings; // None if it has no header.
    int64_t header_line;
    bool is_ros;
    tc_lines rows;    // Just before the first.
    int width;        // The usual one of its rows of numbers, or 0 if it has none.
    tc_slice example; // The first such row.
} tc_table_survey;

// It leaves `cells` with the separator. `columns` is the user's mapping, whose names help to find the header, or NULL.
// Free the headings even after a failure.
tc_status tc_survey_table(tc_slice text, const char *columns, bool prefers_blanks, tc_cells *cells,
                          tc_table_survey *survey, tc_error *error);
