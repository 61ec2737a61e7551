#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/summary.h"
#include "cli/cells.h"
#include "cli/motion.h"
#include "formats/json_values.h"
#include "formats/mesh_facts.h"
#include "formats/motion/motion_file.h"

static tc_status describe_mesh(const cli_options *options, cJSON *result, tc_error *error) {
    tc_mesh_facts facts;
    TC_TRY(tc_inspect_mesh_file(options->file, &facts, error));
    const tc_mesh_health *health = &facts.health;
    cJSON_AddStringToObject(result, "kind", "mesh");
    cli_add_number(result, "triangles", facts.triangles);
    cli_add_number(result, "vertices", facts.vertices);
    cJSON *size = cJSON_AddArrayToObject(result, "size");
    for (int axis = 0; axis < 3; axis++) cJSON_AddItemToArray(size, cli_number(facts.size[axis]));
    cJSON_AddStringToObject(result, "likely_units", facts.likely_units);
    cJSON_AddBoolToObject(result, "closed", health->is_closed);
    cJSON_AddBoolToObject(result, "open_patch", health->is_patch);
    if (health->is_closed) cli_add_number(result, "volume", facts.volume);
    cli_add_number(result, "open_edges", health->open_edges);
    cli_add_number(result, "non_manifold_edges", health->non_manifold_edges);
    cli_add_number(result, "clashing_edges", health->clashing_edges);
    cli_add_number(result, "duplicate_faces", health->duplicate_faces);
    if (options->json) return TC_OK;

    printf("%s: a mesh of %d triangles and %d vertices\n", options->file, facts.triangles, facts.vertices);
    printf("  size     %.6g x %.6g x %.6g in its own unit, which is probably %s\n", facts.size[0], facts.size[1],
           facts.size[2], facts.likely_units);
    if (health->is_closed)
        printf("  closed   around a volume of %.7g\n", facts.volume);
    else
        printf("  open     %s\n", health->is_patch ? "a patch with no inside, which cannot be tissue"
                                                   : "with holes, which its winding number will close");
    char defects[TC_MESSAGE_SIZE];
    if (tc_mesh_describe_defects(health, defects, sizeof defects)) printf("  defects  %s\n", defects);
    return TC_OK;
}

static tc_status keep_last_value(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)error;
    cJSON *values = cJSON_GetObjectItemCaseSensitive(context, tc_tables[table].name);
    const char *name = tc_cell_text(&row->cells[1]);
    cJSON *value = cli_value_of(&row->cells[2]);
    if (cJSON_GetObjectItemCaseSensitive(values, name))
        cJSON_ReplaceItemInObjectCaseSensitive(values, name, value);
    else
        cJSON_AddItemToObject(values, name, value);
    return TC_OK;
}

static void add_summary(const tc_summary *summary, cJSON *result) {
    const tc_header *header = &summary->header;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRId64, summary->seed);
    cJSON_AddStringToObject(result, "scenario", header->scenario);
    cJSON_AddRawToObject(result, "seed", seed);
    cJSON_AddStringToObject(result, "created", header->created);
    cJSON_AddStringToObject(result, "version", header->version);
    cJSON_AddStringToObject(result, "backend", header->backend);
    cli_add_number(result, "format", (double)header->format);
    cli_add_number(result, "physics", (double)header->physics);
    cli_add_number(result, "rate", (double)header->rate);
    cli_add_number(result, "steps", (double)header->steps);
    cli_add_number(result, "time", (double)header->steps / (double)header->rate);
    cli_add_hash(result, "hash", summary->hash);
    cJSON_AddBoolToObject(result, "finished", header->is_finished);
    cJSON_AddStringToObject(result, "outcome", header->is_finished ? header->outcome : "unfinished");
    cJSON_AddBoolToObject(result, "imported", header->is_imported);
    cli_add_number(result, "commands", (double)summary->commands);
    cli_add_number(result, "checkpoints", (double)summary->checkpoints);
    if (header->parent[0]) cJSON_AddStringToObject(result, "parent", header->parent);
    cli_add_number(result, "stroke_count", (double)summary->strokes);
    cli_add_number(result, "warning_count", (double)summary->warnings);
    cli_add_number(result, "failure_count", (double)summary->failed_expectations);
    cJSON *bodies = cJSON_AddArrayToObject(result, "bodies"), *tools = cJSON_AddArrayToObject(result, "tools");
    for (const tc_body_summary *body = summary->bodies; body < summary->bodies + summary->body_count; body++) {
        cJSON *entry = tc_append_object(bodies);
        cJSON_AddStringToObject(entry, "name", body->name);
        cli_add_number(entry, "voxels", (double)body->voxels);
        cli_add_number(entry, "nodes", (double)body->nodes);
    }
    for (const tc_tool_summary *tool = summary->tools; tool < summary->tools + summary->tool_count; tool++) {
        cJSON *entry = tc_append_object(tools);
        cJSON_AddStringToObject(entry, "name", tool->name);
        cJSON_AddStringToObject(entry, "kind", tool->kind);
        cli_add_number(entry, "path_length", tool->path_length);
        cli_add_number(entry, "peak_force", tool->peak_force);
    }
    cJSON *fabrics = cJSON_AddArrayToObject(result, "fabrics");
    for (int i = 0; i < summary->fabric_count; i++) {
        cJSON *entry = tc_append_object(fabrics);
        cJSON_AddStringToObject(entry, "name", summary->fabrics[i].name);
        cJSON_AddStringToObject(entry, "kind", summary->fabrics[i].kind);
        cli_add_number(entry, "particles", summary->fabrics[i].particles);
    }
}

