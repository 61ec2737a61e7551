// What fixed point costs: the block and its twin in float32 take steps in turn, on one thread.
#pragma once

#include "cli/bench/cases.h"

// Times are for a voxel-substep. The first of each pair is in fixed point.
typedef struct bench_float_cost {
    double elements[2]; // That pass alone.
    double substep[2];  // All of a step but its hashes.
    double sag[2];
} bench_float_cost;

// `backend` is one that float_loops_like knows.
tc_status bench_floats(const char *backend, int steps, bench_float_cost *cost, tc_error *error);
