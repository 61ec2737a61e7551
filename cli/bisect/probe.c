#include "cli/bisect/probe.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "kernels/cpu/pool.h"
#include "scripting/script.h"

enum { MOST_WORDS = CLI_MAX_SETTINGS * 2 + 16, LONGEST_ANSWER = 64 << 20, USUAL_MAX_TIME = 3600 };

typedef struct request {
    const char *words[MOST_WORDS]; // After the program's name. It ends with NULL.
    bool may_fail_a_check;
} request;

int64_t bisect_whole_at(const cJSON *object, const char *key) {
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(number) ? number->valueint : -1;
}

static bisect_text answer_path(const bisect_probe *probe) { return bisect_cached(probe->cache, "answer.json"); }

static tc_status explain(const bisect_probe *probe, const char *command, int status, const char *errors,
                         tc_error *error) {
    if (status == CLI_TIMED_OUT) return TC_REFUSE(error, "its %s took over %g s", command, probe->time_limit_seconds);
    const bisect_text said = bisect_find_line(errors, "internal error");
    if (status > 128)
        return TC_REFUSE(error, "its %s crashed (%s)%s%.500s", command, strsignal(status - 128),
                         said.text[0] ? ": " : "", said.text);
    return TC_FAIL(error, status == EXIT_UNTESTABLE ? TC_UNAVAILABLE : TC_BAD_INPUT, "its %s failed: %.500s", command,
                   said.text);
}

static tc_status ask(const bisect_probe *probe, const bisect_build *build, const request *asked, tc_error *error) {
    const bisect_text output = answer_path(probe), errors = bisect_cached(probe->cache, "answer.err");
    const bisect_text threads = bisect_format("--threads=%d", probe->threads);
    const bisect_text backend = bisect_format("--backend=%s", probe->backend ? probe->backend : "");
    const char *arguments[MOST_WORDS + 3] = {build->program.text};
    int count = 1, status;
    for (const char *const *word = asked->words; *word; word++) arguments[count++] = *word;
    if (probe->threads > 0) arguments[count++] = threads.text;
    if (probe->backend) arguments[count] = backend.text;
    const cli_process_def def = {.arguments = arguments, .output = output.text, .errors = errors.text};
    TC_TRY(bisect_run(probe->cache, &def, probe->time_limit_seconds, &status, error));
    if (status == EXIT_SUCCESS || (status == EXIT_CHECK_FAILED && asked->may_fail_a_check)) return TC_OK;
    return explain(probe, asked->words[0], status, errors.text, error);
}

// The caller deletes the answer, unless this fails.
static tc_status ask_for_json(const bisect_probe *probe, const bisect_build *build, const request *asked,
                              cJSON **answer, tc_error *error) {
    TC_TRY(ask(probe, build, asked, error));
    tc_file file;
    const tc_status status = tc_read_file(answer_path(probe).text, LONGEST_ANSWER, &file, error);
    *answer = status == TC_OK ? cJSON_Parse(file.bytes) : NULL;
    free(file.block);
    TC_TRY(status);
    return *answer ? TC_OK : TC_REFUSE(error, "its %s printed no JSON", asked->words[0]);
}

bool bisect_same_divergence(const bisect_divergence *a, const bisect_divergence *b) {
    return a->step == b->step && strcmp(a->replayed, b->replayed) == 0;
}

tc_status bisect_replay(const bisect_probe *probe, const bisect_build *build, bisect_divergence *divergence,
                        tc_error *error) {
    cJSON *answer;
    TC_TRY(
        ask_for_json(probe, build, &(request){{"replay", probe->recording.path.text, "--json"}, true}, &answer, error));
    const cJSON *first = cJSON_GetObjectItemCaseSensitive(answer, "first_divergence");
    const bool is_identical = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(answer, "identical"));
    divergence->step = is_identical ? 0 : bisect_whole_at(first, "step");
    snprintf(divergence->what, sizeof divergence->what, "%s", tc_json_text(first, "what"));
    snprintf(divergence->replayed, sizeof divergence->replayed, "%s", tc_json_text(first, "replayed"));
    cJSON_Delete(answer);
    return is_identical || divergence->step > 0 ? TC_OK : TC_REFUSE(error, "its replay failed, and named no step");
}

static bool holds_source(const char *path, const char *source) {
    tc_file file;
    const bool is_same =
        tc_read_file(path, TC_SCRIPT_SOURCE_LIMIT, &file, NULL) == TC_OK && strcmp(file.bytes, source) == 0;
    free(file.block);
    return is_same;
}

// The script's own file is better than a copy, because its meshes are found beside it.
static tc_status find_scenario(const bisect_probe *probe, bisect_text *path, bool *is_copy, tc_error *error) {
    const bisect_recording *recording = &probe->recording;
    const char *name = probe->scenario ? probe->scenario : recording->scenario.text;
    *is_copy = false;
    *path = bisect_format("%s%s", name[0] == '-' ? "./" : "", name);
    if (probe->scenario) return TC_OK;
    TC_TRY(bisect_check_script(recording, error));
    if (holds_source(path->text, recording->source)) return TC_OK;
    const int folder_length = (int)(strrchr(recording->path.text, '/') - recording->path.text);
    *path = bisect_format("%.*s/%s", folder_length, recording->path.text, name);
    if (holds_source(path->text, recording->source)) return TC_OK;
    *is_copy = true;
    *path = bisect_cached(probe->cache, "recorded.lua");
    return bisect_write_file(path->text, recording->source, error);
}

