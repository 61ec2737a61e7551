// A cohort's page, and its sections.
#pragma once

#include "analysis/reports/cohort/groups.h"
#include "analysis/reports/html.h"
#include "analysis/reports/paths.h"

typedef struct tc_debrief_links {
    char folder[PATH_MAX]; // A URL.
    tc_page_name *names;   // One for each of the cohort's results, or NULL if there are no debriefs.
} tc_debrief_links;

typedef struct tc_cohort_page {
    FILE *page;
    const tc_page_assets *assets;
    const tc_groups *groups;
    const tc_debrief_links *links;
    tc_metric_key metric;
} tc_cohort_page;

tc_status tc_put_cohort_page(const tc_cohort_page *self, tc_error *error);

// attempts.c
const char *tc_learner_name(const tc_learner *learner);
// Within an <a>: where that attempt's debrief is, if it has one.
void tc_put_debrief_address(const tc_cohort_page *self, const tc_result *result);
void tc_put_attempts(const tc_cohort_page *self, const tc_group *group);

// readiness.c
void tc_put_readiness(const tc_cohort_page *self, const tc_group *group);
void tc_put_criteria(const tc_cohort_page *self, const tc_group *group);

// spread.c
typedef struct tc_metric_keys {
    tc_metric_key keys[TC_MAX_CRITERIA + 1 + TC_METRICS];
    int count;
    int graded; // So many of the first are the rubric's.
} tc_metric_keys;

// Those that some attempt of the group has a value of.
void tc_list_metrics(const tc_cohort_page *self, const tc_group *group, tc_metric_keys *metrics);
bool tc_is_same_metric(const tc_metric_key *a, const tc_metric_key *b);
tc_status tc_put_spread(const tc_cohort_page *self, const tc_group *group, const tc_metric_keys *metrics,
                        tc_error *error);
// The first that limits that metric, or NULL.
const tc_criterion *tc_find_criterion(const tc_group *group, const tc_metric_key *key);

// curves.c
void tc_put_curves(const tc_cohort_page *self, const tc_group *group, const tc_metric_keys *metrics);
