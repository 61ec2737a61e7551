// How a sweep ends: the tables, a summary and an exit status.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/sweep/sweep.h"
#include "formats/file.h"

enum { LARGEST_LOG = 64 << 20 };

typedef struct report {
    sweep_totals totals;
    char csv[PATH_MAX], database[PATH_MAX];
    int32_t reused;
    int64_t job;
} report;

static void print_json(const sweep *self, const report *made, const tc_error *ending) {
    cJSON *result = cJSON_CreateObject();
    if (ending->status != TC_OK) cJSON_AddStringToObject(result, "error", ending->message);
    cli_add_number(result, "runs", self->grid.run_count);
    cli_add_number(result, "reused", made->reused);
    cli_add_number(result, "ran", self->ended);
    for (int state = 0; state < SWEEP_STATES; state++)
        cli_add_number(result, sweep_state_names[state], made->totals.counts[state]);
    cli_add_hash(result, "hash", made->totals.hash);
    cJSON_AddStringToObject(result, "csv", made->csv);
    cJSON_AddStringToObject(result, "database", made->database);
    if (made->job > 0) cli_add_number(result, "job", (double)made->job);
    cJSON_AddItemReferenceToObject(result, "warnings", self->warnings);
    cli_print_json(result);
}

static void print_text(const sweep *self, const report *made) {
    printf("%d run%s (%d reused):", self->grid.run_count, self->grid.run_count == 1 ? "" : "s", made->reused);
    for (int state = 0; state < SWEEP_STATES; state++)
        if (made->totals.counts[state] > 0) printf(" %d %s,", made->totals.counts[state], sweep_state_names[state]);
    printf(" hash %016" PRIx64 "\nwrote %s and %s\n", made->totals.hash, made->csv, made->database);
}

static void say_what_slurm_logged(const sweep *self) {
    char path[PATH_MAX];
    sweep_path(self, SWEEP_JOB_LOG, path);
    tc_file log;
    if (tc_read_file(path, LARGEST_LOG, &log, NULL) == TC_OK && log.size > 0)
        cli_say("%s begins: %.*s", path, (int)strcspn(log.bytes, "\n"), log.bytes);
    free(log.block);
}

static void explain_unfinished(const sweep *self, const report *made, int32_t unfinished, const char *again,
                               tc_error *ending) {
    if (made->totals.counts[SWEEP_STALE] > 0) {
        tc_describe(ending, TC_BAD_INPUT, "what %d of the runs read has changed since: --refresh redoes them",
                    made->totals.counts[SWEEP_STALE]);
    } else if (made->job > 0 && made->totals.counts[SWEEP_PENDING] > 0) {
        say_what_slurm_logged(self);
        tc_describe(ending, TC_BAD_INPUT,
                    "the job ended with %d of the runs unfinished: it was cancelled, ran out of time or disk, or could "
                    "not start them. %s retries them",
                    unfinished, again);
    } else {
        tc_describe(ending, TC_BAD_INPUT, "%d of the runs did not reach their end. %s retries them", unfinished, again);
    }
}

int sweep_report(const sweep *self, const cli_options *options, int64_t job, tc_error *ending) {
    report made = {.reused = self->grid.run_count - self->queue.count, .job = job};
    sweep_path(self, SWEEP_CSV, made.csv);
    sweep_path(self, SWEEP_DATABASE, made.database);
    // What was refused before any run had ended leaves the tables alone.
    if (ending->status != TC_OK && ending->status != TC_STOPPED && !self->has_completed)
        return cli_fail(options, ending);
    tc_error error;
    if (sweep_write_tables(self, &made.totals, &error) != TC_OK) {
        if (ending->status != TC_OK) cli_say("%s", ending->message);
        return cli_fail(options, &error);
    }
    const int32_t *counts = made.totals.counts;
    int32_t unfinished = self->grid.run_count - counts[SWEEP_OK] - counts[SWEEP_UNMET];
    if (cli_own(options, "gather") || cli_own(options, "no-wait")) unfinished -= counts[SWEEP_PENDING];
    const char *again = options->force ? "The same command without --force" : "The same command";
    if (ending->status == TC_OK && unfinished > 0) explain_unfinished(self, &made, unfinished, again, ending);
    if (ending->status == TC_STOPPED) tc_describe(ending, TC_STOPPED, "interrupted. %s resumes", again);
    if (ending->status != TC_OK) cli_say("%s", ending->message);
    if (options->json)
        print_json(self, &made, ending);
    else
        print_text(self, &made);
    return ending->status == TC_OK && counts[SWEEP_UNMET] > 0 ? EXIT_CHECK_FAILED : cli_exit_status(ending->status);
}
