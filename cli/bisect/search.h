// Narrows a history down to the first bad commit.
#pragma once

#include "cli/bisect/journal.h"

typedef struct bisect_trial {
    bisect_commit commit;
    bisect_finding finding;
} bisect_trial;

typedef struct bisect_search {
    bisect_builder builder;
    bisect_judge judge;
    bisect_journal journal;
    TC_LIST(bisect_trial) trials; // In order. The first two are the ends.
    bisect_ids good;
    bisect_id bad;       // The earliest so far. It is empty if the ends are alike.
    bisect_ids suspects; // In the end: that one, and any just before it that cannot be tested.
    bisect_ids parents;  // Of that one.
} bisect_search;

// The builder, the journal and the judge's question are the caller's to set up.
tc_status bisect_run_search(bisect_search *search, const bisect_id *good, const bisect_id *bad, tc_error *error);
// NULL if it was not tried.
const bisect_trial *bisect_find_trial(const bisect_search *search, const bisect_id *id);
// The good commit to compare the first bad one with: a parent, if one could be tested.
const bisect_id *bisect_last_good(const bisect_search *search);
void bisect_free_search(bisect_search *search, bool has_ended);
