// Which recordings are in a cohort, whose they are, and in what order.
#pragma once

#include "analysis/grades/cohort.h"

// Adds a result with only its path and title for each.
tc_status tc_list_recordings(const tc_cohort_def *def, tc_cohort *cohort, tc_error *error);
void tc_sort_cohort(tc_cohort *cohort);
// A rating that it has already stays as it is.
tc_status tc_add_rating(tc_result *result, const char *name, const char *text, tc_error *error);
tc_status tc_warn_of_cohort(tc_cohort *cohort, tc_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Warns of what a reader of each grade should know.
tc_status tc_raise_doubts(tc_cohort *cohort, tc_error *error);
// Labels the results that a table names, where they have no label yet.
tc_status tc_apply_labels(const char *path, tc_cohort *cohort, tc_error *error);
