#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/diff/report.h"
#include "formats/json_values.h"
#include "scripting/views.h"

static void on_warning(void *context, const char *message) { cli_warn(((diff_report *)context)->warnings, message); }

static void on_parameter(void *context, const char *name, const char *first, const char *second) {
    cJSON *values = cJSON_AddArrayToObject(((diff_report *)context)->parameters, name);
    cJSON_AddItemToArray(values, first ? cJSON_CreateString(first) : cJSON_CreateNull());
    cJSON_AddItemToArray(values, second ? cJSON_CreateString(second) : cJSON_CreateNull());
}

static void on_distance(void *context, const tc_distance *distance) {
    cJSON *row = tc_append_object(((diff_report *)context)->distances);
    cJSON_AddNumberToObject(row, "step", (double)distance->step);
    cJSON_AddNumberToObject(row, "time", distance->time);
    cJSON_AddNumberToObject(row, "largest", distance->largest);
    cJSON_AddNumberToObject(row, "rms", distance->rms);
}

// `names` keeps the two of --backends.
static tc_status choose_sides(const cli_options *options, char names[2][TC_DIFFERENCE_TEXT_SIZE], tc_diff_def *def,
                              tc_error *error) {
    const char *pair = cli_own(options, "backends");
    def->recordings[0] = options->file;
    def->recordings[1] = options->second_file;
    def->backends[0] = options->second_file ? options->backend : "scalar";
    def->backends[1] = options->backend;
    if (!pair && !options->second_file && !options->backend)
        return TC_REFUSE(error, "diff needs a second recording, or --backends A,B");
    if (!pair) return TC_OK;
    if (options->second_file || options->backend)
        return TC_REFUSE(error, "--backends is for one recording, and takes the place of --backend");
    const char *comma = strchr(pair, ',');
    if (!comma || strchr(comma + 1, ','))
        return TC_REFUSE(error, "--backends takes two names, such as scalar,cuda, not '%s'", pair);
    snprintf(names[0], TC_DIFFERENCE_TEXT_SIZE, "%.*s", (int)(comma - pair), pair);
    snprintf(names[1], TC_DIFFERENCE_TEXT_SIZE, "%s", comma + 1);
    for (int side = 0; side < 2; side++) def->backends[side] = names[side];
    return TC_OK;
}

static tc_status choose_measures(const cli_options *options, tc_diff_def *def, tc_error *error) {
    def->picture = options->output;
    if (options->view_flag_count > 0 && !def->picture)
        return TC_REFUSE(error, "--%s is for a picture, which needs -o P.png", options->view_flags[0].key);
    for (int i = 0; i < options->view_flag_count; i++) {
        if (strcmp(options->view_flags[i].key, "colour") == 0)
            return TC_REFUSE(error, "diff colours the tissue by distance: 'trocar render' has the other colours");
        TC_TRY(tc_view_set_typed(&def->view, options->view_flags[i].key, options->view_flags[i].text, error));
    }
    TC_TRY(cli_own_whole(options, "every", 1, INT32_MAX, &def->every, error));
    return cli_own_whole(options, "step", 1, INT32_MAX, &def->step, error);
}

static int diff(const cli_options *options) {
    cli_catch_interrupts();
    diff_report report = {.is_of_backends = !options->second_file,
                          .picture = options->output,
                          .parameters = cJSON_CreateObject(),
                          .distances = cJSON_CreateArray(),
                          .warnings = cJSON_CreateArray()};
    tc_diff_def def = tc_default_diff_def();
    def.threads = options->threads;
    def.on_distance = on_distance;
    def.on_parameter = on_parameter;
    def.on_step = cli_track_progress;
    def.on_warning = on_warning;
    def.context = &report;
    char names[2][TC_DIFFERENCE_TEXT_SIZE];
    tc_error error;
    tc_status status = choose_sides(options, names, &def, &error);
    if (status == TC_OK) status = choose_measures(options, &def, &error);
    if (status == TC_OK) status = tc_diff(&def, &report.result, &error);
    cli_clear_progress();
    memcpy(report.sides, report.is_of_backends ? def.backends : def.recordings, sizeof report.sides);
    if (status == TC_OK) (options->json ? diff_print_json : diff_print_text)(&report);
    cJSON_Delete(report.parameters);
    cJSON_Delete(report.distances);
    cJSON_Delete(report.warnings);
    if (status != TC_OK) return cli_fail(options, &error);
    return report.result.first == TC_PARTED_NEVER ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

static const cli_flag flags[] = {
    {"backends", "A,B", "Replays one recording on both, and finds the pass at which they part"},
    {"every", "N", "Measures the distance at every Nth step (default 1)"},
    {"step", "N", "The last step to measure, and the one to draw (default: the last that both have)"},
    {"output", "FILE", "Draws the distance on the first run's tissue, as a PNG (also -o)"},
    {NULL, NULL, NULL}};

const cli_command cli_diff = {"diff",
                              "diff A.trocar B.trocar [-o PICTURE.png], or diff A.trocar --backends A,B",
                              "Says where two runs part, and by how much",
                              "The status is 1 if they differ.",
                              "Vbt",
                              2,
                              diff,
                              flags};
