// How much was cut.
#include <stdio.h>
#include <string.h>

#include "analysis/metrics/parts.h"
#include "api/vectors.h"

static tc_instant first_cut_in(const tc_attempt *attempt, const tc_region_area *area) {
    const uint64_t bit = area->region >= 0 && area->region < TC_MAX_REGIONS ? UINT64_C(1) << area->region : 0;
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        if (cut->stroke == area->stroke && cut->regions & bit) return cut->at;
    }
    return attempt->strokes.items[area->stroke].began;
}

static tc_status add_area(const tc_attempt *attempt, const tc_region_area *area, tc_readings *readings,
                          tc_error *error) {
    TC_APPEND(readings->stroke_areas, error, *area);
    TC_EACH(tc_measured, total, readings->areas) {
        if (strcmp(total->name, area->name) != 0) continue;
        total->value += area->area;
        return TC_OK;
    }
    tc_measured total = {.at = first_cut_in(attempt, area), .value = area->area};
    snprintf(total.name, sizeof total.name, "%s", area->name);
    TC_APPEND(readings->areas, error, total);
    return TC_OK;
}

// A stab makes no wall, so no stroke has its depth.
static tc_reading deepest_cut(const tc_attempt *attempt, int32_t stroke) {
    tc_reading in_stroke = {NAN, stroke < 0 ? TC_NEVER : attempt->strokes.items[stroke].began}, stab = TC_UNMEASURED;
    TC_EACH(const tc_cut_sample, cut, attempt->cuts) {
        const double depth = tc_vec_dot(tc_vec_sub(cut->upper, cut->lower), attempt->task.up);
        if (cut->stroke == stroke) tc_keep_most(&in_stroke, depth, cut->at);
        if (cut->is_at_surface) tc_keep_most(&stab, depth, cut->at);
    }
    in_stroke.value = stroke < 0 ? 0 : attempt->strokes.items[stroke].depth;
    return stab.value > in_stroke.value ? stab : in_stroke;
}

tc_status tc_measure_strokes(const tc_attempt *attempt, tc_readings *readings, tc_error *error) {
    tc_reading *overall = readings->overall;
    overall[TC_METRIC_pieces] = (tc_reading){attempt->pieces.value, attempt->pieces.at};
    if (!attempt->has_strokes) return TC_OK;
    const int32_t count = attempt->strokes.count;
    overall[TC_METRIC_strokes] = (tc_reading){count, count > 0 ? attempt->strokes.items[count - 1].began : TC_NEVER};
    overall[TC_METRIC_cut_length] = overall[TC_METRIC_cut_area] = tc_overall(0);
    int32_t deepest = 0;
    for (int32_t i = 0; i < count; i++) {
        const tc_made_stroke *stroke = &attempt->strokes.items[i];
        TC_APPEND(readings->strokes, error, (tc_stroke_readings){*stroke, NAN});
        overall[TC_METRIC_cut_length].value += stroke->length;
        overall[TC_METRIC_cut_area].value += stroke->area;
        if (stroke->depth > attempt->strokes.items[deepest].depth) deepest = i;
    }
    overall[TC_METRIC_cut_depth] = deepest_cut(attempt, count > 0 ? deepest : -1);
    TC_EACH(const tc_measured, region, attempt->regions) TC_APPEND(readings->regions, error, *region);
    TC_EACH(const tc_region_area, area, attempt->areas) TC_TRY(add_area(attempt, area, readings, error));
    return TC_OK;
}
