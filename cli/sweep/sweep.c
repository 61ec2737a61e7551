#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/sweep/slurm.h"
#include "engine/hash.h"
#include "kernels/cpu/cores.h"
#include "scripting/script.h"

enum { MOST_JOBS = 4096, MOST_SPARE_THREADS = 16 };

static const cli_flag flags[] = {
    {"output", "FOLDER", "Where the runs and the tables go (also -o)"},
    {"seeds", "LIST", "As in 1..10 or 0,4..6 (default 0)"},
    {"jobs", "N", "Runs at a time (default: one for each core; on Slurm, no limit)"},
    {"refresh", NULL, "Redoes the runs whose script or inputs have changed (--force redoes all)"},
    {"gather", NULL, "Runs nothing, and writes the tables from what is done"},
    {"slurm", NULL, "Submits a job array and waits for it"},
    {"sbatch", "OPTIONS", "For sbatch, all in one: --sbatch '--partition=short --time=10'"},
    {"tasks", "N", "The most tasks in the array, which share out the runs (default: what Slurm allows)"},
    {"no-wait", NULL, "Returns once the array is submitted. Leave it out later to wait and gather"},
    {"array-task", "N", NULL}, // What the job script runs, with the plan in place of a script.
    {NULL, NULL, NULL}};

// Only its name. Slurm's nodes may have what this machine lacks, and a process that has asked CUDA cannot fork.
static tc_status check_backend(const char *name, tc_error *error) {
    for (int i = 0; i < tc_backend_count(); i++)
        if (strcmp(tc_backend_name(i), name) == 0) return TC_OK;
    return TC_REFUSE(error, "there is no backend '%s': 'trocar backends' lists them", name);
}

static tc_status read_options(sweep *self, const cli_options *options, sweep_array *array, tc_error *error) {
    if (!options->output) return TC_REFUSE(error, "a folder is needed. Usage: trocar %s", options->command->usage);
    static const char *const for_slurm[] = {"sbatch", "tasks", "no-wait"};
    for (size_t i = 0; i < TC_COUNT_OF(for_slurm); i++)
        if (cli_own(options, for_slurm[i]) && !cli_own(options, "slurm"))
            return TC_REFUSE(error, "--%s needs --slurm", for_slurm[i]);
    if (options->backend) TC_TRY(check_backend(options->backend, error));
    int64_t jobs = 0;
    TC_TRY(cli_own_whole(options, "jobs", 1, MOST_JOBS, &jobs, error));
    TC_TRY(cli_own_whole(options, "tasks", 1, SWEEP_MAX_RUNS, &array->tasks, error));
    self->jobs = (int)jobs;
    self->threads = options->threads;
    self->script = options->file;
    self->folder = options->output;
    self->backend = options->backend;
    self->max_time = options->max_time;
    self->is_gathering = cli_own(options, "gather");
    return sweep_read_grid(options->settings, options->setting_count, cli_own(options, "seeds"), &self->grid, error);
}

// A run has one thread, unless there are cores to spare and no number was asked for.
static void share_cores(sweep *self) {
    const int cores = tc_count_cores();
    if (self->threads == 0)
        self->threads = self->jobs > 0 ? 1 : (int)tc_min(tc_max(cores / self->queue.count, 1), MOST_SPARE_THREADS);
    if (self->jobs == 0) self->jobs = (int)tc_max(cores / self->threads, 1);
}

static tc_status run_queue(sweep *self, const cli_options *options, sweep_array *array, tc_error *error) {
    if (self->queue.count == 0) return TC_OK;
    if (cli_own(options, "slurm")) {
        if (self->threads == 0) self->threads = 1;
        TC_TRY(sweep_submit(self, options, array, error));
        return cli_own(options, "no-wait") ? TC_OK : sweep_follow(self, array, error);
    }
    share_cores(self);
    TC_TRY(sweep_forget_queue(self, error));
    const tc_status status = sweep_run_queue(self, error);
    if (status == TC_UNAVAILABLE) sweep_recall_queue(self);
    return status;
}

