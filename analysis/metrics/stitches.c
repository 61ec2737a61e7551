// Where stitches were put, and what they bore. Only those that still hold count toward the totals of place.
#include <stdio.h>
#include <string.h>

#include "analysis/metrics/geometry.h"
#include "analysis/metrics/parts.h"
#include "api/vectors.h"

static double distance_to_marks(const tc_targets *task, tc_vec place) {
    double nearest = NAN;
    TC_EACH(const tc_vec, mark, task->marks) nearest = fmin(nearest, tc_distance_across(place, *mark, task->up));
    return nearest;
}

static int count_missed_marks(const tc_attempt *attempt, double tolerance) {
    int missed = 0;
    TC_EACH(const tc_vec, mark, attempt->task.marks) {
        bool is_met = false;
        TC_EACH(const tc_made_stitch, stitch, attempt->stitches) {
            for (int end = 0; end < 2 && tc_still_holds(stitch); end++)
                is_met |= tc_distance_across(stitch->ends[end], *mark, attempt->task.up) <= tolerance;
        }
        missed += !is_met;
    }
    return missed;
}

typedef struct station {
    double along;
    int32_t stitch;
    tc_vec middle;
} station;

static int compare_stations(const void *a, const void *b) {
    const station *first = a, *second = b;
    if (first->along != second->along) return first->along < second->along ? -1 : 1;
    return first->stitch - second->stitch;
}

// With no line, the wound is taken to run toward the stitch that is furthest from the first.
static void order_by_direction(station *stations, int32_t count, tc_vec up) {
    tc_vec direction = {0};
    for (int32_t i = 1; i < count; i++) {
        const tc_vec offset = tc_flatten(tc_vec_sub(stations[i].middle, stations[0].middle), up);
        if (tc_vec_length(offset) > tc_vec_length(direction)) direction = offset;
    }
    const double length = tc_vec_length(direction);
    for (int32_t i = 0; i < count; i++)
        stations[i].along = length > 0 ? tc_vec_dot(stations[i].middle, direction) / length : 0;
}

static tc_status measure_spacing(const tc_attempt *attempt, tc_readings *readings, tc_error *error) {
    station *stations = malloc(((size_t)attempt->stitches.count + 1) * sizeof *stations);
    if (!stations) return TC_NO_MEMORY(error);
    int32_t count = 0;
    for (int32_t i = 0; i < attempt->stitches.count; i++) {
        const tc_made_stitch *stitch = &attempt->stitches.items[i];
        const tc_vec middle = tc_vec_scale(tc_vec_add(stitch->ends[0], stitch->ends[1]), 0.5);
        if (tc_still_holds(stitch))
            stations[count++] = (station){tc_foot_on_line(&attempt->task, middle).along, i, middle};
    }
    if (attempt->task.line.count < 2) order_by_direction(stations, count, attempt->task.up);
    qsort(stations, (size_t)count, sizeof *stations, compare_stations);
    for (int32_t i = 1; i < count; i++) {
        const double spacing = stations[i].along - stations[i - 1].along;
        const tc_instant at = attempt->stitches.items[tc_max(stations[i].stitch, stations[i - 1].stitch)].placed;
        readings->stitches.items[stations[i - 1].stitch].spacing = spacing;
        tc_keep_least(&readings->overall[TC_METRIC_least_spacing], spacing, at);
        tc_keep_most(&readings->overall[TC_METRIC_most_spacing], spacing, at);
    }
    free(stations);
    return TC_OK;
}

static void count_stitch(const tc_stitch_readings *stitch, tc_reading *overall, tc_mean *from_marks) {
    overall[TC_METRIC_stitches].value++;
    tc_keep_most(&overall[TC_METRIC_tension], stitch->made.tension, stitch->made.ended);
    for (int end = 0; end < 2; end++) {
        tc_keep_most(&overall[TC_METRIC_mark_distance], stitch->mark_distances[end], stitch->made.placed);
        tc_keep_least(&overall[TC_METRIC_least_bite], stitch->bites[end], stitch->made.placed);
        tc_keep_most(&overall[TC_METRIC_most_bite], stitch->bites[end], stitch->made.placed);
        tc_weigh(from_marks, stitch->mark_distances[end], 1);
    }
}

static tc_status add_tear(const tc_made_stitch *stitch, int32_t number, tc_readings *readings, tc_error *error) {
    char subject[TC_NAME_SIZE];
    snprintf(subject, sizeof subject, "stitch %d", number);
    tc_add_up(&readings->overall[TC_METRIC_torn_stitches], 1, stitch->ended);
    return tc_add_incident(
        readings, (tc_incident){TC_INCIDENT_TORN, .began = stitch->ended, stitch->ended, .value = stitch->peak_tension},
        subject, error);
}

tc_status tc_measure_stitches(const tc_attempt *attempt, tc_readings *readings, tc_error *error) {
    if (!attempt->has_details) return TC_OK;
    const tc_targets *task = &attempt->task;
    tc_reading *overall = readings->overall;
    if (attempt->stitches.count > 0 || task->marks.count > 0)
        overall[TC_METRIC_gap] = (tc_reading){attempt->gap.value, attempt->gap.at};
    overall[TC_METRIC_stitches].value = overall[TC_METRIC_torn_stitches].value = 0;
    tc_mean from_marks = {0};
    TC_EACH(const tc_made_stitch, made, attempt->stitches) {
        tc_stitch_readings stitch = {*made, .spacing = NAN};
        for (int end = 0; end < 2; end++) {
            stitch.mark_distances[end] = distance_to_marks(task, made->ends[end]);
            stitch.bites[end] = task->line.count < 2 ? tc_distance_across(made->ends[0], made->ends[1], task->up) / 2
                                                     : tc_foot_on_line(task, made->ends[end]).distance;
        }
        TC_APPEND(readings->stitches, error, stitch);
        tc_keep_most(&overall[TC_METRIC_peak_tension], made->peak_tension, made->peaked);
        if (tc_still_holds(made)) count_stitch(&stitch, overall, &from_marks);
        if (strcmp(made->fate, "tore") == 0) TC_TRY(add_tear(made, readings->stitches.count, readings, error));
    }
    overall[TC_METRIC_mean_mark_distance].value = tc_mean_of(from_marks);
    if (task->marks.count > 0)
        overall[TC_METRIC_missed_marks].value = count_missed_marks(attempt, readings->parameters.mark_tolerance);
    return measure_spacing(attempt, readings, error);
}
