// The part of `bench` that checks results against a stored baseline, or rewrites it.
#pragma once

#include "cli/cli.h"

// clang-format off
#define BENCH_BASELINE_FLAGS                                                                                    \
    {"baseline-only", NULL, "Checks the baseline, and measures no speeds. So do the next three"},               \
    {"update-baseline", NULL, "Lists what differs, and rewrites the rows of the benchmarks that were run"},     \
    {"mesh", "FILE", "Runs the baseline's phases on this mesh, in place of the box, the liver and the ring"},   \
    {"resolution", "N", "Runs them at this resolution, in place of 16, 32, 48 and 64 (--quick: 16 and 32)"},    \
    {"baseline", "FILE", "The baseline (default: baseline.json among the shipped experiments)"}
// clang-format on

bool bench_is_baseline_only(const cli_options *options);
// Adds `baseline` to the result. `passed` is false if anything differs and was not rewritten.
tc_status bench_check_baseline(const cli_options *options, cJSON *result, bool *passed, tc_error *error);
// For people: what differs, and a last line.
void bench_print_verdict(const cJSON *result);
