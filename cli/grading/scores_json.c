// What could not be measured is null.
#include <math.h>
#include <string.h>

#include "cli/grading/scores.h"
#include "formats/json_values.h"

static void add_numbers(cJSON *object, const char *key, const double *values, int count) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (int i = 0; i < count; i++) cJSON_AddItemToArray(list, cli_number(values[i]));
}

static void add_vec(cJSON *object, const char *key, tc_vec value) {
    add_numbers(object, key, (double[]){value.x, value.y, value.z}, 3);
}

static void add_instant(cJSON *object, tc_instant at) {
    cli_add_number(object, "time", at.time);
    cli_add_number(object, "step", isnan(at.time) ? NAN : (double)at.step);
}

static void add_readings(cJSON *object, const tc_reading *readings, int count) {
    for (int i = 0; i < count; i++) cli_add_number(object, tc_metrics[i].name, readings[i].value);
}

static void add_strokes(cJSON *object, const tc_readings *readings) {
    cJSON *list = cJSON_AddArrayToObject(object, "strokes");
    TC_EACH(const tc_stroke_readings, stroke, readings->strokes) {
        cJSON *item = tc_append_object(list);
        cJSON_AddStringToObject(item, "tool", stroke->made.tool);
        cli_add_number(item, "began", stroke->made.began.time);
        cli_add_number(item, "ended", stroke->made.ended.time);
        cli_add_number(item, "length", stroke->made.length);
        cli_add_number(item, "depth", stroke->made.depth);
        cli_add_number(item, "area", stroke->made.area);
        add_vec(item, "from", stroke->made.start);
        add_vec(item, "to", stroke->made.end);
        add_vec(item, "centre", stroke->made.centre);
        cli_add_number(item, "line_distance", stroke->line_distance);
        cJSON *areas = cJSON_AddObjectToObject(item, "areas");
        TC_EACH(const tc_region_area, area, readings->stroke_areas) {
            if (area->stroke == stroke - readings->strokes.items) cli_add_number(areas, area->name, area->area);
        }
    }
}

static void add_stitches(cJSON *object, const tc_readings *readings) {
    cJSON *list = cJSON_AddArrayToObject(object, "stitches");
    TC_EACH(const tc_stitch_readings, stitch, readings->stitches) {
        cJSON *item = tc_append_object(list);
        cli_add_number(item, "placed", stitch->made.placed.time);
        cJSON_AddStringToObject(item, "fate", stitch->made.fate);
        add_vec(item, "from", stitch->made.ends[0]);
        add_vec(item, "to", stitch->made.ends[1]);
        add_numbers(item, "mark_distances", stitch->mark_distances, 2);
        add_numbers(item, "bites", stitch->bites, 2);
        cli_add_number(item, "spacing", stitch->spacing);
        cli_add_number(item, "peak_tension", stitch->made.peak_tension);
        cli_add_number(item, "tension", stitch->made.tension);
    }
}

static void add_incidents(cJSON *object, const tc_readings *readings) {
    cJSON *list = cJSON_AddArrayToObject(object, "incidents");
    TC_EACH(const tc_incident, incident, readings->incidents) {
        cJSON *item = tc_append_object(list);
        cJSON_AddStringToObject(item, "kind", tc_incident_name(incident->kind));
        cJSON_AddStringToObject(item, "subject", incident->subject);
        add_instant(item, incident->began);
        cli_add_number(item, "duration", incident->duration);
        cli_add_number(item, "value", incident->value);
    }
}

#define ADD_PARAMETER(name, unit, value) cli_add_number(parameters, #name, readings->parameters.name);
static void add_metrics(cJSON *object, const tc_readings *readings) {
    cJSON *parameters = cJSON_AddObjectToObject(object, "parameters");
    TC_METRIC_PARAMETERS(ADD_PARAMETER)
    cli_add_number(parameters, "max_gap", readings->max_gap);
    add_readings(cJSON_AddObjectToObject(object, "metrics"), readings->overall, TC_METRICS);
    cJSON *tools = cJSON_AddObjectToObject(object, "tools");
    TC_EACH(const tc_tool_readings, tool, readings->tools) {
        cJSON *item = cJSON_AddObjectToObject(tools, tool->name);
        cJSON_AddStringToObject(item, "kind", tool->kind);
        cJSON_AddBoolToObject(item, "held", tool->is_held);
        cli_add_number(item, "sample_rate", tool->sample_rate);
        add_readings(item, tool->readings, TC_METRICS_OF_A_TOOL);
    }
    cJSON *areas = cJSON_AddObjectToObject(object, "areas"), *measures = cJSON_AddObjectToObject(object, "measures");
    TC_EACH(const tc_measured, area, readings->areas) cli_add_number(areas, area->name, area->value);
    TC_EACH(const tc_measured, measure, readings->measures) cli_add_number(measures, measure->name, measure->value);
    add_strokes(object, readings);
    add_stitches(object, readings);
    add_incidents(object, readings);
}

