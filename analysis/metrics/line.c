// The track that each stroke left on the surface, against the task's line.
#include "analysis/metrics/geometry.h"
#include "analysis/metrics/parts.h"
#include "api/vectors.h"

enum { LINE_SAMPLES = 500 };

typedef struct piece_of_track {
    tc_vec from, to; // Flattened.
} piece_of_track;

typedef TC_LIST(piece_of_track) track;

// What is known of one stroke so far.
typedef struct trail {
    bool has_last, is_straying;
    tc_vec last;
    double last_distance;
    int32_t incident;
} trail;

static tc_status note_straying(const tc_cut_sample *cut, double distance, trail *stroke, tc_readings *readings,
                               tc_error *error) {
    const bool was_straying = stroke->is_straying;
    stroke->is_straying = distance > readings->parameters.line_tolerance;
    if (!stroke->is_straying) return TC_OK;
    if (!was_straying) {
        stroke->incident = readings->incidents.count;
        TC_TRY(tc_add_incident(readings, (tc_incident){TC_INCIDENT_OFF_LINE, .began = cut->at},
                               readings->strokes.items[cut->stroke].made.tool, error));
    }
    tc_incident *incident = &readings->incidents.items[stroke->incident];
    incident->duration = cut->at.time - incident->began.time;
    if (distance > incident->value) incident->worst = cut->at;
    incident->value = fmax(incident->value, distance);
    return TC_OK;
}

static tc_status follow_strokes(const tc_attempt *attempt, trail *trails, track *pieces, tc_readings *readings,
                                tc_error *error) {
    tc_mean by_length = {0}, by_count = {0};
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        if (cut->stroke < 0) continue;
        trail *stroke = &trails[cut->stroke];
        stroke->has_last &= cut->is_at_surface;
        if (!cut->is_at_surface) continue;
        const tc_vec place = tc_flatten(cut->upper, attempt->task.up), from = stroke->has_last ? stroke->last : place;
        const double distance = tc_foot_on_line(&attempt->task, place).distance;
        tc_keep_most(&readings->overall[TC_METRIC_line_distance], distance, cut->at);
        double *furthest = &readings->strokes.items[cut->stroke].line_distance;
        *furthest = fmax(*furthest, distance);
        tc_weigh(&by_length, (distance + stroke->last_distance) / 2, tc_vec_length(tc_vec_sub(place, from)));
        tc_weigh(&by_count, distance, 1);
        TC_APPEND(*pieces, error, (piece_of_track){from, place});
        TC_TRY(note_straying(cut, distance, stroke, readings, error));
        *stroke = (trail){true, stroke->is_straying, place, distance, stroke->incident};
    }
    readings->overall[TC_METRIC_mean_line_distance].value = tc_mean_of(by_length.weight > 0 ? by_length : by_count);
    return TC_OK;
}

// The search starts at the piece that was near the last place.
static bool is_near(const track *pieces, tc_vec place, double tolerance, int32_t *hint) {
    for (int32_t i = 0; i < pieces->count; i++) {
        const int32_t index = (*hint + i) % pieces->count;
        double share;
        if (tc_distance_to_segment(place, pieces->items[index].from, pieces->items[index].to, &share) > tolerance)
            continue;
        *hint = index;
        return true;
    }
    return false;
}

static double share_covered(const tc_targets *task, const track *pieces, double tolerance) {
    const tc_vec *line = task->line.items;
    double total = 0, passed = 0;
    for (int32_t i = 1; i < task->line.count; i++) total += tc_distance_across(line[i], line[i - 1], task->up);
    int sample = 0, covered = 0;
    int32_t hint = 0;
    for (int32_t i = 1; i < task->line.count && total > 0; i++) {
        const double length = tc_distance_across(line[i], line[i - 1], task->up);
        for (double along; (along = (sample + 0.5) / LINE_SAMPLES * total - passed) < length; sample++) {
            const tc_vec place =
                tc_vec_add(line[i - 1], tc_vec_scale(tc_vec_sub(line[i], line[i - 1]), along / length));
            covered += is_near(pieces, tc_flatten(place, task->up), tolerance, &hint);
        }
        passed += length;
    }
    return sample > 0 ? (double)covered / sample : NAN;
}

tc_status tc_measure_line(const tc_attempt *attempt, tc_readings *readings, tc_error *error) {
    if (attempt->task.line.count < 2 || !attempt->has_details) return TC_OK;
    trail *trails = calloc((size_t)attempt->strokes.count + 1, sizeof *trails);
    track pieces = {0};
    const tc_status status = trails ? follow_strokes(attempt, trails, &pieces, readings, error) : TC_NO_MEMORY(error);
    readings->overall[TC_METRIC_line_covered].value =
        share_covered(&attempt->task, &pieces, readings->parameters.line_tolerance);
    free(trails);
    free(pieces.items);
    return status;
}
