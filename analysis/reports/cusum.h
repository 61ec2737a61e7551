// LC-CUSUM: a running sum of the evidence that a learner fails seldom enough.
#pragma once

#include <stdbool.h>

#include "kernels/error.h"

typedef struct tc_cusum_def {
    double acceptable, unacceptable; // Rates of failure: a and u.
    double limit;                    // h.
} tc_cusum_def;

tc_cusum_def tc_default_cusum(void);
tc_status tc_check_cusum(const tc_cusum_def *def, tc_error *error);
// The sum after one more attempt. It starts at 0, and signals competence on reaching the limit.
double tc_advance_cusum(const tc_cusum_def *def, double sum, bool has_passed);
// How many passes in a row take it from 0 to the limit.
double tc_quickest_signal(const tc_cusum_def *def);
