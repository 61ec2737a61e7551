#include "engine/contact/facets.h"

#include <string.h>

#include "engine/cutting/partition.h"
#include "engine/lattice/piercing.h"

enum {
    MOST_PLANES = 48,
    MOST_CORNERS = 12,                     // Of a triangle that has been clipped to a cell.
    FINEST_SCRAP = TC_VOXEL_SIDE / 4,      // Where a cut meets the shell, each is divided this finely.
    ALIKE = (1 << TC_NORMAL_BITS) * 4 / 5, // The cosine between normals that share a plane.
    LEAST_SCRAP_BITS = 18,                 // Of twice an area, which has 33 for a voxel's face.
    LEAST_FACET_BITS = 25
};

// Its sums are weighted by twice the area, and its places are from the cell's lowest corner.
typedef struct plane {
    int32_t copy;
    tc_xyz seed, normal, centre;
    int64_t area;
} plane;

typedef struct flattener {
    const tc_body *body;
    tc_xyz cell, origin;
    tc_partition partition;
    bool is_split, is_full;
    int32_t wall_copy; // Of the triangle in hand, or TC_GONE if that is of the shell.
    tc_xyz normal;     // Likewise, in TC_NORMAL_BITS.
    plane planes[MOST_PLANES];
    int plane_count;
    tc_scraps *scraps;
    tc_error failure;
} flattener;

static int32_t owner_of(const flattener *self, tc_xyz middle) {
    const tc_topology *topology = &self->body->topology;
    if (self->wall_copy != TC_GONE)
        return self->is_full || tc_shell_winding(&self->body->shell, middle) != 0 ? self->wall_copy : TC_GONE;
    return tc_copy_owning(topology, self->cell, self->is_split ? tc_owning_corner(&self->partition, middle) : 0);
}

static void add_scrap(void *context, const tc_xyz corners[3]) {
    flattener *self = context;
    const int64_t area = tc_xyz_dot(tc_small_normal(corners), self->normal, TC_NORMAL_BITS);
    if (area < TC_ONE(LEAST_SCRAP_BITS)) return;
    const tc_xyz middle = tc_xyz_ratio(tc_xyz_add(corners[0], tc_xyz_add(corners[1], corners[2])), 1, 3);
    const int32_t copy = owner_of(self, tc_clamp_to_cell(middle, self->cell, 1));
    int index = 0;
    while (index < self->plane_count && (self->planes[index].copy != copy ||
                                         tc_xyz_dot(self->planes[index].seed, self->normal, TC_NORMAL_BITS) < ALIKE))
        index++;
    if (copy == TC_GONE || index == MOST_PLANES || TC_RESERVE(*self->scraps, 1, &self->failure) != TC_OK) return;
    plane *own = &self->planes[index];
    if (index == self->plane_count) self->planes[self->plane_count++] = (plane){.copy = copy, .seed = self->normal};
    own->normal = tc_xyz_add(own->normal, tc_xyz_scale(self->normal, area, 0));
    own->centre = tc_xyz_add(own->centre, tc_xyz_scale(tc_xyz_sub(middle, self->origin), area, 0));
    own->area += area;
    self->scraps->items[self->scraps->count++] = (tc_scrap){{corners[0], corners[1], corners[2]}, index};
}

// Returns false if it has no area.
static bool take_normal(flattener *self, const tc_xyz corners[3]) {
    const int64_t area = tc_xyz_split(tc_small_normal(corners), &self->normal);
    self->normal = tc_xyz_scale(self->normal, 1, TC_UNIT_BITS - TC_NORMAL_BITS);
    return area > 0;
}

// Keeps the part of a polygon where `side` × its coordinate is at most `side` × `limit`.
static int clip(tc_xyz polygon[MOST_CORNERS], int count, int axis, int side, int64_t limit) {
    tc_xyz kept[MOST_CORNERS];
    int total = 0;
    for (int i = 0; i < count && total + 2 <= MOST_CORNERS; i++) {
        const tc_xyz from = polygon[i], to = polygon[(i + 1) % count];
        const int64_t before = side * (from.e[axis] - limit), after = side * (to.e[axis] - limit);
        if (before <= 0) kept[total++] = from;
        if ((before < 0 && after > 0) || (before > 0 && after < 0))
            kept[total++] =
                tc_xyz_add(from, tc_xyz_ratio(tc_xyz_sub(to, from), tc_abs(before), tc_abs(after - before)));
    }
    memcpy(polygon, kept, (size_t)total * sizeof *kept);
    return total;
}

// `beyond` is the axis along which it was filed in the next cell, or -1. One that lies in a face of the cell belongs
// to the cell behind it.
static void add_shell_triangle(flattener *self, int32_t triangle, int beyond) {
    tc_xyz polygon[MOST_CORNERS];
    tc_mesh_corners(&self->body->shell.mesh, triangle, polygon);
    const tc_xyz lower = tc_xyz_sub(tc_xyz_min(polygon[0], tc_xyz_min(polygon[1], polygon[2])), self->origin);
    const tc_xyz upper = tc_xyz_sub(tc_xyz_max(polygon[0], tc_xyz_max(polygon[1], polygon[2])), self->origin);
    if (beyond >= 0 && lower.e[beyond] < TC_VOXEL_SIDE) return;
    const tc_xyz facing = tc_small_normal(polygon);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t inward = lower.e[axis] != upper.e[axis] ? 0 : facing.e[axis] > 0 ? -1 : 1;
        if (2 * upper.e[axis] + inward <= 0 || 2 * lower.e[axis] + inward >= 2 * TC_VOXEL_SIDE) return;
    }
    if (!take_normal(self, polygon)) return;
    int count = 3;
    for (int axis = 0; axis < 3; axis++) {
        if (lower.e[axis] < 0) count = clip(polygon, count, axis, -1, self->origin.e[axis]);
        if (upper.e[axis] > TC_VOXEL_SIDE) count = clip(polygon, count, axis, 1, self->origin.e[axis] + TC_VOXEL_SIDE);
    }
    for (int i = 2; i < count; i++)
        tc_visit_facets((tc_xyz[]){polygon[0], polygon[i - 1], polygon[i]},
                        self->is_split ? FINEST_SCRAP : 2 * TC_VOXEL_SIDE, add_scrap, self);
}

