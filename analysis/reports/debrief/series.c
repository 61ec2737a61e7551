#include "analysis/reports/debrief/series.h"

#include <math.h>

// About one for each pixel of a chart.
enum { RUNS = 800 };

void tc_begin_chart(FILE *page, const char *kind, const char *caption) {
    tc_put(page, "<figure class='trace'><figcaption>%s</figcaption><div class='chart' data-trace='%s'>\n", caption,
           kind);
}

void tc_put_series(FILE *page, tc_series series) {
    const int32_t count = tc_thin_curve(series.points, series.count, RUNS);
    tc_put(page, "<span hidden data-series='%s' data-colour='%d'%s data-x='", series.name,
           series.colour % TC_CHART_COLOURS, series.is_reference ? " data-reference" : "");
    for (int32_t i = 0; i < count; i++) fprintf(page, "%.3f ", series.points[i].x);
    tc_put(page, "' data-y='");
    for (int32_t i = 0; i < count; i++) fprintf(page, "%.4g ", series.points[i].y);
    tc_put(page, "'></span>\n");
}

void tc_put_limit(FILE *page, const char *label, double value, tc_metric_unit unit) {
    if (!isfinite(value)) return;
    tc_put(page, "<span hidden data-limit='%g' data-label='%s %s'></span>\n", value * tc_display_unit_of(unit).scale,
           label, tc_value_words(value, unit).text);
}

void tc_put_rubric_limits(const tc_debrief *self, tc_metric metric, double drawn) {
    const tc_rubric *rubric = self->result->rubric;
    for (int i = 0; rubric && i < rubric->count; i++) {
        const tc_criterion *criterion = &rubric->criteria[i];
        if (criterion->key.scope > TC_OF_TOOL || criterion->key.metric != metric) continue;
        const tc_metric_unit unit = tc_metrics[metric].unit;
        const bool is_critical = criterion->is_critical;
        const tc_words whose =
            criterion->key.scope == TC_OF_TOOL ? tc_words_of("%s: ", criterion->key.subject) : (tc_words){""};
        tc_put_limit(self->page, tc_words_of("%s%s", whose.text, is_critical ? "Critical under" : "At least").text,
                     criterion->min, unit);
        if (criterion->max != drawn)
            tc_put_limit(self->page, tc_words_of("%s%s", whose.text, is_critical ? "Critical over" : "At most").text,
                         criterion->max, unit);
    }
}

void tc_end_chart(FILE *page) { tc_put(page, "</div></figure>\n"); }
