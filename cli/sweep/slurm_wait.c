// Waits for a job array, by its name. The plan is deleted once the job is known to have ended.
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cli/sweep/slurm.h"

// The controller is asked less and less often, and may be away for a while, as it is when it restarts.
enum { TICK_MILLISECONDS = 50, LONGEST_PAUSE_TICKS = 600, PAUSE_SHARE = 10, MOST_SILENCES = 20 };

typedef struct watch {
    const sweep *sweep;
    const char *name;
    sweep *listener; // Is told of new results, unless it is NULL.
    int32_t *places; // For each task, the place in the queue of the run that it ends next.
    int64_t tasks;
} watch;

static tc_status is_queued(const watch *self, bool *queued, tc_error *error) {
    // A user's defaults for squeue must not hide the job.
    static const char *const filters[] = {"SQUEUE_ACCOUNT", "SQUEUE_LICENSES", "SQUEUE_PARTITION",
                                          "SQUEUE_QOS",     "SQUEUE_STATES",   "SQUEUE_USERS"};
    for (size_t i = 0; i < TC_COUNT_OF(filters); i++) unsetenv(filters[i]);
    const char *const words[] = {"squeue", "--all", "--noheader", "--format=%i", "--name", self->name, NULL};
    tc_file answer;
    const tc_status status = sweep_ask_slurm(words, &answer, error);
    if (status == TC_OK) *queued = answer.size > 0;
    free(answer.block);
    return status;
}

static tc_status announce_new_results(const watch *self, tc_error *error) {
    for (int64_t task = 0; task < self->tasks; task++)
        for (int32_t *place = &self->places[task]; *place < self->sweep->queue.count; *place += (int32_t)self->tasks) {
            const sweep_run run = sweep_run_at(&self->sweep->grid, self->sweep->queue.items[*place]);
            cJSON *result = sweep_read_result(self->sweep, &run);
            if (!result) break;
            const tc_status status = sweep_announce(self->listener, &run, result, error);
            cJSON_Delete(result);
            TC_TRY(status);
        }
    return TC_OK;
}

static tc_status wait_for_job(const watch *self, tc_error *error) {
    for (int64_t waited = 0, silences = 0;;) {
        bool queued = true;
        const tc_status status = is_queued(self, &queued, error);
        silences = status == TC_OK ? 0 : silences + 1;
        if (status == TC_STOPPED || silences == MOST_SILENCES) return status;
        TC_TRY(announce_new_results(self, error));
        if (!queued) return TC_OK;
        const int64_t until = waited + tc_min(PAUSE_SHARE + waited / PAUSE_SHARE, LONGEST_PAUSE_TICKS);
        for (; waited < until; waited++) {
            if (cli_interrupted) return TC_STOP(error);
            nanosleep(&(struct timespec){.tv_nsec = TICK_MILLISECONDS * 1000000L}, NULL);
        }
    }
}

// A second interrupt gives up waiting for the tasks to end.
static tc_status cancel(const watch *self, tc_error *error) {
    cli_interrupted = false;
    tc_file answer;
    const char *const words[] = {"scancel", "--name", self->name, NULL};
    const tc_status status = sweep_ask_slurm(words, &answer, error);
    free(answer.block);
    return status == TC_OK ? wait_for_job(&(watch){.sweep = self->sweep, .name = self->name}, error) : status;
}

static void delete_plan(const sweep *self) {
    char path[PATH_MAX];
    sweep_path(self, SWEEP_PLAN, path);
    unlink(path);
}

static tc_status see_through(const watch *self, tc_error *error) {
    const tc_status status = wait_for_job(self, error);
    sweep_clear_count();
    tc_error cancelling;
    if (status == TC_OK || cancel(self, &cancelling) == TC_OK)
        delete_plan(self->sweep);
    else
        cli_say("Slurm job %s may still be running: %s", self->name, cancelling.message);
    return status;
}

tc_status sweep_follow(sweep *self, const sweep_array *array, tc_error *error) {
    const watch job = {self, array->name, self, calloc((size_t)array->tasks, sizeof(int32_t)), array->tasks};
    if (!job.places) return TC_NO_MEMORY(error);
    for (int32_t task = 0; task < array->tasks; task++) job.places[task] = task;
    sweep_show_count(self);
    const tc_status status = see_through(&job, error);
    free(job.places);
    return status;
}

tc_status sweep_outlast_earlier_job(const sweep *self, bool may_wait, tc_error *error) {
    char path[PATH_MAX], name[TC_NAME_SIZE];
    sweep_path(self, SWEEP_PLAN, path);
    cJSON *plan = sweep_read_json(path);
    snprintf(name, sizeof name, "%s", tc_json_text(plan, "job_name"));
    cJSON_Delete(plan);
    if (name[0] == '\0') return TC_OK;
    const watch job = {.sweep = self, .name = name};
    bool queued = false;
    tc_error cause;
    if (is_queued(&job, &queued, &cause) != TC_OK)
        return TC_FAIL(error, cause.status,
                       "%s: cannot tell whether this job has ended. If it has, delete the file. %s", path,
                       cause.message);
    if (queued && !may_wait)
        return TC_REFUSE(error,
                         "%s: Slurm job %s is still running a sweep in this folder: wait for it with --slurm, see what "
                         "is done with --gather, or end it with 'scancel --name %s'",
                         self->folder, name, name);
    if (queued) cli_say("waiting for Slurm job %s, which was submitted from this folder earlier", name);
    if (queued) return see_through(&job, error);
    delete_plan(self);
    return TC_OK;
}
