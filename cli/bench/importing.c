#include "cli/bench/importing.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/bench/cases.h"
#include "cli/cli.h"
#include "engine/sim.h"
#include "formats/draft.h"

enum { RATE = 250, FAULT_EVERY = 1000, LOST_AT = 300, FROZEN_AT = 700 };

static tc_status write_rows(const char *path, int rows, tc_error *error) {
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, path, true, error));
    FILE *stream = draft.stream;
    fputs("time,x_mm,y_mm,z_mm,qw,qx,qy,qz\n", stream);
    for (int row = 0; row < rows; row++) {
        const double time = (double)(row - (row % FAULT_EVERY == FROZEN_AT)) / RATE, half = 0.3 * sin(time);
        fprintf(stream, "%.3f,", (double)row / RATE);
        if (row % FAULT_EVERY == LOST_AT)
            fputs("0,0,0,0,0,0,0\n", stream);
        else
            fprintf(stream, "%.4f,%.4f,%.4f,%.7f,%.7f,%.7f,%.7f\n", 100 * sin(time), 50 * cos(2 * time),
                    -1500 + 20 * cos(time), cos(half), 0.48 * sin(half), 0.6 * sin(half), 0.64 * sin(half));
    }
    return tc_draft_close(&draft, TC_OK, error);
}

static tc_status time_import(const char *input, const char *output, int rows, double *seconds, tc_error *error) {
    tc_trial *trial;
    tc_import_def def = tc_default_import_def();
    def.output = output;
    def.format = "csv";
    def.overwrite = true;
    def.on_step = cli_track_progress;
    def.trial = &trial;
    // Removing the last round's recording is no part of an import.
    if (truncate(output, 0) != 0) return tc_cannot_write(output, error);
    tc_import_result result;
    const int64_t start = tc_nanoseconds();
    TC_TRY(tc_import(input, &def, &result, error));
    *seconds = fmin(*seconds, bench_seconds_since(start));
    tc_trial_tool tool;
    const bool is_right = tc_trial_get_tool(trial, 0, &tool) && result.steps == rows &&
                          tool.lost == rows / FAULT_EVERY && tool.frozen == rows / FAULT_EVERY;
    tc_trial_close(trial);
    return is_right ? TC_OK : TC_FAIL(error, TC_DAMAGED, "the benchmark's motion was not imported as it was written");
}

static tc_status time_rows(int rows, int rounds, double *seconds, tc_error *error) {
    char input[PATH_MAX] = "", output[PATH_MAX] = "";
    tc_status status = bench_temporary_file(input, error);
    if (status == TC_OK) status = bench_temporary_file(output, error);
    if (status == TC_OK) status = write_rows(input, rows, error);
    *seconds = INFINITY;
    for (int round = 0; round < rounds && status == TC_OK; round++)
        status = time_import(input, output, rows, seconds, error);
    unlink(input);
    unlink(output);
    return status;
}

tc_status bench_import(int rows, int rounds, bench_import_cost *cost, tc_error *error) {
    double tenth, whole;
    TC_TRY(time_rows(rows / 10, rounds, &tenth, error));
    TC_TRY(time_rows(rows, rounds, &whole, error));
    *cost = (bench_import_cost){whole * BENCH_MILLION_ROWS / rows, whole / tenth};
    return TC_OK;
}
