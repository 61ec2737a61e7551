#include "formats/motion/cells.h"

#include <stdlib.h>
#include <string.h>

tc_cells *tc_cells_create(void) {
    tc_cells *cells = calloc(1, sizeof *cells);
    if (cells) csv_init(&cells->parser, 0);
    return cells;
}

void tc_cells_destroy(tc_cells *cells) {
    if (cells) csv_free(&cells->parser);
    free(cells);
}

static void add_cell(tc_cells *cells, tc_slice cell) {
    if (cells->count < TC_MAX_MOTION_COLUMNS) cells->items[cells->count] = cell;
    cells->count++;
    if (cell.size > 0) cells->width = cells->count;
}

static void copy_cell(void *text, size_t size, void *context) {
    tc_cells *cells = context;
    char *copy = cells->text + cells->used;
    if (size > 0) memcpy(copy, text, size);
    cells->used += size;
    add_cell(cells, tc_trim((tc_slice){copy, size}));
}

// A unit in brackets belongs to the heading before it.
static void split_at_blanks(tc_cells *cells, tc_slice line) {
    for (tc_slice word; (word = tc_take_word(&line)).size > 0 && cells->count <= TC_MAX_MOTION_COLUMNS;) {
        tc_slice *last = cells->count > 0 ? &cells->items[cells->count - 1] : NULL;
        if (last && (word.at[0] == '(' || word.at[0] == '['))
            last->size = (size_t)(word.at + word.size - last->at);
        else
            add_cell(cells, word);
    }
}

tc_status tc_split_line(tc_cells *cells, tc_slice line, tc_error *error) {
    cells->count = cells->width = 0;
    cells->used = 0;
    if (line.size > TC_LONGEST_LINE) return TC_REFUSE(error, "it is longer than the limit of 1 MiB");
    if (cells->separator == ' ') {
        split_at_blanks(cells, line);
    } else {
        csv_set_delim(&cells->parser, (unsigned char)cells->separator);
        if (csv_parse(&cells->parser, line.at, line.size, copy_cell, NULL, cells) != line.size)
            return TC_NO_MEMORY(error);
        csv_fini(&cells->parser, copy_cell, NULL, cells);
    }
    if (cells->count <= TC_MAX_MOTION_COLUMNS) return TC_OK;
    return TC_REFUSE(error, "it has more than the limit of %d columns", TC_MAX_MOTION_COLUMNS);
}

tc_slice tc_cell_in_column(const tc_cells *cells, int column) {
    return column >= 1 && column <= cells->count ? cells->items[column - 1] : (tc_slice){"", 0};
}

int tc_count_numbers(const tc_cells *cells) {
    int count = 0;
    for (int i = 0; i < cells->width; i++) count += tc_scan_decimal(cells->items[i], &(tc_decimal){0});
    return count;
}

bool tc_take_comment_mark(tc_slice *line) {
    const tc_slice text = tc_trim(*line);
    if (text.size == 0 || (text.at[0] != '#' && text.at[0] != '%')) return false;
    // A spreadsheet's errors start with the same mark.
    static const char *const errors[] = {"#DIV/0!", "#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    for (size_t i = 0; i < TC_COUNT_OF(errors); i++)
        if (tc_slice_starts(text, errors[i])) return false;
    *line = tc_slice_from(text, 1);
    return true;
}
