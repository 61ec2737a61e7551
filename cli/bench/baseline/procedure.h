// The short operation whose every phase the baseline holds.
#pragma once

#include "cli/bench/baseline/subjects.h"
#include "cli/cli.h"

// Appends a row for each phase.
tc_status bench_operate(const cli_options *options, const bench_subject *subject, int resolution, cJSON *rows,
                        tc_error *error);
