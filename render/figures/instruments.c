#include "render/figures/instruments.h"

#include "render/figures/colliders.h"
#include "render/figures/shapes.h"

enum { CURVE_POINTS = 14, GRIP_RIBS = 9 };

// From the point at the origin, its edge runs straight up y, and its back curves away toward -x.
static tc_status add_blade(tc_stage *stage, const tc_axes *axes, float length, float width, float z, float thickness,
                           tc_error *error) {
    tc_part blade = {0};
    for (int i = 0; i <= CURVE_POINTS; i++) {
        const float part = (float)i / CURVE_POINTS, swell = 1 - powf(1 - part, 2.4F);
        tc_add_section(&blade, length * part, -width * swell / 2, width * swell / 2, z, thickness * sqrtf(swell) / 2);
    }
    tc_add_section(&blade, length + 0.05F * width, -0.5F * width, 0.5F * width, z, thickness / 2);
    tc_add_section(&blade, length + 0.45F * width, -0.62F * width, 0.34F * width, z, thickness / 2);
    tc_add_section(&blade, length + 1.1F * width, -0.58F * width, 0.3F * width, z, thickness / 2);
    return tc_add_part(stage, tc_polished, axes, TC_PROFILE_BLADE, &blade, error);
}

static tc_status add_scalpel(tc_stage *stage, const tc_tool_state *tool, const tc_trail *trail, tc_error *error) {
    const tc_trail_mark edge = tc_mark_blade(tool);
    const float length = tc_length(edge.ends[1] - edge.ends[0]);
    const tc_float3 along = tc_direction(edge.ends[1] - edge.ends[0]);
    const tc_axes own = tc_axes_of(&tool->placement);
    tc_float3 facing = tc_across(trail->heading, along);
    if (tc_length(facing) < 0.2F) facing = tc_across(fabsf(tc_dot(own.x, along)) < 0.9F ? own.x : -own.y, along);
    const tc_axes axes = tc_axes_along(edge.ends[0], along, tc_direction(facing));
    // A long edge makes a slender knife, not a cleaver.
    const float width = tc_least(0.28F * length, 0.045F * sqrtf(length)), middle = -0.56F * width;
    TC_TRY(add_blade(stage, &axes, length, width, 0, 0.075F * width, error));

    tc_part handle = {0};
    tc_add_section(&handle, length - 1.1F * width, middle, 0, 0, 0);
    tc_add_section(&handle, length - width, middle, 0.13F * width, 0, 0.1F * width);
    tc_add_section(&handle, length + 0.1F * width, middle, 0.17F * width, 0, 0.11F * width);
    tc_add_section(&handle, length + 0.5F * width, middle, 0.3F * width, 0, 0.15F * width);
    tc_add_section(&handle, length + 1.3F * width, middle, 0.5F * width, 0, 0.2F * width);
    for (int i = 0; i < 4 * GRIP_RIBS; i++)
        tc_add_section(&handle, length + (1.8F + 0.08F * (float)i) * width, middle,
                       (i % 4 == 2 ? 0.53F : 0.56F) * width, 0, (i % 4 == 2 ? 0.17F : 0.22F) * width);
    tc_add_section(&handle, length + 5.2F * width, middle, 0.57F * width, 0, 0.22F * width);
    tc_add_section(&handle, length + 12 * width, middle, 0.42F * width, 0, 0.14F * width);
    tc_add_section(&handle, length + 12.3F * width, middle, 0.25F * width, 0, 0.1F * width);
    return tc_add_part(stage, tc_brushed, &axes, TC_PROFILE_BAR, &handle, error);
}

// A band round the place (x, y), as a bar that is lofted along each of its short straight stretches.
static tc_status add_ring(tc_stage *stage, const tc_axes *axes, tc_float3 centre, float radius, float thickness,
                          tc_error *error) {
    enum { STRETCHES = 28 };
    for (int i = 0; i < STRETCHES; i++) {
        const float angle = 2 * TC_PI * (float)i / STRETCHES, reach = 1.25F * TC_PI * radius / STRETCHES;
        const tc_float3 out = axes->x * cosf(angle) + axes->y * sinf(angle);
        const tc_axes stretch = tc_axes_along(axes->origin + tc_along_axes(axes, centre), tc_cross(axes->z, out), out);
        const tc_loft_section ends[2] = {{-reach, {radius - thickness, radius + thickness}, {-thickness, thickness}},
                                         {reach, {radius - thickness, radius + thickness}, {-thickness, thickness}}};
        TC_TRY(tc_add_loft(stage, tc_brushed, &stretch, TC_PROFILE_BAR, ends, 2, error));
    }
    return TC_OK;
}

