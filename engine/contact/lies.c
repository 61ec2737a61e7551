// The lie of the surface at a facet: the direction of the vector area of those around it. That depends only on their
// rim, and so not on a pit in the middle.
#include "engine/contact/search.h"

enum {
    LIE_REACH = TC_VOXEL_SIDE * 9 / 4,
    PATCH_REACH = 4 * TC_VOXEL_SIDE, // From a patch's centre to any of its facets.
    SAME_SURFACE = 1 << (TC_NORMAL_BITS - 1)
};

static tc_xyz area_near(const tc_search *search, const tc_live_patch *patch, tc_xyz place, tc_xyz normal) {
    tc_xyz sum = {0};
    for (int32_t i = 0; i < patch->patch->end - patch->patch->first; i++) {
        const tc_live_facet *other = &search->live_facets.items[patch->first_facet + i];
        const tc_facet_shape *shape = &other->facet->shape;
        if (tc_xyz_peak(tc_xyz_sub(other->rest, place)) > LIE_REACH ||
            tc_xyz_dot(tc_short_vector(other->facet->normal), normal, TC_NORMAL_BITS) < SAME_SURFACE)
            continue;
        const int64_t share = shape->side * (shape->upper[0] - shape->lower[0]) * (shape->upper[1] - shape->lower[1]);
        sum = tc_xyz_add(sum, tc_xyz_scale(tc_xyz_cross(other->frame.tangent[0], other->frame.tangent[1], 14), share,
                                           2 * TC_FACET_BITS));
    }
    return sum;
}

tc_status tc_need_lie(const tc_sim *sim, const tc_body *body, int32_t number, tc_error *error) {
    const tc_search *search = sim->search;
    if (tc_xyz_peak(search->live_facets.items[number].lie) > 0) return TC_OK;
    const tc_facet *facet = search->live_facets.items[number].facet;
    const tc_xyz place = search->live_facets.items[number].rest;
    const tc_range range = search->patches_of[body->index];
    const int32_t piece = tc_piece_of_copy(&body->topology, facet->copy);
    tc_xyz sum = {0};
    for (tc_live_patch *patch = search->patches.items + range.first; patch < search->patches.items + range.end;
         patch++) {
        if (patch->patch->has_points || patch->patch->piece != piece ||
            tc_xyz_peak(tc_xyz_sub(patch->patch->centre, place)) > LIE_REACH + PATCH_REACH)
            continue;
        TC_TRY(tc_need_live_facets(sim, patch, error));
        sum = tc_xyz_add(sum, area_near(search, patch, place, tc_short_vector(facet->normal)));
    }
    // Round a tight fold it says nothing.
    tc_live_facet *live = &search->live_facets.items[number];
    if (tc_xyz_split(sum, &live->lie) == 0 ||
        tc_xyz_dot(live->lie, live->frame.normal, TC_UNIT_BITS) < TC_ONE(TC_UNIT_BITS - 2))
        live->lie = live->frame.normal;
    return TC_OK;
}
