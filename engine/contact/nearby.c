// Where patches and facets now are, and whether a feeler might meet a facet.
#include "engine/contact/search.h"

enum { CHUNK_PATCHES = 64 };

tc_xyz tc_present_normal(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz normal) {
    const int32_t *nodes = body->topology.copies.items[copy].node;
    tc_xyz edges[3] = {0}, sum = {0};
    TC_UNROLL
    for (int corner = 0; corner < 8; corner++) {
        const int32_t slot = body->layout.slot_of_node.items[nodes[corner]];
        const tc_xyz position =
            tc_xyz_of(sim->scene.position[0][slot], sim->scene.position[1][slot], sim->scene.position[2][slot]);
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++)
            edges[axis] = corner >> axis & 1 ? tc_xyz_add(edges[axis], position) : tc_xyz_sub(edges[axis], position);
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

int64_t tc_margin_of(const tc_search *search, const tc_body *body) {
    return tc_slack_of(search->pace[body->index], body->voxel >> TC_FINE_SHIFT).toward + search->depth[body->index] +
           (body->contact.margin >> TC_FINE_SHIFT);
}

// Work on a range of live patches, for the threads.
typedef struct patch_work {
    const tc_sim *sim;
    tc_range range;
    void (*visit)(const struct patch_work *work, tc_live_patch *patch);
    int32_t first_new_facet;
} patch_work;

static void visit_chunk(void *context, int32_t chunk) {
    const patch_work *work = context;
    const int32_t first = work->range.first + chunk * CHUNK_PATCHES;
    for (int32_t i = first; i < tc_min(first + CHUNK_PATCHES, work->range.end); i++)
        work->visit(work, &work->sim->search->patches.items[i]);
}

static void visit_patches(patch_work work) {
    const int32_t chunks = (work.range.end - work.range.first + CHUNK_PATCHES - 1) / CHUNK_PATCHES;
    tc_pool_run(work.sim->backend->pool, chunks, visit_chunk, &work);
}

static void survey_patch(const patch_work *work, tc_live_patch *live) {
    live->box = patch_box(work->sim, live->body, live->patch, tc_margin_of(work->sim->search, live->body));
    live->normal = tc_present_normal(work->sim, live->body, live->patch->sample, live->patch->normal);
}

tc_status tc_survey_body(tc_sim *sim, tc_body *body, tc_error *error) {
    tc_search *search = sim->search;
    tc_range *range = &search->patches_of[body->index];
    if (range->end > 0) return TC_OK;
    TC_TRY(tc_need_boundary(body, error));
    TC_TRY(TC_RESERVE(search->patches, body->boundary.patches.count, error));
    range->first = search->patches.count;
    TC_EACH(const tc_patch, patch, body->boundary.patches) {
        tc_live_patch *live = &search->patches.items[search->patches.count++];
        live->body = body;
        live->patch = patch;
        live->first_facet = -1;
    }
    range->end = search->patches.count;
    visit_patches((patch_work){.sim = sim, .range = *range, .visit = survey_patch});
    return TC_OK;
}

static void place_facets(const tc_sim *sim, const tc_live_patch *patch) {
    const tc_search *search = sim->search;
    const tc_body *body = patch->body;
    tc_live_facet *live = search->live_facets.items + patch->first_facet;
    for (int32_t i = patch->patch->first; i < patch->patch->end; i++, live++) {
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
}

static tc_status make_room_for_facets(tc_search *search, tc_live_patch *patch, tc_error *error) {
    TC_TRY(TC_RESERVE(search->live_facets, patch->patch->end - patch->patch->first, error));
    patch->first_facet = search->live_facets.count;
    search->live_facets.count += patch->patch->end - patch->patch->first;
    return TC_OK;
}

tc_status tc_need_live_facets(const tc_sim *sim, tc_live_patch *patch, tc_error *error) {
    if (patch->first_facet >= 0) return TC_OK;
    TC_TRY(make_room_for_facets(sim->search, patch, error));
    place_facets(sim, patch);
    return TC_OK;
}

static void place_new_facets(const patch_work *work, tc_live_patch *patch) {
    if (patch->first_facet >= work->first_new_facet) place_facets(work->sim, patch);
}

tc_status tc_need_paired_facets(const tc_sim *sim, tc_error *error) {
    tc_search *search = sim->search;
    const int32_t first_new_facet = search->live_facets.count;
    TC_EACH(const tc_patch_pair, pair, search->pairs) {
        tc_live_patch *facets = &search->patches.items[pair->facets];
        if (search->patches.items[pair->points].body->is_awake && facets->first_facet < 0)
            TC_TRY(make_room_for_facets(search, facets, error));
    }
    visit_patches((patch_work){sim, {0, search->patches.count}, place_new_facets, first_new_facet});
    return TC_OK;
}

int64_t tc_way_to_meet(const tc_search *search, const tc_feeler *feeler, const tc_live_facet *facet, int64_t voxel,
                       tc_slack slack, int64_t deepest) {
    tc_xyz way = feeler->way;
    for (int axis = 0; axis < 3; axis++) way.e[axis] -= tc_way_of(search, facet->frame.velocity.e[axis]);
    const tc_sight start = tc_sight_point(&facet->frame, feeler->position), change = tc_flat_sight(&facet->frame, way);
    const int64_t top = feeler->radius + slack.toward, end_height = start.height + change.height;
    if (tc_min(start.height, end_height) > top || tc_max(start.height, end_height) < -deepest - slack.toward) return -1;
    const int64_t arrival = start.height > top ? (start.height - top) * TC_ONE(16) / tc_max(-change.height, 1) : 0;
    const int64_t starts[2] = {start.u, start.v}, changes[2] = {change.u, change.v};
    const int64_t along = slack.along * TC_ONE(TC_PLACE_BITS) / voxel, scale = TC_ONE(TC_PLACE_BITS - TC_FACET_BITS);
    for (int i = 0; i < 2; i++) {
        const int64_t first = starts[i] + tc_mul_shift(changes[i], arrival, 16), last = starts[i] + changes[i];
        if (tc_min(first, last) > facet->facet->shape.upper[i] * scale + along ||
            tc_max(first, last) < facet->facet->shape.lower[i] * scale - along)
            return -1;
    }
    return tc_xyz_peak(way);
}

void tc_follow_way(tc_sim *sim, int64_t way, int64_t voxel) {
    if (2 * way > sim->least_rounds * voxel) sim->least_rounds = 2 * way / voxel + 1;
}

bool tc_might_meet(tc_sim *sim, const tc_feeler *feeler, const tc_live_facet *facet, int64_t voxel, tc_slack slack,
                   int64_t deepest) {
    const int64_t way = tc_way_to_meet(sim->search, feeler, facet, voxel, slack, deepest);
    tc_follow_way(sim, way, voxel);
    return way >= 0;
}
