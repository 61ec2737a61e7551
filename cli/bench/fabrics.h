// A sheet that falls over a ball, and hangs in folds that touch each other.
#pragma once

#include "cli/bench/cases.h"

typedef struct bench_fabric_cost {
    double step_seconds; // The mean, for 64 × 64 particles.
    double growth;       // The time of ten such sheets and balls, over that.
} bench_fabric_cost;

// With the backend and the threads of `which`.
tc_status bench_fabrics(const bench_case *which, int steps, bench_fabric_cost *cost, tc_error *error);
