// A rubric: what each metric is worth, its limits, and which errors fail an attempt outright.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "formats/rubric/metrics.h"

// X(name, unit, default)
#define TC_METRIC_PARAMETERS(X)    \
    X(idle_speed, "m/s", 0.005)    \
    X(movement_speed, "m/s", 0.05) \
    X(movement_time, "s", 0.2)     \
    X(sparc_cutoff, "Hz", 10)      \
    X(sparc_threshold, "", 0.05)   \
    X(contact_force, "N", 0.01)    \
    X(force_limit, "N", 5)         \
    X(line_tolerance, "m", 0.002)  \
    X(mark_tolerance, "m", 0.003)

#define TC_DECLARE_PARAMETER(name, unit, value) double name;
typedef struct tc_metric_parameters {
    TC_METRIC_PARAMETERS(TC_DECLARE_PARAMETER)
} tc_metric_parameters;

enum { TC_MAX_CRITERIA = 64, TC_LABEL_SIZE = 256, TC_ADVICE_SIZE = 1024 };

// It keeps all its points within the limits, and loses them evenly over `slack` beyond either.
typedef struct tc_criterion {
    tc_metric_key key;
    bool is_critical; // It has no weight: outside the limits, the attempt fails.
    double weight;
    double min, max; // Infinite where there is none.
    double slack;
    char label[TC_LABEL_SIZE]; // The metric's title if it was given none.
    char advice[TC_ADVICE_SIZE];
} tc_criterion;

typedef struct tc_rubric {
    char name[TC_LABEL_SIZE];
    double pass; // Out of 100.
    tc_metric_parameters parameters;
    int count;
    tc_criterion criteria[TC_MAX_CRITERIA];
    uint64_t hash; // Of what it says, however the file is laid out.
} tc_rubric;

tc_metric_parameters tc_default_metric_parameters(void);
// Messages name the place in it, and those about a file start with its path.
tc_status tc_read_rubric(const char *path, tc_rubric *rubric, tc_error *error);
tc_status tc_parse_rubric(const char *text, tc_rubric *rubric, tc_error *error);
// JSON that parses to the same rubric, to be freed with cJSON_free. NULL if there is no memory.
char *tc_print_rubric(const tc_rubric *rubric);
// After any change to it.
tc_status tc_hash_rubric(tc_rubric *rubric, tc_error *error);
