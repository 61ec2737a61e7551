// The coarse part of the search: which patches might meet, and whether a feeler might meet a facet.
#include <string.h>

#include "engine/contact/contact.h"
#include "engine/contact/search.h"
#include "engine/lattice/piercing.h"

enum {
    // Two surfaces face each other at 107° or more. A patch is given 10° beyond its spread, for bending within it.
    PATCH_FACING = -(1 << TC_NORMAL_BITS) * 12 / 100,
    NEIGHBOURHOOD = 10 * TC_VOXEL_SIDE
};

tc_xyz tc_present_normal(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz normal) {
    const int32_t *nodes = body->topology.copies.items[copy].node;
    tc_xyz edges[3] = {0}, sum = {0};
    for (int corner = 0; corner < 8; corner++) {
        const int32_t slot = body->layout.slot_of_node.items[nodes[corner]];
        const tc_xyz position =
            tc_xyz_of(sim->scene.position[0][slot], sim->scene.position[1][slot], sim->scene.position[2][slot]);
        for (int axis = 0; axis < 3; axis++)
            edges[axis] = (corner >> axis & 1 ? tc_xyz_add : tc_xyz_sub)(edges[axis], position);
    }
    for (int axis = 0; axis < 3; axis++)
        if (normal.e[axis] != 0)
            sum = tc_xyz_add(sum, tc_xyz_scale(tc_xyz_cross(edges[(axis + 1) % 3], edges[(axis + 2) % 3], 10),
                                               normal.e[axis], TC_NORMAL_BITS));
    tc_xyz_split(sum, &sum);
    return tc_xyz_scale(sum, 1, TC_UNIT_BITS - TC_NORMAL_BITS);
}

tc_slack tc_slack_of(int64_t pace, int64_t voxel) {
    return (tc_slack){voxel / 4 + tc_min(pace, 8 * voxel), voxel * 3 / 8 + tc_min(pace / 4, 2 * voxel)};
}

tc_span_box tc_feeler_box(const tc_feeler *feeler, int64_t margin) {
    const tc_xyz end = tc_xyz_add(feeler->position, feeler->way), reach = tc_xyz_all(feeler->radius + margin);
    return (tc_span_box){tc_xyz_sub(tc_xyz_min(feeler->position, end), reach),
                         tc_xyz_add(tc_xyz_max(feeler->position, end), reach)};
}

static tc_span_box patch_box(const tc_sim *sim, const tc_body *body, const tc_patch *patch, int64_t margin) {
    const int32_t *nodes = body->boundary.members.items, *slots = body->layout.slot_of_node.items;
    tc_span_box box;
    for (int axis = 0; axis < 3; axis++) {
        int32_t lower = INT32_MAX, upper = INT32_MIN, slowest = 0, fastest = 0;
        for (int32_t i = patch->first_node; i < patch->end_node; i++) {
            const int32_t position = sim->scene.position[axis][slots[nodes[i]]],
                          velocity = sim->scene.velocity[axis][slots[nodes[i]]];
            lower = position < lower ? position : lower;
            upper = position > upper ? position : upper;
            slowest = velocity < slowest ? velocity : slowest;
            fastest = velocity > fastest ? velocity : fastest;
        }
        box.lower.e[axis] = lower + tc_way_of(sim->search, slowest) - margin;
        box.upper.e[axis] = upper + tc_way_of(sim->search, fastest) + margin;
    }
    return box;
}

static int64_t margin_of(const tc_search *search, const tc_body *body) {
    return tc_slack_of(search->pace[body->index], body->voxel >> TC_FINE_SHIFT).toward + search->depth[body->index] +
           (body->contact.margin >> TC_FINE_SHIFT);
}

tc_status tc_survey_body(tc_sim *sim, tc_body *body, tc_error *error) {
    tc_search *search = sim->search;
    tc_range *range = &search->patches_of[body->index];
    if (range->end > 0) return TC_OK;
    TC_TRY(tc_need_boundary(body, error));
    range->first = search->patches.count;
    TC_EACH(const tc_patch, patch, body->boundary.patches) {
        TC_APPEND(search->patches, error,
                  (tc_live_patch){patch_box(sim, body, patch, margin_of(search, body)),
                                  tc_present_normal(sim, body, patch->sample, patch->normal), body, patch, -1});
    }
    range->end = search->patches.count;
    return TC_OK;
}

