#include "engine/cutting/partition.h"

#include "engine/lattice/piercing.h"

enum { JUNCTION_STEPS = 24 };

void tc_find_breaks(const tc_topology *topology, tc_xyz cell, tc_partition *partition) {
    partition->cell = cell;
    partition->is_broken = false;
    for (int axis = 0; axis < 3; axis++)
        for (int side = 0; side < 4; side++) {
            const int corner = tc_edge_corner(axis, side);
            const tc_crossing *crossing = tc_find_crossing(topology, tc_add_corner(cell, corner), axis);
            partition->crossings[axis][corner] = partition->crossings[axis][corner | 1 << axis] = crossing;
            partition->is_broken |= crossing != NULL;
        }
}

// A running mean.
typedef struct point_sum {
    tc_xyz total;
    int count;
} point_sum;

static void add_point(point_sum *sum, tc_xyz point) {
    sum->total = tc_xyz_add(sum->total, point);
    sum->count++;
}

static tc_xyz mean_or(const point_sum *sum, tc_xyz otherwise) {
    return sum->count > 0 ? tc_xyz_ratio(sum->total, 1, sum->count) : otherwise;
}

// Where cuts meet on a face: the point nearest to all of their lines, by descent from `point`.
static tc_xyz find_junction(const tc_crossing *const crossings[4], const tc_xyz places[4], int count, int across,
                            tc_xyz point) {
    for (int step = 0; step < JUNCTION_STEPS; step++) {
        tc_xyz pull = {0};
        for (int i = 0; i < count; i++) {
            tc_xyz normal = tc_crossing_normal(crossings[i]);
            normal.e[across] = 0;
            const int64_t miss = tc_xyz_dot(normal, tc_xyz_sub(places[i], point), TC_NORMAL_BITS);
            pull = tc_xyz_add(pull, tc_xyz_scale(normal, miss, TC_NORMAL_BITS));
        }
        point = tc_xyz_add(point, tc_xyz_ratio(pull, 3, 2 * (int64_t)count));
    }
    return point;
}

// Returns how many of the face's edges are broken.
static int shape_face(tc_partition *partition, int across, int side) {
    const tc_crossing *crossings[4];
    tc_xyz places[4];
    point_sum sum = {0};
    for (int i = 0; i < 4; i++) {
        const int axis = (across + 1 + i / 2) % 3, corner = side << across | (i & 1) << (3 - across - axis);
        if (!partition->crossings[axis][corner]) continue;
        crossings[sum.count] = partition->crossings[axis][corner];
        places[sum.count] = partition->edge_points[axis][corner];
        add_point(&sum, places[sum.count]);
    }
    const tc_xyz origin = tc_cell_origin(partition->cell);
    tc_xyz point = mean_or(&sum, tc_xyz_add(origin, tc_xyz_all(TC_VOXEL_SIDE / 2)));
    if (sum.count > 2) point = find_junction(crossings, places, sum.count, across, point);
    point = tc_clamp_to_cell(point, partition->cell, TC_INSET);
    point.e[across] = origin.e[across] + side * TC_VOXEL_SIDE;
    partition->face_points[across][side] = point;
    return sum.count;
}

void tc_shape_partition(tc_partition *partition) {
    point_sum crossings = {0}, junctions = {0};
    for (int axis = 0; axis < 3; axis++)
        for (int side = 0; side < 4; side++) {
            const int corner = tc_edge_corner(axis, side);
            const tc_crossing *crossing = partition->crossings[axis][corner];
            tc_xyz point = tc_cell_origin(tc_add_corner(partition->cell, corner));
            point.e[axis] += crossing ? crossing->along : TC_VOXEL_SIDE / 2;
            partition->edge_points[axis][corner] = partition->edge_points[axis][corner | 1 << axis] = point;
            if (crossing) add_point(&crossings, point);
        }
    for (int face = 0; face < 6; face++)
        if (shape_face(partition, face / 2, face % 2) > 2)
            add_point(&junctions, partition->face_points[face / 2][face % 2]);
    const tc_xyz middle = tc_xyz_add(tc_cell_origin(partition->cell), tc_xyz_all(TC_VOXEL_SIDE / 2));
    partition->centre =
        tc_clamp_to_cell(mean_or(junctions.count > 1 ? &junctions : &crossings, middle), partition->cell, TC_INSET);
}

