#include "render/figures/ties.h"

#include "engine/contact/ties.h"
#include "engine/tissue/places.h"
#include "render/figures/shapes.h"

enum { SPAN_POINTS = 21, KNOT_POINT = 3, COIL_POINTS = 37, TAIL_POINTS = 7 };

static const float thread_voxels = 0.09F; // Its radius.

// One end of a stitch, and where its thread comes out.
typedef struct puncture {
    tc_float3 end, position, normal;
} puncture;

// The part of a stitch that shows. It runs along x from the origin, and y is out of the tissue.
typedef struct span {
    tc_axes axes;
    float length, radius;
    float heights[SPAN_POINTS];
} span;

// The weights of the corners at the point of a triangle that is nearest to the origin.
static tc_float3 nearest_weights(const tc_float3 corners[3]) {
    const tc_float3 normal = tc_cross(corners[1] - corners[0], corners[2] - corners[0]);
    tc_float3 weights = {0};
    for (int i = 0; i < 3; i++) weights[i] = tc_dot(tc_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), normal);
    if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0) return weights / tc_dot(weights, tc_all(1));
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        const tc_float3 edge = corners[(i + 1) % 3] - corners[i];
        const float part = tc_unit_clamp(-tc_dot(corners[i], edge) / tc_dot(edge, edge));
        const float distance = tc_length(corners[i] + edge * part);
        if (distance >= least) continue;
        least = distance;
        weights = tc_all(0);
        weights[i] = 1 - part, weights[(i + 1) % 3] = part;
    }
    return weights;
}

// The nearest place on the original surface of its own piece, found at rest so that it does not wander as the tissue
// moves. An end that is deeper than `reach` stays buried.
static puncture find_puncture(const tc_sim *sim, const tc_skin *skin, const tc_tie_end *end, float reach) {
    const tc_body *body = sim->bodies[end->body];
    const int32_t piece = tc_piece_id_of_copy(body, (int32_t)end->copy);
    const tc_float3 position = tc_metres(tc_tie_end_position(sim, end));
    puncture found = {.end = position, .position = position};
    float least = reach / tc_float_of(body->voxel, TC_LENGTH_BITS);
    TC_EACH(const tc_surface_face, face, skin->surface.faces) {
        if (face->is_wall) continue;
        tc_float3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                tc_float3_of(tc_xyz_sub(tc_vertex_place(&skin->surface, face->vertex[i]), end->place), TC_LATTICE_BITS);
        const tc_float3 weights = nearest_weights(corners);
        const float distance = tc_length(corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2]);
        const tc_surface_vertex *vertices = skin->surface.vertices.items;
        if (distance >= least || tc_piece_id_of_copy(body, vertices[face->vertex[0]].copy) != piece) continue;
        least = distance;
        for (int i = 0; i < 3; i++)
            corners[i] = tc_metres(tc_copy_position(sim, body, vertices[face->vertex[i]].copy,
                                                    tc_vertex_place(&skin->surface, face->vertex[i])));
        found.position = corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2];
        found.normal = tc_direction(tc_cross(corners[1] - corners[0], corners[2] - corners[0]));
    }
    return found;
}

// A taut thread over a peak runs straight from it to each end.
static void lift_span(span *self, float along, float height) {
    if (along <= 0 || along >= 1 || height <= 0 || height > self->length * tc_least(along, 1 - along) * 1.5F) return;
    for (int i = 0; i < SPAN_POINTS; i++) {
        const float part = (float)i / (SPAN_POINTS - 1);
        self->heights[i] = tc_most(height * tc_least(part / along, (1 - part) / (1 - along)), self->heights[i]);
    }
}

// Lifts it over each edge of its own tissue that crosses its plane.
static void drape_span(span *self, const tc_stage *stage, int32_t face_count, const tc_tie *tie) {
    for (int32_t index = 0; index < face_count; index++) {
        const tc_face *face = &stage->faces.items[index];
        if (face->body != tie->ends[0].body && face->body != tie->ends[1].body) continue;
        tc_float3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = tc_onto_axes(&self->axes, stage->vertices.items[face->vertex[i]].position - self->axes.origin);
        for (int i = 0; i < 3; i++) {
            const tc_float3 from = corners[i], to = corners[(i + 1) % 3];
            if ((from[2] < 0) == (to[2] < 0)) continue;
            const tc_float3 crossing = tc_mix(from, to, from[2] / (from[2] - to[2]));
            lift_span(self, crossing[0] / self->length, crossing[1]);
        }
    }
}

// It lies on the tissue and dives in at each end. Slack makes it an arch that is longer by about that much.
static tc_float3 span_point(const span *self, int index, float slack) {
    const float part = (float)index / (SPAN_POINTS - 1), arch = 4 * part * (1 - part);
    const float height = self->heights[index] + 1.3F * self->radius * sqrtf(sqrtf(arch)) +
                         arch * sqrtf(slack * (0.375F * self->length + 0.25F * slack));
    return self->axes.origin + self->axes.x * (part * self->length) + self->axes.y * height;
}

