// What a search found, for people or as JSON.
#pragma once

#include "cli/bisect/parting.h"
#include "cli/bisect/search.h"

typedef struct bisect_report {
    const bisect_search *search;
    tc_file files; // That the first bad commit changes, each name followed by a zero.
    bisect_parting parting;
    bool is_compared; // Whether the parting is known.
    double slowdown;  // Of the first bad commit against the last good one, or NaN.
} bisect_report;

void bisect_print_text(const bisect_report *report);
void bisect_print_json(const bisect_report *report);
