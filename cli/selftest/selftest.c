#include "cli/selftest/selftest.h"

#include <stdlib.h>
#include <string.h>

#include "formats/json_values.h"
#include "golden/table.h"

typedef struct selftest {
    const cli_options *options;
    const char *only; // The backend that was named, if any.
    int threads[2], thread_counts;
    int done, total;    // For the progress bar.
    bool is_unfinished; // A backend that was asked for, or that seemed usable, could not be tested.
    cJSON *report, *cases, *backends, *differences;
} selftest;

// The stand-in for a GPU says nothing about the machine, so it is tested only by name.
static bool is_chosen(const selftest *self, const char *backend) {
    return self->only ? strcmp(backend, self->only) == 0 : strcmp(backend, "double") != 0;
}

static void add_run(cJSON *list, const char *golden, const char *backend, int threads, uint64_t hash) {
    cJSON *run = tc_append_object(list);
    if (golden) cJSON_AddStringToObject(run, "case", golden);
    cJSON_AddStringToObject(run, "backend", backend);
    cJSON_AddNumberToObject(run, "threads", threads);
    cli_add_hash(run, "hash", hash);
}

static tc_status test_backend(selftest *self, const char *name, tc_error *error) {
    for (int i = 0; i < GOLDEN_CASES; i++) {
        const golden_case *golden = &golden_table[i];
        cJSON *runs = cJSON_GetObjectItem(cJSON_GetArrayItem(self->cases, i), "runs");
        for (const int *threads = self->threads; threads < self->threads + self->thread_counts; threads++) {
            tc_backend *backend;
            golden_outcome outcome;
            TC_TRY(tc_backend_create(name, *threads, &backend, error));
            TC_TRY(golden_play(golden->setting, backend, false, &outcome, error));
            add_run(runs, NULL, name, *threads, outcome.hash);
            if (outcome.hash != golden->hash) add_run(self->differences, golden->name, name, *threads, outcome.hash);
            if (!cli_track_progress(NULL, ++self->done, self->total)) return TC_STOP(error);
        }
    }
    return TC_OK;
}

static tc_status report_backend(selftest *self, int kind, tc_error *error) {
    const char *name = tc_backend_name(kind), *obstacle = tc_backend_obstacle(kind);
    const int differences = cJSON_GetArraySize(self->differences);
    const tc_status status = obstacle ? TC_OK : test_backend(self, name, error);
    if (status == TC_STOPPED || status == TC_OUT_OF_MEMORY) return status;
    self->is_unfinished |= status != TC_OK || (obstacle && self->only);
    if (status != TC_OK) obstacle = error->message;
    const bool differs = cJSON_GetArraySize(self->differences) > differences;
    cJSON *entry = tc_append_object(self->backends);
    cJSON_AddStringToObject(entry, "name", name);
    cJSON_AddStringToObject(entry, "result", differs ? "different" : obstacle ? "not tested" : "identical");
    if (obstacle) cJSON_AddStringToObject(entry, "reason", obstacle);
    return TC_OK;
}

// Opening a backend checks its name, and says how many threads the machine has.
static tc_status plan(selftest *self, tc_error *error) {
    tc_backend *backend;
    const tc_status status = tc_backend_create(self->only, self->options->threads, &backend, error);
    if (status != TC_OK && status != TC_UNAVAILABLE) return status;
    const int cores = status == TC_OK ? tc_pool_threads(backend->pool) : 1;
    if (status == TC_OK) tc_backend_destroy(backend);
    self->threads[0] = 1;
    self->threads[1] = self->options->threads > 0 ? self->options->threads : (int)tc_max(cores, 2);
    self->thread_counts = self->threads[1] > 1 ? 2 : 1;
    for (int kind = 0; kind < tc_backend_count(); kind++)
        if (is_chosen(self, tc_backend_name(kind)) && !tc_backend_obstacle(kind))
            self->total += GOLDEN_CASES * self->thread_counts;
    return TC_OK;
}

static tc_status test_all(selftest *self, tc_error *error) {
    TC_TRY(plan(self, error));
    selftest_describe_setting(self->report);
    cJSON_AddItemToObject(self->report, "threads", cJSON_CreateIntArray(self->threads, self->thread_counts));
    self->backends = cJSON_AddArrayToObject(self->report, "backends");
    self->cases = cJSON_AddArrayToObject(self->report, "cases");
    self->differences = cJSON_AddArrayToObject(self->report, "differences");
    if (!self->backends || !self->cases || !self->differences) return TC_NO_MEMORY(error);
    for (int i = 0; i < GOLDEN_CASES; i++) {
        cJSON *entry = tc_append_object(self->cases);
        cJSON_AddStringToObject(entry, "name", golden_table[i].name);
        cli_add_hash(entry, "golden", golden_table[i].hash);
        if (!cJSON_AddArrayToObject(entry, "runs")) return TC_NO_MEMORY(error);
    }
    for (int kind = 0; kind < tc_backend_count(); kind++)
        if (is_chosen(self, tc_backend_name(kind))) TC_TRY(report_backend(self, kind, error));
    return TC_OK;
}

static int run_selftest(const cli_options *options) {
    cli_catch_interrupts();
    selftest self = {.options = options, .only = cli_own(options, "backend"), .report = cJSON_CreateObject()};
    tc_error error;
    if (test_all(&self, &error) != TC_OK) {
        cJSON_Delete(self.report);
        return cli_fail(options, &error);
    }
    cli_clear_progress();
    const int status = self.differences->child ? EXIT_CHECK_FAILED
                       : self.is_unfinished    ? EXIT_UNTESTABLE
                                               : EXIT_SUCCESS;
    cJSON_AddBoolToObject(self.report, "passed", status == EXIT_SUCCESS);
    if (options->json) {
        cli_print_json(self.report);
    } else {
        selftest_print(self.report);
        cJSON_Delete(self.report);
    }
    return status;
}

static const cli_flag flags[] = {{"backend", "NAME", "Tests only that one (default: all that can run here)"}, {0}};

const cli_command cli_selftest = {
    "selftest",
    "selftest [--backend NAME]",
    "Checks the golden hashes on every backend here, and prints a report",
    "Each seeded scene is run with one thread and with --threads (here at least 2 by default).\n"
    "The status is 1 if a hash differs, and 125 if the backend that is named cannot run.",
    "t",
    0,
    run_selftest,
    flags};
