#include "engine/cutting/split.h"

#include "engine/cutting/breaks.h"
#include "engine/cutting/partition.h"
#include "engine/lattice/piercing.h"

enum { LOCAL_SHIFT = TC_LATTICE_BITS - TC_LOCAL_BITS, AIR_SHIFT = 12 };

// How much tissue each corner's part of a cell has. Air counts a little, so that there is always some.
static void weigh_corners(const tc_body *body, const tc_partition *partition, bool is_full, int64_t weights[8]) {
    for (int corner = 0; corner < 8; corner++) {
        weights[corner] = 1;
        for (int i = 0; i < 6; i++) {
            tc_xyz points[4];
            const int hand = tc_corner_tetrahedron(partition, corner, i % 3, (i % 3 + 1 + i / 3) % 3, points);
            const int64_t volume = hand * tc_small_dot(tc_small_normal(points), tc_xyz_sub(points[3], points[0]));
            const tc_xyz middle =
                tc_xyz_scale(tc_xyz_add(tc_xyz_add(points[0], points[1]), tc_xyz_add(points[2], points[3])), 1, 2);
            weights[corner] += is_full || tc_shell_winding(&body->shell, middle) != 0 ? volume : volume >> AIR_SHIFT;
        }
    }
}

static int64_t weight_of(const int64_t weights[8], uint8_t corners) {
    int64_t total = 0;
    for (int corner = 0; corner < 8; corner++) total += corners >> corner & 1 ? weights[corner] : 0;
    return total;
}

// The corners of a copy that are no longer joined to its lowest real one.
static uint8_t parted_corners(const tc_partition *partition, const tc_copy *copy) {
    return copy->real ? (uint8_t)(copy->real & ~tc_joined_corners(partition, __builtin_ctz(copy->real), 7)) : 0;
}

// The parted corners go to a new copy, next in the cell's list, with their share of the fill.
static tc_status divide_copy(tc_body *body, int32_t index, uint8_t parted, const int64_t weights[8], tc_error *error) {
    tc_topology *topology = &body->topology;
    TC_TRY(TC_RESERVE(topology->copies, 1, error));
    const int32_t voxel = body->layout.voxel_of_copy.items[index];
    TC_APPEND(body->layout.voxel_of_copy, error, voxel);
    tc_copy *kept = &topology->copies.items[index], *added = &topology->copies.items[topology->copies.count];
    tc_count_fill(topology, kept, -1);
    *added = *kept;
    added->real = parted;
    added->fill = (int32_t)tc_mul_div(kept->fill, weight_of(weights, parted), weight_of(weights, kept->real));
    kept->real &= (uint8_t)~parted;
    kept->fill -= added->fill;
    kept->next = topology->copies.count++;
    tc_count_fill(topology, kept, 1);
    tc_count_fill(topology, added, 1);
    return TC_OK;
}

static void widen(tc_cell_box *box, tc_xyz cell) {
    *box = (tc_cell_box){tc_xyz_min(box->lower, cell), tc_xyz_max(box->upper, cell)};
}

static tc_status split_cell(tc_body *body, int32_t index, int64_t room, tc_changes *changes, tc_error *error) {
    const tc_topology *topology = &body->topology;
    const tc_xyz cell = tc_grid_place(&topology->cells, index);
    tc_partition partition;
    tc_find_breaks(topology, cell, &partition);
    int64_t fill = 0, weights[8];
    bool parts = false;
    TC_EACH_COPY(copy, topology, cell) {
        fill += topology->copies.items[copy].fill;
        parts |= parted_corners(&partition, &topology->copies.items[copy]) != 0;
    }
    if (!parts) return TC_OK;
    tc_shape_partition(&partition);
    weigh_corners(body, &partition, fill >= TC_ONE(TC_FILL_BITS), weights);
    TC_EACH_COPY(copy, topology, cell) {
        const uint8_t parted = parted_corners(&partition, &topology->copies.items[copy]);
        if (parted && topology->copies.count - changes->first_new_copy >= room) return TC_BAD_INPUT;
        if (parted) TC_TRY(divide_copy(body, copy, parted, weights, error));
    }
    TC_APPEND(changes->cells, error, index);
    for (int corner = 0; corner < 8; corner++)
        TC_APPEND(changes->sites, error, tc_grid_index(&topology->sites, tc_add_corner(cell, corner)));
    return TC_OK;
}

// A copy's real corners, as bits of the 27 sites around the one that it has at `corner`.
static uint32_t real_sites(const tc_copy *copy, int corner) {
    uint32_t sites = 0;
    for (int other = 0; other < 8; other++) {
        const tc_xyz at = tc_sub_corner(tc_corner_offset(other), corner);
        sites |= (uint32_t)(copy->real >> other & 1) << (13 + at.e[0] + 3 * at.e[1] + 9 * at.e[2]);
    }
    return sites;
}

