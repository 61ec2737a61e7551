// A rubric applied to an attempt's metrics.
#pragma once

#include "analysis/metrics/metrics.h"

// How one criterion went.
typedef struct tc_verdict {
    tc_reading reading;
    bool is_met;
    double limit;       // The one that it passed, or NaN if it was met or could not be measured.
    double worth, lost; // Out of 100.
} tc_verdict;

typedef struct tc_grade {
    double score; // Out of 100.
    bool has_passed;
    int critical_errors;
    tc_verdict verdicts[TC_MAX_CRITERIA]; // In the rubric's order.
} tc_grade;

void tc_grade_readings(const tc_rubric *rubric, const tc_readings *readings, tc_grade *grade);
// As "at most 2 mm", or "4 mm to 6 mm".
void tc_describe_limits(const tc_criterion *criterion, char text[TC_LABEL_SIZE]);
