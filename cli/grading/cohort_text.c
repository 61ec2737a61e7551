// A cohort's scores, a row for each attempt.
#include <math.h>
#include <stdio.h>

#include "cli/grading/cells.h"

enum { WIDEST_LABEL = 40 };

static const char *worst_of(const tc_result *result) {
    if (result->failure.status != TC_OK) return result->failure.message;
    const char *label = "";
    double most = 0;
    for (int i = 0; result->rubric && i < result->rubric->count; i++) {
        const tc_verdict *verdict = &result->grade.verdicts[i];
        if (!verdict->is_met && result->rubric->criteria[i].is_critical) return result->rubric->criteria[i].label;
        if (verdict->lost > most) label = result->rubric->criteria[i].label;
        most = fmax(most, verdict->lost);
    }
    return label;
}

enum { LABELS = 4 };
#define LABELS_OF(result) \
    { (result)->trainee, (result)->attempt, (result)->title, (result)->task }

static void put_labels(const char *const labels[LABELS], const int widths[LABELS]) {
    for (int i = 0; i < LABELS; i++) {
        if (widths[i] == 0) continue;
        cli_put_cell(labels[i], -widths[i]);
        printf("  ");
    }
}

void cli_print_cohort(const tc_cohort *cohort) {
    static const char *const headings[LABELS] = {"Trainee", "Attempt", "Recording", "Task"};
    int widths[LABELS] = {0}, passed = 0, graded = 0, scored = 0, chained = 0, unverified = 0, synthetic = 0;
    TC_EACH(const tc_result, result, cohort->results) {
        const char *const labels[] = LABELS_OF(result);
        for (int i = 0; i < LABELS; i++)
            if (labels[i][0])
                widths[i] =
                    (int)tc_clamp(cli_width_of(labels[i]), tc_max(widths[i], cli_width_of(headings[i])), WIDEST_LABEL);
    }
    put_labels(headings, widths);
    puts("    Time        Path  Score  Result    Most lost on");
    TC_EACH(const tc_result, result, cohort->results) {
        const bool is_scored = result->failure.status == TC_OK;
        put_labels((const char *[])LABELS_OF(result), widths);
        cli_put_value(is_scored ? result->readings.overall[TC_METRIC_time].value : NAN, TC_UNIT_SECONDS, 8);
        cli_put_value(is_scored ? result->readings.overall[TC_METRIC_path_length].value : NAN, TC_UNIT_METRES,
                      CLI_VALUE_WIDTH);
        if (result->rubric)
            printf("%7.1f  ", result->grade.score);
        else
            printf("%7s  ", "-");
        cli_put_cell(tc_outcome_of(result), worst_of(result)[0] ? -10 : 0);
        cli_put_cell(worst_of(result), 0);
        putchar('\n');
        scored += is_scored;
        graded += result->rubric != NULL;
        passed += result->rubric && result->grade.has_passed;
        chained += is_scored && result->verification == TC_CHAIN_CHECKED;
        unverified += is_scored && result->verification == TC_UNVERIFIED;
        synthetic += result->provenance.is_synthetic;
    }
    printf("\n%d passed, %d failed, %d have no rubric, and %d could not be scored.\n", passed, graded - passed,
           scored - graded, cohort->results.count - scored);
    if (synthetic > 0) printf("%d are synthetic: a script, not a person.\n", synthetic);
    if (unverified > 0) puts("None was verified: --verify checks that they have not been edited.");
    if (scored > unverified)
        printf("%d replayed to the bit. For %d, imported or from other physics, the hash chain alone was checked.\n",
               scored - chained, chained);
}
