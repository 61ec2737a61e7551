#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "scripting/views.h"

typedef struct report {
    cJSON *pictures, *warnings;
} report;

static void on_warning(void *context, const char *message) { cli_warn(((report *)context)->warnings, message); }
static void on_picture(void *context, const char *path) {
    cJSON_AddItemToArray(((report *)context)->pictures, cJSON_CreateString(path));
}

static bool has_view_flag(const cli_options *options, const char *key) {
    for (int i = 0; i < options->view_flag_count; i++)
        if (strcmp(options->view_flags[i].key, key) == 0) return true;
    return false;
}

// Flags change a capture's own view. Those that place the camera, or choose the colours, replace its way of doing so.
static tc_status choose_view(const cli_options *options, tc_view *view, tc_error *error) {
    const tc_view defaults = tc_default_view();
    if (options->capture) TC_TRY(tc_get_captured_view(options->file, options->capture, view, error));
    const bool has_view = has_view_flag(options, "view"), has_eye = has_view_flag(options, "eye");
    if (has_view && has_eye) return TC_REFUSE(error, "give --view or --eye, not both");
    if (has_view || has_eye) view->azimuth = view->elevation = defaults.azimuth;
    if (has_view || has_view_flag(options, "azimuth") || has_view_flag(options, "elevation"))
        memcpy(view->eye, defaults.eye, sizeof view->eye);
    if (has_view_flag(options, "colour")) memcpy(view->range, defaults.range, sizeof view->range);
    for (int i = 0; i < options->view_flag_count; i++)
        TC_TRY(tc_view_set_typed(view, options->view_flags[i].key, options->view_flags[i].text, error));
    return TC_OK;
}

static void print_json(const report *self, const tc_render_def *def, const tc_render_result *result) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemReferenceToObject(json, "pictures", self->pictures);
    cli_add_number(json, "width", def->view.size[0]);
    cli_add_number(json, "height", def->view.size[1]);
    cli_add_number(json, "step", (double)result->step);
    cJSON_AddStringToObject(json, "backend", result->backend);
    cJSON_AddBoolToObject(json, "identical", result->first_divergence == 0);
    if (result->first_divergence > 0)
        cli_add_number(cJSON_AddObjectToObject(json, "first_divergence"), "step", (double)result->first_divergence);
    cJSON_AddItemReferenceToObject(json, "warnings", self->warnings);
    cli_add_number(json, "seconds", result->seconds);
    cli_print_json(json);
}

static void print_text(const report *self, const tc_render_def *def, const tc_render_result *result) {
    const char *first = cJSON_GetStringValue(cJSON_GetArrayItem(self->pictures, 0));
    printf("%s", first ? first : def->output);
    if (result->pictures > 1) printf(" and %" PRId64 " more", result->pictures - 1);
    printf(": %s %" PRId64 ", %d x %d, drawn in %.2f s\n", result->pictures > 1 ? "up to step" : "step", result->step,
           def->view.size[0], def->view.size[1], result->seconds);
}

static int render(const cli_options *options) {
    cli_catch_interrupts();
    report self = {cJSON_CreateArray(), cJSON_CreateArray()};
    tc_render_def def = tc_default_render_def();
    def.output = options->output;
    if (options->step >= 0) def.step = options->step;
    def.every = options->every;
    def.first = options->first;
    def.capture = options->capture;
    def.backend = options->backend;
    def.threads = options->threads;
    def.on_step = cli_track_progress;
    def.on_warning = on_warning;
    def.on_picture = on_picture;
    def.context = &self;
    tc_render_result result;
    tc_error error;
    tc_status status =
        def.output ? choose_view(options, &def.view, &error) : TC_REFUSE(&error, "render needs -o P.png");
    if (status == TC_OK) status = tc_render(options->file, &def, &result, &error);
    cli_clear_progress();
    if (status == TC_OK) (options->json ? print_json : print_text)(&self, &def, &result);
    cJSON_Delete(self.pictures);
    cJSON_Delete(self.warnings);
    return status == TC_OK ? EXIT_SUCCESS : cli_fail(options, &error);
}

const cli_command cli_render = {
    "render",
    "render RECORDING.trocar -o PICTURE.png [--step N | --capture NAME] [--every N]",
    "Draws a recording, with no display or GPU",
    "It replays the recording from the last checkpoint before the picture. It replaces a PNG, and no other file.",
    "ONEFCVbt",
    1,
    render,
    NULL};
