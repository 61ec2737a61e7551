#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/grading/scores.h"

enum { TITLE_WIDTH = 30, VALUE_WIDTH = 12, WIDEST_LABEL = 40 };

static int width_of(const char *text) {
    int width = 0;
    for (; *text; text++) width += (*text & 0xC0) != 0x80;
    return width;
}

// To the left if `width` is negative. A name cannot move the cursor.
static void put_cell(const char *text, int width) {
    const int padding = (int)tc_max(abs(width) - width_of(text), 0);
    printf("%*s", width > 0 ? padding : 0, "");
    for (; *text; text++) putchar((unsigned char)*text < ' ' ? ' ' : *text);
    printf("%*s", width < 0 ? padding : 0, "");
}

static void put_value(double value, tc_metric_unit unit, int width) {
    char text[TC_VALUE_TEXT_SIZE] = "-";
    if (!isnan(value) || width == 0) tc_format_value(value, unit, text);
    put_cell(text, width);
}

static void put_field(const char *name, const char *text) {
    if (!text[0]) return;
    put_cell(name, -VALUE_WIDTH);
    putchar(' ');
    put_cell(text, 0);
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
    put_cell(criterion->label, 0);
    printf(": ");
    put_value(verdict->reading.value, tc_unit_of(&criterion->key), 0);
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
    put_cell(rubric->name, 0);
    printf("%shash %016" PRIx64 "\n", rubric->name[0] ? ", " : "", rubric->hash);
    for (int critical = 1; critical >= 0; critical--)
        for (int i = 0; i < rubric->count; i++)
            if (!result->grade.verdicts[i].is_met && rubric->criteria[i].is_critical == critical)
                print_loss(&rubric->criteria[i], &result->grade.verdicts[i]);
}

static int column_width(const tc_tool_readings *tool) { return (int)tc_max(width_of(tool->name) + 2, VALUE_WIDTH); }

// Floors and other scenery would only add columns of zeros.
static bool is_shown(const tc_tool_readings *tool) {
    return tool->is_held || tool->readings[TC_METRIC_path_length].value > 0 ||
           tool->readings[TC_METRIC_peak_force].value > 0;
}

static void print_tools(const tc_readings *readings) {
    printf("\n%*s", TITLE_WIDTH + VALUE_WIDTH, "overall");
    TC_EACH(const tc_tool_readings, tool, readings->tools)
        if (is_shown(tool)) put_cell(tool->name, column_width(tool));
    for (int i = 0; i < TC_METRICS_OF_A_TOOL; i++) {
        printf("\n%-*s", TITLE_WIDTH, tc_metrics[i].title);
        put_value(readings->overall[i].value, tc_metrics[i].unit, VALUE_WIDTH);
        TC_EACH(const tc_tool_readings, tool, readings->tools) {
            if (is_shown(tool)) put_value(tool->readings[i].value, tc_metrics[i].unit, column_width(tool));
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
    put_cell(title, -TITLE_WIDTH);
    put_value(reading.value, tc_unit_of(key), VALUE_WIDTH);
    putchar('\n');
    return TC_OK;
}

static void print_work(const tc_readings *readings) {
    if (readings->strokes.count > 0) puts("\nStroke       began      length       depth        area   from line");
    TC_EACH(const tc_stroke_readings, stroke, readings->strokes) {
        printf("%6td%10.2f s", stroke - readings->strokes.items + 1, stroke->made.began.time);
        put_value(stroke->made.length, TC_UNIT_METRES, VALUE_WIDTH);
        put_value(stroke->made.depth, TC_UNIT_METRES, VALUE_WIDTH);
        put_value(stroke->made.area, TC_UNIT_SQUARE_METRES, VALUE_WIDTH);
        put_value(stroke->line_distance, TC_UNIT_METRES, VALUE_WIDTH);
        putchar('\n');
    }
    if (readings->stitches.count > 0)
        puts("\nStitch      placed   from mark  least bite     spacing     tension        peak");
    TC_EACH(const tc_stitch_readings, stitch, readings->stitches) {
        printf("%6td%10.2f s", stitch - readings->stitches.items + 1, stitch->made.placed.time);
        put_value(fmax(stitch->mark_distances[0], stitch->mark_distances[1]), TC_UNIT_METRES, VALUE_WIDTH);
        put_value(fmin(stitch->bites[0], stitch->bites[1]), TC_UNIT_METRES, VALUE_WIDTH);
        put_value(stitch->spacing, TC_UNIT_METRES, VALUE_WIDTH);
        put_value(stitch->made.tension, TC_UNIT_NEWTONS, VALUE_WIDTH);
        put_value(stitch->made.peak_tension, TC_UNIT_NEWTONS, VALUE_WIDTH);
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
        put_cell(tool->name, 0);
        printf(" stops at %.3g Hz, which is half its sampling rate\n", tool->sample_rate / 2);
    }
}

static void print_single(const tc_cohort *cohort, const tc_result *result) {
    print_identity(cohort, result);
    print_grade(result);
    print_tools(&result->readings);
    tc_visit_readings(&result->readings, print_reading, NULL, NULL);
    print_work(&result->readings);
    print_parameters(&result->readings, result->provenance.is_imported);
}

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
        put_cell(labels[i], -widths[i]);
        printf("  ");
    }
}

static void print_cohort(const tc_cohort *cohort) {
    static const char *const headings[LABELS] = {"Trainee", "Attempt", "Recording", "Task"};
    int widths[LABELS] = {0}, passed = 0, graded = 0, scored = 0, chained = 0, unverified = 0, synthetic = 0;
    TC_EACH(const tc_result, result, cohort->results) {
        const char *const labels[] = LABELS_OF(result);
        for (int i = 0; i < LABELS; i++)
            if (labels[i][0])
                widths[i] = (int)tc_clamp(width_of(labels[i]), tc_max(widths[i], width_of(headings[i])), WIDEST_LABEL);
    }
    put_labels(headings, widths);
    puts("    Time        Path  Score  Result    Most lost on");
    TC_EACH(const tc_result, result, cohort->results) {
        const bool is_scored = result->failure.status == TC_OK;
        put_labels((const char *[])LABELS_OF(result), widths);
        put_value(is_scored ? result->readings.overall[TC_METRIC_time].value : NAN, TC_UNIT_SECONDS, 8);
        put_value(is_scored ? result->readings.overall[TC_METRIC_path_length].value : NAN, TC_UNIT_METRES, VALUE_WIDTH);
        if (result->rubric)
            printf("%7.1f  ", result->grade.score);
        else
            printf("%7s  ", "-");
        put_cell(tc_outcome_of(result), worst_of(result)[0] ? -10 : 0);
        put_cell(worst_of(result), 0);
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

void cli_print_scores(const tc_cohort *cohort) {
    const tc_result *first = cohort->results.items;
    if (!cli_is_single(cohort))
        print_cohort(cohort);
    else if (first->failure.status == TC_OK)
        print_single(cohort, first);
    else
        return;
    if (cohort->rubrics.count > 0) puts("\nThese grades have not been validated clinically.");
}

void cli_list_metrics(bool as_json) {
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
