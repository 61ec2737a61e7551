// A cohort as CSV, a row for each attempt, in SI units. A failed write shows in the stream's error flag.
#pragma once

#include <stdio.h>

#include "analysis/grades/cohort.h"

tc_status tc_write_gradebook(const tc_cohort *cohort, FILE *stream, tc_error *error);
