// What a task is told. The values are in the plan, as JSON, so the job script holds nothing but two quoted paths.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/sweep/slurm.h"
#include "formats/draft.h"

static void put_quoted(const char *text, FILE *stream) {
    fputc('\'', stream);
    for (; *text != '\0'; text++) {
        if (*text == '\'') fputs("'\\'", stream);
        fputc(*text, stream);
    }
    fputc('\'', stream);
}

static tc_status write_job_script(const sweep *self, const char *plan_path, tc_error *error) {
    char program[PATH_MAX], plan[PATH_MAX], path[PATH_MAX];
    if (!realpath("/proc/self/exe", program) || !realpath(plan_path, plan))
        return TC_FAIL(error, TC_IO_FAILED, "cannot tell Slurm where this program is: %s", strerror(errno));
    sweep_path(self, SWEEP_JOB_SCRIPT, path);
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, path, true, error));
    fputs("#!/bin/sh\nexec ", draft.stream);
    put_quoted(program, draft.stream);
    fputs(" sweep ", draft.stream);
    put_quoted(plan, draft.stream);
    fputs(" --array-task \"$SLURM_ARRAY_TASK_ID\"\n", draft.stream);
    return tc_draft_close(&draft, TC_OK, error);
}

tc_status sweep_write_plan(const sweep *self, const cli_options *options, const sweep_array *array, tc_error *error) {
    char here[PATH_MAX], path[PATH_MAX];
    if (!getcwd(here, sizeof here)) return TC_FAIL(error, TC_IO_FAILED, "the working folder: %s", strerror(errno));
    const char *seeds = cli_own(options, "seeds");
    const char *const texts[][2] = {{"job_name", array->name},
                                    {"working_folder", here},
                                    {"script", self->script},
                                    {"folder", self->folder},
                                    {"backend", self->backend ? self->backend : ""},
                                    {"seeds", seeds ? seeds : "0"},
                                    {"source", self->source}};
    cJSON *plan = cJSON_CreateObject();
    bool is_whole = true;
    for (size_t i = 0; i < TC_COUNT_OF(texts); i++)
        is_whole &= !!cJSON_AddStringToObject(plan, texts[i][0], texts[i][1]);
    cli_add_number(plan, "threads", self->threads);
    cli_add_number(plan, "max_time", self->max_time);
    cli_add_number(plan, "tasks", (double)array->tasks);
    is_whole &= cJSON_AddItemToObject(plan, "set", cJSON_CreateStringArray(options->settings, options->setting_count));
    is_whole &= cJSON_AddItemToObject(plan, "queue", cJSON_CreateIntArray(self->queue.items, self->queue.count));
    sweep_path(self, SWEEP_PLAN, path);
    const tc_status status = is_whole ? sweep_write_json(path, plan, error) : TC_NO_MEMORY(error);
    cJSON_Delete(plan);
    return status == TC_OK ? write_job_script(self, path, error) : status;
}

// It has, if Slurm has stopped this task and put it back in the queue.
static bool has_ended(const sweep *self, int32_t index) {
    const sweep_run run = sweep_run_at(&self->grid, index);
    cJSON *result = sweep_read_result(self, &run);
    const bool has_result = result != NULL;
    cJSON_Delete(result);
    return has_result;
}

tc_status sweep_read_plan(const cJSON *plan, int64_t task, sweep *self, tc_error *error) {
    const double tasks = sweep_number(plan, "tasks"), threads = sweep_number(plan, "threads");
    self->folder = tc_json_text(plan, "folder");
    if (!(tasks > (double)task && tasks <= SWEEP_MAX_RUNS && threads >= 1 && threads <= INT_MAX) || !self->folder[0])
        return TC_REFUSE(error, "the plan is missing or damaged, or has no such task");
    const char *job_name = getenv("SLURM_JOB_NAME");
    if (job_name && strcmp(job_name, tc_json_text(plan, "job_name")) != 0)
        return TC_REFUSE(error, "a later job has taken over this sweep");
    const char *here = tc_json_text(plan, "working_folder"), *backend = tc_json_text(plan, "backend");
    if (chdir(here) != 0) return TC_FAIL(error, TC_IO_FAILED, "%s: %s", here, strerror(errno));
    self->script = tc_json_text(plan, "script");
    self->source = tc_json_text(plan, "source");
    self->source_size = strlen(self->source);
    self->backend = backend[0] != '\0' ? backend : NULL;
    self->threads = (int)threads;
    self->max_time = sweep_number(plan, "max_time");
    self->jobs = 1;
    const char *lists[CLI_MAX_SETTINGS];
    int count = 0;
    const cJSON *item, *set = cJSON_GetObjectItemCaseSensitive(plan, "set");
    cJSON_ArrayForEach(item, set) {
        if (cJSON_IsString(item) && count < CLI_MAX_SETTINGS) lists[count++] = item->valuestring;
    }
    TC_TRY(sweep_read_grid(lists, count, tc_json_text(plan, "seeds"), &self->grid, error));
    int64_t place = 0;
    const cJSON *queue = cJSON_GetObjectItemCaseSensitive(plan, "queue");
    cJSON_ArrayForEach(item, queue) {
        if (item->valueint < 0 || item->valueint >= self->grid.run_count)
            return TC_REFUSE(error, "the plan is damaged");
        if (place++ % (int64_t)tasks == task && !has_ended(self, item->valueint))
            TC_APPEND(self->queue, error, item->valueint);
    }
    return TC_OK;
}
