// How near the blade came to the lesion, and to what it was to avoid.
#include <string.h>

#include "analysis/metrics/geometry.h"
#include "analysis/metrics/parts.h"

// A blade that only touches a structure has not cut it.
static const double graze = 1e-6;

// `nearest` is unmeasured if nothing was cut, and `breached` is never if the blade kept out.
typedef struct approach {
    tc_reading nearest;
    tc_instant breached;
} approach;

static approach approach_shape(const tc_attempt *attempt, const tc_structure *shape) {
    approach result = {TC_UNMEASURED, TC_NEVER};
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        if (shape->kind == TC_STRUCTURE_INCLUSION && cut->body != shape->index) continue;
        const double enough = isnan(result.nearest.value) ? INFINITY : result.nearest.value;
        const double distance = tc_segment_to_shape(shape, cut->upper, cut->lower, enough);
        tc_keep_least(&result.nearest, distance, cut->at);
        if (distance < -graze && isnan(result.breached.time)) result.breached = cut->at;
    }
    if (result.nearest.value < 0 && isnan(result.breached.time)) result.nearest.value = 0;
    return result;
}

static tc_instant first_cut_of(const tc_attempt *attempt, const tc_structure *structure) {
    if (structure->kind == TC_STRUCTURE_FABRIC) {
        TC_EACH(const tc_measured, snip, attempt->snips)
            if (snip->value == structure->index) return snip->at;
        return TC_NEVER;
    }
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        if (cut->body == structure->index && (cut->regions & structure->regions) != 0) return cut->at;
    }
    return TC_NEVER;
}

static tc_status add_breach(const tc_structure *structure, approach found, tc_readings *readings, tc_error *error) {
    if (isnan(found.breached.time)) return TC_OK;
    TC_EACH(tc_measured, area, readings->areas) {
        if (strcmp(area->name, structure->name) == 0) area->at = found.breached;
    }
    const tc_instant worst = isnan(found.nearest.value) ? found.breached : found.nearest.at;
    return tc_add_incident(readings, (tc_incident){TC_INCIDENT_BREACH, .began = found.breached, worst, .value = NAN},
                           structure->name, error);
}

static tc_status measure_lesion(const tc_attempt *attempt, tc_readings *readings, tc_error *error) {
    const tc_structure *lesion = &attempt->task.lesion;
    tc_reading *overall = readings->overall;
    const approach found = approach_shape(attempt, lesion);
    overall[TC_METRIC_margin] = found.nearest;
    // A voxel that a cut passes through has its share of the lesion on both sides, but a lesion that is whole is on
    // one.
    const double share = attempt->lesion_removed.value;
    overall[TC_METRIC_lesion_removed] =
        (tc_reading){isnan(found.breached.time) ? floor(share + 0.5) : share, attempt->lesion_removed.at};
    if (!isnan(attempt->last_pressed.time))
        overall[TC_METRIC_lesion_distance] =
            (tc_reading){tc_distance_across(attempt->last_press, lesion->at, attempt->task.up), attempt->last_pressed};
    return add_breach(lesion, found, readings, error);
}

tc_status tc_measure_structures(const tc_attempt *attempt, tc_readings *readings, tc_error *error) {
    tc_reading *overall = readings->overall;
    overall[TC_METRIC_healthy_removed] = (tc_reading){attempt->healthy_removed.value, attempt->healthy_removed.at};
    if (!attempt->task.name[0] || !attempt->has_details) return TC_OK;
    overall[TC_METRIC_breaches].value = 0;
    TC_EACH(const tc_structure, structure, attempt->task.avoid) {
        const approach found = structure->has_shape ? approach_shape(attempt, structure)
                                                    : (approach){TC_UNMEASURED, first_cut_of(attempt, structure)};
        tc_keep_least(&overall[TC_METRIC_clearance], found.nearest.value, found.nearest.at);
        tc_add_up(&overall[TC_METRIC_breaches], !isnan(found.breached.time), found.breached);
        TC_TRY(add_breach(structure, found, readings, error));
    }
    return attempt->task.lesion.has_shape ? measure_lesion(attempt, readings, error) : TC_OK;
}
