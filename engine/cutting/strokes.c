#include "engine/cutting/strokes.h"

#include "engine/materials/regions.h"

enum { CHORD = 2 * TC_VOXEL_SIDE };

// An incision is as long as the blade's track on the surface, and as deep as the blade reaches square to that. A blade
// with neither end buried, or both, has no one track, and goes by the mean `advance` of its `edge`.
static void follow_track(const tc_engagement *engagement, tc_xyz edge, tc_xyz advance, int64_t width,
                         tc_open_stroke *stroke) {
    const bool has_mouth = engagement->is_buried[0] != engagement->is_buried[1];
    const tc_xyz mouth = engagement->ends[engagement->is_buried[0]];
    stroke->chord =
        tc_xyz_add(stroke->chord, has_mouth && stroke->has_mouth ? tc_xyz_sub(mouth, stroke->mouth) : advance);
    stroke->mouth = mouth;
    stroke->has_mouth = has_mouth;
    tc_xyz along;
    if (has_mouth && tc_xyz_split(stroke->last_chord, &along) > 0)
        width = tc_xyz_length(tc_xyz_cross(edge, along, TC_UNIT_BITS));
    stroke->width = tc_max(stroke->width, width);
    if (tc_xyz_length(stroke->chord) < CHORD) return;
    stroke->travel += tc_xyz_length(stroke->chord);
    stroke->last_chord = stroke->chord;
    stroke->chord = tc_xyz_all(0);
}

void tc_measure_stroke(const tc_body *body, tc_frame frame, const tc_engagement *engagement, tc_open_stroke *stroke) {
    const int32_t count = engagement->fresh.count;
    stroke->has_mouth &= count > 0;
    if (count == 0) return;
    int64_t area = 0, swept = 0;
    tc_xyz middle = {0}, edge = {0}, advance = {0}, push = {0};
    TC_EACH(const tc_engaged_sample, sample, engagement->fresh) {
        const int64_t size = tc_xyz_length(tc_xyz_cross(sample->span, sample->advance, 0));
        const int64_t gained = sample->retreats ? -size : size;
        stroke->region_area[tc_region_at(body, sample->place)] += gained;
        for (int axis = 0; axis < 3; axis++) stroke->moment[axis] += (tc_i128)gained * sample->place.e[axis];
        area += gained;
        swept += size;
        edge = tc_xyz_add(edge, sample->span);
        middle = tc_xyz_add(middle, sample->place);
        advance = tc_xyz_add(advance, sample->advance);
        push = tc_xyz_add(push, sample->direction);
    }
    tc_xyz_split(push, &stroke->direction);
    advance = tc_xyz_ratio(advance, 1, count);
    const int64_t length = tc_xyz_length(edge), width = tc_min(swept / tc_max(tc_xyz_length(advance), 1), length);
    if (stroke->width == 0) stroke->start = tc_xyz_ratio(middle, 1, count);
    stroke->area += area;
    const bool is_upright = tc_abs(frame.rotation.row[1].e[2]) >= tc_abs(stroke->direction.e[1]);
    if (is_upright || engagement->is_buried[0] != engagement->is_buried[1]) stroke->dragged_area += area;
    // A blade that slides in or out along its own edge makes the cut no longer.
    stroke->has_mouth &= 16 * width >= length;
    if (16 * width < length) return;
    stroke->end = tc_xyz_ratio(middle, 1, count);
    follow_track(engagement, edge, advance, width, stroke);
}

static int64_t true_area(const tc_body *body, int64_t area) {
    const int64_t face = tc_mul_shift(body->voxel, body->voxel, 20);
    return tc_mul_shift(tc_max(area, 0), face, 2 * TC_LATTICE_BITS + 2 * TC_LENGTH_BITS - 20 - TC_AREA_BITS);
}

void tc_report_stroke(const tc_sim *sim, const tc_open_stroke *stroke) {
    if (!stroke->has_cut || stroke->area <= 0) return;
    tc_stroke result = stroke->measures;
    const tc_body *body = sim->bodies[result.body];
    const int64_t travel = tc_mul_shift(stroke->travel + tc_xyz_length(stroke->chord), body->voxel, TC_LATTICE_BITS),
                  width = tc_mul_shift(stroke->width, body->voxel, TC_LATTICE_BITS);
    // A blade that is pressed flat into tissue makes a cut as long as its edge, and as deep as it went.
    const bool is_dragged = 2 * stroke->dragged_area >= stroke->area;
    result.length = is_dragged ? travel : width;
    result.depth = is_dragged ? width : travel;
    result.area = true_area(body, stroke->area);
    for (int32_t i = 0; i < body->regions.count; i++) result.region_area[i] = true_area(body, stroke->region_area[i]);
    tc_xyz centre;
    for (int axis = 0; axis < 3; axis++)
        centre.e[axis] = tc_saturate(tc_divide(stroke->moment[axis], stroke->area), INT32_MAX);
    result.start = tc_rest_position(body, stroke->start);
    result.end = tc_rest_position(body, stroke->end);
    result.centre = tc_rest_position(body, centre);
    tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_STROKE, .body = body->index, .stroke = result});
}

void tc_open_stroke_free(tc_open_stroke *stroke) {
    free(stroke->fronts.items);
    free(stroke->samples.items);
}
