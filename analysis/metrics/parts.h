// The kinds of metric. Each fills in its own readings, which start unmeasured, and adds its incidents.
#pragma once

#include <math.h>

#include "analysis/metrics/metrics.h"

#define TC_NEVER ((tc_instant){NAN, -1})
#define TC_UNMEASURED ((tc_reading){NAN, TC_NEVER})

static inline tc_reading tc_overall(double value) { return (tc_reading){value, TC_NEVER}; }

// Each replaces an unmeasured reading, and passes over an unmeasured candidate.
static inline void tc_keep_most(tc_reading *reading, double value, tc_instant at) {
    if (!isnan(value) && !(value <= reading->value)) *reading = (tc_reading){value, at};
}
static inline void tc_keep_least(tc_reading *reading, double value, tc_instant at) {
    if (!isnan(value) && !(value >= reading->value)) *reading = (tc_reading){value, at};
}
// It keeps the first moment.
static inline void tc_add_up(tc_reading *reading, double value, tc_instant at) {
    if (isnan(value)) return;
    reading->value = isnan(reading->value) ? value : reading->value + value;
    if (!isnan(at.time) && !(at.time >= reading->at.time)) reading->at = at;
}

typedef struct tc_mean {
    double sum, weight;
} tc_mean;

static inline void tc_weigh(tc_mean *mean, double value, double weight) {
    if (isnan(value) || isnan(weight)) return;
    mean->sum += value * weight;
    mean->weight += weight;
}
static inline double tc_mean_of(tc_mean mean) { return mean.weight > 0 ? mean.sum / mean.weight : NAN; }

tc_status tc_add_incident(tc_readings *readings, tc_incident incident, const char *subject, tc_error *error);

tc_status tc_measure_motion(const tc_attempt *attempt, const tc_instrument *instrument,
                            const tc_metric_parameters *parameters, tc_reading readings[TC_METRICS_OF_A_TOOL],
                            tc_error *error);
// The correlation of their speeds, over the time in which both were tracked.
double tc_bimanual_dexterity(const tc_instrument *first, const tc_instrument *second);
tc_status tc_measure_force(const tc_instrument *instrument, tc_reading own[TC_METRICS_OF_A_TOOL], tc_readings *readings,
                           tc_error *error);
tc_status tc_measure_strokes(const tc_attempt *attempt, tc_readings *readings, tc_error *error);
// After the strokes.
tc_status tc_measure_line(const tc_attempt *attempt, tc_readings *readings, tc_error *error);
tc_status tc_measure_structures(const tc_attempt *attempt, tc_readings *readings, tc_error *error);
tc_status tc_measure_stitches(const tc_attempt *attempt, tc_readings *readings, tc_error *error);
