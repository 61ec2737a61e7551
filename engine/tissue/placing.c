#include "engine/tissue/placing.h"

#include <string.h>

#include "engine/materials/grains.h"
#include "kernels/nodes.h"

void tc_copy_state(tc_domain domain, const tc_scene *from, int32_t from_index, const tc_scene *to, int32_t to_index) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const tc_array_info *info = &tc_arrays[array];
        for (int component = 0; info->domain == domain && info->role == TC_STATE && component < info->components;
             component++)
            memcpy((char *)tc_scene_array(to, array, component) + (size_t)to_index * info->element_size,
                   (char *)tc_scene_array(from, array, component) + (size_t)from_index * info->element_size,
                   info->element_size);
    }
}

void tc_read_plastic(const tc_scene *scene, const tc_layout *layout, int32_t copy, int32_t plastic[9]) {
    const bool has_grain = layout->grains.end > layout->grains.first;
    for (int i = 0; i < 9; i++) {
        const int32_t grain = has_grain ? tc_grain_of(layout, copy) : 0;
        plastic[i] = has_grain ? scene->prestretch[i][grain] - scene->first_prestretch[i][grain] : 0;
    }
}

void tc_place_copy(const tc_scene *scene, const tc_body *body, int32_t copy, const tc_voxel_tile *tile,
                   const int32_t plastic[9]) {
    const tc_copy *record = &body->topology.copies.items[copy];
    const int32_t voxel = body->layout.voxel_of_copy.items[copy];
    scene->fill[voxel] = tc_dynamic_fill(record);
    for (int corner = 0; tile->is_indexed && corner < 8; corner++)
        scene->links[tile->corner[corner] + voxel - tile->first_voxel] =
            body->layout.slot_of_node.items[record->node[corner]];
    if (!body->grains) return;
    const tc_cell_grain *source = tc_grain_of_cell(body, record->cell);
    const int32_t grain = tc_grain_of(&body->layout, copy);
    scene->firmness[grain] = source->firmness;
    for (int i = 0; i < 9; i++) {
        const int64_t one = i % 4 == 0 ? TC_ONE(TC_PRESTRETCH_BITS) : 0,
                      entry = one + source->prestretch[i] + plastic[i];
        scene->first_prestretch[i][grain] = source->prestretch[i];
        scene->prestretch[i][grain] = (int32_t)(tc_clamp(entry, -TC_PRESTRETCH_LIMIT, TC_PRESTRETCH_LIMIT) - one);
    }
}

void tc_set_node_mass(const tc_scene *scene, int32_t slot, int32_t mass) {
    scene->mass[slot] = mass;
    if (mass > 0)
        scene->inverse_mass[slot] = (int32_t)tc_divide(TC_ONE(TC_MASS_BITS + TC_INVERSE_MASS_BITS), mass);
    else
        scene->holder[slot] = TC_NODE_PADDING;
}

// How many cells outside the box a point is.
static int64_t distance_from(const tc_topology *topology, const tc_contact_point *point, tc_cell_box box) {
    if (point->copy == TC_GONE) return INT64_MAX;
    const tc_xyz cell = tc_cell_of_copy(topology, point->copy);
    return tc_xyz_peak(tc_xyz_sub(cell, tc_xyz_min(tc_xyz_max(cell, box.lower), box.upper)));
}

static void link_point(const tc_body *body, const tc_contact_point *source, tc_surface_point *point, int64_t *leaning) {
    const int32_t *nodes = body->topology.copies.items[source->copy].node;
    point->nearest = 0;
    for (int axis = 0; axis < 3; axis++) {
        point->local[axis] = source->local[axis];
        if (source->local[axis] > TC_ONE(TC_LOCAL_BITS - 1)) point->nearest |= (uint16_t)(1 << axis);
    }
    for (int corner = 0; corner < 8; corner++) {
        point->corner[corner] = body->layout.slot_of_node.items[nodes[corner]];
        leaning[nodes[corner]] += tc_point_weight(point, corner);
    }
    point->piece = body->layout.pieces.first + tc_piece_of_copy(&body->topology, source->copy);
}

// Each node's mass is split among the points that lean on it, by their weights. All of them can then push at once, with
// no iteration, and never overshoot.
void tc_place_points(const tc_scene *scene, const tc_body *body, tc_cell_box changed, int64_t *leaning) {
    const tc_topology *topology = &body->topology;
    const tc_contact_point *sources = topology->points.items;
    tc_surface_point *points = scene->points + body->layout.points.first;
    for (int32_t i = 0; i < topology->points.count; i++)
        if (distance_from(topology, &sources[i], changed) <= 2) link_point(body, &sources[i], &points[i], leaning);
    for (int32_t i = 0; i < topology->points.count; i++) {
        if (distance_from(topology, &sources[i], changed) > 1) continue;
        tc_surface_point *point = &points[i];
        tc_i128 mobility = 0;
        for (int corner = 0; corner < 8; corner++)
            mobility += (tc_i128)tc_point_weight(point, corner) *
                        leaning[topology->copies.items[sources[i].copy].node[corner]] *
                        scene->inverse_mass[point->corner[corner]];
        const int32_t mass =
            (int32_t)tc_divide((tc_i128)1 << (2 * TC_WEIGHT_BITS + TC_MASS_BITS + TC_INVERSE_MASS_BITS), mobility);
        scene->pieces[point->piece].surface_mass += mass - point->mass;
        point->mass = mass;
    }
}
