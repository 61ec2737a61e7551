// Tissue that is made inside other tissue. A point is paired only with a facet that it is barely behind, or that it was
// behind before, so each that starts deep is given a memory of that.
#include "engine/contact/contact.h"
#include "engine/contact/search.h"

static bool is_inside(const tc_body *body, tc_xyz place) {
    const int32_t copy = tc_first_copy(&body->topology, tc_cell_at(place));
    return copy >= 0 && body->topology.copies.items[copy].fill >= TC_ONE(TC_FILL_BITS - 1);
}

// In half voxels.
static int64_t count_strides(const tc_body *body, tc_xyz place, tc_xyz stride) {
    int64_t strides = 0;
    for (; is_inside(body, place); strides++) place = tc_xyz_add(place, stride);
    return strides;
}

static tc_status remember_other(tc_sim *sim, const tc_body *body, const tc_body *other, bool *is_deep,
                                tc_error *error) {
    for (int32_t index = 0; index < other->topology.points.count; index++) {
        const tc_contact_point *point = &other->topology.points.items[index];
        if (point->copy == TC_GONE) continue;
        const tc_xyz position = tc_point_position(&sim->scene, &sim->scene.points[other->layout.points.first + index]);
        const tc_xyz place = tc_xyz_ratio(tc_to_local(&body->frame, position), TC_VOXEL_SIDE, body->voxel);
        if (!is_inside(body, place)) continue;
        const tc_xyz normal =
            tc_present_normal(sim, other, point->copy, tc_short_vector(other->boundary.normals.items[index].normal));
        const tc_xyz stride =
            tc_xyz_scale(tc_rotate_back(&body->frame.rotation, normal), TC_VOXEL_SIDE / 2, TC_NORMAL_BITS);
        const int64_t back = count_strides(body, place, tc_xyz_scale(stride, -1, 0)),
                      onward = count_strides(body, place, stride);
        *is_deep |= tc_min(back, onward) > 2;
        // Past the middle, the nearer way out is through the other side.
        if (back <= 1 || back > onward) continue;
        const int64_t depth = (back + 2) * body->voxel / 2;
        TC_APPEND(sim->memories, error,
                  (tc_remembered){tc_bond_key(TC_BOND_TOUCH, other->index, -1, 0, index),
                                  {.depth = depth, .forgone = depth}});
    }
    return TC_OK;
}

tc_status tc_remember_overlaps(tc_sim *sim, tc_body *body, tc_error *error) {
    bool is_deep[TC_MAX_BODIES] = {0};
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *other = sim->bodies[i];
        if (other == body || !tc_bodies_collide(body, other) ||
            !tc_boxes_meet(body->lower, body->upper, other->lower, other->upper, 0))
            continue;
        TC_TRY(tc_need_boundary(other, error));
        TC_TRY(remember_other(sim, body, other, &is_deep[i], error));
        if (is_deep[i] && !other->warned_of_overlap && !body->warned_of_overlap)
            tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                          "'%s' and '%s' start inside each other, and will ease apart if they can", other->name,
                          body->name);
        body->warned_of_overlap |= is_deep[i];
    }
    return TC_OK;
}
