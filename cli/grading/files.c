#include "cli/grading/grading.h"

tc_status cli_grade_files(const cli_options *options, tc_cohort *cohort, tc_error *error) {
    const tc_cohort_def def = {.paths = options->files,
                               .path_count = options->file_count,
                               .rubric = cli_own(options, "rubric"),
                               .labels = cli_own(options, "labels"),
                               .database = cli_own(options, "db"),
                               .trainee = cli_own(options, "trainee"),
                               .attempt = cli_own(options, "attempt"),
                               .verify = cli_own(options, "verify"),
                               .backend = options->backend,
                               .threads = options->threads,
                               .on_result = cli_track_progress};
    TC_TRY(tc_grade_cohort(&def, cohort, error));
    cli_clear_progress();
    TC_EACH(const tc_error, warning, cohort->warnings) cli_say("warning: %s", warning->message);
    TC_EACH(const tc_result, result, cohort->results) {
        if (result->failure.status != TC_OK) cli_say("%s: %s", result->path, result->failure.message);
    }
    return TC_OK;
}
