// Tissue against tissue: the facets that each point might touch.
#include "engine/contact/search.h"
#include "engine/lattice/piercing.h"

enum {
    FACING = -(1 << TC_NORMAL_BITS) * 3 / 10,
    MOST_OPTIONS = 64,
    SHARE_PAIRS = 32,                // At least.
    ROUNDING = TC_VOXEL_SIDE / 1024, // In a facet's shape.

    NEAR_AT_REST = 4 * TC_VOXEL_SIDE,
    DEEPEST_AT_REST = TC_VOXEL_SIDE * 15 / 100 // Flat facets of a curved cut overlap, but by less than this.
};

// What a patch of points has in common with a patch of facets. There is one for each pair.
typedef struct partner {
    tc_bond_option option;
    tc_slack slack;
} partner;

// Threads look for sightings, changing nothing but their own share's list, and the caller then drafts them in order.
typedef struct lookout {
    const tc_sim *sim;
    const partner *partners;
    int32_t shares;
    tc_status statuses[TC_SEARCH_SHARES];
} lookout;

typedef struct toucher {
    const tc_body *body;
    const tc_contact_point *point;
    int32_t index, options;
    tc_feeler feeler;
    tc_xyz normal; // Zero until it is needed.
    tc_bond_memory memory;
} toucher;

static tc_feeler point_feeler(const tc_sim *sim, const tc_surface_point *point) {
    tc_feeler feeler = {0};
    for (int corner = 0; corner < 8; corner++) {
        const int64_t weight = tc_point_weight(point, corner);
        for (int axis = 0; weight != 0 && axis < 3; axis++) {
            feeler.position.e[axis] += weight * sim->scene.position[axis][point->corner[corner]];
            feeler.way.e[axis] += weight * sim->scene.velocity[axis][point->corner[corner]];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        feeler.position.e[axis] >>= TC_WEIGHT_BITS;
        feeler.way.e[axis] = tc_way_of(sim->search, feeler.way.e[axis] >> TC_WEIGHT_BITS);
    }
    return feeler;
}

static bool share_a_node(const tc_copy *a, const tc_copy *b) {
    bool shares = false;
    TC_UNROLL
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) shares |= a->node[i] == b->node[j];
    return shares;
}

// Two parts of one body may stay as close as they were made. Returns false if they are not two surfaces that could
// meet.
static bool allow_for_rest(const toucher *self, const tc_facet *facet, int64_t *gap) {
    const tc_topology *topology = &self->body->topology;
    const tc_xyz cells =
        tc_xyz_sub(tc_cell_of_copy(topology, self->point->copy), tc_cell_of_copy(topology, facet->copy));
    if (tc_xyz_peak(cells) * TC_VOXEL_SIDE > NEAR_AT_REST) return true;
    if (tc_xyz_peak(cells) <= 1 &&
        share_a_node(&topology->copies.items[self->point->copy], &topology->copies.items[facet->copy]))
        return false;
    const tc_xyz place = tc_xyz_add(tc_cell_origin(cells), tc_point_place(self->point));
    tc_sight sight = tc_rest_sight(facet, place);
    const bool was_over = tc_clamp_sight(&facet->shape, &sight) < TC_VOXEL_SIDE / 4;
    int32_t foot[3];
    tc_foot_place(&facet->shape, tc_snap_foot(&facet->shape, 0, sight.u), tc_snap_foot(&facet->shape, 1, sight.v),
                  foot);
    const int64_t over_foot = tc_xyz_dot(tc_xyz_sub(place, tc_xyz_of(foot[0], foot[1], foot[2])),
                                         tc_short_vector(facet->normal), TC_NORMAL_BITS);
    const int64_t height = was_over ? tc_min(sight.height, over_foot) - ROUNDING : tc_max(sight.height, 0);
    *gap = tc_min(*gap, tc_mul_shift(height, self->body->voxel, TC_LATTICE_BITS));
    return !was_over || sight.height > -DEEPEST_AT_REST;
}