static void print_values(const char *label, const cJSON *values) {
    for (const cJSON *value = values->child; value; value = value->next) {
        printf("  %-9s %s = ", label, value->string);
        if (cJSON_IsRaw(value))
            printf("%.6g\n", strtod(value->valuestring, NULL));
        else if (cJSON_IsString(value))
            printf("\"%s\"\n", value->valuestring);
        else
            puts(cJSON_IsTrue(value) ? "true" : "false");
    }
}

static void print_summary(const char *path, const tc_summary *summary) {
    const tc_header *header = &summary->header;
    printf("%s: %s, %" PRId64 " steps at %" PRId64 " a second, hash %016" PRIx64 "\n", path,
           header->is_finished ? header->outcome : "unfinished", header->steps, header->rate, summary->hash);
    printf("  scenario  %s, seed %" PRId64 "\n", header->scenario[0] ? header->scenario : "(none)", summary->seed);
    printf("  recorded  %s on %s, by Trocar %s (format %" PRId64 ", physics %" PRId64 ")\n", header->created,
           header->backend, header->version, header->format, header->physics);
    if (header->parent[0]) printf("  branch    of %s\n", header->parent);
    printf("  counts    commands %" PRId64 ", checkpoints %" PRId64 ", strokes %" PRId64 ", warnings %" PRId64
           ", failed expectations %" PRId64 "\n",
           summary->commands, summary->checkpoints, summary->strokes, summary->warnings, summary->failed_expectations);
    for (const tc_body_summary *body = summary->bodies; body < summary->bodies + summary->body_count; body++)
        printf("  tissue    %s: %" PRId64 " voxels, %" PRId64 " nodes\n", body->name, body->voxels, body->nodes);
    for (const tc_fabric_summary *fabric = summary->fabrics; fabric < summary->fabrics + summary->fabric_count;
         fabric++)
        printf("  %-9s %s: %d particles\n", fabric->kind, fabric->name, fabric->particles);
    for (const tc_tool_summary *tool = summary->tools; tool < summary->tools + summary->tool_count; tool++)
        printf("  %-9s %s: moved %.4g m, peak force %.4g N\n", tool->kind, tool->name, tool->path_length,
               tool->peak_force);
}

static tc_status describe_motion(const cli_options *options, cJSON *result, tc_error *error) {
    tc_motion_file_def def;
    tc_trial *trial;
    TC_TRY(cli_read_motion_flags(options, &def, error));
    TC_TRY(tc_trial_open(options->file, &def, &trial, error));
    cJSON_AddStringToObject(result, "kind", "motion");
    if (!options->json) printf("%s: a motion file\n", options->file);
    cli_report_trial(options, trial, result);
    tc_trial_close(trial);
    return TC_OK;
}

// Its time and its tools are the trial's, since its steps are uneven and its tracks have gaps.
static tc_status describe_imported(const cli_options *options, const tc_summary *summary, cJSON *result,
                                   tc_error *error) {
    const tc_header *header = &summary->header;
    const tc_motion_file_def def = tc_default_motion_file_def();
    tc_trial *trial;
    TC_TRY(tc_trial_open(options->file, &def, &trial, error));
    cJSON_DeleteItemFromObjectCaseSensitive(result, "time");
    cJSON_DeleteItemFromObjectCaseSensitive(result, "rate");
    cJSON_DeleteItemFromObjectCaseSensitive(result, "tools");
    if (!options->json)
        printf("%s: imported motion, %" PRId64 " steps, hash %016" PRIx64
               "\n  from %s at %s, by Trocar %s (format %" PRId64 ")\n",
               options->file, header->steps, summary->hash, header->scenario, header->created, header->version,
               header->format);
    cli_report_trial(options, trial, result);
    tc_trial_close(trial);
    return TC_OK;
}

static tc_status describe_recording(const cli_options *options, cJSON *result, tc_error *error) {
    tc_summary summary = {0};
    cJSON_AddStringToObject(result, "kind", "recording");
    const cJSON *parameters = cJSON_AddObjectToObject(result, "parameters"),
                *measures = cJSON_AddObjectToObject(result, "measures");
    if (!parameters || !measures) return TC_NO_MEMORY(error);
    TC_TRY(tc_summarise(options->file, &summary, keep_last_value, result, error));
    add_summary(&summary, result);
    if (summary.header.is_imported) return describe_imported(options, &summary, result, error);
    if (options->json) return TC_OK;
    print_summary(options->file, &summary);
    print_values("parameter", parameters);
    print_values("measure", measures);
    return TC_OK;
}

static int info(const cli_options *options) {
    cJSON *result = cJSON_CreateObject();
    tc_error error;
    bool is_motion = tc_is_motion_path(options->file);
    for (int i = 0; i < CLI_MAX_OWN_FLAGS; i++) is_motion |= options->own[i] != NULL;
    const tc_status status = is_motion                        ? describe_motion(options, result, &error)
                             : tc_is_mesh_path(options->file) ? describe_mesh(options, result, &error)
                                                              : describe_recording(options, result, &error);
    if (status == TC_OK && options->json)
        cli_print_json(result);
    else
        cJSON_Delete(result);
    return status == TC_OK ? EXIT_SUCCESS : cli_fail(options, &error);
}

static const cli_flag flags[] = {
    {"format", "NAME", "plus, jigsaws, ndi, ros, tum or csv (default: by the extension and the header)"},
    CLI_MOTION_FLAGS,
    {0}};

const cli_command cli_info = {
    "info",
    "info FILE",
    "Describes a recording, or inspects a mesh or a motion file",
    "A recording's hash chain is checked, with no simulation. Other files are known by their extensions.\n"
    "The options are for a motion file, as import takes them.",
    "",
    1,
    info,
    flags};
