// Tools read this output from old builds, so its form never changes.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "engine/trace.h"
#include "recorder/replayer.h"
#include "scripting/script.h"

typedef struct tracing {
    const cli_options *options;
    const tc_sim *sim;
    cJSON *lines; // With --json, they are gathered here.
    bool has_matched;
} tracing;

static void emit(const tracing *self, cJSON *line) {
    if (self->lines)
        cJSON_AddItemToArray(self->lines, line);
    else
        cli_print_json(line);
}

// A word can pass 2^53, so it is written as text.
static void emit_entry(void *context, const tc_trace_entry *entry) {
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "array", entry->array);
    if (entry->body >= 0) cli_add_number(line, "body", entry->body);
    cJSON_AddStringToObject(line, "element", entry->element);
    cli_add_number(line, "id", entry->id);
    cJSON *values = cJSON_AddArrayToObject(line, "values");
    for (int i = 0; i < entry->count; i++) {
        char word[24];
        snprintf(word, sizeof word, "%" PRId64, entry->words[i]);
        cJSON_AddItemToArray(values, cJSON_CreateString(word));
    }
    emit(context, line);
}

static void observe(void *context, tc_launch launch) {
    tracing *self = context;
    const cli_options *options = self->options;
    if (options->substep >= 0 && options->substep != launch.substep) return;
    if (options->pass && strcmp(options->pass, tc_passes[launch.pass].name) != 0) return;
    self->has_matched = true;
    if (options->substep >= 0 && options->pass) {
        tc_trace_visit(self->sim, launch.pass, emit_entry, self);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    cli_add_number(line, "step", (double)options->step);
    cli_add_number(line, "substep", launch.substep);
    cJSON_AddStringToObject(line, "pass", tc_passes[launch.pass].name);
    cli_add_hash(line, "hash", tc_trace_hash(self->sim, launch.pass));
    emit(self, line);
}

static tc_status check_options(const cli_options *options, tc_error *error) {
    if (options->step < 0) return TC_REFUSE(error, "trace needs --step N");
    const char *names[TC_PASS_COUNT];
    for (int pass = 0; pass < TC_PASS_COUNT; pass++) names[pass] = tc_passes[pass].name;
    const char *nearest = options->pass ? tc_nearest_name(options->pass, names, TC_PASS_COUNT, NULL) : NULL;
    if (nearest && strcmp(nearest, options->pass) != 0)
        return TC_REFUSE(error, "there is no pass '%s': did you mean '%s'?", options->pass, nearest);
    return TC_OK;
}

// It goes on past a divergence: tracing one is what it is for.
static tc_status trace_step(tc_replayer *replayer, tracing *self, tc_error *error) {
    const cli_options *options = self->options;
    tc_sim *sim = replayer->sim;
    TC_TRY(tc_check_step(tc_reader_header(replayer->reader), options->step, error));
    self->sim = sim;
    sim->observer_context = self;
    while (sim->steps < options->step) {
        cli_show_progress(sim->steps, options->step, 0);
        if (sim->steps + 1 == options->step) {
            cli_clear_progress();
            sim->observer = observe;
        }
        TC_TRY(tc_replayer_step(replayer, error));
        if (!replayer->is_intact && !replayer->difference) return tc_report_broken_link(replayer->reader, error);
    }
    if (sim->substeps == 0)
        cli_say("no pass ran in step %" PRId64 ": there was no tissue awake", options->step);
    else if (!self->has_matched)
        return TC_REFUSE(error,
                         "no such pass ran there: step %" PRId64 " has substeps 0 to %d, which --step alone lists",
                         options->step, sim->substeps);
    return TC_OK;
}

static int trace(const cli_options *options) {
    tc_replayer replayer = {0};
    tc_error error;
    cJSON *result = cJSON_CreateObject();
    tracing self = {.options = options, .lines = options->json ? cJSON_AddArrayToObject(result, "lines") : NULL};
    tc_status status = check_options(options, &error);
    if (status == TC_OK)
        status = tc_replayer_open(&replayer, options->file, options->backend, options->threads, &error);
    if (status == TC_OK) {
        status = trace_step(&replayer, &self, &error);
        if (status != TC_OK) tc_locate(&error, options->file);
    }
    tc_replayer_close(&replayer);
    if (status == TC_OK && options->json)
        cli_print_json(result);
    else
        cJSON_Delete(result);
    return status == TC_OK ? EXIT_SUCCESS : cli_fail(options, &error);
}

const cli_command cli_trace = {
    "trace",
    "trace RECORDING.trocar --step N [--substep K --pass NAME]",
    "Shows the inside of one step, as JSON lines",
    "It gives a hash after each pass; or, with both --substep and --pass, that pass's values by stable id.",
    "nkpbt",
    1,
    trace,
    NULL};
