#include "engine/contact/patches.h"

enum { BRICK_BITS = 2, LEANING = (1 << TC_NORMAL_BITS) * 38 / 100 };

// A facet or a point. Items are numbered through the facets and then the points.
typedef struct item {
    int32_t copy, index;
    tc_xyz normal, place;
    bool is_point, is_flat;
} item;

typedef struct gatherer {
    const tc_topology *topology;
    tc_boundary *boundary;
    tc_map patch_of_key;
    int32_t *patch_of_item; // Or -1.
    int32_t *last_patch;    // For each node: the last to have listed it, plus one.
} gatherer;

static item item_at(const gatherer *self, int32_t number) {
    const tc_boundary *boundary = self->boundary;
    if (number < boundary->facets.count) {
        const tc_facet *facet = &boundary->facets.items[number];
        return (item){facet->copy, number, tc_short_vector(facet->normal), tc_facet_centre(facet), false, false};
    }
    const int32_t index = number - boundary->facets.count;
    const tc_contact_point *point = &self->topology->points.items[index];
    if (point->copy == TC_GONE) return (item){.copy = TC_GONE};
    const tc_point_normal *normal = &boundary->normals.items[index];
    return (item){point->copy, index, tc_short_vector(normal->normal), tc_point_place(point), true, normal->is_flat};
}

// Until they are filed, a patch's `end` is its count, and its centre and normal are sums.
static tc_status assign_item(gatherer *self, int32_t number, tc_error *error) {
    const item own = item_at(self, number);
    self->patch_of_item[number] = -1;
    if (own.copy == TC_GONE || !self->topology->copies.items[own.copy].real || tc_xyz_peak(own.normal) == 0)
        return TC_OK;
    const tc_xyz cell = tc_cell_of_copy(self->topology, own.copy);
    const int32_t piece = tc_piece_of_copy(self->topology, own.copy);
    // The wall of a cut moves apart from a surface that lies behind it.
    const bool is_cut = self->topology->copies.items[own.copy].real != TC_ALL_CORNERS;
    uint64_t key = (uint64_t)piece << 3 | (uint64_t)is_cut << 2 | (uint64_t)own.is_point << 1 | own.is_flat;
    for (int axis = 0; axis < 3; axis++)
        key = key << 12 | (uint64_t)(cell.e[axis] >> BRICK_BITS) << 2 | (uint64_t)(own.normal.e[axis] > LEANING) << 1 |
              (own.normal.e[axis] < -LEANING);
    int32_t index = tc_map_find(&self->patch_of_key, key);
    if (index < 0) {
        index = self->boundary->patches.count;
        TC_APPEND(self->boundary->patches, error,
                  (tc_patch){.piece = piece, .sample = own.copy, .has_points = own.is_point, .is_flat = own.is_flat});
        TC_TRY(tc_map_set(&self->patch_of_key, key, index, error));
    }
    tc_patch *patch = &self->boundary->patches.items[index];
    patch->end++;
    patch->centre = tc_xyz_add(patch->centre, tc_xyz_add(tc_cell_origin(cell), own.place));
    patch->normal = tc_xyz_add(patch->normal, own.normal);
    self->patch_of_item[number] = index;
    return TC_OK;
}

static tc_status file_items(const gatherer *self, int32_t count, tc_error *error) {
    tc_boundary *boundary = self->boundary;
    TC_TRY(TC_RESERVE(boundary->members, count, error));
    TC_EACH(tc_patch, patch, boundary->patches) {
        const int32_t size = patch->end;
        patch->centre = tc_xyz_ratio(patch->centre, 1, size);
        tc_xyz_split(patch->normal, &patch->normal);
        patch->normal = tc_xyz_scale(patch->normal, 1, TC_UNIT_BITS - TC_NORMAL_BITS);
        patch->first = patch->end = boundary->members.count;
        boundary->members.count += size;
    }
    for (int32_t number = 0; number < count; number++) {
        if (self->patch_of_item[number] < 0) continue;
        const item own = item_at(self, number);
        tc_patch *patch = &boundary->patches.items[self->patch_of_item[number]];
        const tc_xyz stray = tc_xyz_sub(own.normal, patch->normal);
        const int64_t square = tc_xyz_dot(stray, stray, 0);
        if (square > (int64_t)patch->spread * patch->spread)
            patch->spread = (int32_t)tc_square_root((uint64_t)square) + 1;
        const tc_xyz place = tc_xyz_add(tc_cell_origin(tc_cell_of_copy(self->topology, own.copy)), own.place);
        const int64_t height = tc_xyz_dot(tc_xyz_sub(place, patch->centre), patch->normal, TC_NORMAL_BITS);
        patch->relief = (int32_t)tc_max(patch->relief, tc_abs(height));
        boundary->members.items[patch->end++] = own.index;
    }
    return TC_OK;
}

static tc_status list_nodes(const gatherer *self, int32_t index, tc_error *error) {
    tc_boundary *boundary = self->boundary;
    tc_patch *patch = &boundary->patches.items[index];
    TC_TRY(TC_RESERVE(boundary->members, 8 * (patch->end - patch->first), error));
    patch->first_node = boundary->members.count;
    for (int32_t i = patch->first; i < patch->end; i++) {
        const int32_t member = boundary->members.items[i];
        const tc_contact_point *point = patch->has_points ? &self->topology->points.items[member] : NULL;
        const tc_copy *copy = &self->topology->copies.items[point ? point->copy : boundary->facets.items[member].copy];
        for (int corner = 0; corner < 8; corner++) {
            bool has_weight = true;
            for (int axis = 0; point && axis < 3; axis++)
                has_weight &= point->local[axis] != (corner >> axis & 1 ? 0 : TC_ONE(TC_LOCAL_BITS));
            if (!has_weight || self->last_patch[copy->node[corner]] == index + 1) continue;
            self->last_patch[copy->node[corner]] = index + 1;
            boundary->members.items[boundary->members.count++] = copy->node[corner];
        }
    }
    patch->end_node = boundary->members.count;
    return TC_OK;
}

tc_status tc_gather_patches(tc_body *body, tc_error *error) {
    const int32_t count = body->boundary.facets.count + body->topology.points.count;
    gatherer self = {&body->topology, &body->boundary, .patch_of_item = calloc((size_t)count + 1, sizeof(int32_t)),
                     .last_patch = calloc((size_t)body->topology.nodes.count, sizeof(int32_t))};
    body->boundary.patches.count = body->boundary.members.count = 0;
    tc_status status = self.patch_of_item && self.last_patch ? TC_OK : TC_NO_MEMORY(error);
    for (int32_t number = 0; status == TC_OK && number < count; number++) status = assign_item(&self, number, error);
    if (status == TC_OK) status = file_items(&self, count, error);
    for (int32_t i = 0; status == TC_OK && i < body->boundary.patches.count; i++) status = list_nodes(&self, i, error);
    tc_map_free(&self.patch_of_key);
    free(self.patch_of_item);
    free(self.last_patch);
    return status;
}