static tc_status run_scenario(const bisect_probe *probe, const bisect_build *build, const char *output, cJSON **answer,
                              tc_error *error) {
    const bisect_recording *recording = &probe->recording;
    bisect_text scenario;
    bool is_copy;
    TC_TRY(find_scenario(probe, &scenario, &is_copy, error));
    const bisect_text seed = bisect_format("--seed=%" PRId64, recording->seed);
    const bisect_text max_time = bisect_format("--max-time=%g", fmax(USUAL_MAX_TIME, 2 * recording->seconds));
    request asked = {{"run", scenario.text, "--json", "--force", "-o", output, seed.text, max_time.text}, true};
    int count = 0;
    while (asked.words[count]) count++;
    if (cJSON_GetArraySize(recording->settings) > CLI_MAX_SETTINGS)
        return TC_REFUSE(error, "the scenario has more than the limit of %d parameters", CLI_MAX_SETTINGS);
    for (const cJSON *setting = recording->settings->child; setting; setting = setting->next) {
        asked.words[count++] = "--set";
        asked.words[count++] = setting->valuestring;
    }
    unlink(output);
    const tc_status status = ask_for_json(probe, build, &asked, answer, error);
    if (status != TC_BAD_INPUT || !is_copy) return status;
    const tc_error cause = *error;
    return TC_REFUSE(error, "%s. That is the recording's copy of the script: --scenario names one beside its inputs",
                     cause.message);
}

tc_status bisect_measure(const bisect_probe *probe, const bisect_build *build, const char *name, double *value,
                         tc_error *error) {
    const bisect_text output = bisect_cached(probe->cache, "measured.trocar");
    cJSON *answer;
    TC_TRY(run_scenario(probe, build, output.text, &answer, error));
    unlink(output.text);
    const cJSON *measures = cJSON_GetObjectItemCaseSensitive(answer, "measures");
    *value = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(measures, name));
    cJSON_Delete(answer);
    return isfinite(*value) ? TC_OK : TC_REFUSE(error, "its run gives no value for '%s'", name);
}

tc_status bisect_record_again(bisect_probe *probe, const bisect_build *build, tc_error *error) {
    const bisect_text output = bisect_cached(probe->cache, "reference.trocar");
    cJSON *answer;
    TC_TRY(run_scenario(probe, build, output.text, &answer, error));
    cJSON_Delete(answer);
    bisect_free_recording(&probe->recording);
    return bisect_read_recording(output.text, &probe->recording, error);
}

// With no pass, a hash for each pass of the step, or of that substep if it is not -1.
static tc_status trace(const bisect_probe *probe, const bisect_build *build, int64_t step, int64_t substep,
                       const char *pass, tc_error *error) {
    const bisect_text flags[] = {bisect_format("--step=%" PRId64, step), bisect_format("--substep=%" PRId64, substep),
                                 bisect_format("--pass=%s", pass ? pass : "")};
    const request asked = {.words = {"trace", probe->recording.path.text, flags[0].text,
                                     substep >= 0 ? flags[1].text : NULL, pass ? flags[2].text : NULL}};
    return ask(probe, build, &asked, error);
}

// A replay would stop at its first divergence.
tc_status bisect_time(const bisect_probe *probe, const bisect_build *build, double *seconds, tc_error *error) {
    const int64_t start = tc_nanoseconds();
    TC_TRY(trace(probe, build, probe->recording.steps, 0, NULL, error));
    *seconds = (double)(tc_nanoseconds() - start) / 1e9;
    return TC_OK;
}

void bisect_next_line(bisect_lines *lines) {
    cJSON_Delete(lines->line);
    char *text = NULL;
    size_t size = 0;
    lines->line = getline(&text, &size, lines->stream) > 0 ? cJSON_Parse(text) : NULL;
    free(text);
}

void bisect_close_lines(bisect_lines *lines) {
    cJSON_Delete(lines->line);
    if (lines->stream) fclose(lines->stream);
}

// The file loses its name at once, so that the next answer does not replace it.
static tc_status open_answer(const bisect_probe *probe, bisect_lines *lines, tc_error *error) {
    const bisect_text path = answer_path(probe);
    lines->stream = fopen(path.text, "re");
    if (!lines->stream) return TC_FAIL(error, TC_IO_FAILED, "%s: %s", path.text, strerror(errno));
    unlink(path.text);
    bisect_next_line(lines);
    return TC_OK;
}

tc_status bisect_open_values(const bisect_probe *probe, const bisect_build *build, int64_t step,
                             const bisect_pass *pass, bisect_lines *lines, tc_error *error) {
    *lines = (bisect_lines){0};
    TC_TRY(trace(probe, build, step, pass->substep, pass->name, error));
    return open_answer(probe, lines, error);
}

static tc_status read_passes(bisect_lines *lines, bisect_passes *passes, tc_error *error) {
    for (passes->count = 0; lines->line; bisect_next_line(lines)) {
        bisect_pass pass = {.substep = bisect_whole_at(lines->line, "substep")};
        snprintf(pass.name, sizeof pass.name, "%s", tc_json_text(lines->line, "pass"));
        snprintf(pass.hash, sizeof pass.hash, "%s", tc_json_text(lines->line, "hash"));
        TC_APPEND(*passes, error, pass);
    }
    return TC_OK;
}

tc_status bisect_list_passes(const bisect_probe *probe, const bisect_build *build, int64_t step, bisect_passes *passes,
                             tc_error *error) {
    TC_TRY(trace(probe, build, step, -1, NULL, error));
    bisect_lines lines = {0};
    tc_status status = open_answer(probe, &lines, error);
    if (status == TC_OK) status = read_passes(&lines, passes, error);
    bisect_close_lines(&lines);
    return status;
}
