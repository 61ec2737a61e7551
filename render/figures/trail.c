#include "render/figures/trail.h"

#include "engine/cutting/blades.h"

tc_trail_mark tc_mark_blade(const tc_tool_state *tool) {
    tc_xyz ends[2];
    tc_blade_ends(tool, ends);
    return (tc_trail_mark){.ends = {tc_metres(ends[0]), tc_metres(ends[1])}};
}

// The ends of each stroke stay, unless the strokes themselves are too many, when the oldest go.
static void thin_out(tc_trail *trail) {
    tc_trail_mark *marks = trail->marks.items;
    int32_t kept = 0;
    for (int32_t i = 0; i < trail->marks.count; i++)
        if (i % 2 == 0 || !marks[i].cuts_on || !marks[kept - 1].cuts_on) marks[kept++] = marks[i];
    const int32_t excess = (int32_t)tc_max(kept - TC_MAX_TRAIL_MARKS * 3 / 4, 0);
    for (int32_t i = excess; i < kept; i++) marks[i - excess] = marks[i];
    trail->marks.count = kept - excess;
}

tc_status tc_extend_trail(tc_trail *trail, const tc_tool_state *tool, tc_error *error) {
    if (!tc_has_blade(tool)) return TC_OK;
    tc_tool_state after = *tool;
    after.placement = tool->target;
    after.blade.closure = tool->blade.target_closure;
    tc_trail_mark mark = tc_mark_blade(tool);
    const tc_trail_mark next = tc_mark_blade(&after);
    const tc_float3 moves[2] = {next.ends[0] - mark.ends[0], next.ends[1] - mark.ends[1]};
    mark.cuts_on = tc_is_cutting(tool) && tc_length(moves[0]) + tc_length(moves[1]) > 0;

    // A stab, or a lift, says little about which way the edge faces.
    const tc_float3 travel = moves[0] + moves[1],
                    sideways = tc_across(travel, tc_direction(mark.ends[1] - mark.ends[0]));
    if (mark.cuts_on && tc_length(sideways) > 0.25F * tc_length(travel)) trail->heading = tc_direction(sideways);

    if (!mark.cuts_on && (trail->marks.count == 0 || !trail->marks.items[trail->marks.count - 1].cuts_on)) return TC_OK;
    if (trail->marks.count == TC_MAX_TRAIL_MARKS) thin_out(trail);
    TC_APPEND(trail->marks, error, mark);
    return TC_OK;
}