static void hash_source(sweep *self) {
    tc_format_hash(tc_hash_bytes(0, self->source, self->source_size), self->source_hash);
}

// Refuses what it can before it makes the folder, and the rest before it changes anything there.
static tc_status prepare(sweep *self, const cli_options *options, tc_file *source, int *lock, tc_error *error) {
    TC_TRY(tc_read_file(self->script, TC_SCRIPT_SOURCE_LIMIT, source, error));
    self->source = source->bytes;
    self->source_size = source->size;
    hash_source(self);
    TC_TRY(sweep_check_script(self, error));
    TC_TRY(sweep_claim_folder(self, options->force, lock, error));
    if (!self->is_gathering)
        TC_TRY(sweep_outlast_earlier_job(self, cli_own(options, "slurm") && !cli_own(options, "no-wait"), error));
    const bool may_be_stale = options->force || cli_own(options, "refresh");
    if (options->force && !self->is_gathering) return sweep_survey(self, SWEEP_REDO_ALL, error);
    return sweep_survey(self, may_be_stale ? SWEEP_REDO_STALE : SWEEP_REDO_UNFINISHED, error);
}

static int sweep_folder(sweep *self, const cli_options *options) {
    sweep_array array = {.tasks = SWEEP_MAX_RUNS};
    tc_file source = {0};
    tc_error error = {0};
    int lock = -1, status;
    if (read_options(self, options, &array, &error) != TC_OK ||
        prepare(self, options, &source, &lock, &error) != TC_OK) {
        status = cli_fail(options, &error);
    } else {
        if (self->is_gathering || run_queue(self, options, &array, &error) == TC_OK) error.status = TC_OK;
        status = sweep_report(self, options, array.job, &error);
    }
    if (lock >= 0) close(lock);
    free(source.block);
    return status;
}

static int do_array_task(sweep *self, const cli_options *options) {
    cJSON *plan = sweep_read_json(options->file);
    tc_error error;
    int64_t task = 0;
    tc_status status = cli_own_whole(options, "array-task", 0, SWEEP_MAX_RUNS, &task, &error);
    if (status == TC_OK) status = sweep_read_plan(plan, task, self, &error);
    if (status == TC_OK) {
        hash_source(self);
        status = sweep_run_queue(self, &error);
    }
    cJSON_Delete(plan);
    if (status != TC_OK) return cli_fail(options, &error);
    return self->has_broken ? EXIT_BAD_INPUT : EXIT_SUCCESS;
}

// A hang-up is left as it was. Under nohup it is ignored, and a lost terminal must not cancel a job on Slurm.
static void catch_signals(void) {
    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    cli_catch_interrupts();
    sigaction(SIGHUP, &hang_up, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

static int run_sweep(const cli_options *options) {
    catch_signals();
    sweep self = {.warnings = cJSON_CreateArray(), .said_messages = cJSON_CreateObject()};
    const int status = (cli_own(options, "array-task") ? do_array_task : sweep_folder)(&self, options);
    sweep_free_grid(&self.grid);
    free(self.queue.items);
    cJSON_Delete(self.warnings);
    cJSON_Delete(self.said_messages);
    return status;
}

const cli_command cli_sweep = {
    "sweep",
    "sweep SCENARIO.lua --set NAME=VALUE,VALUE... [--seeds 1..N] -o FOLDER [--slurm]",
    "Runs a grid of parameters and seeds, here or on Slurm",
    "It writes " SWEEP_CSV " and " SWEEP_DATABASE ", with a row for each run. Write \\, for a comma in a value.\n"
    "The same command resumes after a stop, and retries the runs that failed. A grid that grows reuses what is done.\n"
    "It refuses results of a script or input that has changed. --threads is for each run, and is 1 in a large grid.\n"
    "The status is 1 if an expectation fails, and 2 if a run does not reach its end.",
    "smfbt",
    1,
    run_sweep,
    flags};
