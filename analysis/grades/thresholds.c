#include "analysis/grades/thresholds.h"

#include <math.h>
#include <stdio.h>

enum { FEWEST_REFERENCES = 2 };

// To four figures, which a person can read, and outward, so that references that all agree still meet it.
static double rounded(double value, double outward) {
    char text[TC_VALUE_TEXT_SIZE];
    snprintf(text, sizeof text, "%.4g", value);
    if ((strtod(text, NULL) - value) * outward < 0)
        snprintf(text, sizeof text, "%.4g", value + outward * fabs(value) / 1000);
    return strtod(text, NULL);
}

static tc_status derive_limits(const tc_cohort *references, int index, double deviations, tc_criterion *criterion,
                               tc_error *error) {
    const double count = references->results.count;
    double mean = 0, variance = 0;
    TC_EACH(const tc_result, result, references->results) {
        const double value = result->grade.verdicts[index].reading.value;
        if (isnan(value))
            return TC_REFUSE(error, "%s: '%s' cannot be measured in this reference", result->path, criterion->label);
        mean += value;
    }
    mean /= count;
    TC_EACH(const tc_result, result, references->results) {
        const double offset = result->grade.verdicts[index].reading.value - mean;
        variance += offset * offset / (count - 1);
    }
    const double reach = deviations * sqrt(variance);
    if (!isinf(criterion->min)) criterion->min = rounded(mean - reach, -1);
    if (!isinf(criterion->max)) criterion->max = rounded(mean + reach, 1);
    return TC_OK;
}

tc_status tc_derive_rubric(const tc_cohort *references, double deviations, tc_rubric *derived, tc_error *error) {
    if (references->results.count < FEWEST_REFERENCES)
        return TC_REFUSE(error, "thresholds need at least %d reference attempts", FEWEST_REFERENCES);
    const tc_rubric *rubric = references->results.items[0].rubric;
    TC_EACH(const tc_result, result, references->results) {
        if (result->failure.status != TC_OK)
            return TC_REFUSE(error, "no thresholds were derived, since the reference %s cannot be scored",
                             result->path);
        if (!result->rubric || result->rubric != rubric)
            return TC_REFUSE(error, "the references do not share a rubric: give one with --rubric, to say which "
                                    "metrics count and by how much");
        if (result->grade.critical_errors > 0)
            return TC_REFUSE(error, "%s: it has a critical error, so it cannot be a reference", result->path);
    }
    *derived = *rubric;
    for (int i = 0; i < rubric->count; i++)
        if (!rubric->criteria[i].is_critical)
            TC_TRY(derive_limits(references, i, deviations, &derived->criteria[i], error));
    return tc_hash_rubric(derived, error);
}
