// Thin tools against tissue: the facets that each sharp bead might press, and the blunt beads that might dent each
// facet.
#include "engine/contact/contact.h"
#include "engine/contact/search.h"
#include "engine/tools/colliders.h"
#include "engine/tools/shaping.h"

enum { MOST_OPTIONS = 64, FACINGS = 6 };

typedef struct live_bead {
    tc_feeler feeler;
    tc_span_box box;
    int32_t id, index; // The index is in the scene, or -1 until some bond has it.
} live_bead;

// One part of a tool against one body.
typedef struct denter {
    tc_sim *sim;
    const tc_body *body;
    int32_t tool, jaw;
    const tc_beads *beads;
    tc_frame frame;
    tc_slack slack;
    TC_LIST(live_bead) live;
    tc_indices patches; // Of facets, that any of those might reach.
    tc_indices found;   // The facets for the tip in hand, or the beads for the patch.
} denter;

// Where a point of the part is at the end of the step, if nothing stops it.
static tc_xyz destination(const denter *self, const tc_frame *end, tc_xyz local, tc_xyz start) {
    const tc_tool_motion *motion = &self->sim->scene.tools[self->tool];
    local.e[1] += self->jaw * tc_max(motion->jaws.least[1], motion->jaws.start - motion->jaws.travel);
    if (!motion->is_free) return tc_to_world(end, local);
    const tc_xyz swing =
        tc_xyz_cross(motion->spin, tc_xyz_sub(start, self->frame.origin), 20 + TC_LENGTH_BITS - TC_VELOCITY_BITS);
    return tc_xyz_add(start, tc_xyz_ratio(tc_xyz_add(motion->velocity, swing),
                                          TC_ONE(TC_LENGTH_BITS - TC_VELOCITY_BITS), self->sim->settings.rate));
}

static void widen(tc_span_box *box, const tc_span_box *other) {
    *box = (tc_span_box){tc_xyz_min(box->lower, other->lower), tc_xyz_max(box->upper, other->upper)};
}

static tc_status place_beads(denter *self, tc_error *error) {
    const tc_sim *sim = self->sim;
    const tc_tool_motion *motion = &sim->scene.tools[self->tool];
    const tc_frame end = tc_frame_of(&motion->to);
    const tc_range range = sim->search->patches_of[self->body->index];
    const int64_t voxel = self->body->voxel >> TC_FINE_SHIFT;
    self->frame = tc_frame_of(&motion->from);
    self->slack =
        tc_slack_of(sim->search->pace[self->body->index] + (tc_tool_stray(sim, self->tool) >> TC_FINE_SHIFT), voxel);
    tc_span_box body = {tc_xyz_all(INT32_MAX), tc_xyz_all(INT32_MIN)};
    for (int32_t i = range.first; i < range.end; i++) widen(&body, &sim->search->patches.items[i].box);
    self->live.count = 0;
    for (int32_t id = 0; id < self->beads->count; id++) {
        const tc_bead *bead = &self->beads->items[id];
        const tc_xyz start =
            tc_to_world(&self->frame, tc_xyz_add(bead->centre, tc_xyz_of(0, self->jaw * motion->jaws.start, 0)));
        const tc_feeler feeler = {tc_coarse(start),
                                  tc_coarse(tc_xyz_sub(destination(self, &end, bead->centre, start), start)),
                                  (bead->radius + self->body->contact.margin) >> TC_FINE_SHIFT};
        const int64_t margin = self->slack.toward + voxel / 4 + sim->search->depth[self->body->index];
        const live_bead live = {feeler, tc_feeler_box(&feeler, margin), id, -1};
        if (tc_spans_meet(&live.box, &body)) TC_APPEND(self->live, error, live);
    }
    return TC_OK;
}

// A tip presses only where it is the tool's leading part. One on a shaft that passes a facet's rim must not drag it.
static bool leads(const denter *self, const tc_bead *bead, tc_xyz normal, bool is_pressing) {
    const tc_tool_form *form = &self->sim->tools[self->tool].collider.form;
    const int64_t beyond = tc_max(self->body->voxel / 4, 2 * form->form.field.spacing);
    const tc_xyz outward = tc_rotate_back(&self->frame.rotation, normal);
    const tc_xyz ahead = tc_xyz_sub(bead->centre, tc_xyz_scale(outward, bead->radius + beyond, TC_UNIT_BITS));
    return (is_pressing ? 4 : 2) * tc_form_distance(&form->form, form->distances, ahead, &normal) > beyond;
}