// Copies around a site share their node there if they have a real node in common. Each set that has lost that link
// gets a clone of the node. The set in which the node is real keeps it, or else the first.
static tc_status split_site(tc_body *body, int32_t site, tc_split *split, tc_error *error) {
    tc_topology *topology = &body->topology;
    tc_incidence around[TC_MAX_INCIDENCES];
    int32_t sets[TC_MAX_INCIDENCES], old[TC_MAX_INCIDENCES], node[TC_MAX_INCIDENCES];
    uint32_t sites[TC_MAX_INCIDENCES];
    const int count = tc_copies_around(topology, tc_grid_place(&topology->sites, site), around);
    int real = -1;
    for (int i = 0; i < count; i++) {
        const tc_copy *copy = &topology->copies.items[around[i].copy];
        sets[i] = i;
        old[i] = copy->node[around[i].corner];
        sites[i] = real_sites(copy, around[i].corner);
        if (copy->real >> around[i].corner & 1) real = i;
        for (int j = 0; j < i; j++)
            if (sites[i] & sites[j]) tc_join_roots(sets, i, j);
    }
    for (int i = 0; i < count; i++) {
        const int32_t root = tc_find_root(sets, i);
        int keeper = 0;
        while (old[keeper] != old[i]) keeper++;
        if (real >= 0 && old[real] == old[i]) keeper = real;
        if (root == i) node[i] = root == tc_find_root(sets, keeper) ? old[i] : topology->nodes.count;
        if (root == i && node[i] != old[i]) {
            const int32_t slot = body->layout.slot_of_node.items[old[i]];
            const tc_node clone = {site, topology->nodes.items[old[i]].piece, false};
            TC_TRY(TC_RESERVE(topology->nodes, 1, error));
            TC_APPEND(split->sources, error, old[i]);
            TC_APPEND(body->layout.slot_of_node, error, slot);
            topology->nodes.items[topology->nodes.count++] = clone;
        }
        if (node[root] == old[i]) continue;
        tc_copy *copy = &topology->copies.items[around[i].copy];
        copy->node[around[i].corner] = node[root];
        TC_APPEND(split->changes.cells, error, copy->cell);
    }
    return TC_OK;
}

// Each stays with the copy that has its place, if that came from its own.
static void hand_over_points(tc_topology *topology, int32_t first_new_copy) {
    const tc_copy *copies = topology->copies.items;
    TC_EACH(tc_contact_point, point, topology->points) {
        if (point->copy == TC_GONE || copies[point->copy].next < first_new_copy) continue;
        const tc_xyz cell = tc_cell_of_copy(topology, point->copy);
        const tc_xyz place = tc_xyz_add(tc_cell_origin(cell), tc_point_place(point));
        const int32_t owner = tc_copy_at(topology, tc_clamp_to_cell(place, cell, 1));
        for (int32_t copy = copies[point->copy].next; copy >= first_new_copy; copy = copies[copy].next)
            if (copy == owner) point->copy = owner;
    }
}

// One on each wall, just within its own side.
static tc_status add_wall_points(tc_body *body, const tc_crossing *crossing, tc_cell_box *box, tc_error *error) {
    tc_topology *topology = &body->topology;
    const int axis = crossing->edge % 3;
    const tc_xyz site = tc_grid_place(&topology->sites, crossing->edge / 3);
    tc_xyz cell;
    if (tc_xyz_peak(tc_crossing_normal(crossing)) == 0 ||
        !tc_find_tissue_beside(body, site, axis, crossing->along, &cell))
        return TC_OK;
    const tc_xyz side = tc_xyz_sub(site, cell);
    for (int is_upper = 0; is_upper < 2; is_upper++) {
        const int corner = (int)(side.e[0] | side.e[1] << 1 | side.e[2] << 2) | is_upper << axis;
        tc_contact_point point = {tc_copy_owning(topology, cell, corner), {0}};
        for (int i = 0; i < 3; i++) point.local[i] = (uint16_t)(side.e[i] << TC_LOCAL_BITS);
        const int64_t local = tc_shift(crossing->along, LOCAL_SHIFT) + 2 * is_upper - 1;
        point.local[axis] = (uint16_t)tc_clamp(local, 0, TC_ONE(TC_LOCAL_BITS));
        TC_APPEND(topology->points, error, point);
    }
    widen(box, cell);
    return TC_OK;
}

tc_status tc_split_cells(tc_body *body, int32_t first, int64_t room, tc_split *split, tc_error *error) {
    tc_topology *topology = &body->topology;
    *split = (tc_split){.changes = {.box = {tc_xyz_all(INT32_MAX), tc_xyz_all(INT32_MIN)},
                                    .first_new_node = topology->nodes.count,
                                    .first_new_copy = topology->copies.count}};
    tc_changes *changes = &split->changes;
    for (int32_t i = first; i < topology->crossings.count; i++) {
        const int32_t edge = topology->crossings.items[i].edge;
        for (int side = 0; side < 4; side++) {
            const tc_xyz cell =
                tc_sub_corner(tc_grid_place(&topology->sites, edge / 3), tc_edge_corner(edge % 3, side));
            if (tc_first_copy(topology, cell) >= 0)
                TC_APPEND(split->beside, error, tc_grid_index(&topology->cells, cell));
        }
    }
    tc_sort_unique(&split->beside);
    TC_EACH(const int32_t, cell, split->beside) TC_TRY(split_cell(body, *cell, room, changes, error));
    tc_sort_unique(&changes->sites);
    TC_EACH(const int32_t, site, changes->sites) TC_TRY(split_site(body, *site, split, error));
    tc_sort_unique(&changes->cells);
    TC_EACH(const int32_t, cell, changes->cells) widen(&changes->box, tc_grid_place(&topology->cells, *cell));
    hand_over_points(topology, changes->first_new_copy);
    for (int32_t i = first; i < topology->crossings.count; i++)
        TC_TRY(add_wall_points(body, &topology->crossings.items[i], &changes->box, error));
    return TC_OK;
}

void tc_split_free(tc_split *split) {
    free(split->changes.cells.items);
    free(split->changes.sites.items);
    free(split->beside.items);
    free(split->sources.items);
}
