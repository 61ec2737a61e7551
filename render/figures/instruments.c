#include "render/figures/instruments.h"

#include "render/figures/shapes.h"

enum { MOST_SECTIONS = 96, CURVE_POINTS = 14, GRIP_RIBS = 9 };

static const float ground_radii = 3.5F;
static const tc_face polished = {.colour = {0.95F, 0.96F, 0.97F}, .finish = TC_FINISH_STEEL, .is_slender = true};
static const tc_face brushed = {.colour = {0.7F, 0.71F, 0.72F}, .finish = TC_FINISH_STEEL, .is_slender = true};

typedef struct outline {
    tc_section sections[MOST_SECTIONS];
    int count;
} outline;

static void add_section(outline *part, float y, float x, float half_x, float z, float half_z) {
    TC_ASSERT(part->count < MOST_SECTIONS);
    part->sections[part->count++] = (tc_section){y, {x - half_x, x + half_x}, {z - half_z, z + half_z}};
}

static void close_end(outline *part) {
    const tc_section last = part->sections[part->count - 1];
    const float x = (last.x[0] + last.x[1]) / 2, z = (last.z[0] + last.z[1]) / 2;
    add_section(part, last.y, x, last.x[1] - x, z, last.z[1] - z);
    add_section(part, last.y, x, 0, z, 0);
}

static tc_status add_part(tc_stage *stage, tc_face face, const tc_axes *axes, tc_profile profile, outline *part,
                          tc_error *error) {
    close_end(part);
    return tc_add_loft(stage, face, axes, profile, part->sections, part->count, error);
}

static tc_axes axes_along(tc_float3 origin, tc_float3 y, tc_float3 x) {
    return (tc_axes){origin, x, y, tc_cross(x, y)};
}

// From the point at the origin, its edge runs straight up y, and its back curves away toward -x.
static tc_status add_blade(tc_stage *stage, const tc_axes *axes, float length, float width, float z, float thickness,
                           tc_error *error) {
    outline blade = {0};
    for (int i = 0; i <= CURVE_POINTS; i++) {
        const float part = (float)i / CURVE_POINTS, swell = 1 - powf(1 - part, 2.4F);
        add_section(&blade, length * part, -width * swell / 2, width * swell / 2, z, thickness * sqrtf(swell) / 2);
    }
    add_section(&blade, length + 0.05F * width, -0.5F * width, 0.5F * width, z, thickness / 2);
    add_section(&blade, length + 0.45F * width, -0.62F * width, 0.34F * width, z, thickness / 2);
    add_section(&blade, length + 1.1F * width, -0.58F * width, 0.3F * width, z, thickness / 2);
    return add_part(stage, polished, axes, TC_PROFILE_BLADE, &blade, error);
}

static tc_status add_scalpel(tc_stage *stage, const tc_tool_state *tool, const tc_trail *trail, tc_error *error) {
    const tc_trail_mark edge = tc_mark_blade(tool);
    const float length = tc_length(edge.ends[1] - edge.ends[0]);
    const tc_float3 along = tc_direction(edge.ends[1] - edge.ends[0]);
    const tc_axes own = tc_axes_of(&tool->placement);
    tc_float3 facing = tc_across(trail->heading, along);
    if (tc_length(facing) < 0.2F) facing = tc_across(fabsf(tc_dot(own.x, along)) < 0.9F ? own.x : -own.y, along);
    const tc_axes axes = axes_along(edge.ends[0], along, tc_direction(facing));
    // A long edge makes a slender knife, not a cleaver.
    const float width = tc_least(0.28F * length, 0.045F * sqrtf(length)), middle = -0.56F * width;
    TC_TRY(add_blade(stage, &axes, length, width, 0, 0.075F * width, error));

    outline handle = {0};
    add_section(&handle, length - 1.1F * width, middle, 0, 0, 0);
    add_section(&handle, length - width, middle, 0.13F * width, 0, 0.1F * width);
    add_section(&handle, length + 0.1F * width, middle, 0.17F * width, 0, 0.11F * width);
    add_section(&handle, length + 0.5F * width, middle, 0.3F * width, 0, 0.15F * width);
    add_section(&handle, length + 1.3F * width, middle, 0.5F * width, 0, 0.2F * width);
    for (int i = 0; i < 4 * GRIP_RIBS; i++)
        add_section(&handle, length + (1.8F + 0.08F * (float)i) * width, middle, (i % 4 == 2 ? 0.53F : 0.56F) * width,
                    0, (i % 4 == 2 ? 0.17F : 0.22F) * width);
    add_section(&handle, length + 5.2F * width, middle, 0.57F * width, 0, 0.22F * width);
    add_section(&handle, length + 12 * width, middle, 0.42F * width, 0, 0.14F * width);
    add_section(&handle, length + 12.3F * width, middle, 0.25F * width, 0, 0.1F * width);
    return add_part(stage, brushed, &axes, TC_PROFILE_BAR, &handle, error);
}

