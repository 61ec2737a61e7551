#include "studio/review/summary.h"

#include <stdio.h>

#include "analysis/attempt/reading.h"
#include "analysis/grades/cohort.h"
#include "analysis/reports/thinning.h"

#include "formats/paths.h"
#include "studio/folder.h"
#include "studio/json.h"

enum { FORCE_RUNS = 800 };

static void add_criterion(cJSON *item, const tc_criterion *criterion, const tc_verdict *verdict) {
    char value[TC_VALUE_TEXT_SIZE], limits[TC_LABEL_SIZE];
    tc_format_value(verdict->reading.value, tc_unit_of(&criterion->key), value);
    tc_describe_limits(criterion, limits);
    cJSON_AddStringToObject(item, "label", criterion->label);
    cJSON_AddBoolToObject(item, "met", verdict->is_met);
    cJSON_AddBoolToObject(item, "critical", criterion->is_critical);
    cJSON_AddStringToObject(item, "value", value);
    cJSON_AddStringToObject(item, "limits", limits);
    studio_add_number(item, "worth", verdict->worth);
    studio_add_number(item, "lost", verdict->lost);
    cJSON_AddStringToObject(item, "advice", verdict->is_met ? "" : criterion->advice);
    studio_add_number(item, "step", isnan(verdict->reading.at.time) ? NAN : (double)verdict->reading.at.step);
}

static void add_grade(const tc_result *result, cJSON *object) {
    const bool has_failed = result->failure.status != TC_OK;
    cJSON_AddStringToObject(object, "ungraded",
                            has_failed       ? result->failure.message
                            : result->rubric ? ""
                                             : "Its scenario has no task with a rubric.");
    if (has_failed || !result->rubric) {
        cJSON_AddNullToObject(object, "grade");
        return;
    }
    cJSON *grade = cJSON_AddObjectToObject(object, "grade"), *criteria = cJSON_AddArrayToObject(grade, "criteria");
    cJSON_AddNumberToObject(grade, "score", result->grade.score);
    studio_add_number(grade, "pass", result->rubric->pass);
    cJSON_AddBoolToObject(grade, "passed", result->grade.has_passed);
    for (int i = 0; i < result->rubric->count; i++)
        add_criterion(tc_append_object(criteria), &result->rubric->criteria[i], &result->grade.verdicts[i]);
}

typedef struct mark {
    int64_t step;
    bool is_error;
    char text[TC_LABEL_SIZE];
} mark;
typedef TC_LIST(mark) marks;

static int compare_marks(const void *a, const void *b) {
    const mark *first = a, *second = b;
    return (first->step > second->step) - (first->step < second->step);
}

static tc_status add_mark(marks *list, int64_t step, bool is_error, const char *text, tc_error *error) {
    mark made = {step, is_error, ""};
    snprintf(made.text, sizeof made.text, "%s", text);
    TC_APPEND(*list, error, made);
    return TC_OK;
}

static tc_status mark_event(void *context, sqlite3_stmt *row, tc_error *error) {
    return add_mark(context, sqlite3_column_int64(row, 0), false, tc_column_text(row, 1), error);
}

// A grasp by forceps is a command, and not an event.
static tc_status list_marks(const tc_readings *readings, tc_reader *reader, marks *list, tc_error *error) {
    char text[TC_LABEL_SIZE];
    TC_EACH(const tc_incident, incident, readings->incidents) {
        tc_describe_incident(incident, text);
        TC_TRY(add_mark(list, incident->began.step, true, text, error));
    }
    TC_EACH(const tc_stroke_readings, stroke, readings->strokes) {
        snprintf(text, sizeof text, "A cut %.3g mm long and %.3g mm deep", 1e3 * stroke->made.length,
                 1e3 * stroke->made.depth);
        TC_TRY(add_mark(list, stroke->made.began.step, false, text, error));
    }
    return tc_query_tables(
        tc_reader_database(reader),
        sqlite3_mprintf(
            "SELECT step, CASE kind WHEN 'stitched' THEN 'A stitch' WHEN 'severed' THEN 'A piece came away' "
            "WHEN 'punctured' THEN 'The needle went in' WHEN 'fabric_cut' THEN 'A strand or a sheet was cut' "
            "WHEN 'released' THEN 'Let go' ELSE text END FROM events WHERE kind IN ('stitched', 'severed', "
            "'punctured', 'fabric_cut', 'released', 'warning', 'expect_failed') UNION ALL SELECT step, "
            "'Took hold' FROM commands WHERE kind = 'close' LIMIT 2000"),
        mark_event, list, error);
}

