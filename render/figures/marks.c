#include "render/figures/marks.h"

#include <stdio.h>

static float force_on(const tc_tool_state *tool) { return tc_length(tc_float3_of(tool->wrench.force, TC_NEWTON_BITS)); }

static tc_status add_arrow(tc_stage *stage, tc_line style, tc_float3 from, tc_float3 to, const tc_camera *camera,
                           tc_error *error) {
    const tc_float3 along = tc_direction(to - from), across = tc_direction(tc_cross(along, camera->axes.origin - to));
    const float head = tc_least(16 * camera->pen * tc_depth_of(camera, to) / camera->focal, tc_length(to - from) / 2);
    TC_TRY(tc_add_line(stage, style, from, to, error));
    TC_TRY(tc_add_line(stage, style, to, to - (along + across * 0.45F) * head, error));
    return tc_add_line(stage, style, to, to - (along - across * 0.45F) * head, error);
}

// Each starts at its centre of contact, and the lengths are in proportion.
static tc_status add_forces(tc_stage *stage, const tc_sim *sim, const tc_camera *camera, tc_error *error) {
    const tc_line style = {.colour = tc_colour(0x2ED573), .width = 3.5F, .opacity = 1, .hidden_opacity = 0.75F};
    const float longest = 130 * camera->pen * tc_length(camera->axes.origin - camera->focus) / camera->focal;
    float greatest = 0;
    for (int32_t i = 0; i < sim->tool_count; i++) greatest = tc_most(force_on(&sim->tools[i]), greatest);
    for (const tc_tool_state *tool = sim->tools; tool < sim->tools + sim->tool_count; tool++) {
        if (force_on(tool) <= 1e-3F * greatest) continue;
        const tc_float3 from = tc_metres(tc_xyz_add(tool->placement.position, tool->wrench.lever));
        const tc_float3 to = from + tc_float3_of(tool->wrench.force, TC_NEWTON_BITS) * (longest / greatest);
        TC_TRY(add_arrow(stage, style, from, to, camera, error));
        tc_label label = {.position = to, .colour = style.colour, .clear_of = from};
        snprintf(label.text, sizeof label.text, "%.3g N", force_on(tool));
        TC_APPEND(stage->labels, error, label);
    }
    return TC_OK;
}

// The paths of the edge's ends, and the edge itself at even spaces and at each end of a stroke.
static tc_status add_sweep(tc_stage *stage, const tc_tool_state *tool, const tc_trail *trail, tc_error *error) {
    const tc_line path = {.colour = tc_colour(0x3CC8FF), .width = 2, .opacity = 1, .hidden_opacity = 0.45F};
    const tc_line rung = {.colour = path.colour, .width = 1, .opacity = 0.55F, .hidden_opacity = 0.2F};
    float since_rung = 0;
    for (int32_t i = 0; i < trail->marks.count; i++) {
        const tc_trail_mark from = trail->marks.items[i];
        if (!from.cuts_on) continue;
        const tc_trail_mark to = i + 1 < trail->marks.count ? trail->marks.items[i + 1] : tc_mark_blade(tool);
        if (i == 0 || !trail->marks.items[i - 1].cuts_on)
            TC_TRY(tc_add_line(stage, path, from.ends[0], from.ends[1], error));
        for (int end = 0; end < 2; end++) TC_TRY(tc_add_line(stage, path, from.ends[end], to.ends[end], error));
        since_rung += tc_most(tc_length(to.ends[0] - from.ends[0]), tc_length(to.ends[1] - from.ends[1]));
        if (to.cuts_on && since_rung < tc_length(to.ends[1] - to.ends[0]) / 16) continue;
        TC_TRY(tc_add_line(stage, to.cuts_on ? rung : path, to.ends[0], to.ends[1], error));
        since_rung = 0;
    }
    return TC_OK;
}

static tc_status add_bounds(tc_stage *stage, const tc_body *body, tc_error *error) {
    const tc_line style = {.colour = tc_colour(0xFF9F43), .width = 1.5F, .opacity = 1, .hidden_opacity = 0.2F};
    const tc_float3 lower = tc_metres(body->lower), size = tc_metres(body->upper) - lower;
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++) {
            if (corner >> axis & 1) continue;
            TC_TRY(tc_add_line(stage, style, lower + size * tc_float3_of(tc_corner_offset(corner), 0),
                               lower + size * tc_float3_of(tc_corner_offset(corner | 1 << axis), 0), error));
        }
    tc_label label = {
        .position = lower + size * (tc_float3){0, 1, 0}, .colour = style.colour, .clear_of = lower + size / 2};
    snprintf(label.text, sizeof label.text, "%.3g × %.3g × %.3g m", size[0], size[1], size[2]);
    TC_APPEND(stage->labels, error, label);
    return TC_OK;
}

tc_status tc_stage_marks(tc_stage *stage, const tc_sim *sim, const tc_trail *trails, const tc_view *view,
                         const tc_camera *camera, tc_error *error) {
    if (view->layers & TC_SHOW_FORCES) TC_TRY(add_forces(stage, sim, camera, error));
    for (int32_t i = 0; i < sim->tool_count && view->layers & TC_SHOW_SWEEP; i++)
        TC_TRY(add_sweep(stage, &sim->tools[i], &trails[i], error));
    for (int32_t i = 0; i < sim->body_count && view->layers & TC_SHOW_BOUNDS; i++)
        TC_TRY(add_bounds(stage, sim->bodies[i], error));
    return TC_OK;
}
