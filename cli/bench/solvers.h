// What the XPBD solver costs on the block, in scalar code and on another backend.
#pragma once

#include "cli/bench/cases.h"

typedef struct bench_xpbd_cost {
    double scalar_seconds, seconds; // For a voxel-substep.
    bool is_consistent;             // The two had one hash.
} bench_xpbd_cost;

// Two worlds on one thread take steps in turn, and each keeps its quickest.
tc_status bench_xpbd(const char *backend, int steps, bench_xpbd_cost *cost, tc_error *error);
