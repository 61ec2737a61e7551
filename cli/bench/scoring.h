// Scoring an attempt in which one hand cuts a pad again and again while the other presses it.
#pragma once

#include "cli/bench/cases.h"

typedef struct bench_scoring_cost {
    double seconds;        // For ten minutes, in proportion if the attempt was shorter.
    double growth;         // That time, over the time for an attempt a tenth as long.
    double cohort_seconds; // For a thousand of them, likewise.
} bench_scoring_cost;

// The cohort is `attempts` long, in folders of at most 20.
tc_status bench_scoring(const bench_case *which, int steps, int attempts, bench_scoring_cost *cost, tc_error *error);