static tc_status add_marks(const tc_readings *readings, tc_reader *reader, cJSON *items, tc_error *error) {
    marks list = {0};
    const tc_status status = list_marks(readings, reader, &list, error);
    TC_SORT(list, compare_marks);
    TC_EACH(const mark, each, list) {
        cJSON *item = tc_append_object(items);
        cJSON_AddNumberToObject(item, "step", (double)each->step);
        cJSON_AddStringToObject(item, "kind", each->is_error ? "error" : "event");
        cJSON_AddStringToObject(item, "text", each->text);
    }
    free(list.items);
    return status;
}

static tc_status add_forces(const tc_instrument *instrument, cJSON *item, tc_error *error) {
    tc_curve_point *points = calloc((size_t)instrument->forces.count, sizeof *points);
    if (!points) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < instrument->forces.count; i++)
        points[i] = (tc_curve_point){i, instrument->forces.items[i].force};
    const int32_t count = tc_thin_curve(points, instrument->forces.count, FORCE_RUNS);
    cJSON_AddStringToObject(item, "name", instrument->name);
    cJSON *steps = cJSON_AddArrayToObject(item, "step"), *times = cJSON_AddArrayToObject(item, "time");
    cJSON *forces = cJSON_AddArrayToObject(item, "force");
    for (int32_t i = 0; steps && times && forces && i < count; i++) {
        const tc_force_sample *sample = &instrument->forces.items[(int32_t)points[i].x];
        cJSON_AddItemToArray(steps, cJSON_CreateNumber((double)sample->at.step));
        cJSON_AddItemToArray(times, studio_number(sample->at.time));
        cJSON_AddItemToArray(forces, studio_number(sample->force));
    }
    free(points);
    return TC_OK;
}

static tc_status add_held_forces(const tc_attempt *attempt, cJSON *list, tc_error *error) {
    TC_EACH(const tc_instrument, instrument, attempt->instruments) {
        if (instrument->is_held && instrument->forces.count > 0)
            TC_TRY(add_forces(instrument, tc_append_object(list), error));
    }
    return TC_OK;
}

static tc_status describe(studio_viewer *viewer, tc_reader *reader, const tc_attempt *attempt, const tc_result *result,
                          cJSON *object, tc_error *error) {
    char hash[TC_HASH_TEXT_SIZE];
    tc_format_hash(result->provenance.hash, hash);
    viewer->steps = tc_reader_header(reader)->steps;
    if (viewer->steps == 0) return TC_REFUSE(error, "it is empty: no time passed in it");
    viewer->first_step = attempt->first_step;
    TC_TRY(add_held_forces(attempt, cJSON_AddArrayToObject(object, "forces"), error));
    cJSON_AddStringToObject(object, "name", tc_file_name(viewer->path));
    cJSON_AddStringToObject(object, "task", result->task);
    cJSON_AddStringToObject(object, "trainee", result->provenance.trainee);
    cJSON_AddBoolToObject(object, "synthetic", result->provenance.is_synthetic);
    cJSON_AddStringToObject(object, "hash", hash);
    cJSON_AddNumberToObject(object, "steps", (double)viewer->steps);
    cJSON_AddNumberToObject(object, "first_step", (double)viewer->first_step);
    add_grade(result, object);
    return add_marks(&result->readings, reader, cJSON_AddArrayToObject(object, "marks"), error);
}

// One that cannot be scored can still be watched.
static tc_status grade_and_describe(studio_viewer *viewer, tc_reader *reader, cJSON *object, tc_error *error) {
    tc_attempt attempt;
    tc_result result = {0};
    tc_rubric *rubric = NULL;
    if (tc_read_attempt(viewer->path, &attempt, &result.failure) == TC_OK)
        tc_grade_attempt(&attempt, NULL, &rubric, &result, &result.failure);
    else
        tc_attempt_free(&attempt);
    const tc_status status = describe(viewer, reader, &attempt, &result, object, error);
    tc_readings_free(&result.readings);
    free(rubric);
    tc_attempt_free(&attempt);
    return status;
}

tc_status studio_summarise(studio_viewer *viewer, cJSON *object, tc_error *error) {
    tc_reader *reader;
    tc_status status = tc_reader_open_simulated(viewer->path, &reader, error);
    if (status == TC_OK) status = grade_and_describe(viewer, reader, object, error);
    if (status != TC_OK) tc_locate(error, viewer->path);
    tc_reader_close(reader);
    return status;
}
