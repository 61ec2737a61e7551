// Tissue against tissue: the facets that each point might touch.
#include "engine/contact/search.h"
#include "engine/lattice/piercing.h"

enum {
    FACING = -(1 << TC_NORMAL_BITS) * 3 / 10,
    MOST_OPTIONS = 64,
    ROUNDING = TC_VOXEL_SIDE / 1024, // In a facet's shape.

    NEAR_AT_REST = 4 * TC_VOXEL_SIDE,
    DEEPEST_AT_REST = TC_VOXEL_SIDE * 15 / 100 // Flat facets of a curved cut overlap, but by less than this.
};

// What a patch of points has in common with a patch of facets.
typedef struct partner {
    const tc_live_patch *patch;
    tc_bond_option option;
    tc_slack slack;
} partner;
typedef TC_LIST(partner) partner_list;

typedef struct toucher {
    const tc_body *body;
    const tc_contact_point *point;
    tc_feeler feeler;
    tc_xyz rest_normal, normal; // The second is zero until it is needed.
    tc_bond bond;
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
    for (int i = 0; i < 64; i++) shares |= a->node[i / 8] == b->node[i % 8];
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

static tc_status try_partner(tc_sim *sim, toucher *self, const partner *other, tc_error *error) {
    tc_search *search = sim->search;
    const tc_body *body = other->patch->body;
    const int64_t voxel = body->voxel >> TC_FINE_SHIFT, depth = self->bond.memory.depth >> TC_FINE_SHIFT;
    self->feeler.radius = other->option.gap >> TC_FINE_SHIFT;
    const tc_span_box box = tc_feeler_box(&self->feeler, tc_max(other->slack.toward, voxel / 2) + depth);
    if (!tc_spans_meet(&box, &other->patch->box)) return TC_OK;
    tc_live_facet *facet = search->live_facets.items + other->patch->first_facet;
    for (int32_t i = other->patch->patch->first; i < other->patch->patch->end; i++, facet++) {
        if (!tc_spans_meet(&box, &facet->box) || search->options.count - self->bond.first_option == MOST_OPTIONS)
            continue;
        if (tc_xyz_peak(self->normal) == 0)
            self->normal = tc_present_normal(sim, self->body, self->point->copy, self->rest_normal);
        tc_bond_option option = other->option;
        option.id = (int64_t)(body->index + 1) << 32 | tc_facet_id(facet->facet);
        if (tc_small_dot(self->normal, facet->frame.normal) >> TC_UNIT_BITS >=
                (option.id == self->bond.memory.option ? 0 : FACING) ||
            !tc_might_meet(sim, &self->feeler, facet, voxel, other->slack, tc_greatest_depth(false, voxel) + depth) ||
            (body == self->body && !allow_for_rest(self, facet->facet, &option.gap)))
            continue;
        TC_TRY(tc_draft_facet(sim, body, facet, error));
        option.target = facet->index;
        TC_APPEND(search->options, error, option);
    }
    return TC_OK;
}

static tc_status draft_point(tc_sim *sim, const tc_body *body, int32_t index, const partner_list *partners,
                             tc_error *error) {
    const uint64_t key = tc_bond_key(TC_BOND_TOUCH, body->index, -1, 0, index);
    toucher self = {.body = body,
                    .point = &body->topology.points.items[index],
                    .feeler = point_feeler(sim, &sim->scene.points[body->layout.points.first + index]),
                    .rest_normal = tc_short_vector(body->boundary.normals.items[index].normal),
                    .bond = {.kind = TC_BOND_TOUCH,
                             .first_option = sim->search->options.count,
                             .tool = -1,
                             .memory = tc_recall(sim, key)}};
    TC_EACH(const partner, other, *partners) TC_TRY(try_partner(sim, &self, other, error));
    if (sim->search->options.count == self.bond.first_option) return TC_OK;
    TC_TRY(tc_draft_end(sim, body, self.point->copy, tc_point_place(self.point), &self.bond.ends[0], error));
    return tc_draft_bond(sim, key, &self.bond, error);
}

static partner partner_of(const tc_sim *sim, const tc_live_patch *points, const tc_live_patch *facets) {
    const tc_body *own = points->body, *other = facets->body;
    const int64_t pace = sim->search->pace[own->index] + sim->search->pace[other->index];
    partner result = {
        facets,
        {.gap = own->contact.margin + other->contact.margin,
         .friction = (int32_t)tc_square_root((uint64_t)(own->contact.friction * other->contact.friction))},
        tc_slack_of(pace, other->voxel >> TC_FINE_SHIFT)};
    tc_find_lightness(sim, own->layout.pieces.first + points->patch->piece,
                      other->layout.pieces.first + facets->patch->piece, result.option.lightness);
    return result;
}

static tc_status draft_patches(tc_sim *sim, partner_list *partners, tc_error *error) {
    tc_search *search = sim->search;
    TC_EACH(const tc_patch_pair, pair, search->pairs) {
        const tc_live_patch *points = &search->patches.items[pair->points];
        if (!points->body->is_awake) continue;
        TC_TRY(tc_need_live_facets(sim, &search->patches.items[pair->facets], error));
        TC_APPEND(*partners, error, partner_of(sim, points, &search->patches.items[pair->facets]));
        if (pair + 1 < search->pairs.items + search->pairs.count && pair[1].points == pair->points) continue;
        for (int32_t i = points->patch->first; i < points->patch->end; i++)
            TC_TRY(draft_point(sim, points->body, points->body->boundary.members.items[i], partners, error));
        partners->count = 0;
    }
    return TC_OK;
}

tc_status tc_draft_touches(tc_sim *sim, tc_error *error) {
    partner_list partners = {0};
    const tc_status status = draft_patches(sim, &partners, error);
    free(partners.items);
    return status;
}
