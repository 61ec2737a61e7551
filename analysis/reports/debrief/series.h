// What a chart of a debrief is given, for page/traces.js to draw. Values are in the units that people read.
#pragma once

#include "analysis/reports/debrief/debrief.h"
#include "analysis/reports/thinning.h"

typedef struct tc_series {
    const char *name;
    int colour;
    bool is_reference;
    tc_curve_point *points;
    int32_t count;
} tc_series;

// `kind` is "force", "speed" or "depth".
void tc_begin_chart(FILE *page, const char *kind, const char *caption);
// It thins the points, in place.
void tc_put_series(FILE *page, tc_series series);
// The value is in SI units. An infinite one is left out.
void tc_put_limit(FILE *page, const char *label, double value, tc_metric_unit unit);
// The rubric's limits on that metric, other than `drawn`.
void tc_put_rubric_limits(const tc_debrief *self, tc_metric metric, double drawn);
void tc_end_chart(FILE *page);