static int64_t option_id(const tc_body *body, const tc_live_facet *facet) {
    return (int64_t)(body->index + 1) << 32 | tc_facet_id(facet->facet);
}

static tc_status try_partner(const lookout *look, int32_t share, toucher *self, int32_t pair, tc_error *error) {
    tc_search *search = look->sim->search;
    const partner *other = &look->partners[pair];
    const tc_live_patch *patch = &search->patches.items[search->pairs.items[pair].facets];
    const int64_t voxel = patch->body->voxel >> TC_FINE_SHIFT, depth = self->memory.depth >> TC_FINE_SHIFT;
    self->feeler.radius = other->option.gap >> TC_FINE_SHIFT;
    const tc_span_box box = tc_feeler_box(&self->feeler, tc_max(other->slack.toward, voxel / 2) + depth);
    if (!tc_spans_meet(&box, &patch->box)) return TC_OK;
    const int32_t end = patch->first_facet + patch->patch->end - patch->patch->first;
    for (int32_t number = patch->first_facet; number < end && self->options < MOST_OPTIONS; number++) {
        const tc_live_facet *facet = &search->live_facets.items[number];
        if (!tc_spans_meet(&box, &facet->box)) continue;
        if (tc_xyz_peak(self->normal) == 0)
            self->normal = tc_present_normal(look->sim, self->body, self->point->copy,
                                             tc_short_vector(self->body->boundary.normals.items[self->index].normal));
        if (tc_small_dot(self->normal, facet->frame.normal) >> TC_UNIT_BITS >=
            (option_id(patch->body, facet) == self->memory.option ? 0 : FACING))
            continue;
        tc_sighting sighting = {.gap = other->option.gap, .point = self->index, .facet = number, .pair = pair};
        sighting.way =
            tc_way_to_meet(search, &self->feeler, facet, voxel, other->slack, tc_greatest_depth(false, voxel) + depth);
        if (sighting.way < 0) continue;
        sighting.is_option = patch->body != self->body || allow_for_rest(self, facet->facet, &sighting.gap);
        self->options += sighting.is_option;
        TC_APPEND(search->sightings[share], error, sighting);
    }
    return TC_OK;
}

static uint64_t point_key(const tc_body *body, int32_t index) {
    return tc_bond_key(TC_BOND_TOUCH, body->index, -1, 0, index);
}

// The pairs all have one patch of points.
static tc_status look_from_patch(const lookout *look, int32_t share, tc_range pairs, tc_error *error) {
    const tc_sim *sim = look->sim;
    const tc_live_patch *points = &sim->search->patches.items[sim->search->pairs.items[pairs.first].points];
    const tc_body *body = points->body;
    for (int32_t i = points->patch->first; body->is_awake && i < points->patch->end; i++) {
        const int32_t index = body->boundary.members.items[i];
        toucher self = {body,
                        &body->topology.points.items[index],
                        index,
                        0,
                        point_feeler(sim, &sim->scene.points[body->layout.points.first + index]),
                        tc_xyz_all(0),
                        tc_recall(sim, point_key(body, index))};
        for (int32_t pair = pairs.first; pair < pairs.end; pair++) TC_TRY(try_partner(look, share, &self, pair, error));
    }
    return TC_OK;
}

// The first pair from `pair` on that starts a patch of points, or the end of them all.
static int32_t next_start(const tc_search *search, int32_t pair) {
    const tc_patch_pair *pairs = search->pairs.items;
    while (pair > 0 && pair < search->pairs.count && pairs[pair].points == pairs[pair - 1].points) pair++;
    return pair;
}

static void look_in_share(void *context, int32_t share) {
    lookout *look = context;
    tc_search *search = look->sim->search;
    const int64_t count = search->pairs.count, end = count * (share + 1) / look->shares;
    tc_range pairs = {0, next_start(search, (int32_t)(count * share / look->shares))};
    tc_status status = TC_OK;
    tc_error error;
    search->sightings[share].count = 0;
    while (status == TC_OK && pairs.end < end) {
        pairs = (tc_range){pairs.end, next_start(search, pairs.end + 1)};
        status = look_from_patch(look, share, pairs, &error);
    }
    look->statuses[share] = status;
}

