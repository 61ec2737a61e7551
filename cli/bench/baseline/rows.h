// Comparing and merging a baseline's rows. A run is one benchmark at one resolution, and has a row for each phase.
#pragma once

#include "cli/cli.h"

bool bench_has_run(const cJSON *rows, const cJSON *row);
// Appends what differs between the rows that were found and the `stored` ones of the same run.
void bench_compare_run(const cJSON *stored, const cJSON *found, cJSON *differences);
// Puts a copy of those rows in place of the stored ones of the same run, or at the end.
tc_status bench_replace_run(cJSON *stored, const cJSON *found, tc_error *error);
void bench_print_row(const cJSON *row);
void bench_print_difference(const cJSON *difference);
