// Which of a body's nodes a pin or forceps may hold. `marks` has an entry for each node.
#pragma once

#include "engine/sim.h"

// Marks the nodes in a pin's region that no other pin holds.
void tc_mark_pinned(const tc_sim *sim, const tc_body *body, const tc_tool_state *pin, bool *marks);
void tc_mark_grasped(const tc_sim *sim, const tc_body *body, const tc_tool_state *forceps, bool *marks);

// Says whether a tool may hold a marked node, given the cuts.
typedef struct tc_reach {
    const tc_topology *topology;
    const bool *marks;
    bool has_viewpoint; // Forceps hold only what they can see from the tissue nearest to them, in the same piece.
    tc_xyz site;
    int32_t piece;
} tc_reach;

// For a tool whose origin is now at `centre`.
tc_reach tc_find_reach(const tc_sim *sim, const tc_body *body, tc_tool_kind kind, tc_xyz centre, const bool *marks);
bool tc_may_hold(const tc_reach *reach, int32_t node);
