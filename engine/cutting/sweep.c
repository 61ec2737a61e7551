// In the blade's frame the blade stands still, and each lattice edge sweeps a quadrilateral. The edge breaks if that
// winds round the blade. Winding numbers are exact, and add up across edges and across moments, so however the tissue
// moves, a cut has no holes. The blade is set a hair to one side, which settles one that runs through nodes.
#include "engine/cutting/sweep.h"

#include "engine/cutting/blades.h"
#include "engine/cutting/breaks.h"
#include "engine/cutting/engagement.h"
#include "engine/tissue/bodies.h"
#include "engine/tools/colliders.h"

enum {
    MOST_MOMENTS = 1 << 20,
    HAIR = 1024,   // In a voxel.
    OVERRUN = 256, // Likewise: how much further a stroke reaches at its start, its end and the ends of the edge.
    POSITION_SHIFT = TC_LENGTH_BITS - TC_POSITION_BITS
};

// A ball around a copy at each end of the step.
typedef struct candidate {
    int32_t copy;
    int64_t radius;
    tc_xyz centre[2];
} candidate;

typedef struct sweep {
    const tc_sim *sim;
    tc_body *body;
    tc_open_stroke *stroke;
    const int32_t *positions[2][3];
    int32_t first_slot;
    int64_t travel; // The most that the blade and any candidate move relative to each other in the step.
    TC_LIST(candidate) candidates;
    uint8_t *sides;   // For each slot: the sides of the blade's box that it stays beyond, a bit for each.
    tc_indices stack; // Those of them that are near, for each span of time that is being halved.
    tc_blade_moment moment;
    tc_engagement engagement;
} sweep;

static tc_xyz node_position(const sweep *self, int is_end, int32_t node) {
    const int32_t at = self->body->layout.slot_of_node.items[node] - self->first_slot;
    const int32_t *const *positions = self->positions[is_end];
    return tc_xyz_of(positions[0][at] * TC_ONE(POSITION_SHIFT), positions[1][at] * TC_ONE(POSITION_SHIFT),
                     positions[2][at] * TC_ONE(POSITION_SHIFT));
}

static tc_xyz between(tc_xyz from, tc_xyz to, int64_t part, int64_t whole) {
    return tc_xyz_add(from, tc_xyz_scale(tc_xyz_sub(to, from), part, tc_bit_length((uint64_t)whole) - 1));
}

static tc_status consider_copy(sweep *self, int32_t copy, const tc_xyz box[2], tc_error *error) {
    const int32_t *nodes = self->body->topology.copies.items[copy].node;
    tc_xyz lower[2] = {tc_xyz_all(INT64_MAX), tc_xyz_all(INT64_MAX)},
           upper[2] = {tc_xyz_all(INT64_MIN), tc_xyz_all(INT64_MIN)};
    for (int i = 0; i < 16; i++) {
        const tc_xyz position = node_position(self, i % 2, nodes[i / 2]);
        lower[i % 2] = tc_xyz_min(lower[i % 2], position);
        upper[i % 2] = tc_xyz_max(upper[i % 2], position);
    }
    if (!tc_boxes_meet(tc_xyz_min(lower[0], lower[1]), tc_xyz_max(upper[0], upper[1]), box[0], box[1],
                       self->body->voxel / 2))
        return TC_OK;
    candidate found = {.copy = copy};
    for (int is_end = 0; is_end < 2; is_end++) found.centre[is_end] = between(lower[is_end], upper[is_end], 1, 2);
    found.radius = tc_xyz_length(tc_xyz_max(tc_xyz_sub(upper[0], lower[0]), tc_xyz_sub(upper[1], lower[1]))) / 2;
    self->travel = tc_max(self->travel, tc_xyz_length(tc_xyz_sub(found.centre[1], found.centre[0])));
    TC_APPEND(self->stack, error, self->candidates.count);
    TC_APPEND(self->candidates, error, found);
    return TC_OK;
}

