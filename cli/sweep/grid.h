// The runs of a sweep: every combination of its values and seeds, with the seed changing fastest.
#pragma once

#include "cli/cli.h"
#include "engine/list.h"
#include "recorder/schema.h"

enum { SWEEP_MAX_RUNS = 1000000 };

typedef struct sweep_axis {
    char name[TC_NAME_SIZE];
    TC_LIST(char *) settings; // Each "name=value".
} sweep_axis;

typedef struct sweep_grid {
    sweep_axis axes[CLI_MAX_SETTINGS];
    TC_LIST(int64_t) seeds;
    int32_t axis_count, run_count;
} sweep_grid;

typedef struct sweep_run {
    const char *settings[CLI_MAX_SETTINGS]; // One for each axis.
    int64_t seed;
    int32_t index;
    char id[TC_HASH_TEXT_SIZE]; // From its settings and seed alone, so it is the same in every grid that has it.
} sweep_run;

// Each of `lists` is "name=v1,v2". `seeds` is like "1..4,9", or NULL for seed 0. Free the grid even after a failure.
tc_status sweep_read_grid(const char *const *lists, int count, const char *seeds, sweep_grid *grid, tc_error *error);
void sweep_free_grid(sweep_grid *grid);
sweep_run sweep_run_at(const sweep_grid *grid, int32_t index);
const char *sweep_value_of(const char *setting);
