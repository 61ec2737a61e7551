#include "analysis/reports/cusum.h"

#include <math.h>

#include "analysis/metrics/arithmetic.h"

tc_cusum_def tc_default_cusum(void) { return (tc_cusum_def){.acceptable = 0.1, .unacceptable = 0.2, .limit = 2.5}; }

tc_status tc_check_cusum(const tc_cusum_def *def, tc_error *error) {
    if (!(0 < def->acceptable && def->acceptable < def->unacceptable && def->unacceptable < 1))
        return TC_REFUSE(error,
                         "the acceptable rate of failure (%g) must be below the unacceptable one (%g), and both "
                         "between 0 and 1",
                         def->acceptable, def->unacceptable);
    return def->limit > 0 ? TC_OK : TC_REFUSE(error, "LC-CUSUM's limit must be above 0");
}

double tc_advance_cusum(const tc_cusum_def *def, double sum, bool has_passed) {
    const double a = def->acceptable, u = def->unacceptable;
    return fmax(0, sum + tc_log(has_passed ? (1 - a) / (1 - u) : a / u));
}

double tc_quickest_signal(const tc_cusum_def *def) { return ceil(def->limit / tc_advance_cusum(def, 0, true)); }