static bool is_sharp(const denter *self, const live_bead *live) {
    return tc_is_sharp(self->beads->items[live->id].radius, self->body->voxel);
}

static tc_status draft_bead(const denter *self, live_bead *live, tc_error *error) {
    if (live->index >= 0) return TC_OK;
    const tc_bead *bead = &self->beads->items[live->id];
    live->index = self->sim->search->beads.count;
    TC_APPEND(self->sim->search->beads, error, (tc_ball){bead->centre, bead->radius});
    return TC_OK;
}

static tc_bond start_bond(const denter *self, tc_bond_kind kind, int64_t id, uint64_t *key) {
    *key = tc_bond_key(kind, self->body->index, self->tool, self->jaw, id);
    return (tc_bond){.kind = (int32_t)kind,
                     .first_option = self->sim->search->options.count,
                     .tool = self->tool,
                     .jaw = self->jaw,
                     .memory = tc_recall(self->sim, *key)};
}

static tc_status add_option(const denter *self, int64_t id, int32_t target, tc_error *error) {
    const int32_t friction = (int32_t)self->sim->tools[self->tool].collider.values.friction;
    TC_APPEND(
        self->sim->search->options, error,
        (tc_bond_option){id + 1, self->body->contact.margin, target, friction, {1 << TC_UNIT_BITS, 1 << TC_UNIT_BITS}});
    return TC_OK;
}

static int facing_of(const tc_live_facet *facet) {
    return 2 * facet->facet->shape.across + (facet->facet->shape.side > 0);
}

// A tip has a bond for each way that facets face, because it can be between two walls.
static tc_status draft_tip(const denter *self, live_bead *live, int facing, tc_error *error) {
    tc_search *search = self->sim->search;
    const tc_bead *bead = &self->beads->items[live->id];
    const int64_t voxel = self->body->voxel >> TC_FINE_SHIFT, radius = bead->radius >> TC_FINE_SHIFT;
    uint64_t key;
    tc_bond bond = start_bond(self, TC_BOND_TIP, FACINGS * live->id + facing, &key);
    TC_EACH(const int32_t, number, self->found) {
        if (facing_of(&search->live_facets.items[*number]) != facing ||
            search->options.count - bond.first_option == MOST_OPTIONS)
            continue;
        TC_TRY(tc_need_lie(self->sim, self->body, *number, error));
        tc_live_facet *facet = &search->live_facets.items[*number];
        const tc_feeler tip = {tc_xyz_sub(live->feeler.position, tc_xyz_scale(facet->lie, radius, TC_UNIT_BITS)),
                               live->feeler.way, live->feeler.radius - radius};
        if (!tc_might_meet(self->sim, &tip, facet, voxel, self->slack,
                           tc_greatest_depth(true, voxel) + (bond.memory.depth >> TC_FINE_SHIFT)) ||
            !leads(self, bead, facet->lie, bond.memory.is_loaded))
            continue;
        TC_TRY(tc_draft_facet(self->sim, self->body, facet, error));
        for (int axis = 0; axis < 3; axis++) search->facets.items[facet->index].lie[axis] = (int32_t)facet->lie.e[axis];
        TC_TRY(add_option(self, tc_facet_id(facet->facet), facet->index, error));
    }
    if (search->options.count == bond.first_option) return TC_OK;
    TC_TRY(draft_bead(self, live, error));
    bond.bead = live->index;
    return tc_draft_bond(self->sim, key, &bond, error);
}

static tc_status draft_tips(denter *self, live_bead *live, tc_error *error) {
    const tc_search *search = self->sim->search;
    int facings = 0;
    self->found.count = 0;
    TC_EACH(const int32_t, index, self->patches) {
        tc_live_patch *patch = &search->patches.items[*index];
        if (!tc_spans_meet(&live->box, &patch->box)) continue;
        TC_TRY(tc_need_live_facets(self->sim, patch, error));
        for (int32_t number = patch->first_facet; number < patch->first_facet + patch->patch->end - patch->patch->first;
             number++) {
            if (!tc_spans_meet(&live->box, &search->live_facets.items[number].box)) continue;
            TC_APPEND(self->found, error, number);
            facings |= 1 << facing_of(&search->live_facets.items[number]);
        }
    }
    for (int facing = 0; facing < FACINGS; facing++)
        if (facings >> facing & 1) TC_TRY(draft_tip(self, live, facing, error));
    return TC_OK;
}

