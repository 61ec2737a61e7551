#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"

static const cli_flag flags[] = {
    {"output", "FILE", "Ends in .json, .csv, .lua, .pvd, .vtu, .vtk, .glb or .gltf (also -o)"},
    {"first", "N", "The step to start at (default 0, which is before the first)"},
    {"last", "N", "The step to end at (default: the recording's last)"},
    {"every", "N", "Takes every Nth step, and the last (default 1, or what keeps VTK and glTF to 601 frames)"},
    {"step", "N", "That step alone; or with --first or --every, the same as --last"},
    {"only", "NAME", "One CSV table, such as measures; or one of voxels, surface, fabrics and tools"},
    {"force", NULL, "Replaces the files of an earlier export"},
    {0}};

static void on_warning(void *report, const char *message) {
    cli_warn(cJSON_GetObjectItem(report, "warnings"), message);
}

static void on_file(void *report, const char *path) {
    cJSON_AddItemToArray(cJSON_GetObjectItem(report, "files"), cJSON_CreateString(path));
}

static tc_status read_flags(const cli_options *options, tc_export_def *def, tc_error *error) {
    if (!options->output) return TC_REFUSE(error, "export needs -o OUT, such as -o run.json");
    if (cli_own(options, "step") && cli_own(options, "last"))
        return TC_REFUSE(error, "give --step or --last, not both");
    TC_TRY(cli_own_whole(options, "first", 0, INT32_MAX, &def->first, error));
    TC_TRY(cli_own_whole(options, "last", 0, INT32_MAX, &def->last, error));
    TC_TRY(cli_own_whole(options, "step", 0, INT32_MAX, &def->last, error));
    TC_TRY(cli_own_whole(options, "every", 1, INT32_MAX, &def->every, error));
    if (cli_own(options, "step") && def->first < 0 && def->every < 0) def->first = def->last;
    def->output = options->output;
    def->only = cli_own(options, "only");
    def->overwrite = cli_own(options, "force");
    def->backend = options->backend;
    def->threads = options->threads;
    return TC_OK;
}

static void add_result(cJSON *report, const tc_export_result *result) {
    cJSON_AddStringToObject(report, "format", result->format);
    cli_add_hash(report, "hash", result->hash);
    cli_add_number(report, "steps", (double)result->steps);
    cli_add_number(report, "first", (double)result->first);
    cli_add_number(report, "last", (double)result->last);
    cli_add_number(report, "every", (double)result->every);
    if (result->frames == 0) return;
    cli_add_number(report, "frames", (double)result->frames);
    cli_add_number(report, "from", (double)result->from);
    cJSON_AddBoolToObject(report, "identical", result->first_divergence == 0);
    if (result->first_divergence > 0)
        cli_add_number(cJSON_AddObjectToObject(report, "first_divergence"), "step", (double)result->first_divergence);
}

static void print_text(const cJSON *files, const tc_export_result *result) {
    const cJSON *file = files ? files->child : NULL;
    if (!file) return;
    printf("%s: ", file->valuestring);
    if (result->first == result->last)
        printf("step %" PRId64, result->last);
    else
        printf("steps %" PRId64 " to %" PRId64, result->first, result->last);
    if (result->every > 1) printf(", one in %" PRId64, result->every);
    if (result->frames > 1) printf(", as %" PRId64 " frames", result->frames);
    puts("");
    while ((file = file->next)) puts(file->valuestring);
}

static int export_recording(const cli_options *options) {
    cli_catch_interrupts();
    cJSON *report = cJSON_CreateObject();
    const cJSON *files = cJSON_AddArrayToObject(report, "files");
    cJSON_AddArrayToObject(report, "warnings");
    tc_export_def def = tc_default_export_def();
    def.on_step = cli_track_progress;
    def.on_warning = on_warning;
    def.on_file = on_file;
    def.context = report;
    tc_export_result result;
    tc_error error;
    tc_status status = read_flags(options, &def, &error);
    if (status == TC_OK) status = tc_export(options->file, &def, &result, &error);
    cli_clear_progress();
    if (status == TC_OK && options->json) {
        add_result(report, &result);
        cli_print_json(report);
        return EXIT_SUCCESS;
    }
    if (status == TC_OK) print_text(files, &result);
    cJSON_Delete(report);
    return status == TC_OK ? EXIT_SUCCESS : cli_fail(options, &error);
}

const cli_command cli_export = {
    "export",
    "export RECORDING.trocar -o OUT [--first N] [--last N] [--every N] [--only NAME]",
    "Writes a recording as JSON, CSV, Lua, VTK or glTF, by OUT's extension",
    "  .json        The whole recording, which 'trocar import' reads back\n"
    "  .csv         The tools' poses and forces in SI units, and beside it OUT-measures.csv and other tables\n"
    "  .lua         A scenario to read and edit, which 'trocar run' takes to the recording's own hash\n"
    "  .pvd         A time series for ParaView, with displacement, strain, stress and piece\n"
    "  .vtu, .vtk   One step of that (default: the last)\n"
    "  .glb, .gltf  An animation for Blender: tools, surfaces, and strands as bones",
    "bt",
    1,
    export_recording,
    flags};
