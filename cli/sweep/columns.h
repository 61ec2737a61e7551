// The columns of a sweep's table: its own, and one for each parameter and measure that any run has.
#pragma once

#include "cli/sweep/sweep.h"

// In the order in which they stand.
typedef enum sweep_column_kind {
    SWEEP_COLUMN_RUN,
    SWEEP_COLUMN_SWEPT,
    SWEEP_COLUMN_SEED,
    SWEEP_COLUMN_STATUS,
    SWEEP_COLUMN_MEASURE,
    SWEEP_COLUMN_DEFAULT, // A parameter that was not set.
    SWEEP_COLUMN_HASH,
    SWEEP_COLUMN_STEPS,
    SWEEP_COLUMN_SECONDS,
    SWEEP_COLUMN_WARNINGS,
    SWEEP_COLUMN_FOLDER,
    SWEEP_COLUMN_MESSAGE,
    SWEEP_COLUMN_KINDS
} sweep_column_kind;

typedef struct sweep_column {
    sweep_column_kind kind;
    char key[TC_NAME_SIZE];      // What the script calls it.
    char name[2 * TC_NAME_SIZE]; // Unlike every other, even without regard to case, as SQL needs.
    int32_t axis;                // Of a swept parameter.
    int json_types;              // A bit for each that its values have had.
} sweep_column;

typedef TC_LIST(sweep_column) sweep_columns;

// Free its items even after a failure.
tc_status sweep_list_columns(const sweep *self, sweep_columns *columns, tc_error *error);
