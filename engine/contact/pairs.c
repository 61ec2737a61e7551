// The coarse part of the search: which patches might meet.
#include <string.h>

#include "engine/contact/contact.h"
#include "engine/contact/search.h"
#include "engine/lattice/piercing.h"

enum {
    // Two surfaces face each other at 107° or more. A patch is given 10° beyond its spread, for bending within it.
    PATCH_FACING = -(1 << TC_NORMAL_BITS) * 12 / 100,
    NEIGHBOURHOOD = 10 * TC_VOXEL_SIDE
};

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

// For two whose boxes do.
static bool may_meet(const tc_live_patch *points, const tc_live_patch *facets) {
    const int64_t cosine = tc_small_dot(points->normal, facets->normal) >> TC_NORMAL_BITS;
    return cosine < points->patch->spread + facets->patch->spread + PATCH_FACING &&
           tc_bodies_collide(points->body, facets->body) && !is_outranked(points, facets) &&
           !(points->body == facets->body && are_back_to_back(points->patch, facets->patch));
}

// A patch's box, with its axes turned so that the first is the one that is swept.
typedef struct sweep_entry {
    int64_t lower[3], upper[3];
    int32_t patch;
} sweep_entry;
typedef TC_LIST(sweep_entry) sweep_list;

static int by_lower(const void *first, const void *second) {
    const int64_t a = ((const sweep_entry *)first)->lower[0], b = ((const sweep_entry *)second)->lower[0];
    return (a > b) - (a < b);
}

static int by_patches(const void *first, const void *second) {
    const tc_patch_pair *a = first, *b = second;
    return a->points != b->points ? a->points - b->points : a->facets - b->facets;
}

// The axis on which they are most spread out.
static int sweep_axis(const tc_search *search) {
    tc_xyz lower = tc_xyz_all(INT32_MAX), upper = tc_xyz_all(INT32_MIN);
    TC_EACH(const tc_live_patch, patch, search->patches) {
        lower = tc_xyz_min(lower, patch->box.lower);
        upper = tc_xyz_max(upper, patch->box.lower);
    }
    int axis = 0;
    while (upper.e[axis] - lower.e[axis] < tc_xyz_peak(tc_xyz_sub(upper, lower)) && axis < 2) axis++;
    return axis;
}

// Against the patches of the other kind that start within it, from `first` on.
static tc_status pair_patch(tc_sim *sim, sweep_entry own, const sweep_list *others, int32_t first, tc_error *error) {
    const tc_live_patch *patches = sim->search->patches.items;
    const sweep_entry *end = others->items + others->count;
    for (const sweep_entry *other = others->items + first; other < end && other->lower[0] <= own.upper[0]; other++) {
        if (((own.upper[1] - other->lower[1]) | (other->upper[1] - own.lower[1]) | (own.upper[2] - other->lower[2]) |
             (other->upper[2] - own.lower[2])) < 0)
            continue;
        const tc_patch_pair pair = patches[own.patch].patch->has_points ? (tc_patch_pair){own.patch, other->patch}
                                                                        : (tc_patch_pair){other->patch, own.patch};
        if (!may_meet(&patches[pair.points], &patches[pair.facets])) continue;
        TC_APPEND(sim->search->pairs, error, pair);
        tc_join_roots(sim->islands, patches[pair.points].body->index, patches[pair.facets].body->index);
    }
    return TC_OK;
}

// `kinds` is for the patches of facets, and those of points.
static tc_status sweep_patches(tc_sim *sim, sweep_list kinds[2], tc_error *error) {
    tc_search *search = sim->search;
    const int axis = sweep_axis(search);
    for (int32_t index = 0; index < search->patches.count; index++) {
        const tc_live_patch *patch = &search->patches.items[index];
        sweep_entry entry = {.patch = index};
        for (int i = 0; i < 3; i++) {
            entry.lower[i] = patch->box.lower.e[(axis + i) % 3];
            entry.upper[i] = patch->box.upper.e[(axis + i) % 3];
        }
        TC_APPEND(kinds[patch->patch->has_points], error, entry);
    }
    for (int kind = 0; kind < 2; kind++) TC_SORT(kinds[kind], by_lower);
    for (int32_t next[2] = {0, 0}; next[0] < kinds[0].count && next[1] < kinds[1].count;) {
        const int kind = kinds[1].items[next[1]].lower[0] < kinds[0].items[next[0]].lower[0];
        TC_TRY(pair_patch(sim, kinds[kind].items[next[kind]++], &kinds[!kind], next[!kind], error));
    }
    TC_SORT(search->pairs, by_patches);
    return TC_OK;
}

static bool bodies_are_near(const tc_search *search, const tc_body *a, const tc_body *b) {
    const int64_t margin =
        tc_margin_of(search, a) + tc_margin_of(search, b) + tc_way_of(search, a->top_speed + b->top_speed);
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
    sweep_list kinds[2] = {0};
    const tc_status status = sweep_patches(sim, kinds, error);
    for (int kind = 0; kind < 2; kind++) free(kinds[kind].items);
    return status;
}
