#include "render/figures/colliders.h"

#include "render/figures/meshes.h"
#include "render/figures/shapes.h"

enum { JAW_TEETH = 11 };

static const float ground_radii = 3.5F;
static const float framed_radii = 2.5F; // From the middle of the tissue.

// Down y from its tip: the toothed box that collides, and then an arm that bends in to the hinge.
static tc_status add_jaw(tc_stage *stage, const tc_axes *axes, tc_float3 half_size, float offset, float hinge,
                         tc_error *error) {
    const float length = 2 * half_size[0], half = half_size[1], width = half_size[2];
    const float nose = tc_least(width, length / 8), arm = hinge - length;
    tc_part jaw = {0};
    tc_add_section(&jaw, 0, offset - 0.4F * half, 0, 0, 0);
    tc_add_section(&jaw, 0, offset - 0.4F * half, 0.5F * half, 0, 0.55F * width);
    tc_add_section(&jaw, 0.35F * nose, offset - 0.18F * half, 0.82F * half, 0, 0.86F * width);
    for (int i = 0; i <= 4 * JAW_TEETH; i++) {
        const float notch = (i % 4 == 2 ? 0.3F : i % 2 ? 0.15F : 0) * half;
        tc_add_section(&jaw, nose + (length - nose) * (float)i / (4 * JAW_TEETH), offset + notch, half - notch, 0,
                       width);
    }
    for (int i = 1; i <= 12; i++) {
        const float part = (float)i / 12, bend = tc_ease(0, 1.25F, part) / tc_ease(0, 1.25F, 1);
        tc_add_section(&jaw, length + arm * part, offset * (1 - bend), half * (1 + 0.3F * bend), 0,
                       width * (1 - 0.55F * tc_ease(0, 0.7F, part)));
    }
    return tc_add_part(stage, tc_brushed, axes, TC_PROFILE_BAR, &jaw, error);
}

// Down y from the hinge: a fork with a pin through it, a collar, and a long insulated tube.
static tc_status add_shaft(tc_stage *stage, const tc_axes *axes, float radius, tc_error *error) {
    const tc_face insulation = {.colour = {0.075F, 0.08F, 0.09F}, .finish = TC_FINISH_STEEL, .is_slender = true};
    for (int side = -1; side <= 1; side += 2) {
        const float z = 0.66F * radius * (float)side;
        tc_part cheek = {0};
        for (int i = 0; i <= 6; i++) {
            const float angle = TC_PI / 12 * (float)i;
            tc_add_section(&cheek, -0.7F * radius * cosf(angle), 0, 0.7F * radius * sinf(angle), z, 0.2F * radius);
        }
        tc_add_section(&cheek, 1.6F * radius, 0, 0.66F * radius, 0.9F * z, 0.24F * radius);
        TC_TRY(tc_add_part(stage, tc_brushed, axes, TC_PROFILE_BAR, &cheek, error));
    }
    static const float collar[][2] = {{1.2F, 0}, {1.2F, 0.75F}, {1.6F, 0.97F}, {1.8F, 1}, {4, 1}};
    static const float tube[][2] = {{4, 0}, {4, 1}, {4.2F, 1.08F}, {4.4F, 1.08F}, {90, 1.08F}};
    static const float pin[][2] = {{-0.96F, 0}, {-0.94F, 0.2F}, {-0.86F, 0.3F}, {0.86F, 0.3F}, {0.94F, 0.2F}};
    const tc_axes across = tc_axes_along(axes->origin, axes->z, axes->x);
    const struct {
        const float (*radii)[2];
        const tc_axes *axes;
        tc_face face;
    } parts[] = {{collar, axes, tc_polished}, {tube, axes, insulation}, {pin, &across, tc_polished}};
    for (size_t i = 0; i < TC_COUNT_OF(parts); i++) {
        tc_part part = {0};
        for (const float(*at)[2] = parts[i].radii; at < parts[i].radii + TC_COUNT_OF(pin); at++)
            tc_add_section(&part, (*at)[0] * radius, 0, (*at)[1] * radius, 0, (*at)[1] * radius);
        TC_TRY(tc_add_part(stage, parts[i].face, parts[i].axes, TC_PROFILE_ROUND, &part, error));
    }
    return TC_OK;
}

