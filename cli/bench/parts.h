// The parts of `bench` that measure speed and memory, each with its sizes and its targets.
#pragma once

#include "cli/bench/report.h"

typedef struct bench_part {
    const char *name;
    tc_status (*run)(bench_report *report, tc_error *error);
    bool is_slow; // It has no smaller form, so --quick leaves it out unless it is named.
} bench_part;

// Ends with an empty one.
extern const bench_part bench_parts[];
