#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "cli/bisect/report.h"
#include "engine/hash.h"
#include "kernels/backend.h"
#include "scripting/script.h"

static const cli_flag flags[] = {
    {"good", "REV", "A revision from before the change"},
    {"bad", "REV", "One from after it (default HEAD)"},
    {"repo", "DIR", "The clone of Trocar (default: the one that this folder is in)"},
    {"tolerance", "LIMIT", "Looks for a larger change: millimetres (0.5), or in a measure (sag=0.001 or sag=2%)"},
    {"slower", NULL, "Looks for a loss of speed, on one thread by default. --tolerance 20% says how much"},
    {"samples", "N", "How many steps to compare positions at, besides the first (default 8)"},
    {"scenario", "FILE", "The recording's script, if it has to run again and has moved from beside its meshes"},
    {"timeout", "SECONDS", "A replay or a run that takes longer has failed (default: no limit)"},
    {"cache", "DIR", "Where to keep the builds (default ~/.cache/trocar)"},
    {0}};

typedef struct bisection {
    const cli_options *options;
    bisect_cache cache;
    bisect_history history;
    bisect_probe probe;
    bisect_text backend;
    bisect_id good, bad;
    bisect_search search;
    bisect_report report;
} bisection;

static const char *own_or(const cli_options *options, const char *name, const char *otherwise) {
    return cli_own(options, name) ? cli_own(options, name) : otherwise;
}

// A wrong name is refused here, and not after the first build.
static tc_status choose_backend(const char *asked, bisect_text *name, tc_error *error) {
    tc_backend *backend;
    const tc_status status = tc_backend_create(asked, 1, &backend, error);
    // This program may have been built without one that the revisions will have.
    if (status != TC_OK && !(asked && status == TC_UNAVAILABLE)) return status;
    *name = bisect_format("%s", status == TC_OK ? backend->name : asked);
    if (status == TC_OK) tc_backend_destroy(backend);
    return TC_OK;
}

static tc_status read_options(bisection *self, tc_error *error) {
    const cli_options *options = self->options;
    bisect_probe *probe = &self->probe;
    if (!cli_own(options, "good"))
        return TC_REFUSE(error, "--good is needed. Usage: trocar %s", options->command->usage);
    TC_TRY(cli_own_positive(options, "timeout", &probe->time_limit_seconds, error));
    TC_TRY(choose_backend(options->backend, &self->backend, error));
    probe->backend = options->backend;
    probe->threads = options->threads == 0 && cli_own(options, "slower") ? 1 : options->threads;
    probe->scenario = cli_own(options, "scenario");
    if (probe->scenario && access(probe->scenario, R_OK) != 0)
        return TC_REFUSE(error, "%s: %s", probe->scenario, strerror(errno));
    TC_TRY(bisect_read_recording(options->file, &probe->recording, error));
    return bisect_read_question(options, &probe->recording, &self->search.judge.question, error);
}

static uint64_t key_of_search(const bisection *self) {
    const bisect_probe *probe = &self->probe;
    uint64_t key = tc_hash_text(probe->recording.digest + (uint64_t)probe->threads, self->search.builder.folder.text);
    key = tc_hash_text(tc_hash_text(key, self->good.hex), self->bad.hex);
    for (const cli_flag *flag = flags; flag->name; flag++)
        key = tc_hash_text(key, own_or(self->options, flag->name, "-"));
    tc_file script = {0};
    if (probe->scenario && tc_read_file(probe->scenario, TC_SCRIPT_SOURCE_LIMIT, &script, NULL) == TC_OK)
        key = tc_hash_text(key, script.bytes);
    free(script.block);
    return key;
}

static tc_status prepare(bisection *self, tc_error *error) {
    const cli_options *options = self->options;
    TC_TRY(read_options(self, error));
    TC_TRY(bisect_open_cache(&self->cache, cli_own(options, "cache"), error));
    TC_TRY(bisect_open_history(&self->history, &self->cache, own_or(options, "repo", "."), error));
    TC_TRY(bisect_resolve(&self->history, cli_own(options, "good"), &self->good, error));
    TC_TRY(bisect_resolve(&self->history, own_or(options, "bad", "HEAD"), &self->bad, error));
    self->search.builder = bisect_make_builder(&self->history, self->backend.text);
    return bisect_open_journal(&self->search.journal, &self->cache, key_of_search(self), error);
}

