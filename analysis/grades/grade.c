#include "analysis/grades/grade.h"

#include <math.h>
#include <stdio.h>

// A value that is its limit but for rounding meets it.
static const double rounding = 1e-9;

static tc_verdict judge(const tc_criterion *criterion, tc_reading reading, double worth) {
    tc_verdict verdict = {reading, .limit = NAN, .worth = worth, .lost = worth};
    if (isnan(reading.value)) return verdict;
    const double limit = fmin(fmax(reading.value, criterion->min), criterion->max);
    const double excess = fabs(reading.value - limit);
    verdict.is_met = excess <= rounding * fabs(limit);
    verdict.limit = verdict.is_met ? NAN : limit;
    verdict.lost = verdict.is_met ? 0 : excess < criterion->slack ? worth * excess / criterion->slack : worth;
    return verdict;
}

void tc_grade_readings(const tc_rubric *rubric, const tc_readings *readings, tc_grade *grade) {
    double weights = 0, lost = 0;
    for (int i = 0; i < rubric->count; i++) weights += rubric->criteria[i].weight;
    grade->critical_errors = 0;
    for (int i = 0; i < rubric->count; i++) {
        const tc_criterion *criterion = &rubric->criteria[i];
        const double worth = criterion->is_critical ? 0 : 100 * criterion->weight / weights;
        grade->verdicts[i] = judge(criterion, tc_find_reading(readings, &criterion->key), worth);
        lost += grade->verdicts[i].lost;
        grade->critical_errors += criterion->is_critical && !grade->verdicts[i].is_met;
    }
    // Down to a tenth, so that the score that is shown is the one that passes or fails.
    grade->score = floor(10 * (100 - lost) + 1000 * rounding) / 10;
    grade->has_passed = grade->critical_errors == 0 && grade->score >= rubric->pass;
}

void tc_describe_limits(const tc_criterion *criterion, char text[TC_LABEL_SIZE]) {
    char min[TC_VALUE_TEXT_SIZE], max[TC_VALUE_TEXT_SIZE];
    tc_format_value(criterion->min, tc_unit_of(&criterion->key), min);
    tc_format_value(criterion->max, tc_unit_of(&criterion->key), max);
    if (isinf(criterion->min) || isinf(criterion->max))
        snprintf(text, TC_LABEL_SIZE, "at %s %s", isinf(criterion->min) ? "most" : "least",
                 isinf(criterion->min) ? max : min);
    else if (criterion->min == criterion->max)
        snprintf(text, TC_LABEL_SIZE, "exactly %s", min);
    else
        snprintf(text, TC_LABEL_SIZE, "%s to %s", min, max);
}
