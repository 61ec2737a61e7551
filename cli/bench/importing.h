// The import of a lab's CSV: a time, a position and a quaternion in each row, with some samples lost and some frozen.
#pragma once

#include "trocar.h"

enum { BENCH_MILLION_ROWS = 1000000 };

typedef struct bench_import_cost {
    double seconds; // For a million rows, in proportion if there were fewer.
    double growth;  // The time for all the rows, over that for a tenth of them.
} bench_import_cost;

// Each figure is the quickest of the rounds.
tc_status bench_import(int rows, int rounds, bench_import_cost *cost, tc_error *error);
