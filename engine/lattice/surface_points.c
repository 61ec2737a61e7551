// Nodes can lie a voxel outside the true surface, so colliders touch material points on it instead: for each node
// within reach, the nearest point of the mesh. On a box of whole voxels, those are the nodes themselves.
#include "engine/lattice/lattice.h"

// A little over half a voxel gives about one point for each voxel face of area, however the surface slopes.
enum { REACH = TC_VOXEL_SIDE * 55 / 100 };

typedef struct nearest_point {
    int64_t room;      // REACH² less the squared distance, so zero until one is found.
    int32_t offset[3]; // From the node.
} nearest_point;

typedef struct point_search {
    const tc_lattice *lattice;
    nearest_point *nearest; // For each node.
} point_search;

static void consider(nearest_point *nearest, tc_xyz offset) {
    const int64_t room = (int64_t)REACH * REACH - tc_xyz_dot(offset, offset, 0);
    if (room > nearest->room)
        *nearest = (nearest_point){room, {(int32_t)offset.e[0], (int32_t)offset.e[1], (int32_t)offset.e[2]}};
}

static tc_xyz nearer(tc_xyz first, tc_xyz second) {
    return tc_xyz_dot(second, second, 0) < tc_xyz_dot(first, first, 0) ? second : first;
}

tc_xyz tc_nearest_on_triangle(const tc_xyz corners[3]) {
    tc_xyz normal, best = tc_xyz_all(INT32_MAX / 2);
    bool is_over_face = tc_xyz_split(tc_triangle_normal(corners, 0), &normal) > 0;
    for (int i = 0; i < 3; i++) {
        const tc_xyz a = corners[i], b = corners[(i + 1) % 3], edge = tc_xyz_sub(b, a);
        const int64_t squared = tc_max(tc_xyz_dot(edge, edge, 0), 1);
        best = nearer(best, tc_xyz_add(a, tc_xyz_ratio(edge, tc_clamp(-tc_xyz_dot(a, edge, 0), 0, squared), squared)));
        is_over_face = is_over_face && tc_xyz_dot(tc_xyz_cross(a, b, 0), normal, TC_UNIT_BITS) > 0;
    }
    if (!is_over_face) return best;
    return nearer(best, tc_xyz_scale(normal, tc_xyz_dot(normal, corners[0], TC_UNIT_BITS), TC_UNIT_BITS));
}

static void search_facet(void *context, const tc_xyz corners[3]) {
    const point_search *search = context;
    tc_xyz first, last, at;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t a = corners[0].e[axis], b = corners[1].e[axis], c = corners[2].e[axis];
        first.e[axis] = (tc_min(a, tc_min(b, c)) - REACH + TC_VOXEL_SIDE) / TC_VOXEL_SIDE;
        last.e[axis] = (tc_max(a, tc_max(b, c)) + REACH) / TC_VOXEL_SIDE;
    }
    for (at.e[2] = first.e[2]; at.e[2] <= last.e[2]; at.e[2]++)
        for (at.e[1] = first.e[1]; at.e[1] <= last.e[1]; at.e[1]++)
            for (at.e[0] = first.e[0]; at.e[0] <= last.e[0]; at.e[0]++) {
                const int32_t node = tc_grid_value(&search->lattice->nodes, at) - 1;
                if (node < 0) continue;
                const tc_xyz origin = tc_xyz_scale(at, TC_VOXEL_SIDE, 0);
                const tc_xyz relative[3] = {tc_xyz_sub(corners[0], origin), tc_xyz_sub(corners[1], origin),
                                            tc_xyz_sub(corners[2], origin)};
                consider(&search->nearest[node], tc_nearest_on_triangle(relative));
            }
}

// Where the mesh has a hole, the lattice's outermost nodes stand in for it.
static bool faces_hole(const point_search *search, tc_xyz at) {
    const tc_lattice *lattice = search->lattice;
    int voxels = 0;
    for (int corner = 0; corner < 8; corner++)
        voxels += tc_grid_value(&lattice->fills, tc_xyz_sub(at, tc_corner_offset(corner))) != 0;
    if (voxels == 8) return false;
    for (int i = 0; i < 27; i++) {
        const int32_t node = tc_grid_value(&lattice->nodes, tc_xyz_add(at, tc_neighbour_offset(i))) - 1;
        if (node >= 0 && search->nearest[node].room > 0) return false;
    }
    return true;
}

// Puts the point in whichever of the node's voxels it is least outside of.
static tc_lattice_point embed(const tc_lattice *lattice, tc_xyz node, const int32_t offset[3]) {
    tc_lattice_point best = {0};
    int64_t least_miss = INT64_MAX;
    for (int corner = 0; corner < 8; corner++) {
        const tc_xyz side = tc_corner_offset(corner), voxel = tc_xyz_sub(node, side);
        if (tc_grid_value(&lattice->fills, voxel) == 0) continue;
        tc_lattice_point point = {(int32_t)(tc_grid_cell(&lattice->fills, voxel) - lattice->fills.cells), {0}};
        int64_t miss = 0;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t exact = side.e[axis] * TC_VOXEL_SIDE + offset[axis],
                          inside = tc_clamp(exact, 0, TC_VOXEL_SIDE);
            point.local[axis] = (uint16_t)tc_shift(inside, TC_LATTICE_BITS - TC_LOCAL_BITS);
            miss += (exact - inside) * (exact - inside);
        }
        if (miss >= least_miss) continue;
        least_miss = miss;
        best = point;
    }
    return best;
}

tc_status tc_lattice_find_points(tc_lattice *lattice, const tc_mesh *mesh, tc_error *error) {
    point_search search = {lattice, calloc((size_t)lattice->node_count, sizeof(nearest_point))};
    lattice->points = calloc((size_t)lattice->node_count, sizeof *lattice->points);
    if (!search.nearest || !lattice->points) {
        free(search.nearest);
        return TC_NO_MEMORY(error);
    }
    tc_mesh_visit_facets(mesh, TC_VOXEL_SIDE, search_facet, &search);
    for (int32_t i = 0; i < tc_grid_count(&lattice->nodes); i++) {
        const int32_t node = lattice->nodes.cells[i] - 1;
        if (node < 0) continue;
        const tc_xyz at = tc_grid_place(&lattice->nodes, i);
        if (search.nearest[node].room > 0 || (!lattice->health.is_closed && faces_hole(&search, at)))
            lattice->points[lattice->point_count++] = embed(lattice, at, search.nearest[node].offset);
    }
    free(search.nearest);
    return TC_OK;
}