// One half is the other, turned over about the line between the jaws.
static tc_status add_scissors(tc_stage *stage, const tc_tool_state *tool, tc_error *error) {
    const tc_axes own = tc_axes_of(&tool->placement);
    const float reach = tc_float_of(tool->blade.reach, TC_LENGTH_BITS);
    const float gape = tc_float_of(tool->blade.length, TC_LENGTH_BITS) * (1 - tc_float_of(tool->blade.closure, 16));
    const float width = 0.13F * reach, thickness = 0.04F * reach;
    for (int half = -1; half <= 1; half += 2) {
        const tc_float3 outward = own.y * (float)half, tip = own.x * reach + outward * (gape / 2);
        const tc_float3 back = -tc_direction(tip);
        const tc_axes axes = tc_axes_along(own.origin + tip, back, -tc_direction(tc_across(outward, back)));
        const float pivot = tc_length(tip), z = thickness / 2;
        TC_TRY(add_blade(stage, &axes, pivot, width, z, thickness, error));
        tc_part shank = {0};
        tc_add_section(&shank, pivot - 0.9F * width, -0.55F * width, 0, z, 0);
        tc_add_section(&shank, pivot - 0.6F * width, -0.45F * width, 0.5F * width, z, 0.55F * thickness);
        tc_add_section(&shank, pivot, -0.25F * width, 0.76F * width, z, 0.6F * thickness);
        tc_add_section(&shank, pivot + 1.5F * width, -0.1F * width, 0.45F * width, z, 0.6F * thickness);
        tc_add_section(&shank, pivot + 4 * width, 0.15F * width, 0.27F * width, z / 2, 0.65F * thickness);
        tc_add_section(&shank, pivot + 11 * width, 0.3F * width, 0.22F * width, 0, 0.65F * thickness);
        TC_TRY(tc_add_part(stage, tc_brushed, &axes, TC_PROFILE_BAR, &shank, error));
        TC_TRY(add_ring(stage, &axes, (tc_float3){1.9F * width, pivot + 11.4F * width, 0}, 1.65F * width, 0.2F * width,
                        error));
    }
    const tc_solid screw = {.half_size = {{0, 0, tool->blade.reach / 40}}, .radius = tool->blade.reach / 30};
    return tc_add_solid(stage, tc_polished, &own, &screw, 0, error);
}

// Two sprung arms, which stand along y and close along x.
static tc_status add_forceps(tc_stage *stage, const tc_tool_state *tool, tc_error *error) {
    enum { POINTS = 80 };
    const tc_axes axes = tc_axes_of(&tool->placement);
    const float reach = tc_float_of(tool->solid.radius, TC_LENGTH_BITS), unit = tc_least(reach, 0.07F * sqrtf(reach));
    const float gap = tool->is_closed ? 0.15F * unit : reach;
    for (int arm = -1; arm <= 1; arm += 2) {
        tc_part part = {0};
        tc_add_section(&part, -0.4F * unit, (float)arm * gap, 0, 0, 0);
        for (int i = 0; i <= POINTS; i++) {
            const float along = (float)i / POINTS, girth = tc_ease(-0.06F, 0.42F, along);
            const float bow = 0.55F * unit * sinf(TC_PI * tc_least(along / 0.9F, 1));
            const float rib = along > 0.35F && along < 0.65F && i % 3 == 0 ? 0.72F : 1;
            const float half_thickness = (0.09F + 0.07F * girth) * unit;
            const float x = gap * tc_most(1 - along / 0.9F, 0) + bow + half_thickness * along;
            tc_add_section(&part, (17 * along - 0.3F) * unit, (float)arm * x, half_thickness * rib, 0,
                           (0.12F + 0.6F * girth - 0.2F * tc_ease(0.6F, 1, along)) * unit);
        }
        TC_TRY(tc_add_part(stage, tc_brushed, &axes, TC_PROFILE_BAR, &part, error));
    }
    return TC_OK;
}

tc_status tc_stage_instrument(tc_stage *stage, const tc_tool_state *tool, const tc_trail *trail,
                              const tc_camera *camera, tc_error *error) {
    if (tool->is_removed) return TC_OK;
    if (tool->kind == TC_TOOL_FORCEPS) return add_forceps(stage, tool, error);
    if (tool->kind == TC_TOOL_SCALPEL) return add_scalpel(stage, tool, trail, error);
    if (tool->kind == TC_TOOL_SCISSORS) return add_scissors(stage, tool, error);
    return tc_is_colliding(tool) ? tc_stage_collider(stage, tool, camera, error) : TC_OK;
}

tc_status tc_stage_instruments(tc_stage *stage, const tc_sim *sim, const tc_trail *trails, const tc_camera *camera,
                               tc_error *error) {
    for (int32_t i = 0; i < sim->tool_count; i++)
        TC_TRY(tc_stage_instrument(stage, &sim->tools[i], &trails[i], camera, error));
    return TC_OK;
}
