// Puts the recording to a build of any age. It uses only `replay --json`, `run --json` and `trace`, which all have.
#pragma once

#include <stdio.h>

#include "cli/bisect/builder.h"
#include "cli/bisect/recording.h"
#include "formats/json_values.h"

enum { BISECT_NAME_SIZE = 32 };

typedef struct bisect_probe {
    const bisect_cache *cache;
    bisect_recording recording;
    const char *scenario; // To run in place of the recorded one, or NULL.
    const char *backend;  // NULL for the build's default.
    int threads;          // 0 likewise.
    double time_limit_seconds;
} bisect_probe;

// Where a replay leaves the recording. Two builds with the same one agree up to and including that step.
typedef struct bisect_divergence {
    int64_t step; // 0 if it is identical.
    char what[BISECT_NAME_SIZE], replayed[BISECT_NAME_SIZE];
} bisect_divergence;

typedef struct bisect_pass {
    int64_t substep;
    char name[BISECT_NAME_SIZE], hash[BISECT_NAME_SIZE];
} bisect_pass;

typedef TC_LIST(bisect_pass) bisect_passes;

// The lines of a trace, read one at a time, because a large body has millions.
typedef struct bisect_lines {
    FILE *stream;
    cJSON *line; // NULL at the end.
} bisect_lines;

bool bisect_same_divergence(const bisect_divergence *a, const bisect_divergence *b);
tc_status bisect_replay(const bisect_probe *probe, const bisect_build *build, bisect_divergence *divergence,
                        tc_error *error);
// Runs the scenario with the recorded parameters and seed, and gives the last value of a measure.
tc_status bisect_measure(const bisect_probe *probe, const bisect_build *build, const char *name, double *value,
                         tc_error *error);
// Runs it likewise, and takes that recording in place of the user's.
tc_status bisect_record_again(bisect_probe *probe, const bisect_build *build, tc_error *error);
// The wall time of simulating every step, whether or not it diverges.
tc_status bisect_time(const bisect_probe *probe, const bisect_build *build, double *seconds, tc_error *error);
// It replaces what the list holds.
tc_status bisect_list_passes(const bisect_probe *probe, const bisect_build *build, int64_t step, bisect_passes *passes,
                             tc_error *error);

// The values that a pass wrote, standing at the first. Close them even after a failure.
tc_status bisect_open_values(const bisect_probe *probe, const bisect_build *build, int64_t step,
                             const bisect_pass *pass, bisect_lines *lines, tc_error *error);
void bisect_next_line(bisect_lines *lines);
void bisect_close_lines(bisect_lines *lines);
// -1 for a key that is missing.
int64_t bisect_whole_at(const cJSON *object, const char *key);