static void find_sides(const sweep *self, const tc_xyz box[2], int32_t slots) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t lower = (box[0].e[axis] - self->body->voxel / 2) >> POSITION_SHIFT,
                      upper = (box[1].e[axis] + self->body->voxel / 2) >> POSITION_SHIFT;
        const int32_t *start = self->positions[0][axis], *end = self->positions[1][axis];
        uint8_t *sides = self->sides;
        for (int32_t at = 0; at < slots; at++)
            sides[at] = (uint8_t)(sides[at] << 2 | (tc_max(start[at], end[at]) < lower) << 1 |
                                  (tc_min(start[at], end[at]) > upper));
    }
}

static tc_status find_candidates(sweep *self, const tc_xyz box[2], tc_error *error) {
    const tc_topology *topology = &self->body->topology;
    const int32_t *slots = self->body->layout.slot_of_node.items;
    const int32_t count = tc_body_range(self->body, TC_NODES).end - self->first_slot;
    self->sides = calloc((size_t)count, 1);
    if (!self->sides) return TC_NO_MEMORY(error);
    find_sides(self, box, count);
    for (int32_t copy = 0; copy < topology->copies.count; copy++) {
        const tc_copy *record = &topology->copies.items[copy];
        if (!record->real) continue;
        int beyond = 0xFF;
        TC_UNROLL
        for (int corner = 0; corner < 8; corner++)
            beyond &= self->sides[slots[record->node[corner]] - self->first_slot];
        if (!beyond) TC_TRY(consider_copy(self, copy, box, error));
    }
    return TC_OK;
}

static tc_i128 cross(tc_xyz a, tc_xyz b) { return (tc_i128)a.e[0] * b.e[1] - (tc_i128)a.e[1] * b.e[0]; }

// How a side of a polygon crosses the ray along +x from a point just off the origin.
static int ray_crossing(tc_xyz from, tc_xyz to) {
    if ((from.e[1] > 0) == (to.e[1] > 0)) return 0;
    return to.e[1] > 0 ? cross(from, to) > 0 : -(cross(from, to) < 0);
}

// `part` / `whole` in Q16, from 0 to 1.
static int64_t share_of(tc_i128 part, tc_i128 whole) {
    if (whole == 0) return TC_VOXEL_SIDE / 2;
    const tc_i128 share = tc_divide((whole < 0 ? -part : part) * TC_VOXEL_SIDE, tc_abs128(whole));
    return tc_max(tc_saturate(share, TC_VOXEL_SIDE), 0);
}

// Whether the edge from corner `a` to corner `b` meets the blade's line, and if so where on each.
static bool meets_line(const tc_xyz before[8], const tc_xyz after[8], int a, int b, int64_t *along, int64_t *height) {
    if (ray_crossing(before[a], before[b]) + ray_crossing(before[b], after[b]) + ray_crossing(after[b], after[a]) +
            ray_crossing(after[a], before[a]) ==
        0)
        return false;
    const tc_i128 first = cross(before[a], before[b]), last = cross(after[a], after[b]);
    const int64_t when = share_of(first, first - last);
    const tc_xyz from = between(before[a], after[a], when, TC_VOXEL_SIDE),
                 to = between(before[b], after[b], when, TC_VOXEL_SIDE);
    const tc_xyz way = tc_xyz_sub(to, from), turned = tc_xyz_of(-way.e[1], way.e[0], 0);
    *along = share_of(-cross(from, turned), cross(way, turned));
    *height = between(from, to, *along, TC_VOXEL_SIDE).e[2];
    return true;
}

// Whether tissue goes on for half a voxel past a place on an edge, `way` being in the blade's frame.
static bool goes_on(const sweep *self, const tc_passed_copy *passed, tc_xyz place, tc_xyz way) {
    if (!passed->is_mapped) return false;
    tc_xyz_split(tc_map_vector(&passed->map, way), &way);
    place = tc_clamp_to_cell(place, tc_cell_of_copy(&self->body->topology, passed->copy), TC_VOXEL_SIDE / OVERRUN);
    return tc_shell_winding(&self->body->shell,
                            tc_xyz_add(place, tc_xyz_scale(way, TC_VOXEL_SIDE / 2, TC_UNIT_BITS))) != 0;
}

