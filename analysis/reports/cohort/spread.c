// The spread of each metric over a group, in figures and as a box plot.
#include "analysis/metrics/arithmetic.h"
#include "analysis/reports/cohort/cohort_page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PLOT_WIDTH = 200, PLOT_MARGIN = 5, QUARTERS = 4 };

bool tc_is_same_metric(const tc_metric_key *a, const tc_metric_key *b) {
    char first[TC_METRIC_NAME_SIZE], second[TC_METRIC_NAME_SIZE];
    tc_name_metric(a, first);
    tc_name_metric(b, second);
    return strcmp(first, second) == 0;
}

const tc_criterion *tc_find_criterion(const tc_group *group, const tc_metric_key *key) {
    for (int i = 0; group->rubric && i < group->rubric->count; i++)
        if (tc_is_same_metric(&group->rubric->criteria[i].key, key)) return &group->rubric->criteria[i];
    return NULL;
}

// With `wants_zeros` false, one that is 0 in every attempt says nothing, as stitches in a task that has none.
static void offer(const tc_group *group, const tc_metric_key *key, bool wants_zeros, tc_metric_keys *metrics) {
    for (int i = 0; i < metrics->count; i++)
        if (tc_is_same_metric(&metrics->keys[i], key)) return;
    TC_EACH(const tc_entry, entry, group->entries) {
        const double value = tc_find_reading(&entry->result->readings, key).value;
        if (!isfinite(value) || (value == 0 && !wants_zeros)) continue;
        metrics->keys[metrics->count++] = *key;
        return;
    }
}

void tc_list_metrics(const tc_cohort_page *self, const tc_group *group, tc_metric_keys *metrics) {
    metrics->count = 0;
    for (int i = 0; group->rubric && i < group->rubric->count; i++)
        offer(group, &group->rubric->criteria[i].key, true, metrics);
    metrics->graded = metrics->count;
    offer(group, &self->metric, true, metrics);
    for (tc_metric metric = 0; metric < TC_METRICS; metric++)
        offer(group, &(tc_metric_key){.metric = metric}, false, metrics);
}

// Between neighbours, as a spreadsheet's QUARTILE is.
static double quartile(const double *sorted, int count, int quarter) {
    const int below = (count - 1) * quarter / QUARTERS, beyond = (count - 1) * quarter % QUARTERS;
    return beyond == 0 ? sorted[below] : sorted[below] + (sorted[below + 1] - sorted[below]) * beyond / QUARTERS;
}

static double place(double value, double least, double most) {
    const double share = most > least ? (value - least) / (most - least) : 0.5;
    return round(fmax(0, fmin(PLOT_WIDTH, PLOT_MARGIN + share * (PLOT_WIDTH - 2 * PLOT_MARGIN))));
}

static void put_box_plot(FILE *page, const double quartiles[QUARTERS + 1], const tc_criterion *criterion) {
    double least = quartiles[0], most = quartiles[QUARTERS], x[QUARTERS + 1];
    tc_put(page, "<svg viewBox='0 0 %d 20' aria-hidden='true'>", PLOT_WIDTH);
    if (criterion) {
        const double limits[] = {criterion->min, criterion->max};
        for (int i = 0; i < 2; i++) {
            if (!isfinite(limits[i])) continue;
            least = fmin(least, limits[i]);
            most = fmax(most, limits[i]);
        }
        const double left = isfinite(limits[0]) ? place(limits[0], least, most) - 1 : 0;
        const double right = isfinite(limits[1]) ? place(limits[1], least, most) + 1 : PLOT_WIDTH;
        tc_put(page, "<path class='allowed' d='M%g 0H%gV20H%gz'/>", left, right, left);
    }
    for (int i = 0; i <= QUARTERS; i++) x[i] = place(quartiles[i], least, most);
    tc_put(page, "<path class='whisker' d='M%g 7v6m0-3H%gm0-3v6'/><path class='box' d='M%g 5H%gV15H%gz'/>", x[0], x[4],
           x[1], x[3], x[1]);
    tc_put(page, "<path class='median' d='M%g 4v12'/></svg>", x[2]);
}

static void put_row(FILE *page, const tc_group *group, const tc_metric_key *key, double *values) {
    int count = 0;
    TC_EACH(const tc_entry, entry, group->entries) {
        const double value = tc_find_reading(&entry->result->readings, key).value;
        if (isfinite(value)) values[count++] = value;
    }
    if (count == 0) return;
    tc_sort_values(values, count);
    double quartiles[QUARTERS + 1];
    for (int i = 0; i <= QUARTERS; i++) quartiles[i] = quartile(values, count, i);
    tc_put(page, "<tr><th>%s", tc_title_words(key).text);
    if (count < group->entries.count) tc_put(page, "<small>in %d of %d attempts</small>", count, group->entries.count);
    tc_put(page, "<td class='plot'>");
    put_box_plot(page, quartiles, tc_find_criterion(group, key));
    for (int i = 0; i <= QUARTERS; i++) {
        tc_put(page, "<td>");
        tc_put_metric(page, key, quartiles[i]);
    }
    tc_put(page, "\n");
}

tc_status tc_put_spread(const tc_cohort_page *self, const tc_group *group, const tc_metric_keys *metrics,
                        tc_error *error) {
    FILE *page = self->page;
    double *values = malloc((size_t)group->entries.count * sizeof *values);
    if (!values) return TC_NO_MEMORY(error);
    tc_put(page,
           "<h3>The spread of each metric</h3>\n<p class='note'>A box holds the middle half of the attempts, and its "
           "whiskers reach the least and the most. %sOther metrics were 0 or not measured in every attempt.</p>\n"
           "<table class='spread'><thead><tr><th>Metric<th><th>Least<th>25%%<th>Median<th>75%%<th>Most</thead>"
           "<tbody>\n",
           group->rubric ? "Green is what the rubric allows. " : "");
    for (int i = 0; i < metrics->count; i++) {
        if (i > 0 && i == metrics->graded) tc_put(page, "<tr class='heading'><th colspan='7'>Not graded\n");
        put_row(page, group, &metrics->keys[i], values);
    }
    tc_put(page, "</tbody></table>\n");
    free(values);
    return TC_OK;
}
