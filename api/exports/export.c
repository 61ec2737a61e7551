// Chooses the format and the steps, and sees that the files are written whole or not at all.
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "api/exports/job.h"
#include "formats/paths.h"
#include "recorder/json/json.h"

// So that the names of the files beside it are never cut short.
enum { LONGEST_OUTPUT = PATH_MAX - 128 };

typedef enum step_choice { WHOLE, ROWS, ONE_STEP, FRAMES } step_choice;

typedef struct export_format {
    const char *extension, *name;
    tc_status (*write)(tc_export_job *job, tc_error *error);
    const char *const *parts;
    int first_part;
    step_choice steps;
    int64_t most_frames;
} export_format;

const char *const tc_scene_parts[] = {"voxels", "surface", "fabrics", "tools", NULL};

static tc_status export_json(tc_export_job *job, tc_error *error) {
    TC_TRY(tc_draft_set_begin(&job->files, job->def->output, error));
    return tc_draft_set_end(&job->files, tc_write_json(&job->recording, &job->watcher, job->files.open.stream, error),
                            error);
}

static const export_format formats[] = {
    {".json", "json", export_json, NULL, 0, WHOLE, 0},
    {".csv", "csv", tc_export_csv, tc_csv_tables, 0, ROWS, 0},
    {".lua", "lua", tc_export_lua, NULL, 0, WHOLE, 0},
    {".pvd", "vtk", tc_export_vtk_series, tc_scene_parts, TC_PART_VOXELS, FRAMES, TC_MAX_VTK_FRAMES},
    {".vtu", "vtk", tc_export_vtk_step, tc_scene_parts, TC_PART_VOXELS, ONE_STEP, 1},
    {".vtk", "vtk", tc_export_vtk_step, tc_scene_parts, TC_PART_VOXELS, ONE_STEP, 1},
    {".glb", "gltf", tc_export_gltf, tc_scene_parts, TC_PART_SURFACE, FRAMES, TC_MAX_KEYFRAMES},
    {".gltf", "gltf", tc_export_gltf, tc_scene_parts, TC_PART_SURFACE, FRAMES, TC_MAX_KEYFRAMES},
};

tc_export_def tc_default_export_def(void) { return (tc_export_def){.first = -1, .last = -1, .every = -1}; }

void tc_warn_of_export(const tc_export_job *job, const char *format, ...) {
    char message[TC_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (job->def->on_warning) job->def->on_warning(job->def->context, message);
}

void tc_name_beside(const tc_export_job *job, const char *name, const char *extension, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%.*s-%s%s", (int)(job->extension - job->def->output), job->def->output, name, extension);
}

static tc_status choose_part(tc_export_job *job, const export_format *format, tc_error *error) {
    const char *only = job->def->only;
    if (!only) return TC_OK;
    char choices[256] = "";
    for (job->only = format->first_part; format->parts[job->only]; job->only++) {
        if (strcmp(format->parts[job->only], only) == 0) return TC_OK;
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", used > 0 ? ", " : "", format->parts[job->only]);
    }
    return TC_REFUSE(error, "a %s file cannot hold only '%s': choose from %s", format->extension, only, choices);
}

static tc_status check_def(tc_export_job *job, const char *recording, const export_format *format, tc_error *error) {
    const tc_export_def *def = job->def;
    if (strlen(def->output) > LONGEST_OUTPUT) return TC_REFUSE(error, "the path to write to is too long");
    if (def->first < -1 || def->last < -1 || def->every < -1 || def->every == 0)
        return TC_REFUSE(error, "first and last must not be negative, and every must be positive");
    if (format->steps == WHOLE && (def->first >= 0 || def->last >= 0 || def->every > 0 || def->only))
        return TC_REFUSE(error, "a %s file holds the whole recording: export a .csv for a part of it",
                         format->extension);
    if (format->steps == ONE_STEP && (def->every > 0 || (def->first >= 0 && def->first != def->last)))
        return TC_REFUSE(error, "a %s file holds one step: export a .pvd for a series", format->extension);
    if (tc_is_same_file(recording, def->output))
        return TC_REFUSE(error, "%s: it is the recording itself, so not even --force replaces it", def->output);
    TC_TRY(choose_part(job, format, error));
    return tc_check_draft(def->output, def->overwrite, error);
}

static tc_status choose_steps(const tc_export_job *job, const export_format *format, tc_error *error) {
    const tc_export_def *def = job->def;
    tc_export_result *result = job->result;
    result->last = def->last < 0 ? result->steps : def->last;
    result->first = format->steps == ONE_STEP ? result->last : tc_max(def->first, 0);
    TC_TRY(tc_check_step(&job->recording.header, tc_max(result->first, result->last), error));
    const int64_t span = result->last - result->first;
    if (span < 0)
        return TC_REFUSE(error, "the first step, %" PRId64 ", is after the last, %" PRId64, result->first,
                         result->last);
    result->every = def->every > 0 ? def->every : format->steps == FRAMES ? 1 + (span - 1) / TC_USUAL_FRAMES : 1;
    if (format->most_frames == 0) return TC_OK;
    result->frames = 1 + span / result->every + (span % result->every != 0);
    if (result->frames <= format->most_frames) return TC_OK;
    return TC_REFUSE(error,
                     "that is %" PRId64 " frames, and a %s file may have %" PRId64
                     ": choose a shorter range, or a larger --every",
                     result->frames, format->extension, format->most_frames);
}

static tc_status read_recording(tc_export_job *job, const char *path, const export_format *format, tc_error *error) {
    TC_TRY(tc_check_recording(path, &job->watcher, NULL, NULL, &job->recording, error));
    if (format->parts == tc_scene_parts || format->write == tc_export_lua)
        TC_TRY(tc_check_simulated(job->recording.reader, error));
    *job->result =
        (tc_export_result){.format = format->name, .hash = job->recording.hash, .steps = job->recording.header.steps};
    if (!job->recording.header.is_finished)
        tc_warn_of_export(job, "the recording is unfinished, so it ends at its last commit");
    return choose_steps(job, format, error);
}

static void list_files(const tc_export_job *job, const export_format *format) {
    job->def->on_file(job->def->context, job->def->output);
    for (int part = 0; job->written >> part != 0; part++) {
        if (!(job->written >> part & 1)) continue;
        char path[PATH_MAX];
        tc_name_beside(job, format->parts[part], job->extension, path);
        job->def->on_file(job->def->context, path);
    }
}

tc_status tc_export(const char *recording, const tc_export_def *def, tc_export_result *result, tc_error *error) {
    *result = (tc_export_result){0};
    tc_export_job job = {.def = def,
                         .result = result,
                         .watcher = {def->on_step, def->context},
                         .extension = def->output ? strrchr(def->output, '.') : NULL,
                         .only = -1,
                         .files = {.overwrite = def->overwrite}};
    const export_format *format = formats, *end = formats + TC_COUNT_OF(formats);
    while (job.extension && format < end && strcasecmp(format->extension, job.extension) != 0) format++;
    if (!job.extension || format == end)
        return TC_REFUSE(error, "the output's name must end in .json, .csv, .lua, .pvd (a VTK series), .vtu or "
                                ".vtk (one step), or .glb or .gltf");
    TC_TRY(check_def(&job, recording, format, error));
    tc_status status = read_recording(&job, recording, format, error);
    if (status == TC_OK)
        status = tc_draft_set_close(&job.files, format->write(&job, error), error);
    else
        tc_locate(error, recording);
    tc_reader_close(job.recording.reader);
    TC_TRY(status);
    if (def->on_file) list_files(&job, format);
    return TC_OK;
}
