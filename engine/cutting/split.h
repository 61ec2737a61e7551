// The virtual node method: from newly broken edges to new copies of voxels, new nodes and new contact points.
#pragma once

#include "engine/tissue/patching.h"

typedef struct tc_split {
    tc_changes changes;
    tc_indices beside;  // Every cell beside a newly broken edge.
    tc_indices sources; // For each new node, the one that it is a clone of.
} tc_split;

// For the crossings from `first` on. It refuses to make more than `room` copies. Free the split even after a failure.
tc_status tc_split_cells(tc_body *body, int32_t first, int64_t room, tc_split *split, tc_error *error);
void tc_split_free(tc_split *split);
