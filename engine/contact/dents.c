// Thin tools against tissue: the beads that might dent each facet.
#include "engine/contact/contact.h"
#include "engine/contact/search.h"
#include "engine/tools/colliders.h"
#include "engine/tools/shaping.h"

enum {
    MOST_OPTIONS = 256,
    LIE_REACH = TC_VOXEL_SIDE * 9 / 4, // From a facet to those that give the lie of the surface there.
    PATCH_REACH = 4 * TC_VOXEL_SIDE,   // From a patch's centre to any of its facets.
    SAME_SURFACE = 1 << (TC_NORMAL_BITS - 1)
};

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
    tc_indices nearby; // Those that might reach the patch in hand.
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

static tc_status place_beads(denter *self, tc_error *error) {
    const tc_sim *sim = self->sim;
    const tc_tool_motion *motion = &sim->scene.tools[self->tool];
    const tc_frame end = tc_frame_of(&motion->to);
    const int64_t voxel = self->body->voxel >> TC_FINE_SHIFT;
    self->frame = tc_frame_of(&motion->from);
    self->slack =
        tc_slack_of(sim->search->pace[self->body->index] + (tc_tool_stray(sim, self->tool) >> TC_FINE_SHIFT), voxel);
    self->live.count = 0;
    for (int32_t id = 0; id < self->beads->count; id++) {
        const tc_bead *bead = &self->beads->items[id];
        const tc_xyz start =
            tc_to_world(&self->frame, tc_xyz_add(bead->centre, tc_xyz_of(0, self->jaw * motion->jaws.start, 0)));
        const tc_feeler feeler = {tc_coarse(start),
                                  tc_coarse(tc_xyz_sub(destination(self, &end, bead->centre, start), start)),
                                  (bead->radius + self->body->contact.margin) >> TC_FINE_SHIFT};
        const int64_t margin = self->slack.toward + voxel / 2 + sim->search->depth[self->body->index];
        TC_APPEND(self->live, error, (live_bead){feeler, tc_feeler_box(&feeler, margin), id, -1});
    }
    return TC_OK;
}

// A bead presses only where it is the tool's leading part. One on a shaft that passes a facet's rim must not drag it.
static bool leads(const denter *self, const tc_bead *bead, tc_xyz normal) {
    const tc_tool_form *form = &self->sim->tools[self->tool].collider.form;
    const int64_t beyond = tc_max(self->body->voxel / 4, 2 * form->form.field.spacing);
    const tc_xyz outward = tc_rotate_back(&self->frame.rotation, normal);
    const tc_xyz ahead = tc_xyz_sub(bead->centre, tc_xyz_scale(outward, bead->radius + beyond, TC_UNIT_BITS));
    return 2 * tc_form_distance(&form->form, form->distances, ahead, &normal) > beyond;
}

// The vector area of the facets around it, which depends only on their rim, and so not on a pit in the middle.
static tc_status find_lie(const denter *self, const tc_live_facet *facet, tc_xyz *lie, tc_error *error) {
    const tc_search *search = self->sim->search;
    const tc_range range = search->patches_of[self->body->index];
    const int32_t piece = tc_piece_of_copy(&self->body->topology, facet->facet->copy);
    const tc_xyz place = facet->rest, normal = tc_short_vector(facet->facet->normal), own = facet->frame.normal;
    tc_xyz sum = {0};
    for (tc_live_patch *patch = search->patches.items + range.first; patch < search->patches.items + range.end;
         patch++) {
        if (patch->patch->has_points || patch->patch->piece != piece ||
            tc_xyz_peak(tc_xyz_sub(patch->patch->centre, place)) > LIE_REACH + PATCH_REACH)
            continue;
        TC_TRY(tc_need_live_facets(self->sim, patch, error));
        for (int32_t i = 0; i < patch->patch->end - patch->patch->first; i++) {
            const tc_live_facet *other = &search->live_facets.items[patch->first_facet + i];
            const tc_facet_shape *shape = &other->facet->shape;
            if (tc_xyz_peak(tc_xyz_sub(other->rest, place)) > LIE_REACH ||
                tc_xyz_dot(tc_short_vector(other->facet->normal), normal, TC_NORMAL_BITS) < SAME_SURFACE)
                continue;
            const int64_t share =
                shape->side * (shape->upper[0] - shape->lower[0]) * (shape->upper[1] - shape->lower[1]);
            sum = tc_xyz_add(sum, tc_xyz_scale(tc_xyz_cross(other->frame.tangent[0], other->frame.tangent[1], 14),
                                               share, 2 * TC_FACET_BITS));
        }
    }
    // Round a tight fold it says nothing.
    if (tc_xyz_split(sum, lie) == 0 || tc_xyz_dot(*lie, own, TC_UNIT_BITS) < TC_ONE(TC_UNIT_BITS - 3)) *lie = own;
    return TC_OK;
}