tc_status tc_need_live_facets(const tc_sim *sim, tc_live_patch *patch, tc_error *error) {
    tc_search *search = sim->search;
    const tc_body *body = patch->body;
    if (patch->first_facet >= 0) return TC_OK;
    TC_TRY(TC_RESERVE(search->live_facets, patch->patch->end - patch->patch->first, error));
    patch->first_facet = search->live_facets.count;
    for (int32_t i = patch->patch->first; i < patch->patch->end; i++) {
        tc_live_facet *live = &search->live_facets.items[search->live_facets.count++];
        live->facet = &body->boundary.facets.items[body->boundary.members.items[i]];
        live->index = -1;
        live->lie = tc_xyz_all(0);
        const tc_facet_shape *shape = &live->facet->shape;
        live->rest = tc_xyz_add(tc_cell_origin(tc_cell_of_copy(&body->topology, live->facet->copy)),
                                tc_facet_centre(live->facet));
        int32_t slots[8];
        for (int corner = 0; corner < 8; corner++)
            slots[corner] =
                body->layout.slot_of_node.items[body->topology.copies.items[live->facet->copy].node[corner]];
        tc_find_frame(&sim->scene, slots, shape, &live->frame);
        for (int axis = 0; axis < 3; axis++) {
            const int64_t way = tc_way_of(search, live->frame.velocity.e[axis]);
            int64_t reach = tc_abs(live->frame.twist.e[axis]) / 2;
            for (int j = 0; j < 2; j++)
                reach +=
                    tc_abs(live->frame.tangent[j].e[axis]) * tc_max(shape->upper[j], -shape->lower[j]) >> TC_FACET_BITS;
            live->box.lower.e[axis] = live->frame.centre.e[axis] + tc_min(way, 0) - reach;
            live->box.upper.e[axis] = live->frame.centre.e[axis] + tc_max(way, 0) + reach;
        }
    }
    return TC_OK;
}

bool tc_might_meet(tc_sim *sim, const tc_feeler *feeler, const tc_live_facet *facet, int64_t voxel, tc_slack slack,
                   int64_t deepest) {
    tc_xyz way = feeler->way;
    for (int axis = 0; axis < 3; axis++) way.e[axis] -= tc_way_of(sim->search, facet->frame.velocity.e[axis]);
    const tc_sight start = tc_sight_point(&facet->frame, feeler->position), change = tc_flat_sight(&facet->frame, way);
    const int64_t top = feeler->radius + slack.toward, end_height = start.height + change.height;
    if (tc_min(start.height, end_height) > top || tc_max(start.height, end_height) < -deepest - slack.toward)
        return false;
    const int64_t arrival = start.height > top ? (start.height - top) * TC_ONE(16) / tc_max(-change.height, 1) : 0;
    const int64_t starts[2] = {start.u, start.v}, changes[2] = {change.u, change.v};
    const int64_t along = slack.along * TC_ONE(TC_PLACE_BITS) / voxel, scale = TC_ONE(TC_PLACE_BITS - TC_FACET_BITS);
    for (int i = 0; i < 2; i++) {
        const int64_t first = starts[i] + tc_mul_shift(changes[i], arrival, 16), last = starts[i] + changes[i];
        if (tc_min(first, last) > facet->facet->shape.upper[i] * scale + along ||
            tc_max(first, last) < facet->facet->shape.lower[i] * scale - along)
            return false;
    }
    if (2 * tc_xyz_peak(way) > sim->least_rounds * voxel) sim->least_rounds = 2 * tc_xyz_peak(way) / voxel + 1;
    return true;
}

// Where two flat surfaces meet, the points of one are enough: those of the finer.
static bool is_outranked(const tc_live_patch *points, const tc_live_patch *facets) {
    const tc_body *own = points->body, *other = facets->body;
    if (!points->patch->is_flat) return false;
    if (own != other) return own->voxel != other->voxel ? own->voxel > other->voxel : own->index < other->index;
    const tc_xyz difference = tc_xyz_sub(points->patch->normal, facets->patch->normal);
    return tc_small_dot(difference, tc_xyz_of(9, 11, 10)) < -8 * TC_ONE(TC_NORMAL_BITS);
}

// As the two sides of a slab are.
static bool are_back_to_back(const tc_patch *a, const tc_patch *b) {
    const tc_xyz way = tc_xyz_sub(b->centre, a->centre);
    const int64_t limit = -TC_ONE(TC_NORMAL_BITS) * (TC_VOXEL_SIDE / 4 + a->relief + b->relief);
    return a->piece == b->piece && tc_xyz_peak(way) < NEIGHBOURHOOD && tc_small_dot(a->normal, way) < limit &&
           -tc_small_dot(b->normal, way) < limit;
}

