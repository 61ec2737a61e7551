#include "kernels/hazards.h"

#include <assert.h>

#include "kernels/access.h"

static_assert(TC_PASS_COUNT <= 64, "a set of passes is one word");

static bool overlap(tc_array_set a, tc_array_set b) {
    for (size_t i = 0; i < a.count; i++)
        if (tc_set_has(b, a.arrays[i])) return true;
    return false;
}

static bool uses_any(const tc_access *access, tc_array_set arrays) {
    return overlap(arrays, access->reads) || overlap(arrays, access->writes) || overlap(arrays, access->accumulates) ||
           overlap(arrays, access->makes);
}

static bool disturbs(const tc_access *first, const tc_access *second) {
    return uses_any(second, first->writes) || uses_any(second, first->makes) ||
           overlap(first->accumulates, second->reads);
}

tc_hazards tc_find_hazards(void) {
    tc_hazards hazards = {{0}};
    for (int first = 0; first < TC_PASS_COUNT; first++)
        for (int second = 0; second < TC_PASS_COUNT; second++) {
            if (first != second && !disturbs(&tc_accesses[first], &tc_accesses[second])) continue;
            hazards.between[first] |= (uint64_t)1 << second;
            hazards.between[second] |= (uint64_t)1 << first;
        }
    return hazards;
}

// The latest node of each pass, plus one, that is done by the time that some node is.
typedef struct progress {
    int32_t done[TC_PASS_COUNT];
} progress;

// The pass whose latest node is the last that `own` has yet to wait for, or -1.
static int next_to_await(uint64_t passes, const progress latest[TC_PASS_COUNT], const progress *own) {
    int found = -1;
    for (int pass = 0; pass < TC_PASS_COUNT; pass++) {
        const int32_t node = latest[pass].done[pass];
        if (passes >> pass & 1 && node > own->done[pass] && (found < 0 || node > latest[found].done[found]))
            found = pass;
    }
    return found;
}

void tc_link_nodes(const tc_hazards *hazards, tc_graph_node *nodes, size_t count) {
    progress latest[TC_PASS_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        tc_graph_node *node = &nodes[i];
        progress own = {0};
        node->wait_count = 0;
        for (int awaited; (awaited = next_to_await(hazards->between[node->launch.pass], latest, &own)) >= 0;) {
            node->waits[node->wait_count++] = latest[awaited].done[awaited] - 1;
            for (int pass = 0; pass < TC_PASS_COUNT; pass++)
                own.done[pass] = (int32_t)tc_max(own.done[pass], latest[awaited].done[pass]);
        }
        own.done[node->launch.pass] = (int32_t)i + 1;
        latest[node->launch.pass] = own;
    }
}
