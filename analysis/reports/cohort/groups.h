// A cohort divided by task and rubric, since only those grades compare, with each trainee's progress.
#pragma once

#include "analysis/grades/cohort.h"
#include "analysis/reports/cusum.h"

typedef struct tc_entry {
    const tc_result *result;
    double cusum; // The trainee's, after this attempt.
} tc_entry;

// Attempts count from 1, so 0 is "not yet".
typedef struct tc_learner {
    const char *name; // Empty for the attempts that name nobody, of which no readiness is claimed.
    const tc_entry *entries;
    int count, passes;
    int repeats; // Attempts that are the same as an earlier one, step for step, as a copied file is.
    double best;
    int ready_at;  // The second of the first two passes in a row.
    int signal_at; // When LC-CUSUM first reached its limit.
} tc_learner;

typedef struct tc_group {
    const char *task;
    const tc_rubric *rubric; // Without one, there are only metrics.
    TC_LIST(tc_entry) entries;
    TC_LIST(tc_learner) learners;
    int trainees, ready, passes, synthetic;
} tc_group;

typedef struct tc_groups {
    const tc_cohort *cohort;
    tc_cusum_def cusum;
    TC_LIST(tc_group) list; // By the task's name.
    int attempts;           // The rest of the cohort's results failed.
} tc_groups;

// Free the groups even after a failure.
tc_status tc_group_cohort(const tc_cohort *cohort, const tc_cusum_def *cusum, tc_groups *groups, tc_error *error);
void tc_groups_free(tc_groups *groups);
