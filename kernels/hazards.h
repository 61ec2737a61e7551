// Which launches of a step must wait for which, from what the passes declare. Those with no path between them may run
// in any order, or at once, and give the same bits.
#pragma once

#include "kernels/schedule.h"

// Bit q of `between[p]` is set if one of those passes changes what the other uses. A pass also waits for itself.
typedef struct tc_hazards {
    uint64_t between[TC_PASS_COUNT];
} tc_hazards;

// A launch, and the earlier nodes that it waits for, leaving out those that it waits for through another.
typedef struct tc_graph_node {
    tc_launch launch;
    int32_t wait_count, waits[TC_PASS_COUNT];
} tc_graph_node;

#ifndef __CUDACC__
tc_hazards tc_find_hazards(void);
// The nodes have their launches, in the order of the plan. This fills in what they wait for.
void tc_link_nodes(const tc_hazards *hazards, tc_graph_node *nodes, size_t count);
#endif