// A cut can only end on a lattice edge, so one that ends within tissue is taken to the nearest: along the blade, and if
// `rounding` is not zero, that way. It is never taken through to the far surface.
static tc_status break_edges(sweep *self, const tc_passed_copy *passed, const tc_xyz before[8], const tc_xyz after[8],
                             tc_xyz normal, tc_xyz rounding, tc_error *error) {
    tc_topology *topology = &self->body->topology;
    const int real = topology->copies.items[passed->copy].real;
    const int64_t voxel = self->body->voxel, length = self->moment.tool->blade.length;
    const bool *is_buried = self->engagement.is_buried;
    for (int i = 0; i < 12; i++) {
        const int axis = i / 4, a = tc_edge_corner(axis, i % 4), b = a | 1 << axis;
        int64_t along, height;
        if (!(real >> a & real >> b & 1) || !meets_line(before, after, a, b, &along, &height)) continue;
        const tc_xyz site = tc_add_corner(tc_cell_of_copy(topology, passed->copy), a);
        const int64_t past = height - tc_clamp(height, 0, length);
        if (tc_abs(past) > (is_buried[past > 0] ? voxel / 2 : voxel / OVERRUN) ||
            tc_find_crossing(topology, site, axis))
            continue;
        tc_xyz place = tc_cell_origin(site);
        place.e[axis] += along;
        if (tc_abs(past) > voxel / OVERRUN && !goes_on(self, passed, place, tc_xyz_of(0, 0, past))) continue;
        if (tc_xyz_peak(rounding) > 0 && !goes_on(self, passed, place, rounding)) continue;
        if (!(is_buried[0] && height < 2 * voxel) && !(is_buried[1] && height > length - 2 * voxel))
            TC_APPEND(self->stroke->fronts, error, topology->crossings.count);
        self->stroke->has_cut = true;
        TC_TRY(tc_break_edge(topology, site, axis, along, normal, error));
    }
    return TC_OK;
}

// As if the blade went on along `direction` from where it is among `corners`.
static tc_status overrun(sweep *self, const tc_passed_copy *passed, const tc_xyz corners[8], tc_xyz direction,
                         bool is_rounding, tc_error *error) {
    const tc_xyz way = tc_xyz_scale(direction, self->body->voxel / (is_rounding ? 2 : OVERRUN), TC_UNIT_BITS);
    tc_xyz beyond[8];
    for (int corner = 0; corner < 8; corner++) beyond[corner] = tc_xyz_sub(corners[corner], way);
    return break_edges(self, passed, corners, beyond, tc_cut_normal(&passed->map, direction),
                       is_rounding ? way : tc_xyz_all(0), error);
}

// `phase` is the stroke's before this moment. The ends of an incision are rounded as the blade starts along it after a
// stab, and as it starts to be drawn out.
static tc_status cut_copy(sweep *self, const tc_passed_copy *passed, int64_t part, tc_stroke_phase phase,
                          tc_error *error) {
    tc_xyz drift = {0}, forward;
    for (int corner = 0; corner < 8; corner++)
        drift = tc_xyz_add(drift, tc_xyz_sub(passed->before[corner], passed->after[corner]));
    drift.e[2] = 0;
    const bool drifts = tc_xyz_split(drift, &forward) > 0;
    const tc_xyz backward = tc_xyz_scale(forward, -1, 0), own = passed->blade_motion;
    TC_TRY(break_edges(self, passed, passed->before, passed->after, tc_cut_normal(&passed->map, forward), tc_xyz_all(0),
                       error));
    if (drifts && part == 0) TC_TRY(overrun(self, passed, passed->before, backward, false, error));
    if (drifts && part + 1 == self->moment.parts) TC_TRY(overrun(self, passed, passed->after, forward, false, error));
    if (self->engagement.samples.count == 0 || tc_xyz_peak(own) <= self->body->voxel / HAIR) return TC_OK;

    const bool slides = 16 * tc_max(tc_abs(own.e[0]), tc_abs(own.e[1])) < tc_abs(own.e[2]);
    if (!slides) self->stroke->phase = TC_STROKE_ADVANCING;
    if (!slides && drifts && phase == TC_STROKE_STABBED)
        return overrun(self, passed, passed->before, backward, true, error);
    if (!slides || phase == TC_STROKE_WITHDRAWING) return TC_OK;
    self->stroke->phase = phase == TC_STROKE_ADVANCING ? TC_STROKE_WITHDRAWING : TC_STROKE_STABBED;
    if (phase != TC_STROKE_ADVANCING) return TC_OK;
    return overrun(self, passed, passed->before, tc_rotate_back(&self->moment.frame.rotation, self->stroke->direction),
                   true, error);
}

