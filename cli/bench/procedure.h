// A long recording: the block is cut three times, and then kneaded by a probe so that it never sleeps.
#pragma once

#include "cli/bench/cases.h"

enum { BENCH_TEN_MINUTES = 36000 };

typedef struct bench_procedure_cost {
    int steps;
    double bytes;            // For ten minutes, in proportion if it was shorter.
    double seek_seconds;     // From opening the file to the step that is furthest from a checkpoint.
    double memory_growth;    // At the end, over that two fifths of the way.
    double checkpoint_share; // The time spent on them, over the rest.
} bench_procedure_cost;

// `steps` is a multiple of those between checkpoints.
tc_status bench_procedure(const bench_case *which, int steps, bench_procedure_cost *cost, tc_error *error);
