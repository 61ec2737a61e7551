#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "analysis/reports/report.h"
#include "cli/grading/grading.h"
#include "cli/grading/report_summary.h"
#include "formats/paths.h"

static const cli_flag flags[] = {
    {"output", "FILE", "The page, which ends in .html (also -o)"},
    {"reference", "PATH", "An attempt to compare with, or a folder from which each task's best is taken"},
    {"no-pictures", NULL, "Leaves out the pictures, which need a replay"},
    {"debriefs", "DIR", "With a cohort, also writes a debrief of each attempt there, and links to them"},
    {"metric", "NAME", "The metric whose learning curves are shown first, and printed (default time)"},
    {"acceptable", "RATE", "LC-CUSUM's a: the rate of failure that is acceptable (default 0.1)"},
    {"unacceptable", "RATE", "Its u: the rate that is not (default 0.2)"},
    {"cusum-limit", "H", "Its h: the sum that signals competence (default 2.5)"},
    CLI_GRADING_FLAGS,

    {0}};

typedef struct reporting {
    const cli_options *options;
    tc_report_def def;
    tc_cusum_def cusum;
    bool is_cohort;
    tc_cohort cohort, references;
    tc_groups groups;
    cJSON *summary;
    int debriefs;
} reporting;

static bool should_stop(void *context) {
    (void)context;
    return cli_interrupted;
}

static void on_warning(void *context, const char *message) {
    const reporting *self = context;
    cli_warn(cJSON_GetObjectItem(self->summary, "warnings"), message);
}

static void on_debrief(void *context, const char *path) {
    reporting *self = context;
    cJSON_AddItemToArray(cJSON_GetObjectItem(self->summary, "debriefs"), cJSON_CreateString(path));
    cli_show_progress(++self->debriefs, self->groups.attempts, 0);
}

static tc_status read_flags(reporting *self, tc_error *error) {
    const cli_options *options = self->options;
    if (!options->output) return TC_REFUSE(error, "report needs -o PAGE.html");
    self->def = (tc_report_def){.output = options->output,
                                .debriefs = cli_own(options, "debriefs"),
                                .overwrite = options->force,
                                .has_pictures = !cli_own(options, "no-pictures"),
                                .backend = options->backend,
                                .threads = options->threads,
                                .should_stop = should_stop,
                                .on_warning = on_warning,
                                .on_debrief = on_debrief,
                                .context = self};
    self->is_cohort = options->file_count > 1 || tc_is_folder(options->file) || self->def.debriefs;
    if (self->is_cohort && !self->def.debriefs && cli_own(options, "reference"))
        return TC_REFUSE(error, "a reference is shown in debriefs, so with a cohort it needs --debriefs DIR");
    const char *metric = cli_own(options, "metric");
    TC_TRY(tc_parse_metric(metric ? metric : "time", &self->def.metric, error));
    self->cusum = tc_default_cusum();
    TC_TRY(cli_own_positive(options, "acceptable", &self->cusum.acceptable, error));
    TC_TRY(cli_own_positive(options, "unacceptable", &self->cusum.unacceptable, error));
    TC_TRY(cli_own_positive(options, "cusum-limit", &self->cusum.limit, error));
    TC_TRY(tc_check_cusum(&self->cusum, error));
    return tc_check_report(&self->def, error);
}

static tc_status grade_references(reporting *self, tc_error *error) {
    const cli_options *options = self->options;
    char *path = (char *)cli_own(options, "reference");
    if (!path) return TC_OK;
    const tc_cohort_def def = {.paths = &path,
                               .path_count = 1,
                               .rubric = cli_own(options, "rubric"),
                               .verify = cli_own(options, "verify"),
                               .backend = options->backend,
                               .threads = options->threads,
                               .on_result = cli_track_progress};
    TC_TRY(tc_grade_cohort(&def, &self->references, error));
    if (cli_own(options, "anonymous")) tc_anonymise_cohort(&self->references);
    self->def.references = &self->references;
    TC_EACH(const tc_result, result, self->references.results) {
        if (result->failure.status == TC_OK) continue;
        if (!self->references.has_folder) return TC_REFUSE(error, "%s: %s", path, result->failure.message);
        tc_error warning;
        tc_describe(&warning, TC_OK, "%s is not used as a reference: %s", result->title, result->failure.message);
        on_warning(self, warning.message);
    }
    return TC_OK;
}

static tc_status make_report(reporting *self, tc_error *error) {
    TC_TRY(read_flags(self, error));
    TC_TRY(grade_references(self, error));
    TC_TRY(cli_grade_files(self->options, &self->cohort, error));
    if (cli_own(self->options, "anonymous")) tc_anonymise_cohort(&self->cohort);
    // These have been said already, and they name files.
    TC_EACH(const tc_error, warning, self->cohort.warnings) {
        if (!self->cohort.is_anonymous)
            cJSON_AddItemToArray(cJSON_GetObjectItem(self->summary, "warnings"), cJSON_CreateString(warning->message));
    }
    TC_TRY(tc_group_cohort(&self->cohort, &self->cusum, &self->groups, error));
    if (self->is_cohort) return tc_write_cohort_report(&self->def, &self->groups, error);
    if (self->groups.attempts == 0)
        return TC_REFUSE(error, "%s: it cannot be scored, so there is no debrief", self->cohort.results.items->title);
    return tc_write_debrief(&self->def, &self->cohort, error);
}

static int report(const cli_options *options) {
    cli_catch_interrupts();
    reporting self = {.options = options, .summary = cJSON_CreateObject()};
    cJSON_AddArrayToObject(self.summary, "debriefs");
    cJSON_AddArrayToObject(self.summary, "warnings");
    tc_error error;
    const tc_status status = make_report(&self, &error);
    cli_clear_progress();
    int exit_status = self.groups.attempts < self.cohort.results.count ? EXIT_BAD_INPUT : EXIT_SUCCESS;
    if (status != TC_OK) {
        exit_status = cli_fail(options, &error);
    } else if (options->json) {
        cli_add_report_summary(self.summary, &self.def, &self.groups, self.is_cohort);
        cli_print_json(self.summary);
        self.summary = NULL;
    } else {
        cli_print_report_summary(&self.def, &self.groups, self.is_cohort);
    }
    cJSON_Delete(self.summary);
    tc_groups_free(&self.groups);
    tc_cohort_free(&self.cohort);
    tc_cohort_free(&self.references);
    return exit_status;
}

const cli_command cli_report = {
    "report",
    "report RECORDING.trocar... -o PAGE.html [--reference PATH] [--debriefs DIR]",
    "Writes a debrief of an attempt, or a cohort's progress, as one HTML file",
    "One recording gives a debrief: the grade and its reasons, the cut, force and speed, and pictures.\n"
    "Several, or a folder, give a cohort report: who is ready, learning curves, LC-CUSUM and spreads.\n"
    "If some files cannot be graded, the page lists them, and the exit status is 2.\n"
    "The grades have not been validated clinically.",
    "fbt",
    INT_MAX,
    report,
    flags};