static void add_walls(flattener *self, int corner, int axis) {
    const tc_topology *topology = &self->body->topology;
    self->wall_copy = tc_copy_owning(topology, self->cell, corner);
    if (self->wall_copy == TC_GONE || topology->copies.items[self->wall_copy].real >> (corner ^ 1 << axis) & 1) return;
    for (int turn = 1; turn <= 2; turn++) {
        tc_xyz points[4];
        const int hand = tc_corner_tetrahedron(&self->partition, corner, axis, (axis + turn) % 3, points);
        const tc_xyz wall[3] = {points[2 - hand], points[2], points[2 + hand]};
        if (take_normal(self, wall))
            tc_visit_facets(wall, self->is_full ? 2 * TC_VOXEL_SIDE : FINEST_SCRAP, add_scrap, self);
    }
}

static tc_facet flatten(const flattener *self, int index) {
    const plane *own = &self->planes[index];
    const int to_facet = TC_LATTICE_BITS - TC_FACET_BITS;
    tc_facet facet = {.copy = own->copy};
    tc_facet_shape *shape = &facet.shape;
    tc_xyz normal;
    tc_xyz_split(own->normal, &normal);
    while (tc_abs(normal.e[shape->across]) < tc_xyz_peak(normal)) shape->across++;
    shape->side = normal.e[shape->across] < 0 ? -1 : 1;
    const int axes[2] = {(shape->across + 1) % 3, (shape->across + 2) % 3};
    for (int axis = 0; axis < 3; axis++) {
        facet.normal[axis] = (int16_t)tc_shift(normal.e[axis], TC_UNIT_BITS - TC_NORMAL_BITS);
        shape->centre[axis] = (int16_t)tc_divide(own->centre.e[axis], own->area << to_facet);
    }
    for (int i = 0; i < 2; i++)
        shape->slope[i] = (int16_t)tc_mul_div(-shape->side * normal.e[axes[i]], TC_ONE(TC_SLOPE_BITS),
                                              tc_max(tc_xyz_peak(normal), 1));
    TC_EACH(const tc_scrap, scrap, *self->scraps) {
        for (int corner = 0; scrap->plane == index && corner < 3; corner++) {
            int64_t reach[4];
            for (int i = 0; i < 2; i++)
                reach[i] = tc_shift(scrap->corners[corner].e[axes[i]] - self->origin.e[axes[i]], to_facet) -
                           shape->centre[axes[i]];
            reach[2] = reach[0] + reach[1];
            reach[3] = reach[0] - reach[1];
            for (int i = 0; i < 4; i++) {
                shape->lower[i] = (int16_t)tc_min(shape->lower[i], reach[i]);
                shape->upper[i] = (int16_t)tc_max(shape->upper[i], reach[i]);
            }
        }
    }
    return facet;
}

static void gather_scraps(flattener *self) {
    const tc_topology *topology = &self->body->topology;
    int64_t fill = 0;
    TC_EACH_COPY(copy, topology, self->cell) {
        fill += topology->copies.items[copy].fill;
        self->is_split |= topology->copies.items[copy].real != TC_ALL_CORNERS;
    }
    self->is_full = fill >= TC_ONE(TC_FILL_BITS);
    if (self->is_split) {
        tc_find_breaks(topology, self->cell, &self->partition);
        tc_shape_partition(&self->partition);
    }
    self->wall_copy = TC_GONE;
    for (int beyond = -1; beyond < 3; beyond++) {
        const int32_t *triangles;
        const int32_t count =
            tc_shell_triangles(&self->body->shell, tc_add_corner(self->cell, beyond < 0 ? 0 : 1 << beyond), &triangles);
        for (int32_t i = 0; i < count; i++) add_shell_triangle(self, triangles[i], beyond);
    }
    for (int i = 0; self->is_split && i < 24; i++)
        if (self->partition.crossings[i / 8][i % 8]) add_walls(self, i % 8, i / 8);
}

tc_status tc_add_facets(const tc_body *body, int32_t cell, tc_scraps *scratch, tc_boundary *boundary, tc_error *error) {
    flattener self;
    self.body = body;
    self.cell = tc_grid_place(&body->topology.cells, cell);
    self.origin = tc_cell_origin(self.cell);
    self.is_split = false;
    self.plane_count = scratch->count = 0;
    self.scraps = scratch;
    self.failure.status = TC_OK;
    gather_scraps(&self);
    if (self.failure.status != TC_OK) return TC_NO_MEMORY(error);
    const int32_t first = boundary->facets.count;
    for (int index = 0; index < self.plane_count; index++) {
        if (self.planes[index].area < TC_ONE(LEAST_FACET_BITS)) continue;
        tc_facet facet = flatten(&self, index);
        for (int32_t i = first; i < boundary->facets.count; i++)
            if (boundary->facets.items[i].copy == facet.copy) facet.ordinal++;
        if (facet.ordinal < 8) TC_APPEND(boundary->facets, error, facet);
    }
    return TC_OK;
}