uint8_t tc_joined_corners(const tc_partition *partition, int corner, int axes) {
    int stack[8] = {corner}, joined = 1 << corner;
    for (int count = 1; count > 0;) {
        const int from = stack[--count];
        for (int axis = 0; axis < 3; axis++) {
            const int to = from ^ 1 << axis;
            if (!(axes >> axis & 1) || joined >> to & 1 || partition->crossings[axis][from]) continue;
            joined |= 1 << to;
            stack[count++] = to;
        }
    }
    return (uint8_t)joined;
}

int tc_corner_tetrahedron(const tc_partition *partition, int corner, int axis, int second, tc_xyz points[4]) {
    const int across = 3 - axis - second;
    points[0] = tc_cell_origin(tc_add_corner(partition->cell, corner));
    points[1] = partition->edge_points[axis][corner];
    points[2] = partition->face_points[across][corner >> across & 1];
    points[3] = partition->centre;
    return (second == (axis + 1) % 3) == !__builtin_parity((unsigned)corner) ? 1 : -1;
}

int tc_owning_corner(const tc_partition *partition, tc_xyz point) {
    const tc_xyz origin = tc_cell_origin(partition->cell);
    point = tc_xyz_min(tc_xyz_max(point, origin), tc_xyz_add(origin, tc_xyz_all(TC_VOXEL_SIDE - 1)));
    for (int i = 0; i < 48; i++) {
        const int corner = i / 6, axis = i % 3;
        tc_xyz points[4];
        const int hand = tc_corner_tetrahedron(partition, corner, axis, (axis + 1 + i % 6 / 3) % 3, points);
        int face = 0;
        for (; face < 3; face++) {
            const tc_xyz normal = tc_small_normal((tc_xyz[]){points[3], points[face], points[(face + 1) % 3]});
            if (tc_side_of_plane(point, points[3], normal, TC_POINTS_MOVED) != -hand) break;
        }
        if (face == 3) return corner;
    }
    tc_assertion_failed("the tetrahedra fill the cell", __FILE__, __LINE__);
}

// Searches growing cubes of cells around a corner of `empty`. Of cells as near as each other, it takes one beside that.
static int32_t nearest_copy(const tc_topology *topology, tc_xyz empty, int corner) {
    for (int64_t reach = 1;; reach++) {
        const int64_t side = 2 * reach;
        int64_t least = INT64_MAX;
        int32_t best = TC_GONE;
        for (int64_t i = 0; i < side * side * side; i++) {
            const tc_xyz offset = tc_xyz_of(i % side - reach, i / side % side - reach, i / side / side - reach);
            const tc_xyz to_centre = tc_xyz_add(tc_xyz_add(offset, offset), tc_xyz_all(1)),
                         away = tc_add_corner(offset, corner);
            const int64_t distance = tc_small_dot(to_centre, to_centre) + tc_small_dot(away, away);
            if (distance >= least || tc_first_copy(topology, tc_xyz_add(empty, away)) < 0) continue;
            least = distance;
            best = tc_copy_owning(topology, tc_xyz_add(empty, away),
                                  (offset.e[0] < 0) | (offset.e[1] < 0) << 1 | (offset.e[2] < 0) << 2);
        }
        if (least != INT64_MAX) return best;
    }
}

int32_t tc_copy_for_corner(const tc_topology *topology, tc_xyz cell, int corner) {
    if (tc_first_copy(topology, cell) >= 0) return tc_copy_owning(topology, cell, corner);
    return nearest_copy(topology, cell, corner);
}

int32_t tc_copy_at(const tc_topology *topology, tc_xyz point) {
    const tc_xyz cell = tc_cell_at(point);
    const int32_t first = tc_first_copy(topology, cell);
    if (first >= 0 && topology->copies.items[first].real == TC_ALL_CORNERS) return first;
    tc_partition partition;
    tc_find_breaks(topology, cell, &partition);
    tc_shape_partition(&partition);
    return tc_copy_for_corner(topology, cell, tc_owning_corner(&partition, point));
}
