// A recording from a file of another kind.
#include <errno.h>
#include <string.h>

#include "api/trials/trial.h"
#include "formats/draft.h"
#include "recorder/json/json.h"
#include "recorder/output_file.h"

tc_import_def tc_default_import_def(void) { return (tc_import_def){0}; }

// Puts a draft in its place, if `status` says that it is whole.
static tc_status publish(tc_draft *draft, tc_status status, const char *path, const tc_import_def *def,
                         tc_error *error) {
    if (status != TC_OK) tc_locate(error, status == TC_IO_FAILED ? def->output : path);
    // This clears away an older recording's side files, which SQLite would apply to the new one.
    if (status == TC_OK) status = tc_create_output(def->output, def->overwrite, error);
    TC_TRY(tc_draft_close(draft, status, error));
    if (def->overwrite) tc_discard_replaced(def->output);
    return TC_OK;
}

static tc_status convert_json(FILE *stream, const char *path, const tc_import_def *def, tc_import_result *result,
                              tc_error *error) {
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, def->output, def->overwrite, error));
    tc_checked_recording recording = {0};
    const tc_status status =
        tc_read_json(stream, draft.temporary, &(tc_watcher){def->on_step, def->context}, &recording, error);
    TC_TRY(publish(&draft, status, path, def, error));
    *result = (tc_import_result){recording.hash, recording.header.steps, recording.header.is_finished};
    return TC_OK;
}

static tc_status import_json(const char *path, const tc_import_def *def, tc_import_result *result, tc_error *error) {
    if (tc_has_motion_options(&def->motion))
        return TC_REFUSE(error, "%s: it is a recording as JSON, and those options are for motion files", path);
    FILE *stream = fopen(path, "rbe");
    if (!stream) return TC_REFUSE(error, "%s: %s", path, strerror(errno));
    const tc_status status = convert_json(stream, path, def, result, error);
    fclose(stream);
    return status;
}

static tc_status convert_trial(const tc_trial *trial, const char *path, const tc_import_def *def,
                               tc_import_result *result, tc_error *error) {
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, def->output, def->overwrite, error));
    const tc_watcher watcher = {def->on_step, def->context};
    return publish(&draft, tc_record_tracking(&trial->tracking, path, draft.temporary, &watcher, result, error), path,
                   def, error);
}

tc_status tc_import(const char *path, const tc_import_def *def, tc_import_result *result, tc_error *error) {
    *result = (tc_import_result){0};
    if (!def->output) return TC_REFUSE(error, "the recording to write needs a name");
    TC_TRY(tc_check_output(def->output, def->overwrite, error));
    tc_motion_file_def motion = def->motion;
    if (def->format) motion.format = def->format;
    if (motion.format ? strcasecmp(motion.format, "json") == 0 : tc_slice_ends(tc_slice_of(path), ".json"))
        return import_json(path, def, result, error);
    if (tc_is_recording_file(path)) return TC_REFUSE(error, "%s: it is a recording already", path);
    tc_trial *trial;
    TC_TRY(tc_trial_open(path, &motion, &trial, error));
    const tc_status status = convert_trial(trial, path, def, result, error);
    if (status == TC_OK && def->trial)
        *def->trial = trial;
    else
        tc_trial_close(trial);
    return status;
}
