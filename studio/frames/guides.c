#include "studio/frames/guides.h"

#include "render/figures/fabrics.h"
#include "studio/frames/pane.h"

enum { CIRCLE_SIDES = 40 };

tc_status studio_add_circle(tc_stage *stage, tc_line style, tc_float3 centre, tc_float3 normal, float radius,
                            tc_error *error) {
    const tc_float3 x = tc_any_across(normal) * radius, y = tc_cross(normal, x);
    tc_float3 last = centre + x;
    for (int side = 1; side <= CIRCLE_SIDES; side++) {
        const float angle = 2 * TC_PI * (float)side / CIRCLE_SIDES;
        const tc_float3 next = centre + x * cosf(angle) + y * sinf(angle);
        TC_TRY(tc_add_line(stage, style, last, next, error));
        last = next;
    }
    return TC_OK;
}

static tc_axes axes_of_flow(const tc_sim *sim, const tc_set_flow_command *flow) {
    const tc_axes own = tc_axes_of(&(tc_placement){flow->position, flow->rotation});
    if (flow->tool < 0) return own;
    const tc_axes tool = tc_axes_of(&sim->tools[flow->tool].placement);
    return (tc_axes){tool.origin + tc_along_axes(&tool, own.origin), tc_along_axes(&tool, own.x),
                     tc_along_axes(&tool, own.y), tc_along_axes(&tool, own.z)};
}

static tc_float3 corner_of(const tc_axes *axes, tc_float3 half_size, int corner) {
    return axes->origin + tc_along_axes(axes, half_size * (tc_float3_of(tc_corner_offset(corner), 0) * 2 - 1));
}

// Its outline, and an arrow down the stream.
static tc_status add_flow(tc_stage *stage, const tc_sim *sim, const tc_set_flow_command *flow, tc_error *error) {
    const tc_line style = {.colour = tc_colour(0x5CC8E8), .opacity = 0.9F, .hidden_opacity = 0.3F};
    const tc_axes axes = axes_of_flow(sim, flow);
    const tc_float3 half_size = tc_metres(flow->half_size), normals[] = {axes.x, axes.y, axes.z};
    const float radius = tc_float_of(flow->radius, TC_LENGTH_BITS);
    for (int axis = 0; axis < 3; axis++) {
        if (flow->shape != TC_FLOW_BOX)
            TC_TRY(studio_add_circle(stage, style, axes.origin, normals[axis], radius, error));
        for (int corner = 0; corner < 8 && flow->shape == TC_FLOW_BOX; corner++)
            if (!(corner >> axis & 1))
                TC_TRY(tc_add_line(stage, style, corner_of(&axes, half_size, corner),
                                   corner_of(&axes, half_size, corner | 1 << axis), error));
    }
    if (flow->shape == TC_FLOW_RADIAL) return TC_OK;
    const float reach = (flow->shape == TC_FLOW_BOX ? half_size[0] : radius) * (flow->speed < 0 ? -0.7F : 0.7F);
    const tc_float3 tip = axes.origin + axes.x * reach, barbs[] = {axes.y, -axes.y, axes.z, -axes.z};
    for (size_t i = 0; i < TC_COUNT_OF(barbs); i++)
        TC_TRY(tc_add_line(stage, style, tip, tip + (barbs[i] * 0.12F - axes.x * 0.3F) * reach, error));
    return tc_add_line(stage, style, axes.origin - axes.x * reach, tip, error);
}

static tc_status add_particles(tc_stage *stage, const tc_fabric *fabric, tc_error *error) {
    const tc_float3 colours[] = {tc_colour(0xF2F5F7), tc_colour(0x37E0E8)};
    TC_EACH(const tc_particle, particle, fabric->particles) {
        const tc_line dot = {.colour = colours[particle->holder != 0], .width = 4, .opacity = 1};
        TC_TRY(tc_add_line(stage, dot, tc_metres(particle->position), tc_metres(particle->position), error));
    }
    return TC_OK;
}

// Each segment takes its twist from the one before it, as its bone does in an export.
static tc_status add_axes(tc_stage *stage, const tc_fabric *fabric, tc_error *error) {
    static const int32_t colours[] = {0xFF5A5A, 0x5ADC78, 0x5A9BFF};
    tc_float3 normal = {0};
    int64_t last_end = -1;
    TC_EACH(const tc_segment, segment, fabric->segments) {
        const tc_float3 from = tc_particle_place(fabric, segment->ends[0]);
        const tc_float3 way = tc_particle_place(fabric, segment->ends[1]) - from, along = tc_direction(way);
        normal = tc_across(segment->ends[0] == last_end ? normal : tc_all(0), along);
        normal = tc_length(normal) > 0.01F ? tc_direction(normal) : tc_any_across(along);
        last_end = segment->ends[1];
        const tc_float3 axes[] = {along, normal, tc_cross(along, normal)};
        const float length = tc_most(0.6F * tc_length(way), 2 * tc_particle_radius(fabric, last_end));
        for (int axis = 0; axis < 3; axis++) {
            const tc_line style = {.colour = tc_colour(colours[axis]), .opacity = 1, .hidden_opacity = 0.5F};
            TC_TRY(tc_add_line(stage, style, from, from + axes[axis] * length, error));
        }
    }
    return TC_OK;
}

tc_status studio_stage_guides(tc_stage *stage, const tc_sim *sim, unsigned layers, tc_error *error) {
    for (const tc_set_flow_command *flow = sim->flows; flow < sim->flows + sim->flow_count; flow++)
        if (!flow->is_off && flow->shape != TC_FLOW_DIRECTIONAL) TC_TRY(add_flow(stage, sim, flow, error));
    TC_EACH_FABRIC(fabric, sim) {
        if (layers & STUDIO_SHOW_PARTICLES) TC_TRY(add_particles(stage, fabric, error));
        if (layers & STUDIO_SHOW_AXES) TC_TRY(add_axes(stage, fabric, error));
    }
    return TC_OK;
}
