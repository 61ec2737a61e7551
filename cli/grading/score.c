#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/grades/database.h"
#include "analysis/grades/gradebook.h"
#include "analysis/grades/thresholds.h"
#include "cli/grading/scores.h"
#include "formats/draft.h"
#include "formats/paths.h"
#include "recorder/output_file.h"

static const cli_flag flags[] = {
    CLI_GRADING_FLAGS,
    {"csv", "FILE", "Writes a gradebook, with a row for each attempt. '-' is standard output"},
    {"derive", "FILE", "Takes these as reference attempts, and writes their rubric with limits set from them"},
    {"deviations", "K", "How many standard deviations those limits lie from the references' mean (default 2)"},
    {"metrics", NULL, "Lists the metrics that a rubric may name"},
    {0}};

static bool is_to_terminal(const char *path) { return path && strcmp(path, "-") == 0; }

static tc_status check_output(const cli_options *options, const char *flag, tc_error *error) {
    const char *path = cli_own(options, flag), *derived = strcmp(flag, "csv") == 0 ? cli_own(options, "derive") : NULL;
    const char *inputs[] = {cli_own(options, "db"), cli_own(options, "labels"), cli_own(options, "rubric"), derived};
    if (!path || (is_to_terminal(path) && strcmp(flag, "csv") == 0)) return TC_OK;
    if (tc_has_extension(path, ".trocar"))
        return TC_REFUSE(error, "--%s takes the name of the file to write, and %s is that of a recording", flag, path);
    for (int i = 0; i < options->file_count + (int)TC_COUNT_OF(inputs); i++) {
        const char *input = i < options->file_count ? options->files[i] : inputs[i - options->file_count];
        if (input && (strcmp(path, input) == 0 || tc_would_replace(path, input)))
            return TC_REFUSE(error, "--%s would replace %s", flag, input);
    }
    return tc_check_draft(path, options->force, error);
}

static tc_status check_request(const cli_options *options, double *deviations, tc_error *error) {
    TC_TRY(check_output(options, "csv", error));
    TC_TRY(check_output(options, "derive", error));
    if (options->file_count == 0) return TC_REFUSE(error, "a file is needed. Usage: trocar %s", cli_score.usage);
    if (options->json && is_to_terminal(cli_own(options, "csv")))
        return TC_REFUSE(error, "--json and --csv - cannot both have standard output");
    if (cli_own(options, "deviations") && !cli_own(options, "derive"))
        return TC_REFUSE(error, "--deviations is for --derive");
    return cli_own_positive(options, "deviations", deviations, error);
}

static tc_status write_rubric(const cli_options *options, const tc_rubric *rubric, tc_error *error) {
    char *text = tc_print_rubric(rubric);
    tc_draft draft = {0};
    const tc_status status =
        text ? tc_draft_open(&draft, cli_own(options, "derive"), options->force, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) fprintf(draft.stream, "%s\n", text);
    cJSON_free(text);
    return tc_draft_close(&draft, status, error);
}

// The references are then shown as the new rubric grades them.
static tc_status derive(const cli_options *options, double deviations, tc_cohort *cohort, tc_error *error) {
    tc_rubric *derived = malloc(sizeof *derived);
    tc_status status = derived ? tc_derive_rubric(cohort, deviations, derived, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) status = write_rubric(options, derived, error);
    if (status == TC_OK) {
        *cohort->rubrics.items[0] = *derived;
        TC_EACH(tc_result, result, cohort->results)
            tc_grade_readings(result->rubric, &result->readings, &result->grade);
    }
    free(derived);
    return status;
}

static tc_status write_gradebook(const cli_options *options, const tc_cohort *cohort, tc_error *error) {
    const char *path = cli_own(options, "csv");
    if (is_to_terminal(path)) return tc_write_gradebook(cohort, stdout, error);
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, path, options->force, error));
    return tc_draft_close(&draft, tc_write_gradebook(cohort, draft.stream, error), error);
}

static void print_scores(const tc_cohort *cohort) {
    const tc_result *first = cohort->results.items;
    if (!cli_is_single(cohort))
        cli_print_cohort(cohort);
    else if (first->failure.status == TC_OK)
        cli_print_attempt(cohort, first);
    else
        return;
    if (cohort->rubrics.count > 0) puts("\nThese grades have not been validated clinically.");
}

static void list_metrics(bool as_json) {
    cJSON *object = cJSON_CreateObject(), *list = cJSON_AddObjectToObject(object, "metrics");
    for (int i = 0; i < TC_METRICS; i++) {
        cJSON_AddStringToObject(list, tc_metrics[i].name, tc_metrics[i].title);
        if (as_json) continue;
        if (i == 0) puts("Of the attempt, or of one tool as tools.NAME.METRIC:");
        if (i == TC_METRICS_OF_A_TOOL) puts("\nOf the attempt:");
        printf("  %-20s%s\n", tc_metrics[i].name, tc_metrics[i].title);
    }
    if (as_json) {
        cli_print_json(object);
        return;
    }
    cJSON_Delete(object);
    puts("  areas.NAME          Area cut in that layer, inclusion or tissue\n"
         "  measures.NAME       The last value that the scenario gave that measure\n\nAll are in SI units.");
}

static tc_status score(const cli_options *options, tc_cohort *cohort, tc_error *error) {
    double deviations = 2;
    TC_TRY(check_request(options, &deviations, error));
    TC_TRY(cli_grade_files(options, cohort, error));
    if (cli_own(options, "derive")) TC_TRY(derive(options, deviations, cohort, error));
    if (cli_own(options, "db")) TC_TRY(tc_store_results(cli_own(options, "db"), cohort, error));
    if (cli_own(options, "anonymous")) tc_anonymise_cohort(cohort);
    if (cli_own(options, "csv")) TC_TRY(write_gradebook(options, cohort, error));
    if (options->json)
        cli_print_json(cli_describe_scores(cohort));
    else if (!is_to_terminal(cli_own(options, "csv")))
        print_scores(cohort);
    return TC_OK;
}

static int exit_status(const cli_options *options, const tc_cohort *cohort) {
    int status = EXIT_SUCCESS;
    TC_EACH(const tc_result, result, cohort->results) {
        if (result->failure.status != TC_OK && !result->has_diverged) return EXIT_BAD_INPUT;
        if (result->has_diverged || (result->rubric && !result->grade.has_passed && !cli_own(options, "derive")))
            status = EXIT_CHECK_FAILED;
    }
    return status;
}

static int score_recordings(const cli_options *options) {
    if (cli_own(options, "metrics")) {
        list_metrics(options->json);
        return EXIT_SUCCESS;
    }
    tc_cohort cohort = {0};
    tc_error error;
    const int status =
        score(options, &cohort, &error) == TC_OK ? exit_status(options, &cohort) : cli_fail(options, &error);
    tc_cohort_free(&cohort);
    return status;
}

const cli_command cli_score = {"score",
                               "score RECORDING.trocar... [--rubric FILE]",
                               "Measures attempts, and grades them by a rubric",
                               "A folder stands for the recordings in it. With --db, the results are stored there.\n"
                               "The status is 1 if any attempt fails, and 2 if any cannot be scored.\n"
                               "The grades have not been validated clinically.",
                               "fbt",
                               CLI_ANY_FILES,
                               score_recordings,
                               flags};
