#include "cli/grading/report_summary.h"

#include <math.h>
#include <stdio.h>

#include "analysis/reports/html.h"
#include "formats/json_values.h"

static void add_attempt_number(cJSON *object, const char *key, int number) {
    cli_add_number(object, key, number > 0 ? (double)number : NAN);
}

static void add_learner(cJSON *object, const tc_learner *learner, bool is_graded) {
    tc_add_text_or_null(object, "trainee", learner->name);
    cli_add_number(object, "attempts", learner->count);
    if (!is_graded) return;
    cli_add_number(object, "passes", learner->passes);
    cJSON *scores = cJSON_AddArrayToObject(object, "scores");
    for (int i = 0; i < learner->count; i++)
        cJSON_AddItemToArray(scores, cli_number(learner->entries[i].result->grade.score));
    if (!learner->name[0]) return;
    cJSON_AddBoolToObject(object, "ready", learner->ready_at > 0);
    add_attempt_number(object, "ready_at", learner->ready_at);
    cJSON *sums = cJSON_AddArrayToObject(object, "lc_cusum");
    for (int i = 0; i < learner->count; i++) cJSON_AddItemToArray(sums, cli_number(learner->entries[i].cusum));
    add_attempt_number(object, "signal_at", learner->signal_at);
}

static void add_group(cJSON *object, const tc_group *group) {
    tc_add_text_or_null(object, "task", group->task);
    if (group->rubric) {
        tc_add_text_or_null(object, "rubric", group->rubric->name);
        cli_add_hash(object, "rubric_hash", group->rubric->hash);
    }
    cli_add_number(object, "attempts", group->entries.count);
    cJSON *trainees = cJSON_AddArrayToObject(object, "trainees");
    TC_EACH(const tc_learner, learner, group->learners) add_learner(tc_append_object(trainees), learner, group->rubric);
}

void cli_add_report_summary(cJSON *summary, const tc_report_def *def, const tc_groups *groups, bool is_cohort) {
    cJSON_AddStringToObject(summary, "page", def->output);
    cJSON_AddStringToObject(summary, "kind", is_cohort ? "cohort" : "debrief");
    cli_add_number(summary, "attempts", groups->attempts);
    cJSON *cusum = cJSON_AddObjectToObject(summary, "lc_cusum");
    cli_add_number(cusum, "acceptable", groups->cusum.acceptable);
    cli_add_number(cusum, "unacceptable", groups->cusum.unacceptable);
    cli_add_number(cusum, "limit", groups->cusum.limit);
    cJSON *list = cJSON_AddArrayToObject(summary, "groups"), *failures = cJSON_AddArrayToObject(summary, "failures");
    TC_EACH(const tc_group, group, groups->list) add_group(tc_append_object(list), group);
    TC_EACH(const tc_result, result, groups->cohort->results) {
        if (result->failure.status == TC_OK) continue;
        cJSON *failure = tc_append_object(failures);
        tc_add_text_or_null(failure, "file", groups->cohort->is_anonymous ? result->title : result->path);
        tc_add_text_or_null(failure, "error", result->failure.message);
    }
}

void cli_print_report_summary(const tc_report_def *def, const tc_groups *groups, bool is_cohort) {
    if (!is_cohort) {
        const tc_result *result = groups->cohort->results.items;
        if (result->rubric)
            printf("%s: %s out of 100, %s\n", def->output, tc_points_words(result->grade.score).text,
                   result->grade.has_passed ? "passed" : "not passed");
        else
            printf("%s: metrics with no grade, since there is no rubric\n", def->output);
        return;
    }
    const int failures = groups->cohort->results.count - groups->attempts;
    printf("%s: %s", def->output, tc_count_words(groups->attempts, "attempt").text);
    if (def->debriefs) printf(", with their debriefs in %s", def->debriefs);
    if (failures > 0) printf("; %s could not be graded", tc_count_words(failures, "file").text);
    puts("");
}