static tc_status pass_copy(sweep *self, int32_t copy, const tc_frame frames[2], int64_t part, tc_error *error) {
    const int64_t voxel = self->body->voxel;
    const tc_xyz hair = tc_xyz_of(voxel / HAIR, voxel / HAIR * 5 / 13, 0),
                 blade[2] = {{{0}}, {{0, 0, self->moment.tool->blade.length}}};
    tc_passed_copy passed = {.copy = copy};
    tc_xyz lower = tc_xyz_all(INT64_MAX), upper = tc_xyz_all(INT64_MIN), world = {0};
    for (int i = 0; i < 16; i++) {
        const int32_t node = self->body->topology.copies.items[copy].node[i / 2];
        world = between(node_position(self, 0, node), node_position(self, 1, node), part + i % 2, self->moment.parts);
        const tc_xyz local = tc_xyz_add(tc_to_local(&frames[i % 2], world), hair);
        (i % 2 ? passed.after : passed.before)[i / 2] = local;
        lower = tc_xyz_min(lower, local);
        upper = tc_xyz_max(upper, local);
    }
    if (!tc_boxes_meet(lower, upper, blade[0], blade[1], voxel / 2)) return TC_OK;
    passed.blade_motion = tc_xyz_sub(tc_to_local(&frames[0], world), tc_to_local(&frames[1], world));
    passed.is_mapped = tc_map_cell(passed.after, &passed.map);
    TC_APPEND(self->moment.copies, error, passed);
    return TC_OK;
}

static tc_status note_engagement(const tc_engagement *engagement, bool ends_step, tc_open_stroke *stroke,
                                 tc_error *error) {
    tc_xyz push = {0};
    TC_EACH(const tc_engaged_sample, sample, engagement->samples) {
        if (sample->is_old) continue;
        push = tc_xyz_add(push, sample->direction);
        if (ends_step) TC_APPEND(stroke->samples, error, *sample);
    }
    if (tc_xyz_peak(push) > 0) tc_xyz_split(push, &stroke->direction);
    stroke->has_entered |= engagement->samples.count > 0;
    stroke->is_within = ends_step && engagement->is_within;
    return TC_OK;
}

static tc_status sweep_moment(sweep *self, int32_t first, int64_t part, tc_error *error) {
    tc_blade_moment *moment = &self->moment;
    const tc_frame frames[2] = {tc_blade_frame(moment->tool, part, moment->parts),
                                tc_blade_frame(moment->tool, part + 1, moment->parts)};
    moment->frame = frames[1];
    moment->copies.count = 0;
    for (int32_t i = first; i < self->stack.count; i++)
        TC_TRY(pass_copy(self, self->candidates.items[self->stack.items[i]].copy, frames, part, error));
    TC_TRY(tc_engage(self->body, moment, self->stroke->direction, &self->engagement, error));
    const int64_t area = self->stroke->tally.area;
    TC_TRY(tc_measure_stroke(self->body, &self->engagement, &self->stroke->tally, error));
    tc_report_cut(self->sim, self->stroke, &self->engagement, self->stroke->tally.area > area);
    TC_TRY(note_engagement(&self->engagement, part + 1 == moment->parts, self->stroke, error));
    const tc_stroke_phase phase = self->stroke->phase;
    TC_EACH(const tc_passed_copy, passed, moment->copies) TC_TRY(cut_copy(self, passed, part, phase, error));
    return TC_OK;
}