static tc_status draft_sighting(tc_sim *sim, const partner *partners, const tc_sighting *sighting, tc_error *error) {
    tc_search *search = sim->search;
    const tc_body *body = search->patches.items[search->pairs.items[sighting->pair].facets].body;
    tc_live_facet *facet = &search->live_facets.items[sighting->facet];
    tc_follow_way(sim, sighting->way, body->voxel >> TC_FINE_SHIFT);
    if (!sighting->is_option) return TC_OK;
    TC_TRY(tc_draft_facet(sim, body, facet, error));
    tc_bond_option option = partners[sighting->pair].option;
    option.id = option_id(body, facet);
    option.gap = sighting->gap;
    option.target = facet->index;
    TC_APPEND(search->options, error, option);
    return TC_OK;
}

static tc_status draft_point(tc_sim *sim, const tc_body *body, int32_t index, int32_t first_option, tc_error *error) {
    const tc_contact_point *point = &body->topology.points.items[index];
    const uint64_t key = point_key(body, index);
    tc_bond bond = {.kind = TC_BOND_TOUCH, .first_option = first_option, .tool = -1, .memory = tc_recall(sim, key)};
    TC_TRY(tc_draft_end(sim, body, point->copy, tc_point_place(point), &bond.ends[0], error));
    return tc_draft_bond(sim, key, &bond, error);
}

static tc_status draft_share(tc_sim *sim, const partner *partners, int32_t share, tc_error *error) {
    const tc_search *search = sim->search;
    int32_t first_option = search->options.count;
    for (int32_t i = 0, count = search->sightings[share].count; i < count; i++) {
        const tc_sighting *sighting = &search->sightings[share].items[i];
        TC_TRY(draft_sighting(sim, partners, sighting, error));
        const int32_t patch = search->pairs.items[sighting->pair].points;
        if (i + 1 < count && sighting[1].point == sighting->point &&
            search->pairs.items[sighting[1].pair].points == patch)
            continue;
        if (search->options.count > first_option)
            TC_TRY(draft_point(sim, search->patches.items[patch].body, sighting->point, first_option, error));
        first_option = search->options.count;
    }
    return TC_OK;
}

static partner partner_of(const tc_sim *sim, const tc_live_patch *points, const tc_live_patch *facets) {
    const tc_body *own = points->body, *other = facets->body;
    const int64_t pace = sim->search->pace[own->index] + sim->search->pace[other->index];
    partner result = {
        {.gap = own->contact.margin + other->contact.margin,
         .friction = (int32_t)tc_square_root((uint64_t)(own->contact.friction * other->contact.friction))},
        tc_slack_of(pace, other->voxel >> TC_FINE_SHIFT)};
    tc_find_lightness(sim, own->layout.pieces.first + points->patch->piece,
                      other->layout.pieces.first + facets->patch->piece, result.option.lightness);
    return result;
}

tc_status tc_draft_touches(tc_sim *sim, tc_error *error) {
    const tc_search *search = sim->search;
    if (search->pairs.count == 0) return TC_OK;
    TC_TRY(tc_need_paired_facets(sim, error));
    partner *partners = malloc((size_t)search->pairs.count * sizeof *partners);
    if (!partners) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < search->pairs.count; i++)
        partners[i] = partner_of(sim, &search->patches.items[search->pairs.items[i].points],
                                 &search->patches.items[search->pairs.items[i].facets]);
    lookout look = {.sim = sim,
                    .partners = partners,
                    .shares = (int32_t)tc_clamp(search->pairs.count / SHARE_PAIRS, 1, TC_SEARCH_SHARES)};
    tc_pool_run(sim->backend->pool, look.shares, look_in_share, &look);
    tc_status status = TC_OK;
    for (int32_t share = 0; status == TC_OK && share < look.shares; share++)
        status = look.statuses[share] == TC_OK ? draft_share(sim, partners, share, error) : TC_NO_MEMORY(error);
    free(partners);
    return status;
}
