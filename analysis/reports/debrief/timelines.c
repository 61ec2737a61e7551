// Force and speed over time.
#include "analysis/reports/debrief/series.h"

#include <stdlib.h>

#include "analysis/reports/debrief/plan.h"
#include "api/vectors.h"

typedef enum quantity { FORCE, SPEED } quantity;

static bool has_curve(const tc_instrument *instrument, quantity which) {
    if (!tc_is_moving_tip(instrument)) return false;
    TC_EACH(const tc_force_sample, sample, instrument->forces) {
        if (sample->force > 0) return true;
    }
    return which == SPEED;
}

static bool has_chart(const tc_attempt *attempt, quantity which) {
    TC_EACH(const tc_instrument, instrument, attempt->instruments) {
        if (has_curve(instrument, which)) return true;
    }
    return false;
}

static tc_curve_point point_of(const tc_instrument *instrument, quantity which, int index) {
    if (which == FORCE) {
        const tc_force_sample *sample = &instrument->forces.items[index];
        return (tc_curve_point){sample->at.time, sample->force};
    }
    const tc_tip_sample *sample = &instrument->samples.items[index];
    if (index == 0 || sample->is_after_break || sample->time <= sample[-1].time)
        return (tc_curve_point){sample->time, NAN};
    const double distance = tc_vec_length(tc_vec_sub(sample->tip, sample[-1].tip));
    return (tc_curve_point){sample->time, 1000 * distance / (sample->time - sample[-1].time)};
}

static tc_status put_curves(FILE *page, const tc_attempt *attempt, quantity which, bool is_reference, tc_error *error) {
    int colour = -1;
    TC_EACH(const tc_instrument, instrument, attempt->instruments) {
        colour += tc_is_moving_tip(instrument);
        if (!has_curve(instrument, which)) continue;
        const int32_t count = which == FORCE ? instrument->forces.count : instrument->samples.count;
        tc_curve_point *points = malloc((size_t)count * sizeof *points);
        if (!points) return TC_NO_MEMORY(error);
        for (int i = 0; i < count; i++) points[i] = point_of(instrument, which, i);
        tc_put_series(page, (tc_series){instrument->name, colour, is_reference, points, count});
        free(points);
    }
    return TC_OK;
}

static tc_status put_chart(const tc_debrief *self, quantity which, tc_error *error) {
    tc_begin_chart(self->page, which == FORCE ? "force" : "speed", which == FORCE ? "Force" : "Speed of the tip");
    if (self->reference) TC_TRY(put_curves(self->page, &self->reference->attempt, which, true, error));
    TC_TRY(put_curves(self->page, &self->attempt, which, false, error));
    if (which == FORCE) {
        const double limit = self->result->readings.parameters.force_limit;
        tc_put_limit(self->page, "Limit", limit, TC_UNIT_NEWTONS);
        tc_put_rubric_limits(self, TC_METRIC_peak_force, limit);
    }
    tc_end_chart(self->page);
    return TC_OK;
}

tc_status tc_put_timelines(const tc_debrief *self, tc_error *error) {
    if (!has_chart(&self->attempt, SPEED)) return TC_OK;
    const bool has_force = has_chart(&self->attempt, FORCE);
    tc_put(self->page, "<section id='timelines'>\n<h2>%s over time</h2>\n", has_force ? "Force and speed" : "Speed");
    if (has_force) TC_TRY(put_chart(self, FORCE, error));
    TC_TRY(put_chart(self, SPEED, error));
    if (!has_force && !self->attempt.provenance.is_imported)
        tc_put(self->page, "<p class='note'>No instrument bore any force.</p>\n");
    tc_put(self->page, "<p class='note screen'>Drag across a chart to look closer, and double-click to go back.</p>\n"
                       "</section>\n");
    return TC_OK;
}
