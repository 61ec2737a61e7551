// Whether a recording is as it was written.
#pragma once

#include "analysis/grades/cohort.h"

// Replays it, or where that cannot be done, checks its hash chain. Messages do not name the file.
tc_status tc_verify_result(const tc_cohort_def *def, int threads, tc_result *result, tc_error *error);
