// A rubric's limits, set from what reference attempts achieved.
#pragma once

#include "analysis/grades/cohort.h"

// The references share one rubric, whose items keep their weights, slack and sides. Each limit becomes the references'
// mean, moved outward by that many standard deviations. Critical errors stay as they are.
tc_status tc_derive_rubric(const tc_cohort *references, double deviations, tc_rubric *derived, tc_error *error);