// Three throws, and two ears that are cut short.
static tc_status add_knot(tc_stage *stage, tc_face face, const tc_axes *axes, float radius, tc_error *error) {
    tc_float3 points[COIL_POINTS];
    for (int i = 0; i < COIL_POINTS; i++) {
        const float part = (float)i / (COIL_POINTS - 1), angle = 6 * TC_PI * part,
                    girth = 1 + 0.6F * sinf(TC_PI * part);
        const tc_float3 local = {4.6F * (part - 0.5F), 0.9F + girth * cosf(angle), girth * sinf(angle)};
        points[i] = axes->origin + tc_along_axes(axes, local * radius);
    }
    TC_TRY(tc_add_cord(stage, face, points, COIL_POINTS, radius, error));
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < TAIL_POINTS; i++) {
            const float part = (float)i / (TAIL_POINTS - 1);
            const tc_float3 local = {-part * (2 + 7 * part), 1.5F + part * (7 - 2 * part),
                                     (float)side * part * (13 - 3 * part)};
            points[i] = axes->origin + tc_along_axes(axes, local * radius);
        }
        TC_TRY(tc_add_cord(stage, face, points, TAIL_POINTS, 0.85F * radius, error));
    }
    return TC_OK;
}

static tc_status add_stitch(tc_stage *stage, int32_t face_count, const tc_sim *sim, const tc_skin *skins,
                            const tc_tie *tie, tc_error *error) {
    const tc_face thread = {.colour = tc_colour(0x1C3C9E), .finish = TC_FINISH_PLAIN, .is_slender = true};
    const float voxel = tc_float_of(
        tc_min(sim->bodies[tie->ends[0].body]->voxel, sim->bodies[tie->ends[1].body]->voxel), TC_LENGTH_BITS);
    const float reach = tc_most(tc_float_of(tie->goal, TC_LENGTH_BITS), 2 * voxel);
    const puncture from = find_puncture(sim, &skins[tie->ends[0].body], &tie->ends[0], reach);
    const puncture to = find_puncture(sim, &skins[tie->ends[1].body], &tie->ends[1], reach);
    span over = {.length = tc_length(to.position - from.position), .radius = thread_voxels * voxel};
    const tc_float3 along = over.length > 0 ? tc_direction(to.position - from.position) : tc_any_across(from.normal);
    const tc_float3 outward = tc_across(from.normal + to.normal, along);
    over.axes =
        tc_axes_along(from.position, tc_length(outward) > 0.1F ? tc_direction(outward) : tc_any_across(along), along);
    if (over.length > over.radius) drape_span(&over, stage, face_count, tie);

    const float slack = tc_most(tc_float_of(tie->length, TC_LENGTH_BITS) - tc_length(to.end - from.end), 0);
    tc_float3 points[SPAN_POINTS + 2] = {from.end, [SPAN_POINTS + 1] = to.end};
    for (int i = 0; i < SPAN_POINTS; i++) points[i + 1] = span_point(&over, i, slack);
    TC_TRY(tc_add_cord(stage, thread, points, SPAN_POINTS + 2, over.radius, error));
    // The buried half of the loop shows in a wound that is still open.
    TC_TRY(tc_add_cord(stage, thread, (tc_float3[]){from.end, to.end}, 2, over.radius, error));
    over.axes.origin = points[KNOT_POINT + 1];
    return add_knot(stage, thread, &over.axes, over.radius, error);
}

tc_status tc_stage_stitches(tc_stage *stage, const tc_sim *sim, const tc_skin *skins, tc_error *error) {
    const int32_t face_count = stage->faces.count;
    TC_EACH(const tc_tie, tie, sim->ties)
        if (tie->is_holding && tie->tool < 0) TC_TRY(add_stitch(stage, face_count, sim, skins, tie, error));
    return TC_OK;
}

tc_status tc_stage_attachments(tc_stage *stage, const tc_sim *sim, tc_error *error) {
    const tc_line line = {.colour = tc_colour(0xFFE14D), .width = 2.2F, .opacity = 1};
    const tc_line dot = {.colour = line.colour, .width = 9, .opacity = 1, .hidden_opacity = 0.7F};
    TC_EACH(const tc_tie, tie, sim->ties) {
        if (!tie->is_holding || tie->tool < 0) continue;
        const tc_tool_state *tool = &sim->tools[tie->tool];
        const tc_axes axes = tc_axes_of(&tool->placement);
        const tc_float3 point = tc_metres(tc_tie_end_position(sim, &tie->ends[1]));
        // A plane's origin is no special place on it.
        const tc_float3 foot =
            tc_metres(tie->offset) * (tc_float3){1, 0, 1} * (tool->solid.kind == TC_SOLID_PLANE ? 1.0F : 0);
        TC_TRY(tc_add_line(stage, dot, point, point, error));
        TC_TRY(tc_add_line(stage, line, point, axes.origin + tc_along_axes(&axes, foot), error));
    }
    return TC_OK;
}