static tc_status draft_dent(const denter *self, tc_live_facet *facet, tc_error *error) {
    const tc_search *search = self->sim->search;
    uint64_t key;
    tc_bond bond = start_bond(self, TC_BOND_DENT, tc_facet_id(facet->facet), &key);
    TC_EACH(const int32_t, index, self->found) {
        live_bead *live = &self->live.items[*index];
        const tc_slack slack = {self->slack.toward, self->slack.along + live->feeler.radius / 2};
        if (!tc_spans_meet(&live->box, &facet->box) || search->options.count - bond.first_option == MOST_OPTIONS ||
            !tc_might_meet(self->sim, &live->feeler, facet, self->body->voxel >> TC_FINE_SHIFT, slack, 0))
            continue;
        TC_TRY(draft_bead(self, live, error));
        TC_TRY(add_option(self, live->id, live->index, error));
    }
    if (search->options.count == bond.first_option) return TC_OK;
    TC_TRY(tc_draft_facet(self->sim, self->body, facet, error));
    bond.facet = facet->index;
    return tc_draft_bond(self->sim, key, &bond, error);
}

static tc_status draft_dents(denter *self, tc_live_patch *patch, tc_error *error) {
    self->found.count = 0;
    for (int32_t i = 0; i < self->live.count; i++)
        if (!is_sharp(self, &self->live.items[i]) && tc_spans_meet(&self->live.items[i].box, &patch->box))
            TC_APPEND(self->found, error, i);
    if (self->found.count == 0) return TC_OK;
    TC_TRY(tc_need_live_facets(self->sim, patch, error));
    for (int32_t i = 0; i < patch->patch->end - patch->patch->first; i++)
        TC_TRY(draft_dent(self, &self->sim->search->live_facets.items[patch->first_facet + i], error));
    return TC_OK;
}

static tc_status draft_part(denter *self, tc_error *error) {
    const tc_search *search = self->sim->search;
    const tc_range range = search->patches_of[self->body->index];
    TC_TRY(place_beads(self, error));
    tc_span_box all = {tc_xyz_all(INT64_MAX / 2), tc_xyz_all(INT64_MIN / 2)};
    TC_EACH(const live_bead, live, self->live) widen(&all, &live->box);
    self->patches.count = 0;
    for (int32_t i = range.first; i < range.end; i++)
        if (!search->patches.items[i].patch->has_points && tc_spans_meet(&all, &search->patches.items[i].box))
            TC_APPEND(self->patches, error, i);
    TC_EACH(live_bead, live, self->live) {
        if (is_sharp(self, live)) TC_TRY(draft_tips(self, live, error));
    }
    TC_EACH(const int32_t, index, self->patches) TC_TRY(draft_dents(self, &search->patches.items[*index], error));
    return TC_OK;
}

static tc_status draft_tool(denter *self, tc_body *body, tc_error *error) {
    tc_sim *sim = self->sim;
    const tc_tool_motion *motion = &sim->scene.tools[self->tool];
    const int64_t reach =
        body->voxel + ((sim->search->pace[body->index] + tc_way_of(sim->search, body->top_speed)) << TC_FINE_SHIFT);
    if (!body->is_awake || !sim->tools[self->tool].collider.values.dents ||
        !tc_tool_collides(&sim->tools[self->tool], body) || !tc_sweep_is_near(motion, body, reach))
        return TC_OK;
    // So that it cannot pass a point between one substep and the next.
    sim->least_substeps = tc_max(sim->least_substeps, 4 * tc_tool_speed(sim, self->tool) / body->voxel);
    self->body = body;
    TC_TRY(tc_find_beads(&sim->tools[self->tool], body->voxel, &self->beads, error));
    if (self->beads->count == 0) return TC_OK;
    TC_TRY(tc_survey_body(sim, body, error));
    for (self->jaw = motion->has_jaws; self->jaw >= -motion->has_jaws; self->jaw -= 2) TC_TRY(draft_part(self, error));
    return TC_OK;
}

tc_status tc_draft_dents(tc_sim *sim, tc_error *error) {
    denter self = {.sim = sim};
    tc_status status = TC_OK;
    for (self.tool = 0; self.tool < sim->tool_count; self.tool++)
        for (int32_t i = 0; status == TC_OK && i < sim->body_count; i++)
            status = draft_tool(&self, sim->bodies[i], error);
    free(self.live.items);
    free(self.patches.items);
    free(self.found.items);
    return status;
}
