// Decides which runs are still to do.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/sweep/sweep.h"

typedef struct survey {
    sweep *sweep;
    sweep_redo redo;
    int32_t stale, current; // Of the grid's complete runs.
    char reason[TC_MESSAGE_SIZE];
} survey;

// Of all the complete runs in the folder, whether they are in the grid or not.
typedef struct census {
    int32_t of_this_script, of_others;
} census;

static bool has_recording(const sweep *self, const sweep_result *result) {
    char path[PATH_MAX];
    sweep_run_path(self, result->run, SWEEP_RECORDING, path);
    struct stat facts;
    return stat(path, &facts) == 0 && (double)facts.st_size >= sweep_number(result->json, "bytes");
}

static tc_status consider(void *context, const sweep_result *result, tc_error *error) {
    survey *found = context;
    if (result->state == SWEEP_STALE && found->stale++ == 0)
        snprintf(found->reason, sizeof found->reason, "%s", result->message);
    found->current += sweep_is_complete(result->state);
    if (found->redo != SWEEP_REDO_ALL && sweep_is_complete(result->state) && has_recording(found->sweep, result))
        found->sweep->has_completed = true;
    else
        TC_APPEND(found->sweep->queue, error, result->run->index);
    return cli_interrupted ? TC_STOP(error) : TC_OK;
}

static census take_census(const sweep *self) {
    census counts = {0};
    char path[PATH_MAX];
    sweep_path(self, "runs", path);
    DIR *folder = opendir(path);
    if (!folder) return counts;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        sweep_run run = {0};
        if (strlen(entry->d_name) != sizeof run.id - 1) continue;
        memcpy(run.id, entry->d_name, sizeof run.id);
        cJSON *result = sweep_read_result(self, &run);
        const bool is_this_script = strcmp(tc_json_text(result, "script"), self->source_hash) == 0;
        *(is_this_script ? &counts.of_this_script : &counts.of_others) += sweep_is_complete(sweep_state_of(result));
        cJSON_Delete(result);
    }
    closedir(folder);
    return counts;
}

tc_status sweep_survey(sweep *self, sweep_redo redo, tc_error *error) {
    survey found = {.sweep = self, .redo = redo};
    TC_TRY(sweep_visit(self, consider, &found, error));
    if (redo != SWEEP_REDO_UNFINISHED) return TC_OK;
    if (found.stale > 0)
        return TC_REFUSE(error,
                         "%s: %s since %d of its runs finished: choose another folder, redo those with --refresh, or "
                         "redo all with --force",
                         self->folder, found.reason, found.stale);
    const census counts = take_census(self);
    if (counts.of_others > 0 && counts.of_this_script == 0)
        return TC_REFUSE(error,
                         "%s: it holds a sweep of another script, or of this one before it changed: choose another "
                         "folder, or replace its tables with --force",
                         self->folder);
    if (self->is_gathering && found.current == 0 && counts.of_this_script > 0)
        return TC_REFUSE(error, "%s: none of its runs is in this grid: give --gather the sweep's own --set and --seeds",
                         self->folder);
    if (counts.of_this_script > found.current) {
        char message[TC_MESSAGE_SIZE];
        snprintf(message, sizeof message,
                 "the folder keeps %d more of this script's runs, which the tables leave out "
                 "since they are not in this grid",
                 counts.of_this_script - found.current);
        cli_warn(self->warnings, message);
    }
    return TC_OK;
}

tc_status sweep_forget_queue(const sweep *self, tc_error *error) {
    TC_EACH(const int32_t, index, self->queue) {
        const sweep_run run = sweep_run_at(&self->grid, *index);
        char path[PATH_MAX], aside[PATH_MAX];
        sweep_run_path(self, &run, SWEEP_RESULT, path);
        sweep_run_path(self, &run, SWEEP_OLD_RESULT, aside);
        unlink(aside);
        if (rename(path, aside) != 0 && errno != ENOENT)
            return TC_FAIL(error, TC_IO_FAILED, "%s: cannot replace it: %s", path, strerror(errno));
    }
    return TC_OK;
}

void sweep_recall_queue(const sweep *self) {
    TC_EACH(const int32_t, index, self->queue) {
        const sweep_run run = sweep_run_at(&self->grid, *index);
        char path[PATH_MAX], aside[PATH_MAX];
        sweep_run_path(self, &run, SWEEP_RESULT, path);
        sweep_run_path(self, &run, SWEEP_OLD_RESULT, aside);
        rename(aside, path);
    }
}
