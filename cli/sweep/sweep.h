// What the parts of `trocar sweep` share. Each run has a folder of its own, and a result that is written there last
// and whole. Those results are all the state there is, so a sweep may be stopped at any moment.
#pragma once

#include <limits.h>

#include "cli/sweep/grid.h"
#include "formats/json_values.h"

#define SWEEP_CSV "results.csv"
#define SWEEP_DATABASE "results.sqlite"
#define SWEEP_JOB_LOG "slurm/log.txt"
#define SWEEP_RECORDING "run.trocar"
#define SWEEP_RESULT "result.json"
#define SWEEP_OLD_RESULT "old-result.json"

typedef enum sweep_state {
    SWEEP_OK,
    SWEEP_UNMET,   // It ran to its end, and an expectation failed. That is a result, and would be the same again.
    SWEEP_FAILED,  // It stopped with an error.
    SWEEP_CRASHED, // Its process died.
    SWEEP_STALE,   // It ran to its end with another script, input or physics revision.
    SWEEP_PENDING,
    SWEEP_STATES
} sweep_state;

extern const char *const sweep_state_names[SWEEP_STATES];
static inline bool sweep_is_complete(sweep_state state) { return state == SWEEP_OK || state == SWEEP_UNMET; }

typedef struct sweep {
    const char *script, *folder, *backend;
    const char *source; // Read once, so that editing the script changes no sweep that has begun.
    size_t source_size;
    char source_hash[TC_HASH_TEXT_SIZE];
    sweep_grid grid;
    int jobs, threads;
    double max_time;
    bool is_gathering;
    tc_indices queue;     // The runs to do.
    int32_t ended;        // How many of those have a result.
    bool has_completed;   // Some run has gone to its end.
    bool has_broken;      // Some run of the queue has failed or crashed.
    cJSON *warnings;      // What has been said about runs.
    cJSON *said_messages; // The same, without the names of the runs.
} sweep;

// folder.c
void sweep_path(const sweep *self, const char *name, char path[PATH_MAX]);
void sweep_run_path(const sweep *self, const sweep_run *run, const char *name, char path[PATH_MAX]);
tc_status sweep_make_folder(const char *path, tc_error *error);
// Makes the folder if need be, and holds it until `lock` is closed or this process and its runs have ended.
tc_status sweep_claim_folder(const sweep *self, bool force, int *lock, tc_error *error);
// Makes a run's folder, or empties it.
tc_status sweep_clear_run(const sweep *self, const sweep_run *run, tc_error *error);
// NULL if it is missing or damaged.
cJSON *sweep_read_json(const char *path);
tc_status sweep_write_json(const char *path, const cJSON *json, tc_error *error);
// 0 if the key is absent.
double sweep_number(const cJSON *object, const char *key);

// inputs.c
// Adds an input file to `inputs`, by the name that the script knows it by, with a hash of what it holds.
void sweep_note_input(const sweep *self, const sweep_run *run, const char *name, cJSON *inputs);
// The name of one that now holds something else, or NULL. `hashes` saves reading a file again for each run.
const char *sweep_changed_input(const sweep *self, const sweep_run *run, const cJSON *inputs, cJSON *hashes);

// results.c
typedef struct sweep_result {
    const sweep_run *run;
    sweep_state state;
    const cJSON *json;   // NULL if it is pending or stale.
    const char *message; // Its error, first failed expectation or first warning; or why it is stale.
} sweep_result;

typedef tc_status sweep_visitor(void *context, const sweep_result *result, tc_error *error);
// A result with only its state and message.
cJSON *sweep_new_result(const sweep *self, sweep_state state, const char *message);
cJSON *sweep_read_result(const sweep *self, const sweep_run *run);
tc_status sweep_write_result(const sweep *self, const sweep_run *run, const cJSON *result, tc_error *error);
sweep_state sweep_state_of(const cJSON *result);
// Every run of the grid in order, as it stands against the present script and inputs.
tc_status sweep_visit(const sweep *self, sweep_visitor *visit, void *context, tc_error *error);

// survey.c
typedef enum sweep_redo { SWEEP_REDO_UNFINISHED, SWEEP_REDO_STALE, SWEEP_REDO_ALL } sweep_redo;
// Fills the queue. With the first kind of `redo`, it refuses a folder whose results this script would not give.
tc_status sweep_survey(sweep *self, sweep_redo redo, tc_error *error);
// Sets the queue's old results aside, so that any result there is from now on is a new one.
tc_status sweep_forget_queue(const sweep *self, tc_error *error);
// Puts back those whose runs have not begun, for a sweep that was refused after all.
void sweep_recall_queue(const sweep *self);

// worker.c
// Compiles the script, and checks the names of the parameters against it.
tc_status sweep_check_script(const sweep *self, tc_error *error);
// Does one run and ends the process. `obstacle` is set if what stopped it would stop the others too.
__attribute__((noreturn)) void sweep_work(const sweep *self, const sweep_run *run, tc_error *obstacle);

// local.c
// Does the queue's runs, `jobs` at a time.
tc_status sweep_run_queue(sweep *self, tc_error *error);

// news.c
// Counts a new result, and says what went wrong unless that has been said. Fails if there is no point in going on.
tc_status sweep_announce(sweep *self, const sweep_run *run, const cJSON *result, tc_error *error);
// A line that is redrawn, on a terminal only.
void sweep_show_count(const sweep *self);
void sweep_clear_count(void);

// tables.c
typedef struct sweep_totals {
    int32_t counts[SWEEP_STATES];
    uint64_t hash; // Chains the hashes of the runs.
} sweep_totals;

tc_status sweep_write_tables(const sweep *self, sweep_totals *totals, tc_error *error);

// report.c
// Writes the tables and says how it went, whichever way that was. `job` is Slurm's, or 0. Returns the exit status.
int sweep_report(const sweep *self, const cli_options *options, int64_t job, tc_error *ending);
