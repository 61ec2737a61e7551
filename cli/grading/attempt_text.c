// One attempt's score, in full.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/grading/cells.h"

enum { TITLE_WIDTH = 30 };

static void put_field(const char *name, const char *text) {
    if (!text[0]) return;
    cli_put_cell(name, -CLI_VALUE_WIDTH);
    putchar(' ');
    cli_put_cell(text, 0);
    putchar('\n');
}

static void print_identity(const tc_cohort *cohort, const tc_result *result) {
    char hash[TC_HASH_TEXT_SIZE];
    tc_format_hash(result->provenance.hash, hash);
    put_field("Recording", cohort->is_anonymous ? result->title : result->path);
    put_field("Hash", hash);
    put_field("Checks", tc_describe_verification(result));
    put_field("Task", result->task);
    put_field("Trainee", result->trainee);
    put_field("Attempt", result->attempt);
    put_field("Source", result->provenance.is_imported    ? "imported motion"
                        : result->provenance.is_synthetic ? "synthetic: a script, not a person"
                                                          : "");
    if (!result->provenance.is_complete) put_field("Run", "incomplete: it is scored as far as it goes");
    TC_EACH(const tc_rating, rating, result->ratings) put_field(rating->name, rating->text);
}

static void print_loss(const tc_criterion *criterion, const tc_verdict *verdict) {
    char limits[TC_LABEL_SIZE];
    tc_describe_limits(criterion, limits);
    if (criterion->is_critical)
        printf("  critical  ");
    else
        printf("  %8.2f  ", -verdict->lost);
    cli_put_cell(criterion->label, 0);
    printf(": ");
    cli_put_value(verdict->reading.value, tc_unit_of(&criterion->key), 0);
    if (isnan(verdict->reading.at.time))
        printf("%s", isnan(verdict->reading.value) ? "" : " over the whole attempt");
    else
        printf(" at %.2f s (step %" PRId64 ")", verdict->reading.at.time, verdict->reading.at.step);
    printf("; it should be %s\n", limits);
    if (criterion->advice[0]) put_field("", criterion->advice);
}

static void print_grade(const tc_result *result) {
    const tc_rubric *rubric = result->rubric;
    if (!rubric) {
        puts("\nNo grade: it has no task with a rubric, and --rubric was not given.");
        return;
    }
    printf("\nGrade: %.1f of 100, %s (%g passes%s)\nRubric: ", result->grade.score,
           result->grade.has_passed ? "pass" : "FAIL", rubric->pass,
           result->grade.critical_errors > 0 ? ", but not with a critical error" : "");
    cli_put_cell(rubric->name, 0);
    printf("%shash %016" PRIx64 "\n", rubric->name[0] ? ", " : "", rubric->hash);
    for (int critical = 1; critical >= 0; critical--)
        for (int i = 0; i < rubric->count; i++)
            if (!result->grade.verdicts[i].is_met && rubric->criteria[i].is_critical == critical)
                print_loss(&rubric->criteria[i], &result->grade.verdicts[i]);
}

static int column_width(const tc_tool_readings *tool) {
    return (int)tc_max(cli_width_of(tool->name) + 2, CLI_VALUE_WIDTH);
}

// Floors and other scenery would only add columns of zeros.
static bool is_shown(const tc_tool_readings *tool) {
    return tool->is_held || tool->readings[TC_METRIC_path_length].value > 0 ||
           tool->readings[TC_METRIC_peak_force].value > 0;
}

static void print_tools(const tc_readings *readings) {
    printf("\n%*s", TITLE_WIDTH + CLI_VALUE_WIDTH, "overall");
    TC_EACH(const tc_tool_readings, tool, readings->tools)
        if (is_shown(tool)) cli_put_cell(tool->name, column_width(tool));
    for (int i = 0; i < TC_METRICS_OF_A_TOOL; i++) {
        printf("\n%-*s", TITLE_WIDTH, tc_metrics[i].title);
        cli_put_value(readings->overall[i].value, tc_metrics[i].unit, CLI_VALUE_WIDTH);
        TC_EACH(const tc_tool_readings, tool, readings->tools) {
            if (is_shown(tool)) cli_put_value(tool->readings[i].value, tc_metrics[i].unit, column_width(tool));
        }
    }
    putchar('\n');
}

