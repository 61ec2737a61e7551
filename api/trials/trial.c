#include "api/trials/trial.h"

#include <string.h>

#include "formats/motion/motion_file.h"
#include "recorder/output_file.h"
#include "recorder/utf8.h"

tc_motion_file_def tc_default_motion_file_def(void) { return (tc_motion_file_def){0}; }

bool tc_has_motion_options(const tc_motion_file_def *def) {
    return def->units || def->reference || def->columns || def->quaternion || def->euler || def->angles ||
           def->time_unit || def->held || def->rate != 0 || def->max_gap != 0 || def->axis[0] != 0 ||
           def->axis[1] != 0 || def->axis[2] != 0;
}

static tc_status read_trial(const char *path, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error) {
    if (tc_is_recording_file(path)) {
        const tc_status status = def->format || tc_has_motion_options(def)
                                     ? TC_REFUSE(error, "it is a recording, and options are for motion files")
                                     : tc_recall_tracking(path, tracking, error);
        if (status != TC_OK) tc_locate(error, path);
        return status;
    }
    TC_TRY(tc_read_motion_file(path, def, tracking, error));
    TC_EACH(const tc_motion_note, note, tracking->warnings) {
        if (!tc_is_utf8(note->text, strlen(note->text))) return TC_REFUSE(error, "%s: it is not text in UTF-8", path);
    }
    for (const tc_tracked_tool *tool = tracking->tools; tool < tracking->tools + tracking->tool_count; tool++)
        if (!tc_is_utf8(tool->name, strlen(tool->name)))
            return TC_REFUSE(error, "%s: a tool's name is not in UTF-8: save the file in that encoding", path);
    return TC_OK;
}

tc_status tc_trial_open(const char *path, const tc_motion_file_def *def, tc_trial **result, tc_error *error) {
    tc_trial *trial = calloc(1, sizeof *trial);
    if (!trial) return TC_NO_MEMORY(error);
    trial->placing = (tc_registration){.rotation = {.w = 1}, .scale = 1};
    const tc_status status = read_trial(path, def, &trial->tracking, error);
    if (status == TC_OK)
        *result = trial;
    else
        tc_trial_close(trial);
    return status;
}

void tc_trial_close(tc_trial *trial) {
    if (trial) tc_tracking_free(&trial->tracking);
    free(trial);
}

tc_trial_facts tc_trial_get_facts(const tc_trial *trial) {
    const tc_tracking *tracking = &trial->tracking;
    return (tc_trial_facts){.format = tracking->format,
                            .reference = tracking->reference[0] ? tracking->reference : NULL,
                            .frames = tracking->times.count,
                            .duration = (double)tracking->times.items[tracking->times.count - 1] / 1e9,
                            .max_gap = tracking->max_gap,
                            .rate = tracking->rate};
}

bool tc_trial_get_tool(const tc_trial *trial, int index, tc_trial_tool *tool) {
    if (index < 0 || index >= trial->tracking.tool_count) return false;
    const tc_tracked_tool *own = &trial->tracking.tools[index];
    *tool = (tc_trial_tool){.name = own->name,
                            .samples = own->samples.count,
                            .lost = own->lost,
                            .frozen = own->frozen,
                            .bridged = own->bridged,
                            .split = own->split,
                            .path_length = own->path_length,
                            .has_rotation = own->has_rotation,
                            .has_gripper = own->has_gripper,
                            .held = own->is_held};
    return true;
}

const char *tc_trial_get_warning(const tc_trial *trial, int index) {
    return index >= 0 && index < trial->tracking.warnings.count ? trial->tracking.warnings.items[index].text : NULL;
}
