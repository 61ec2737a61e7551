// What a comparison found, as text or as JSON.
#pragma once

#include "cli/cli.h"

typedef struct diff_report {
    const char *sides[2]; // Their files, or their backends.
    bool is_of_backends;
    const char *picture;
    tc_diff_result result;
    cJSON *parameters, *distances, *warnings;
} diff_report;

void diff_print_text(const diff_report *self);
void diff_print_json(const diff_report *self);
