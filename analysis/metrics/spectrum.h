// The magnitude spectrum of a real series that is padded with zeros to 16 times the next power of two.
#pragma once

#include "kernels/error.h"

#include <stdint.h>

int64_t tc_padded_length(int32_t count);
// Writes the first `bins`, which may reach to half the padded length.
tc_status tc_padded_spectrum(const double *series, int32_t count, double *magnitudes, int64_t bins, tc_error *error);
