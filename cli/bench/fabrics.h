// A sheet that falls on its edge and piles up in folds on the floor.
#pragma once

#include "cli/bench/cases.h"

typedef struct bench_fabric_cost {
    double step_seconds; // The mean, for 64 × 64 particles.
    double growth;       // The time of one that is ten times as wide, over that.
} bench_fabric_cost;

// With the backend and the threads of `which`.
tc_status bench_fabrics(const bench_case *which, int steps, bench_fabric_cost *cost, tc_error *error);