static bool may_meet(const tc_live_patch *points, const tc_live_patch *facets) {
    const int64_t cosine = tc_small_dot(points->normal, facets->normal) >> TC_NORMAL_BITS;
    return cosine < points->patch->spread + facets->patch->spread + PATCH_FACING &&
           tc_spans_meet(&points->box, &facets->box) && tc_bodies_collide(points->body, facets->body) &&
           !is_outranked(points, facets) &&
           !(points->body == facets->body && are_back_to_back(points->patch, facets->patch));
}

typedef struct sweep_entry {
    int64_t lower;
    int32_t patch;
} sweep_entry;
typedef TC_LIST(sweep_entry) sweep_list;

static int by_lower(const void *first, const void *second) {
    const int64_t a = ((const sweep_entry *)first)->lower, b = ((const sweep_entry *)second)->lower;
    return (a > b) - (a < b);
}

static int by_patches(const void *first, const void *second) {
    const tc_patch_pair *a = first, *b = second;
    return a->points != b->points ? a->points - b->points : a->facets - b->facets;
}

// Along the axis on which they are most spread out.
static tc_status sweep_patches(tc_sim *sim, sweep_list *order, tc_error *error) {
    tc_search *search = sim->search;
    const tc_live_patch *patches = search->patches.items;
    tc_xyz lower = tc_xyz_all(INT32_MAX), upper = tc_xyz_all(INT32_MIN);
    TC_EACH(const tc_live_patch, patch, search->patches) {
        lower = tc_xyz_min(lower, patch->box.lower);
        upper = tc_xyz_max(upper, patch->box.lower);
    }
    int axis = 0;
    while (upper.e[axis] - lower.e[axis] < tc_xyz_peak(tc_xyz_sub(upper, lower)) && axis < 2) axis++;
    for (int32_t i = 0; i < search->patches.count; i++)
        TC_APPEND(*order, error, (sweep_entry){patches[i].box.lower.e[axis], i});
    TC_SORT(*order, by_lower);
    TC_EACH(const sweep_entry, entry, *order) {
        const tc_live_patch *own = &patches[entry->patch];
        for (const sweep_entry *next = entry + 1;
             next < order->items + order->count && next->lower <= own->box.upper.e[axis]; next++) {
            if (own->patch->has_points == patches[next->patch].patch->has_points) continue;
            const tc_patch_pair pair = own->patch->has_points ? (tc_patch_pair){entry->patch, next->patch}
                                                              : (tc_patch_pair){next->patch, entry->patch};
            if (!may_meet(&patches[pair.points], &patches[pair.facets])) continue;
            TC_APPEND(search->pairs, error, pair);
            tc_join_roots(sim->islands, patches[pair.points].body->index, patches[pair.facets].body->index);
        }
    }
    TC_SORT(search->pairs, by_patches);
    return TC_OK;
}

static bool bodies_are_near(const tc_search *search, const tc_body *a, const tc_body *b) {
    const int64_t margin = margin_of(search, a) + margin_of(search, b) + tc_way_of(search, a->top_speed + b->top_speed);
    return tc_bodies_collide(a, b) && tc_boxes_meet(a->lower, a->upper, b->lower, b->upper, margin << TC_FINE_SHIFT);
}

// A body that sleeps is searched only if something that is awake might wake it.
tc_status tc_pair_patches(tc_sim *sim, tc_error *error) {
    int32_t groups[TC_MAX_PARTIES];
    bool has_company[TC_MAX_BODIES] = {0}, is_stirring[TC_MAX_PARTIES] = {0};
    memcpy(groups, sim->islands, sizeof groups);
    for (int32_t i = 0; i < sim->body_count; i++)
        for (int32_t j = 0; j <= i; j++) {
            if (!bodies_are_near(sim->search, sim->bodies[i], sim->bodies[j])) continue;
            has_company[i] = has_company[j] = true;
            tc_join_roots(groups, i, j);
        }
    for (int32_t party = 0; party < tc_end_of_parties(sim); party++)
        is_stirring[tc_find_root(groups, party)] |= tc_party_is_awake(sim, party);
    for (int32_t i = 0; i < sim->body_count; i++)
        if (has_company[i] && is_stirring[tc_find_root(groups, i)]) TC_TRY(tc_survey_body(sim, sim->bodies[i], error));
    sweep_list order = {0};
    const tc_status status = sweep_patches(sim, &order, error);
    free(order.items);
    return status;
}
