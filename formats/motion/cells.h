// A line of a table, split into cells.
#pragma once

#include <csv.h>

#include "formats/motion/text.h"
#include "trocar_motion_file.h"

typedef struct tc_cells {
    char separator; // A space stands for any run of spaces and tabs.
    int count;
    int width; // Up to the last that is not empty.
    tc_slice items[TC_MAX_MOTION_COLUMNS];
    struct csv_parser parser;
    size_t used;
    char text[TC_LONGEST_LINE];
} tc_cells;

// NULL if there is no memory.
tc_cells *tc_cells_create(void);
void tc_cells_destroy(tc_cells *cells);
// The cells are trimmed, and last until the next line.
tc_status tc_split_line(tc_cells *cells, tc_slice line, tc_error *error);
// Columns count from 1. One that the line lacks is empty.
tc_slice tc_cell_in_column(const tc_cells *cells, int column);
int tc_count_numbers(const tc_cells *cells);
// Takes the # or % from the front of a line, and says whether it had one.
bool tc_take_comment_mark(tc_slice *line);