static void warn_of_doubts(const bisection *self) {
    const bisect_search *search = &self->search;
    const bisect_judge *judge = &search->judge;
    const bisect_finding *first = &bisect_find_trial(search, &search->bad)->finding;
    if (self->report.slowdown < sqrt(judge->slowest_good))
        cli_warn(judge->warnings, "that commit alone loses little speed: the loss is spread over several commits, or "
                                  "the timings are too noisy. Try a longer recording on an idle machine");
    if (judge->question.mode == BISECT_EXACT &&
        strcmp(first->reason.text, search->trials.items[1].finding.reason.text) != 0)
        cli_warn(judge->warnings, "a later commit changes the result again: to find it, give this one as --good");
    TC_EACH(const bisect_id, parent, search->parents)
        if (search->parents.count > 1 && !bisect_find_trial(search, parent))
            cli_warn(judge->warnings, bisect_format("that commit merges " BISECT_SHORT
                                                    ", whose branch cannot be compared with --good. To "
                                                    "search it, give it as --bad, and where it began as --good",
                                                    parent->hex)
                                          .text);
}

static tc_status compare_with_last_good(bisection *self, tc_error *error) {
    bisect_search *search = &self->search;
    bisect_report *report = &self->report;
    const bisect_id *last_good = bisect_last_good(search);
    bisect_build builds[2];
    TC_TRY(bisect_list_changed_files(&self->history, last_good, &search->bad, &report->files, error));
    TC_TRY(bisect_get_build(&search->builder, last_good, &builds[0], error));
    TC_TRY(bisect_get_build(&search->builder, &search->bad, &builds[1], error));
    cli_say("comparing " BISECT_SHORT " with " BISECT_SHORT, search->bad.hex, last_good->hex);
    TC_TRY(bisect_find_parting(&self->probe, builds, &report->parting, error));
    report->is_compared = true;
    if (search->judge.question.mode != BISECT_SPEED || search->judge.are_failures_bad) return TC_OK;
    return bisect_race(&self->probe, &builds[1], &builds[0], &report->slowdown, error);
}

static tc_status investigate(bisection *self, tc_error *error) {
    TC_TRY(prepare(self, error));
    TC_TRY(bisect_run_search(&self->search, &self->good, &self->bad, error));
    if (!self->search.bad.hex[0]) return TC_OK;
    const tc_status status = compare_with_last_good(self, error);
    if (status == TC_STOPPED) return status;
    // The commit is worth having even so.
    if (status != TC_OK)
        cli_warn(self->search.judge.warnings, bisect_format("the builds cannot be compared: %s", error->message).text);
    warn_of_doubts(self);
    return TC_OK;
}

static int bisect(const cli_options *options) {
    cli_catch_interrupts();
    bisection self = {.options = options,
                      .probe.cache = &self.cache,
                      .search.judge = {.probe = &self.probe, .warnings = cJSON_CreateArray()},
                      .report = {.search = &self.search, .slowdown = NAN}};
    tc_error error;
    const tc_status status = investigate(&self, &error);
    if (status == TC_STOPPED) tc_describe(&error, status, "interrupted: the same command goes on from here");
    if (status == TC_OK) (options->json ? bisect_print_json : bisect_print_text)(&self.report);
    const int found = self.search.suspects.count == 1 ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
    bisect_free_parting(&self.report.parting);
    free(self.report.files.block);
    bisect_free_search(&self.search, status != TC_STOPPED && status != TC_IO_FAILED);
    cJSON_Delete(self.search.judge.warnings);
    bisect_free_recording(&self.probe.recording);
    return status == TC_OK ? found : cli_fail(options, &error);
}

const cli_command cli_bisect = {
    "bisect",
    "bisect RECORDING.trocar --good REV --bad REV [--repo DIR]",
    "Finds the commit, step, pass and node that changed a result",
    "It builds revisions in a cache of its own, and only reads your clone. After Ctrl-C, the same command resumes.\n"
    "The status is 0 if it names one commit, and 1 if the two revisions agree or several commits are left.",
    "bt",
    1,
    bisect,
    flags};
