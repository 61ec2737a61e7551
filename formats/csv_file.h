// Rows of a CSV table. A failed write shows in the stream's error flag.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "kernels/error.h"

typedef struct tc_csv {
    FILE *stream;
    bool is_in_row, is_out_of_memory;
} tc_csv;

// Text that a spreadsheet would take for a formula gets an apostrophe in front. NULL is an empty cell.
void tc_csv_text(tc_csv *csv, const char *text);
void tc_csv_number(tc_csv *csv, double value);
void tc_csv_integer(tc_csv *csv, int64_t value);
tc_status tc_csv_end_row(tc_csv *csv, tc_error *error);
