#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "formats/file.h"
#include "formats/paths.h"
#include "recorder/output_file.h"
#include "scripting/script.h"

// Of warnings, and of failed expectations. The recording has them all.
enum { MOST_MESSAGES = 100 };

typedef struct run {
    const cli_options *options;
    char recording[PATH_MAX];
    tc_script *script;
    tc_world *world;
    cJSON *warnings, *failures;
} run;

static void add_message(const run *self, cJSON *list, const char *label, const char *message) {
    const int count = cJSON_GetArraySize(list);
    if (count > MOST_MESSAGES) return;
    if (count == MOST_MESSAGES) message = "and more, which are in the recording";
    cli_say("%s:%d: %s: %s", self->options->file, tc_script_line(self->script), label, message);
    cJSON_AddItemToArray(list, cJSON_CreateString(message));
}

static void on_warning(void *context, const char *message) {
    add_message(context, ((run *)context)->warnings, "warning", message);
}
static void on_failure(void *context, const char *message) {
    add_message(context, ((run *)context)->failures, "failed", message);
}
static void on_script_warning(void *context, const char *message) { cli_warn(((run *)context)->warnings, message); }

static bool on_step(void *context, int64_t steps, int64_t total) {
    const tc_world *world = ((run *)context)->world; // NULL on the way to a branch.
    cli_show_progress(steps, total, world ? tc_world_settings(world).rate : 0);
    return !cli_interrupted;
}

static void print_json(const run *self, const tc_world_stats *stats, const tc_error *error) {
    cJSON *result = cJSON_CreateObject();
    if (error->status != TC_OK) cJSON_AddStringToObject(result, "error", error->message);
    cJSON_AddStringToObject(result, "recording", self->recording);
    cli_add_number(result, "steps", (double)stats->steps);
    cli_add_number(result, "time", tc_now(self->world));
    cJSON_AddStringToObject(result, "backend", stats->backend);
    cli_add_number(result, "threads", stats->threads);
    cli_add_hash(result, "hash", stats->hash);
    cJSON *measures = cJSON_AddObjectToObject(result, "measures");
    const char *name;
    double value;
    for (int i = 0; tc_get_measure(self->world, i, &name, &value); i++) cli_add_number(measures, name, value);
    cJSON_AddItemReferenceToObject(result, "warnings", self->warnings);
    cJSON_AddItemReferenceToObject(result, "failures", self->failures);
    cli_add_number(result, "seconds", stats->seconds);
    cli_print_json(result);
}

static void print_text(const run *self, const tc_world_stats *stats) {
    const char *name;
    double value;
    for (int i = 0; tc_get_measure(self->world, i, &name, &value); i++) printf("  %-24s %.6g\n", name, value);
    printf("%s: %" PRId64 " steps (%.4g s) in %.2f s on %s, hash %016" PRIx64 "\n", self->recording, stats->steps,
           tc_now(self->world), stats->seconds, stats->backend, stats->hash);
    if (stats->failed_expectations > 0) printf("%d of its expectations failed\n", stats->failed_expectations);
}

// Completes the recording and reports, whichever way the script ended.
static int conclude(const run *self, tc_error error) {
    cli_clear_progress();
    const tc_outcome outcome = error.status == TC_OK        ? TC_COMPLETED
                               : error.status == TC_STOPPED ? TC_INTERRUPTED
                                                            : TC_ABORTED;
    tc_error finishing;
    const bool is_saved = tc_world_finish(self->world, outcome, &finishing) == TC_OK;
    if (!is_saved && !strstr(error.message, finishing.message)) {
        if (error.status != TC_OK) cli_say("%s", error.message);
        error = finishing;
    }
    const tc_world_stats stats = tc_world_get_stats(self->world);
    char replaced[sizeof self->recording + sizeof TC_REPLACED_SUFFIX];
    snprintf(replaced, sizeof replaced, "%s" TC_REPLACED_SUFFIX, self->recording);
    if (error.status != TC_OK && (stats.steps == 0 || !is_saved)) return cli_fail(self->options, &error);
    if (error.status != TC_OK)
        cli_say("%s\n%s holds the %" PRId64 " steps before that", error.message, self->recording, stats.steps);
    if (error.status != TC_OK && access(replaced, F_OK) == 0)
        cli_say("the recording that it replaced is kept as %s", replaced);
    if (self->options->json)
        print_json(self, &stats, &error);
    else if (error.status == TC_OK)
        print_text(self, &stats);
    return error.status == TC_OK && stats.failed_expectations > 0 ? EXIT_CHECK_FAILED : cli_exit_status(error.status);
}

