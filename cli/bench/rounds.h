// The parts of `bench` in which whole runs take turns, round after round, and each keeps its quickest.
#pragma once

#include "cli/bench/report.h"

// Backends, threads and sizes against each other.
tc_status bench_part_block(bench_report *report, tc_error *error);
// A million voxels against the block, and on a GPU.
tc_status bench_part_million(bench_report *report, tc_error *error);
