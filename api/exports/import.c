// A recording from a file of another kind.
#include <errno.h>
#include <string.h>

#include "formats/draft.h"
#include "recorder/json/json.h"
#include "recorder/output_file.h"
#include "trocar.h"

tc_import_def tc_default_import_def(void) { return (tc_import_def){0}; }

static tc_status check_def(const char *path, const tc_import_def *def, tc_error *error) {
    const char *dot = strrchr(path, '.'), *format = def->format ? def->format : dot ? dot + 1 : "";
    if (strcasecmp(format, "json") != 0)
        return TC_REFUSE(error,
                         "%s: only a recording that was exported as .json can be imported, and this release reads no "
                         "motion files. If it is such JSON, give --format json",
                         path);
    if (!def->output) return TC_REFUSE(error, "the recording to write needs a name");
    return tc_check_output(def->output, def->overwrite, error);
}

static tc_status convert(FILE *stream, const char *path, const tc_import_def *def, tc_import_result *result,
                         tc_error *error) {
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, def->output, def->overwrite, error));
    tc_checked_recording recording = {0};
    tc_status status =
        tc_read_json(stream, draft.temporary, &(tc_watcher){def->on_step, def->context}, &recording, error);
    if (status != TC_OK) tc_locate(error, status == TC_IO_FAILED ? def->output : path);
    // This clears away an older recording's side files, which SQLite would apply to the new one.
    if (status == TC_OK) status = tc_create_output(def->output, def->overwrite, error);
    TC_TRY(tc_draft_close(&draft, status, error));
    if (def->overwrite) tc_discard_replaced(def->output);
    *result = (tc_import_result){recording.hash, recording.header.steps, recording.header.is_finished};
    return TC_OK;
}

tc_status tc_import(const char *path, const tc_import_def *def, tc_import_result *result, tc_error *error) {
    *result = (tc_import_result){0};
    TC_TRY(check_def(path, def, error));
    FILE *stream = fopen(path, "rbe");
    if (!stream) return TC_REFUSE(error, "%s: %s", path, strerror(errno));
    const tc_status status = convert(stream, path, def, result, error);
    fclose(stream);
    return status;
}
