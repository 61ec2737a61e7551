// Whether a file that stops without a line ending stops within its last row.
#pragma once

#include "formats/motion/cells.h"

// How the rows so far have ended. It starts as zeros.
typedef struct tc_row_endings {
    int64_t rows;
    int count, width, places;
    size_t letters;
    double value, recent_step;
    bool varies, is_padded; // In its places; and with zeros, as only a fixed number of places is.
} tc_row_endings;

void tc_note_ending(tc_row_endings *endings, const tc_cells *cells);
bool tc_is_cut_short(const tc_row_endings *endings, const tc_cells *cells);
