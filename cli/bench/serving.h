// The studio on the benchmark block, against a stand-in for its page on loopback.
#pragma once

#include "cli/bench/cases.h"

typedef struct bench_serving_cost {
    double latency;                // From an input to the frame that shows it, for 95% of inputs.
    double frames, cutting_frames; // A second.
    double slowdown;               // The time of a step with frames, over that with none.
} bench_serving_cost;

// Each figure is measured for about that long. A build with no studio gives NaN for all.
tc_status bench_serving(const bench_case *which, double seconds, bench_serving_cost *cost, tc_error *error);