// A band round the place (x, y), as a bar that is lofted along each of its short straight stretches.
static tc_status add_ring(tc_stage *stage, const tc_axes *axes, tc_float3 centre, float radius, float thickness,
                          tc_error *error) {
    enum { STRETCHES = 28 };
    for (int i = 0; i < STRETCHES; i++) {
        const float angle = 2 * TC_PI * (float)i / STRETCHES, reach = 1.25F * TC_PI * radius / STRETCHES;
        const tc_float3 out = axes->x * cosf(angle) + axes->y * sinf(angle);
        const tc_axes stretch = axes_along(axes->origin + tc_along_axes(axes, centre), tc_cross(axes->z, out), out);
        const tc_section ends[2] = {{-reach, {radius - thickness, radius + thickness}, {-thickness, thickness}},
                                    {reach, {radius - thickness, radius + thickness}, {-thickness, thickness}}};
        TC_TRY(tc_add_loft(stage, brushed, &stretch, TC_PROFILE_BAR, ends, 2, error));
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
        const tc_axes axes = axes_along(own.origin + tip, back, -tc_direction(tc_across(outward, back)));
        const float pivot = tc_length(tip), z = thickness / 2;
        TC_TRY(add_blade(stage, &axes, pivot, width, z, thickness, error));
        outline shank = {0};
        add_section(&shank, pivot - 0.9F * width, -0.55F * width, 0, z, 0);
        add_section(&shank, pivot - 0.6F * width, -0.45F * width, 0.5F * width, z, 0.55F * thickness);
        add_section(&shank, pivot, -0.25F * width, 0.76F * width, z, 0.6F * thickness);
        add_section(&shank, pivot + 1.5F * width, -0.1F * width, 0.45F * width, z, 0.6F * thickness);
        add_section(&shank, pivot + 4 * width, 0.15F * width, 0.27F * width, z / 2, 0.65F * thickness);
        add_section(&shank, pivot + 11 * width, 0.3F * width, 0.22F * width, 0, 0.65F * thickness);
        TC_TRY(add_part(stage, brushed, &axes, TC_PROFILE_BAR, &shank, error));
        TC_TRY(add_ring(stage, &axes, (tc_float3){1.9F * width, pivot + 11.4F * width, 0}, 1.65F * width, 0.2F * width,
                        error));
    }
    const tc_solid screw = {.half_size = {{0, 0, tool->blade.reach / 40}}, .radius = tool->blade.reach / 30};
    return tc_add_solid(stage, polished, &own, &screw, error);
}

// Two sprung arms, which stand along y and close along x.
static tc_status add_forceps(tc_stage *stage, const tc_tool_state *tool, tc_error *error) {
    enum { POINTS = 80 };
    const tc_axes axes = tc_axes_of(&tool->placement);
    const float reach = tc_float_of(tool->solid.radius, TC_LENGTH_BITS), unit = tc_least(reach, 0.07F * sqrtf(reach));
    const float gap = tool->is_closed ? 0.15F * unit : reach;
    for (int arm = -1; arm <= 1; arm += 2) {
        outline part = {0};
        add_section(&part, -0.4F * unit, (float)arm * gap, 0, 0, 0);
        for (int i = 0; i <= POINTS; i++) {
            const float along = (float)i / POINTS, girth = tc_ease(-0.06F, 0.42F, along);
            const float bow = 0.55F * unit * sinf(TC_PI * tc_least(along / 0.9F, 1));
            const float rib = along > 0.35F && along < 0.65F && i % 3 == 0 ? 0.72F : 1;
            const float half_thickness = (0.09F + 0.07F * girth) * unit;
            const float x = gap * tc_most(1 - along / 0.9F, 0) + bow + half_thickness * along;
            add_section(&part, (17 * along - 0.3F) * unit, (float)arm * x, half_thickness * rib, 0,
                        (0.12F + 0.6F * girth - 0.2F * tc_ease(0.6F, 1, along)) * unit);
        }
        TC_TRY(add_part(stage, brushed, &axes, TC_PROFILE_BAR, &part, error));
    }
    return TC_OK;
}

static tc_status add_probe(tc_stage *stage, const tc_tool_state *tool, const tc_camera *camera, tc_error *error) {
    tc_axes axes = tc_axes_of(&tool->placement);
    const tc_face solid = {.colour = brushed.colour, .finish = TC_FINISH_STEEL};
    if (tool->solid.kind != TC_SOLID_PLANE) return tc_add_solid(stage, solid, &axes, &tool->solid, error);
    axes.origin +=
        tc_across(camera->focus - axes.origin, axes.y) + axes.y * tc_float_of(tool->solid.radius, TC_LENGTH_BITS);
    const tc_face floor = {.colour = tc_colour(0x5F8088), .finish = TC_FINISH_FLOOR};
    return tc_add_square(stage, floor, &axes, ground_radii * camera->radius, error);
}

tc_status tc_stage_instruments(tc_stage *stage, const tc_sim *sim, const tc_trail *trails, const tc_camera *camera,
                               tc_error *error) {
    for (int32_t i = 0; i < sim->tool_count; i++) {
        const tc_tool_state *tool = &sim->tools[i];
        if (tool->kind == TC_TOOL_PROBE) TC_TRY(add_probe(stage, tool, camera, error));
        if (tool->kind == TC_TOOL_FORCEPS) TC_TRY(add_forceps(stage, tool, error));
        if (tool->kind == TC_TOOL_SCALPEL) TC_TRY(add_scalpel(stage, tool, &trails[i], error));
        if (tool->kind == TC_TOOL_SCISSORS) TC_TRY(add_scissors(stage, tool, error));
    }
    return TC_OK;
}

tc_status tc_stage_ground(tc_stage *stage, const tc_camera *camera, float y, tc_error *error) {
    TC_EACH(const tc_face, face, stage->faces)
        if (face->finish == TC_FINISH_FLOOR) return TC_OK;
    const tc_axes axes = {{camera->focus[0], y, camera->focus[2]}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return tc_add_square(stage, (tc_face){.finish = TC_FINISH_SHADOW}, &axes, ground_radii * camera->radius, error);
}