static void on_abandon(void *context, const tc_error *error) {
    const int status = conclude(context, *error);
    fflush(stdout);
    _exit(status);
}

// With no -o, the scenario's name here, numbered if that is taken.
static void choose_recording(run *self) {
    const cli_options *options = self->options;
    const char *name = tc_file_name(options->file), *dot = strrchr(name, '.');
    const int stem = (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
    if (options->output)
        snprintf(self->recording, sizeof self->recording, "%s", options->output);
    else
        snprintf(self->recording, sizeof self->recording, "%.*s.trocar", stem, name);
    if (!options->output && !options->force) tc_number_until_free(self->recording);
}

static tc_status prepare(run *self, tc_file *source, tc_error *error) {
    const cli_options *options = self->options;
    TC_TRY(tc_read_file(options->file, TC_SCRIPT_SOURCE_LIMIT, source, error));
    choose_recording(self);
    const tc_script_def script = {.path = options->file,
                                  .source = source->bytes,
                                  .size = source->size,
                                  .seed = options->seed,
                                  .settings = options->settings,
                                  .setting_count = options->setting_count,
                                  .output = options->json ? stderr : stdout,
                                  .interrupt = &cli_interrupted,
                                  .on_abandon = on_abandon,
                                  .on_warning = on_script_warning,
                                  .context = self};
    TC_TRY(tc_script_create(&script, &self->script, error));
    tc_world_def world = tc_default_world_def();
    world.backend = options->backend;
    world.threads = options->threads;
    world.recording = self->recording;
    world.overwrite = options->force;
    world.scenario_name = options->file;
    world.source = source->bytes;
    world.seed = options->seed;
    if (options->max_time > 0) world.max_time = options->max_time;
    world.on_step = on_step;
    world.on_warning = on_warning;
    world.on_failed_expectation = on_failure;
    world.context = self;
    world.parent = cli_own(options, "from");
    if (cli_own(options, "step") && !world.parent) return TC_REFUSE(error, "--step needs --from RECORDING.trocar");
    TC_TRY(cli_own_whole(options, "step", 0, INT32_MAX, &world.parent_step, error));
    TC_TRY(cli_own_whole(options, "checkpoints", 0, INT32_MAX, &world.checkpoint_every, error));
    if (cli_own(options, "checkpoints") && world.checkpoint_every == 0) world.checkpoint_every = TC_NO_CHECKPOINTS;
    return tc_world_create(&world, &self->world, error);
}

static int run_scenario(const cli_options *options) {
    cli_catch_interrupts();
    // A reader of the output that goes away must not cut the recording short.
    signal(SIGPIPE, SIG_IGN);
    run self = {.options = options, .warnings = cJSON_CreateArray(), .failures = cJSON_CreateArray()};
    tc_file source;
    tc_error error = {0};
    const bool is_ready = prepare(&self, &source, &error) == TC_OK;
    if (is_ready) tc_script_run(self.script, self.world, &error);
    const int status = is_ready ? conclude(&self, error) : cli_fail(options, &error);
    tc_script_destroy(self.script);
    tc_world_destroy(self.world);
    free(source.block);
    cJSON_Delete(self.warnings);
    cJSON_Delete(self.failures);
    return status;
}

static const cli_flag flags[] = {
    {"from", "RECORDING",
     "Branches from that recording: the scenario starts in its world, where find(name) gets things"},
    {"step", "N", "The step to branch after (default: the last; 0 is before the first)"},
    {"checkpoints", "N", "Saves a checkpoint every N steps, or none with 0 (default: every 200, if much has happened)"},
    {NULL, NULL, NULL}};

const cli_command cli_run = {"run",
                             "run SCENARIO.lua [-o RECORDING.trocar] [--set NAME=VALUE]... [--seed N]",
                             "Runs a Lua scenario and records it",
                             "The status is 1 if an expectation fails. Ctrl-C ends the recording cleanly.",
                             "osrmfbt",
                             1,
                             run_scenario,
                             flags};