static void add_verdict(cJSON *item, const tc_criterion *criterion, const tc_verdict *verdict) {
    char name[TC_METRIC_NAME_SIZE];
    tc_name_metric(&criterion->key, name);
    cJSON_AddStringToObject(item, "metric", name);
    cJSON_AddStringToObject(item, "label", criterion->label);
    cJSON_AddBoolToObject(item, "critical", criterion->is_critical);
    cJSON_AddBoolToObject(item, "met", verdict->is_met);
    cli_add_number(item, "value", verdict->reading.value);
    cli_add_number(item, "min", criterion->min);
    cli_add_number(item, "max", criterion->max);
    cli_add_number(item, "limit", verdict->limit);
    cli_add_number(item, "worth", verdict->worth);
    cli_add_number(item, "lost", verdict->lost);
    add_instant(item, verdict->reading.at);
    tc_add_text_or_null(item, "advice", verdict->is_met ? "" : criterion->advice);
}

static cJSON *describe_grade(const tc_result *result) {
    if (!result->rubric) return cJSON_CreateNull();
    cJSON *grade = cJSON_CreateObject();
    cli_add_number(grade, "score", result->grade.score);
    cJSON_AddBoolToObject(grade, "passed", result->grade.has_passed);
    cli_add_number(grade, "pass", result->rubric->pass);
    cli_add_number(grade, "critical_errors", result->grade.critical_errors);
    tc_add_text_or_null(grade, "rubric", result->rubric->name);
    cli_add_hash(grade, "rubric_hash", result->rubric->hash);
    cli_add_hash(grade, "recording_hash", result->provenance.hash);
    cJSON *criteria = cJSON_AddArrayToObject(grade, "criteria");
    for (int i = 0; i < result->rubric->count; i++)
        add_verdict(tc_append_object(criteria), &result->rubric->criteria[i], &result->grade.verdicts[i]);
    return grade;
}

static void describe_result(cJSON *object, const tc_cohort *cohort, const tc_result *result) {
    cJSON_AddStringToObject(object, "recording", cohort->is_anonymous ? result->title : result->path);
    tc_add_text_or_null(object, "trainee", result->trainee);
    tc_add_text_or_null(object, "attempt", result->attempt);
    if (result->failure.status != TC_OK) {
        cJSON_AddStringToObject(object, "error", result->failure.message);
        return;
    }
    tc_add_text_or_null(object, "task", result->task);
    cli_add_hash(object, "hash", result->provenance.hash);
    cJSON_AddStringToObject(object, "verification", tc_verification_name(result->verification));
    cJSON_AddStringToObject(object, "verification_note", tc_describe_verification(result));
    cJSON_AddBoolToObject(object, "synthetic", result->provenance.is_synthetic);
    cJSON_AddBoolToObject(object, "imported", result->provenance.is_imported);
    cJSON_AddBoolToObject(object, "complete", result->provenance.is_complete);
    cJSON *ratings = cJSON_AddObjectToObject(object, "ratings");
    TC_EACH(const tc_rating, rating, result->ratings) {
        const double value = tc_rating_value(rating);
        cJSON_AddItemToObject(ratings, rating->name,
                              isnan(value) ? cJSON_CreateString(rating->text) : cli_number(value));
    }
    add_metrics(object, &result->readings);
    cJSON_AddItemToObject(object, "grade", describe_grade(result));
}

cJSON *cli_describe_scores(const tc_cohort *cohort) {
    cJSON *object = cJSON_CreateObject();
    cJSON *list = cli_is_single(cohort) ? NULL : cJSON_AddArrayToObject(object, "attempts");
    TC_EACH(const tc_result, result, cohort->results)
        describe_result(list ? tc_append_object(list) : object, cohort, result);
    // They name files.
    cJSON *warnings = cJSON_AddArrayToObject(object, "warnings");
    for (int32_t i = 0; i < cohort->warnings.count && !cohort->is_anonymous; i++)
        cJSON_AddItemToArray(warnings, cJSON_CreateString(cohort->warnings.items[i].message));
    return object;
}
