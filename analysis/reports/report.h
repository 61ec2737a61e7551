// Pages that work offline and print: a debrief of one attempt, or a cohort's progress.
#pragma once

#include "analysis/reports/cohort/groups.h"

typedef struct tc_report_def {
    const char *output;
    const char *debriefs; // For a cohort: NULL, or a folder that gets a debrief of each attempt.
    bool overwrite, has_pictures;
    const tc_cohort *references; // May be NULL.
    tc_metric_key metric;        // Whose learning curves a cohort's page starts with.
    const char *backend;
    int threads;
    bool (*should_stop)(void *context);
    tc_message_callback *on_warning;
    tc_message_callback *on_debrief; // Given the path that each will have.
    void *context;
} tc_report_def;

// Says, before the long wait, whether the page could be written.
tc_status tc_check_report(const tc_report_def *def, tc_error *error);
// The files appear whole and together, or not at all.
// A debrief is of the cohort's only result, which did not fail.
tc_status tc_write_debrief(const tc_report_def *def, const tc_cohort *cohort, tc_error *error);
tc_status tc_write_cohort_report(const tc_report_def *def, const tc_groups *groups, tc_error *error);
