// How `trocar score` shows its results.
#pragma once

#include "cli/grading/grading.h"

// One recording that was named by itself is shown in full, and anything else as a cohort.
static inline bool cli_is_single(const tc_cohort *cohort) { return cohort->results.count == 1 && !cohort->has_folder; }

cJSON *cli_describe_scores(const tc_cohort *cohort);
void cli_print_attempt(const tc_cohort *cohort, const tc_result *result);
void cli_print_cohort(const tc_cohort *cohort);