static tc_status print_reading(void *context, const tc_metric_key *key, tc_reading reading, tc_error *error) {
    (void)context, (void)error;
    if (key->scope == TC_OF_TOOL || (key->scope == TC_OF_ATTEMPT && (int)key->metric < TC_METRICS_OF_A_TOOL))
        return TC_OK;
    char title[TC_METRIC_NAME_SIZE];
    tc_title_metric(key, title);
    cli_put_cell(title, -TITLE_WIDTH);
    cli_put_value(reading.value, tc_unit_of(key), CLI_VALUE_WIDTH);
    putchar('\n');
    return TC_OK;
}

static void print_work(const tc_readings *readings) {
    if (readings->strokes.count > 0) puts("\nStroke       began      length       depth        area   from line");
    TC_EACH(const tc_stroke_readings, stroke, readings->strokes) {
        printf("%6td%10.2f s", stroke - readings->strokes.items + 1, stroke->made.began.time);
        cli_put_value(stroke->made.length, TC_UNIT_METRES, CLI_VALUE_WIDTH);
        cli_put_value(stroke->made.depth, TC_UNIT_METRES, CLI_VALUE_WIDTH);
        cli_put_value(stroke->made.area, TC_UNIT_SQUARE_METRES, CLI_VALUE_WIDTH);
        cli_put_value(stroke->line_distance, TC_UNIT_METRES, CLI_VALUE_WIDTH);
        putchar('\n');
    }
    if (readings->stitches.count > 0)
        puts("\nStitch      placed   from mark  least bite     spacing     tension        peak");
    TC_EACH(const tc_stitch_readings, stitch, readings->stitches) {
        printf("%6td%10.2f s", stitch - readings->stitches.items + 1, stitch->made.placed.time);
        cli_put_value(fmax(stitch->mark_distances[0], stitch->mark_distances[1]), TC_UNIT_METRES, CLI_VALUE_WIDTH);
        cli_put_value(fmin(stitch->bites[0], stitch->bites[1]), TC_UNIT_METRES, CLI_VALUE_WIDTH);
        cli_put_value(stitch->spacing, TC_UNIT_METRES, CLI_VALUE_WIDTH);
        cli_put_value(stitch->made.tension, TC_UNIT_NEWTONS, CLI_VALUE_WIDTH);
        cli_put_value(stitch->made.peak_tension, TC_UNIT_NEWTONS, CLI_VALUE_WIDTH);
        printf("  %s\n", stitch->made.fate);
    }
    if (readings->incidents.count > 0) puts("\nWhat went wrong");
    TC_EACH(const tc_incident, incident, readings->incidents) {
        char when[TC_VALUE_TEXT_SIZE], text[TC_LABEL_SIZE];
        snprintf(when, sizeof when, "%8.2f s", incident->began.time);
        tc_describe_incident(incident, text);
        put_field(when, text);
    }
}

#define PRINT_PARAMETER(name, unit, value) \
    printf("  %-*s%g%s%s\n", TITLE_WIDTH - 2, #name, readings->parameters.name, (unit)[0] ? " " : "", unit);
static void print_parameters(const tc_readings *readings, bool is_imported) {
    puts("\nMeasured with");
    TC_METRIC_PARAMETERS(PRINT_PARAMETER)
    if (is_imported) printf("  %-*s%g s\n", TITLE_WIDTH - 2, "max_gap", readings->max_gap);
    TC_EACH(const tc_tool_readings, tool, readings->tools) {
        if (!is_shown(tool) || !(tool->sample_rate < 2 * readings->parameters.sparc_cutoff)) continue;
        printf("  The SPARC of ");
        cli_put_cell(tool->name, 0);
        printf(" stops at %.3g Hz, which is half its sampling rate\n", tool->sample_rate / 2);
    }
}

void cli_print_attempt(const tc_cohort *cohort, const tc_result *result) {
    print_identity(cohort, result);
    print_grade(result);
    print_tools(&result->readings);
    tc_visit_readings(&result->readings, print_reading, NULL, NULL);
    print_work(&result->readings);
    print_parameters(&result->readings, result->provenance.is_imported);
}
