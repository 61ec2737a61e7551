// What the parts of `bench` share: their options, and the figures that they report, as text or as JSON.
#pragma once

#include "cli/bench/cases.h"
#include "cli/cli.h"

typedef struct bench_report {
    const cli_options *options;
    bench_case block; // On the chosen backend and threads.
    cJSON *result, *targets, *not_measured;
    bool has_one_hash; // Runs that should agree did.
    bool is_accurate;  // What was timed gave the right answer.
} bench_report;

typedef enum bench_bound { AT_LEAST, AT_MOST } bench_bound;

void bench_target(const bench_report *report, const char *key, const char *label, double value, bench_bound side,
                  double target);
// A target that fails the command if it is missed.
void bench_check(bench_report *report, const char *key, const char *label, double error, double tolerance);
void bench_skip(const bench_report *report, const char *key, const char *label, const char *reason);
// Text for people, which JSON leaves out.
void bench_print(const bench_report *report, const char *format, ...) __attribute__((format(printf, 2, 3)));
