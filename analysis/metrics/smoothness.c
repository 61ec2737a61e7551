#include "analysis/metrics/smoothness.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/metrics/arithmetic.h"
#include "analysis/metrics/spectrum.h"

enum { FEWEST_SAMPLES = 3 };

static double peak_of(const double *speeds, int32_t count) {
    double peak = 0;
    for (int32_t i = 0; i < count; i++) peak = speeds[i] > peak ? speeds[i] : peak;
    return peak;
}

// No speed is negative, so the first bin is the largest, and is where the curve starts.
static double arc_length(const double *magnitudes, int64_t bins, double threshold) {
    int64_t last = bins - 1;
    while (last > 0 && magnitudes[last] / magnitudes[0] < threshold) last--;
    if (last == 0) return NAN;
    const double across = 1 / (double)last;
    double length = 0;
    for (int64_t i = 0; i < last; i++) {
        const double rise = (magnitudes[i + 1] - magnitudes[i]) / magnitudes[0];
        length += sqrt(across * across + rise * rise);
    }
    return length;
}

tc_status tc_sparc(const double *speeds, int32_t count, double interval, const tc_metric_parameters *parameters,
                   double *sparc, tc_error *error) {
    *sparc = NAN;
    if (count < FEWEST_SAMPLES || peak_of(speeds, count) == 0) return TC_OK;
    // Past half the sampling rate there is only a mirror image.
    const double reach = fmin(parameters->sparc_cutoff * interval, 0.5) * (double)tc_padded_length(count);
    const int64_t bins = (int64_t)(reach + 1e-6) + 1;
    double *magnitudes = malloc((size_t)bins * sizeof *magnitudes);
    const tc_status status =
        magnitudes ? tc_padded_spectrum(speeds, count, magnitudes, bins, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) *sparc = -arc_length(magnitudes, bins, parameters->sparc_threshold);
    free(magnitudes);
    return status;
}

// The interval cancels.
double tc_log_dimensionless_jerk(const double *speeds, int32_t count) {
    double sum = 0;
    for (int32_t i = 2; i < count; i++) {
        const double bend = speeds[i] - 2 * speeds[i - 1] + speeds[i - 2];
        sum += bend * bend;
    }
    const double peak = peak_of(speeds, count);
    return sum > 0 ? -tc_log((double)count * count * count / (peak * peak) * sum) : NAN;
}
