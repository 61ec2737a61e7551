#include "formats/motion/endings.h"

#include <math.h>

enum { LEAST_HABIT = 3 };

static const double jump_factor = 3;

void tc_note_ending(tc_row_endings *endings, const tc_cells *cells) {
    const tc_slice cell = tc_cell_in_column(cells, cells->width);
    tc_decimal number;
    const bool is_number = tc_scan_decimal(cell, &number);
    const double value = is_number ? tc_decimal_value(&number) : endings->value;
    const int places = is_number ? number.places : -1;
    if (endings->rows++ > 0) {
        endings->varies |= places != endings->places;
        endings->recent_step = fmax(fabs(value - endings->value), endings->recent_step / 2);
    }
    endings->is_padded |= places > 0 && number.digits % 10 == 0;
    endings->count = cells->count;
    endings->width = cells->width;
    endings->places = places;
    endings->letters = cell.size;
    endings->value = value;
}

// A number that has lost its end has fewer places than a fixed format gives, or is shorter and far from the last.
bool tc_is_cut_short(const tc_row_endings *endings, const tc_cells *cells) {
    if (cells->count < endings->count && cells->count < endings->width) return true;
    const tc_slice cell = tc_cell_in_column(cells, cells->count);
    if (cells->count != endings->width || cell.size >= endings->letters || endings->rows < 2) return false;
    tc_decimal number;
    if (!tc_scan_decimal(cell, &number)) return endings->places >= 0;
    const bool is_fixed = endings->rows >= LEAST_HABIT && endings->is_padded && !endings->varies;
    if (is_fixed) return number.places < endings->places;
    return fabs(tc_decimal_value(&number) - endings->value) > jump_factor * endings->recent_step;
}