// The moments from `part` on, of which there are `count`, against the candidates in the stack from `first` on.
static tc_status sweep_span(sweep *self, int32_t first, int64_t part, int64_t count, tc_error *error) {
    const int64_t whole = 2 * self->moment.parts, middle = 2 * part + count;
    const int64_t slack = tc_mul_div(self->travel, count, whole) + self->body->voxel / 2;
    const tc_frame frame = tc_blade_frame(self->moment.tool, middle, whole);
    const int32_t end = self->stack.count;
    for (int32_t i = first; i < end; i++) {
        const int32_t index = self->stack.items[i];
        const candidate *ball = &self->candidates.items[index];
        tc_xyz away = tc_to_local(&frame, between(ball->centre[0], ball->centre[1], middle, whole));
        away.e[2] -= tc_clamp(away.e[2], 0, self->moment.tool->blade.length);
        if (tc_xyz_dot(away, away, 32) <= tc_mul_shift(ball->radius + slack, ball->radius + slack, 32))
            TC_APPEND(self->stack, error, index);
    }
    if (self->stack.count > end && count == 1) TC_TRY(sweep_moment(self, end, part, error));
    for (int half = 0; self->stack.count > end && count > 1 && half < 2; half++)
        TC_TRY(sweep_span(self, end, part + half * count / 2, count / 2, error));
    self->stack.count = end;
    return TC_OK;
}

static tc_status sweep_step(sweep *self, tc_error *error) {
    const tc_tool_state *tool = self->moment.tool;
    const tc_blade *blade = &tool->blade;
    const int64_t turning = tc_turning_travel(tool, tc_xyz_length(blade->edge.origin) + blade->length + blade->reach);
    tc_xyz box[2] = {tc_xyz_all(INT64_MAX), tc_xyz_all(INT64_MIN)};
    for (int i = 0; i < 4; i++) {
        const tc_frame frame = tc_blade_frame(tool, i / 2, 1);
        const tc_xyz end = tc_to_world(&frame, tc_xyz_of(0, 0, i % 2 * blade->length));
        box[0] = tc_xyz_min(box[0], tc_xyz_sub(end, tc_xyz_all(turning / 2)));
        box[1] = tc_xyz_max(box[1], tc_xyz_add(end, tc_xyz_all(turning / 2)));
    }
    tc_body *body = self->body;
    if (!tc_boxes_meet(tc_xyz_min(body->lower, body->last_lower), tc_xyz_max(body->upper, body->last_upper), box[0],
                       box[1], body->voxel))
        return TC_OK;
    TC_TRY(tc_need_shell(body, error));
    TC_TRY(find_candidates(self, box, error));
    self->travel += tc_xyz_length(tc_xyz_sub(tool->target.position, tool->placement.position)) + turning +
                    tc_mul_shift(blade->reach, tc_abs(blade->target_closure - blade->closure), TC_PARAMETER_BITS);
    self->moment.parts = tc_min(TC_ONE(tc_bit_length((uint64_t)(4 * self->travel / body->voxel))), MOST_MOMENTS);
    return sweep_span(self, 0, 0, self->moment.parts, error);
}

tc_status tc_sweep_blade(const tc_sim *sim, tc_body *body, const int32_t *const start[3], tc_open_stroke *stroke,
                         tc_error *error) {
    sweep self = {.sim = sim,
                  .body = body,
                  .stroke = stroke,
                  .first_slot = tc_body_range(body, TC_NODES).first,
                  .moment = {.tool = &sim->tools[stroke->tool], .is_loaded = body->couplings[stroke->tool].is_loaded}};
    for (int axis = 0; axis < 3; axis++) {
        self.positions[0][axis] = start[axis];
        self.positions[1][axis] = sim->scene.position[axis] + self.first_slot;
    }
    stroke->is_within = false;
    stroke->samples.count = 0;
    const tc_status status = sweep_step(&self, error);
    free(self.candidates.items);
    free(self.stack.items);
    free(self.sides);
    free(self.moment.copies.items);
    tc_engagement_free(&self.engagement);
    return status;
}