static tc_status add_grasper(tc_stage *stage, const tc_tool_state *tool, tc_error *error) {
    const tc_axes own = tc_axes_of(&tool->placement);
    const tc_float3 half_size = tc_metres(tool->solid.half_size), tip = own.origin + own.x * half_size[0];
    const float offset = tc_float_of(tool->collider.grip.offset, TC_LENGTH_BITS);
    // A broad jaw is a paddle on a slender shaft.
    const float radius = tc_least(half_size[2], 0.05F * sqrtf(half_size[2]));
    const float hinge = 2 * half_size[0] + radius + tc_float_of(tool->collider.grip.widest, TC_LENGTH_BITS);
    for (int side = -1; side <= 1; side += 2) {
        const tc_axes axes = tc_axes_along(tip, -own.x, own.y * (float)side);
        TC_TRY(add_jaw(stage, &axes, half_size, offset, hinge, error));
    }
    const tc_axes axes = tc_axes_along(tip - own.x * hinge, -own.x, own.y);
    return add_shaft(stage, &axes, radius, error);
}

tc_status tc_stage_collider(tc_stage *stage, const tc_tool_state *tool, const tc_camera *camera, tc_error *error) {
    if (tool->kind == TC_TOOL_GRASPER) return add_grasper(stage, tool, error);
    const tc_tool_form *form = &tool->collider.form;
    tc_axes axes = tc_axes_of(&tool->placement);
    const tc_face steel = {.colour = tc_brushed.colour, .finish = TC_FINISH_STEEL};
    if (form->mesh.triangle_count > 0) return tc_add_mesh(stage, steel, &axes, form, error);
    if (tool->solid.kind != TC_SOLID_PLANE)
        return tc_add_solid(stage, steel, &axes, &tool->solid, form->form.taper, error);
    axes.origin +=
        tc_across(camera->focus - axes.origin, axes.y) + axes.y * tc_float_of(tool->solid.radius, TC_LENGTH_BITS);
    const tc_face floor = {.colour = tc_colour(0x5F8088), .finish = TC_FINISH_FLOOR};
    return tc_add_square(stage, floor, &axes, ground_radii * camera->radius, error);
}

tc_status tc_stage_ground(tc_stage *stage, const tc_camera *camera, float y, tc_error *error) {
    TC_EACH(const tc_face, face, stage->faces)
        if (face->finish == TC_FINISH_FLOOR) return TC_OK;
    const tc_axes axes = {{camera->focus[0], y, camera->focus[2]}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return tc_add_square(stage, (tc_face){.finish = TC_FINISH_SHADOW}, &axes, ground_radii * camera->radius, error);
}

static tc_float3 corner_signs(int corner) { return tc_float3_of(tc_corner_offset(corner), 0) * 2 - tc_all(1); }

// Points round a probe. A ball's do not turn with it, so the picture is steady as it rolls.
static int32_t count_outposts(const tc_tool_form *form) {
    return form->mesh.triangle_count > 0 ? form->mesh.vertex_count : 64;
}

static tc_float3 outpost(const tc_tool_form *form, const tc_axes *axes, int32_t index) {
    if (form->mesh.triangle_count > 0) return axes->origin + tc_along_axes(axes, tc_form_vertex(form, index));
    const tc_float3 signs = corner_signs(index / 8);
    const float radius = tc_float_of(form->form.solid.radius + (signs[1] > 0 ? form->form.taper : 0), TC_LENGTH_BITS);
    return axes->origin + tc_along_axes(axes, signs * tc_metres(form->form.solid.half_size)) +
           corner_signs(index % 8) * radius;
}

void tc_frame_colliders(tc_framing *framing, const tc_sim *sim) {
    tc_xyz lower = tc_xyz_all(0), upper = lower;
    for (int32_t i = 0; i < sim->body_count; i++) {
        lower = i == 0 ? sim->bodies[i]->lower : tc_xyz_min(lower, sim->bodies[i]->lower);
        upper = i == 0 ? sim->bodies[i]->upper : tc_xyz_max(upper, sim->bodies[i]->upper);
    }
    const tc_float3 middle = tc_metres(tc_xyz_add(lower, upper)) / 2;
    const float reach = sim->body_count > 0 ? framed_radii * tc_length(tc_metres(upper) - middle) : INFINITY;
    for (const tc_tool_state *tool = sim->tools; tool < sim->tools + sim->tool_count; tool++) {
        const tc_tool_form *form = &tool->collider.form;
        if (!tc_is_colliding(tool) || !(tc_is_free(tool) || form->mesh.triangle_count > 0)) continue;
        const tc_axes axes = tc_axes_of(&tool->placement);
        bool fits = true;
        for (int32_t i = 0; fits && i < count_outposts(form); i++)
            fits = tc_length(outpost(form, &axes, i) - middle) <= reach;
        for (int32_t i = 0; fits && i < count_outposts(form); i++) tc_frame_point(framing, outpost(form, &axes, i));
    }
}
