// Of a speed profile whose samples are `interval` apart. Each is NaN if the profile is too short or never moves.
#pragma once

#include "formats/rubric/rubric.h"

// The spectral arc length.
tc_status tc_sparc(const double *speeds, int32_t count, double interval, const tc_metric_parameters *parameters,
                   double *sparc, tc_error *error);
// Also NaN at a constant speed or acceleration, where it has no bound.
double tc_log_dimensionless_jerk(const double *speeds, int32_t count);