// A tool that is already pressing on this side of the surface cannot be a stray from beyond the other.
static int64_t find_leeway(const denter *self, tc_xyz lie) {
    tc_xyz pushed;
    const bool is_pressing = tc_xyz_split(self->body->couplings[self->tool].wrench.force, &pushed) > 0;
    return is_pressing && tc_xyz_dot(pushed, lie, TC_UNIT_BITS) > TC_ONE(TC_UNIT_BITS - 1) ? self->body->voxel / 2 : 0;
}

// As the passes will take it.
static bool might_dent(const denter *self, const live_bead *live, const tc_live_facet *facet, const tc_bond *bond) {
    const tc_bead *bead = &self->beads->items[live->id];
    const int64_t voxel = self->body->voxel >> TC_FINE_SHIFT, radius = bead->radius >> TC_FINE_SHIFT;
    const bool is_sharp = tc_is_sharp(bead->radius, self->body->voxel);
    tc_feeler feeler = live->feeler;
    if (is_sharp) {
        feeler.position = tc_xyz_sub(feeler.position, tc_xyz_scale(bond->lie, radius, TC_UNIT_BITS));
        feeler.radius -= radius;
    }
    const int64_t deepest = tc_greatest_depth(true, voxel) + ((bond->memory.depth + bond->leeway) >> TC_FINE_SHIFT);
    const tc_slack slack = {self->slack.toward, self->slack.along + (is_sharp ? 0 : radius / 2)};
    return tc_might_meet(self->sim, &feeler, facet, voxel, slack, deepest) &&
           (!is_sharp || leads(self, bead, bond->lie));
}

static tc_status draft_facet(denter *self, int32_t number, tc_error *error) {
    tc_sim *sim = self->sim;
    tc_search *search = sim->search;
    tc_live_facet *facet = &search->live_facets.items[number];
    const uint64_t key = tc_bond_key(TC_BOND_DENT, self->body->index, self->tool, self->jaw, tc_facet_id(facet->facet));
    tc_bond bond = {.kind = TC_BOND_DENT,
                    .first_option = search->options.count,
                    .tool = self->tool,
                    .jaw = self->jaw,
                    .memory = tc_recall(sim, key)};

    TC_EACH(const int32_t, index, self->nearby) {
        live_bead *live = &self->live.items[*index];
        const tc_bead *bead = &self->beads->items[live->id];
        if (!tc_spans_meet(&live->box, &facet->box) || search->options.count - bond.first_option == MOST_OPTIONS)
            continue;
        if (tc_xyz_peak(bond.lie) == 0 && tc_is_sharp(bead->radius, self->body->voxel)) {
            TC_TRY(find_lie(self, facet, &bond.lie, error));
            bond.leeway = find_leeway(self, bond.lie);
        }
        facet = &search->live_facets.items[number]; // That may have moved it.
        if (!might_dent(self, live, facet, &bond)) continue;
        if (live->index < 0) {
            live->index = search->beads.count;
            TC_APPEND(search->beads, error, (tc_ball){bead->centre, bead->radius});
        }
        TC_APPEND(search->options, error,
                  (tc_bond_option){live->id + 1,
                                   self->body->contact.margin,
                                   live->index,
                                   (int32_t)sim->tools[self->tool].collider.values.friction,
                                   {1 << TC_UNIT_BITS, 1 << TC_UNIT_BITS}});
    }
    if (search->options.count == bond.first_option) return TC_OK;
    TC_TRY(tc_draft_facet(sim, self->body, facet, error));
    bond.facet = facet->index;
    return tc_draft_bond(sim, key, &bond, error);
}

static tc_status draft_part(denter *self, tc_error *error) {
    tc_search *search = self->sim->search;
    const tc_range range = search->patches_of[self->body->index];
    TC_TRY(place_beads(self, error));
    tc_span_box all = {tc_xyz_all(INT64_MAX / 2), tc_xyz_all(INT64_MIN / 2)};
    TC_EACH(const live_bead, live, self->live) {
        all = (tc_span_box){tc_xyz_min(all.lower, live->box.lower), tc_xyz_max(all.upper, live->box.upper)};
    }
    for (tc_live_patch *patch = search->patches.items + range.first; patch < search->patches.items + range.end;
         patch++) {
        if (patch->patch->has_points || !tc_spans_meet(&all, &patch->box)) continue;
        self->nearby.count = 0;
        for (int32_t i = 0; i < self->live.count; i++)
            if (tc_spans_meet(&self->live.items[i].box, &patch->box)) TC_APPEND(self->nearby, error, i);
        if (self->nearby.count == 0) continue;
        TC_TRY(tc_need_live_facets(self->sim, patch, error));
        for (int32_t i = 0; i < patch->patch->end - patch->patch->first; i++)
            TC_TRY(draft_facet(self, patch->first_facet + i, error));
    }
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
    free(self.nearby.items);
    return status;
}
