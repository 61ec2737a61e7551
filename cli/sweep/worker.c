// One run, in a process of its own, with a log in place of standard output and error.
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/summary.h"
#include "cli/cells.h"
#include "cli/sweep/sweep.h"
#include "formats/draft.h"
#include "scripting/script.h"

typedef struct worker {
    const sweep *sweep;
    const sweep_run *run;
    char recording[PATH_MAX];
    tc_script *script;
    tc_world *world;
    cJSON *inputs;
    int warnings;
    char first_warning[TC_MESSAGE_SIZE], first_failure[TC_MESSAGE_SIZE];
    tc_error *obstacle;
} worker;

static void log_message(const worker *self, const char *label, const char *message, char first[TC_MESSAGE_SIZE]) {
    char line[TC_MESSAGE_SIZE];
    snprintf(line, sizeof line, "%s:%d: %s: %s", self->sweep->script, tc_script_line(self->script), label, message);
    puts(line);
    if (first[0] == '\0') memcpy(first, line, sizeof line);
}

static void on_warning(void *context, const char *message) {
    worker *self = context;
    self->warnings++;
    log_message(self, "warning", message, self->first_warning);
}

static void on_failure(void *context, const char *message) {
    log_message(context, "failed", message, ((worker *)context)->first_failure);
}

static void on_input(void *context, const char *name) {
    const worker *self = context;
    sweep_note_input(self->sweep, self->run, name, self->inputs);
}

static bool on_step(void *context, int64_t steps, int64_t total) {
    (void)context, (void)steps, (void)total;
    return !cli_interrupted;
}

static tc_status keep_parameter(void *context, tc_table table, const tc_row *row, tc_error *error) {
    if (table != TC_TABLE_PARAMETERS) return TC_OK;
    const char *name = tc_cell_text(&row->cells[1]);
    if (cJSON_GetObjectItemCaseSensitive(context, name)) return TC_OK;
    return cJSON_AddItemToObject(context, name, cli_value_of(&row->cells[2])) ? TC_OK : TC_NO_MEMORY(error);
}

// The parameters come from the recording, which has their types and the defaults of those that were not set.
static tc_status describe_run(const worker *self, cJSON *result, tc_error *error) {
    const tc_world_stats stats = tc_world_get_stats(self->world);
    cli_add_hash(result, "hash", stats.hash);
    cli_add_number(result, "steps", (double)stats.steps);
    cli_add_number(result, "seconds", stats.seconds);
    cli_add_number(result, "warnings", self->warnings);
    cJSON *parameters = cJSON_AddObjectToObject(result, "parameters");
    cJSON *measures = cJSON_AddObjectToObject(result, "measures");
    if (!parameters || !measures || !cJSON_AddItemReferenceToObject(result, "inputs", self->inputs))
        return TC_NO_MEMORY(error);
    const char *name;
    double value;
    for (int i = 0; tc_get_measure(self->world, i, &name, &value); i++) cli_add_number(measures, name, value);
    struct stat facts;
    if (stat(self->recording, &facts) == 0) cli_add_number(result, "bytes", (double)facts.st_size);
    tc_summary summary = {0};
    return tc_summarise(self->recording, &summary, keep_parameter, parameters, error);
}

// Writes the result, unless the run was interrupted. Failing to write that or the recording stops the sweep.
static tc_status conclude(const worker *self, const tc_error *ending, tc_error *error) {
    const bool is_complete = ending->status == TC_OK;
    if (!is_complete) puts(ending->message);
    const tc_outcome outcome = ending->status == TC_STOPPED ? TC_INTERRUPTED : is_complete ? TC_COMPLETED : TC_ABORTED;
    TC_TRY(tc_world_finish(self->world, outcome, error));
    if (ending->status == TC_STOPPED) return TC_OK;
    cJSON *result = !is_complete                     ? sweep_new_result(self->sweep, SWEEP_FAILED, ending->message)
                    : self->first_failure[0] != '\0' ? sweep_new_result(self->sweep, SWEEP_UNMET, self->first_failure)
                                                     : sweep_new_result(self->sweep, SWEEP_OK, self->first_warning);
    tc_status status = is_complete ? describe_run(self, result, error) : TC_OK;
    if (status == TC_OK) status = sweep_write_result(self->sweep, self->run, result, error);
    cJSON_Delete(result);
    return status;
}

static void on_abandon(void *context, const tc_error *ending) {
    conclude(context, ending, ((worker *)context)->obstacle);
    _exit(EXIT_SUCCESS);
}

static tc_status compile(worker *self, tc_error *error) {
    const tc_script_def def = {.path = self->sweep->script,
                               .source = self->sweep->source,
                               .size = self->sweep->source_size,
                               .seed = self->run->seed,
                               .settings = self->run->settings,
                               .setting_count = self->sweep->grid.axis_count,
                               .output = stdout,
                               .interrupt = &cli_interrupted,
                               .on_abandon = on_abandon,
                               .on_warning = on_warning,
                               .on_input = on_input,
                               .context = self};
    return tc_script_create(&def, &self->script, error);
}

tc_status sweep_check_script(const sweep *self, tc_error *error) {
    const sweep_run first = sweep_run_at(&self->grid, 0);
    worker trial = {.sweep = self, .run = &first};
    TC_TRY(compile(&trial, error));
    tc_script_destroy(trial.script);
    return TC_OK;
}

static tc_status start(worker *self, tc_error *error) {
    // Before an earlier result is given up.
    tc_backend *backend;
    TC_TRY(tc_backend_create(self->sweep->backend, 1, &backend, error));
    tc_backend_destroy(backend);
    TC_TRY(sweep_clear_run(self->sweep, self->run, error));
    char log[PATH_MAX];
    sweep_run_path(self->sweep, self->run, "log.txt", log);
    if (!freopen(log, "w", stdout) || dup2(fileno(stdout), STDERR_FILENO) < 0) return tc_cannot_write(log, error);
    setlinebuf(stdout);
    TC_TRY(compile(self, error));
    sweep_run_path(self->sweep, self->run, SWEEP_RECORDING, self->recording);
    tc_world_def def = tc_default_world_def();
    def.scenario_name = self->sweep->script;
    def.source = self->sweep->source;
    def.seed = self->run->seed;
    def.recording = self->recording;
    def.backend = self->sweep->backend;
    def.threads = self->sweep->threads;
    if (self->sweep->max_time > 0) def.max_time = self->sweep->max_time;
    def.context = self;
    def.on_failed_expectation = on_failure;
    def.on_warning = on_warning;
    def.on_step = on_step;
    return tc_world_create(&def, &self->world, error);
}

void sweep_work(const sweep *self, const sweep_run *run, tc_error *obstacle) {
    worker work = {.sweep = self, .run = run, .inputs = cJSON_CreateObject(), .obstacle = obstacle};
    if (start(&work, obstacle) == TC_OK) {
        tc_error ending = {0};
        tc_script_run(work.script, work.world, &ending);
        conclude(&work, &ending, obstacle);
    }
    tc_script_destroy(work.script);
    tc_world_destroy(work.world);
    cJSON_Delete(work.inputs);
    exit(EXIT_SUCCESS);
}
