// Where two builds part on one recording: the step, the substep, the pass and the element.
#pragma once

#include "cli/bisect/probe.h"

// The first value of a pass that differs. Pairs have the good build's first.
typedef struct bisect_difference {
    bisect_pass pass; // Its name is empty if none was found.
    cJSON *lines[2];  // Of the traces. One is NULL if only the other build has that element.
    int64_t line_counts[2];
} bisect_difference;

typedef struct bisect_parting {
    bisect_divergence divergence; // From the replays. Its step is 0 if they cannot tell the builds apart.
    int64_t step;                 // The first whose passes differ, or 0.
    int64_t substeps[2];          // Of that step.
    bisect_difference first;
    bisect_difference node; // The first in a node, if `first` is in something else.
    bisect_text unseen;     // The passes just before `first` that a trace shows nothing of.
    bisect_text failure;    // Why the bad build cannot take that step.
} bisect_parting;

// Free it even after a failure.
tc_status bisect_find_parting(const bisect_probe *probe, const bisect_build builds[2], bisect_parting *parting,
                              tc_error *error);
// The line that names its array and element, or NULL.
const cJSON *bisect_line_of(const bisect_difference *difference);
// The first difference in a node, or NULL.
const bisect_difference *bisect_first_node(const bisect_parting *parting);
void bisect_free_parting(bisect_parting *parting);
