// Learning curves, for page/learning.js to draw. Each list of values runs through the trainees' attempts in order.
#include "analysis/reports/cohort/cohort_page.h"

#include <math.h>

static void put_trainees(FILE *page, const tc_group *group) {
    tc_put(page, "<label class='choice'>Pick out <select name='trainee'><option value=''>nobody");
    TC_EACH(const tc_learner, learner, group->learners) {
        tc_put(page, "<option data-attempts='%d'>%s", learner->count, tc_learner_name(learner));
    }
    tc_put(page, "</select></label>\n<ul class='key'></ul>\n");
}

static void put_grades(FILE *page, const tc_group *group) {
    tc_put(page, "<figure><figcaption>Grade</figcaption><div class='chart' data-curves='grade' data-min='%g' data-y='",
           group->rubric->pass);
    TC_EACH(const tc_entry, entry, group->entries) tc_put(page, "%g ", entry->result->grade.score);
    tc_put(page, "'></div></figure>\n");
}

static void put_metric(const tc_cohort_page *self, const tc_group *group, const tc_metric_key *key) {
    FILE *page = self->page;
    const tc_display_unit unit = tc_display_unit_of(tc_unit_of(key));
    const tc_criterion *criterion = tc_find_criterion(group, key);
    tc_put(page, "<option%s data-unit='%s'", tc_is_same_metric(key, &self->metric) ? " selected" : "", unit.symbol);
    if (criterion && isfinite(criterion->min)) tc_put(page, " data-min='%g'", criterion->min * unit.scale);
    if (criterion && isfinite(criterion->max)) tc_put(page, " data-max='%g'", criterion->max * unit.scale);
    tc_put(page, " data-y='");
    TC_EACH(const tc_entry, entry, group->entries) {
        tc_put(page, "%g ", tc_find_reading(&entry->result->readings, key).value * unit.scale);
    }
    tc_put(page, "'>%s\n", tc_title_words(key).text);
}

static void put_cusum(FILE *page, const tc_group *group, const tc_cusum_def *cusum) {
    tc_put(page,
           "<figure><figcaption>LC-CUSUM</figcaption><div class='chart' data-curves='cusum' data-min='%g' data-y='",
           cusum->limit);
    TC_EACH(const tc_entry, entry, group->entries) tc_put(page, "%g ", entry->result->trainee[0] ? entry->cusum : NAN);
    tc_put(page,
           "'></div><p class='note'>The sum rises with each pass and falls with each failure, but never below 0. On "
           "reaching %g it signals that the trainee fails nearer %g%% of the time (acceptable) than %g%% "
           "(unacceptable). That takes at least %g attempts.</p></figure>\n",
           cusum->limit, 100 * cusum->acceptable, 100 * cusum->unacceptable, tc_quickest_signal(cusum));
}

void tc_put_curves(const tc_cohort_page *self, const tc_group *group, const tc_metric_keys *metrics) {
    FILE *page = self->page;
    tc_put(page, "<div class='learning'>\n<h3>Learning curves</h3>\n");
    put_trainees(page, group);
    if (group->rubric) put_grades(page, group);
    if (metrics->count > 0) {
        tc_put(page, "<figure><figcaption><select name='metric' aria-label='Metric'>\n");
        bool has_chosen = false;
        for (int i = 0; i < metrics->count; i++) {
            put_metric(self, group, &metrics->keys[i]);
            has_chosen |= tc_is_same_metric(&metrics->keys[i], &self->metric);
        }
        tc_put(page, "</select></figcaption><div class='chart' data-curves='metric'></div></figure>\n");
        if (!has_chosen)
            tc_put(page, "<p class='note'>%s was not measured in these attempts.</p>\n",
                   tc_title_words(&self->metric).text);
    }
    if (group->rubric && group->trainees > 0) put_cusum(page, group, &self->groups->cusum);
    tc_put(page, "</div>\n");
}
