#include "engine/tissue/topology.h"

#include <string.h>

enum { FILL_FLOOR = (1 << TC_FILL_BITS) / 32 };

int32_t tc_dynamic_fill(const tc_copy *copy) { return (int32_t)tc_clamp(copy->fill, FILL_FLOOR, 1 << TC_FILL_BITS); }

void tc_count_fill(tc_topology *topology, const tc_copy *copy, int sign) {
    tc_piece_info *piece = &topology->pieces.items[topology->nodes.items[copy->node[0]].piece];
    piece->fill += sign * copy->fill;
    piece->dynamic_fill += sign * tc_dynamic_fill(copy);
}

tc_status tc_topology_build(const tc_lattice *lattice, int32_t last_piece_id, tc_topology *topology, tc_error *error) {
    *topology = (tc_topology){.uncut_copies = lattice->voxel_count, .last_piece_id = last_piece_id};
    memcpy(topology->sites.size, lattice->nodes.size, sizeof lattice->nodes.size);
    TC_TRY(tc_grid_allocate(&topology->cells, lattice->fills.size, error));
    TC_TRY(TC_RESERVE(topology->copies, lattice->voxel_count, error));
    TC_TRY(TC_RESERVE(topology->nodes, lattice->node_count, error));
    TC_TRY(TC_RESERVE(topology->points, lattice->point_count, error));
    for (int32_t piece = 0; piece < lattice->piece_count; piece++)
        TC_APPEND(topology->pieces, error, (tc_piece_info){.id = ++topology->last_piece_id});
    for (int32_t site = 0; site < tc_grid_count(&lattice->nodes); site++) {
        const int32_t node = lattice->nodes.cells[site] - 1;
        if (node >= 0) TC_APPEND(topology->nodes, error, (tc_node){site, (int16_t)lattice->piece_of_node[node], true});
    }
    for (int32_t cell = 0; cell < tc_grid_count(&lattice->fills); cell++) {
        tc_copy copy = {.cell = cell, .next = -1, .fill = lattice->fills.cells[cell], .real = TC_ALL_CORNERS};
        if (copy.fill == 0) continue;
        const tc_xyz at = tc_grid_place(&lattice->fills, cell);
        for (int corner = 0; corner < 8; corner++) copy.node[corner] = tc_lattice_node(lattice, at, corner);
        TC_APPEND(topology->copies, error, copy);
        topology->cells.cells[cell] = topology->copies.count;
        tc_count_fill(topology, &copy, 1);
    }
    for (const tc_lattice_point *point = lattice->points; point < lattice->points + lattice->point_count; point++)
        TC_APPEND(topology->points, error,
                  (tc_contact_point){topology->cells.cells[point->voxel] - 1,
                                     {point->local[0], point->local[1], point->local[2]}});
    return TC_OK;
}

void tc_topology_free(tc_topology *topology) {
    free(topology->cells.cells);
    free(topology->copies.items);
    free(topology->nodes.items);
    free(topology->crossings.items);
    free(topology->points.items);
    free(topology->pieces.items);
    tc_map_free(&topology->crossing_of_edge);
    *topology = (tc_topology){0};
}

const tc_crossing *tc_find_crossing(const tc_topology *topology, tc_xyz site, int axis) {
    if (!tc_grid_has(&topology->sites, site)) return NULL;
    const int32_t index = tc_map_find(&topology->crossing_of_edge, (uint64_t)tc_edge_of(topology, site, axis));
    return index < 0 ? NULL : &topology->crossings.items[index];
}

tc_xyz tc_crossing_place(const tc_topology *topology, const tc_crossing *crossing) {
    tc_xyz place = tc_cell_origin(tc_grid_place(&topology->sites, crossing->edge / 3));
    place.e[crossing->edge % 3] += crossing->along;
    return place;
}

int32_t tc_copy_owning(const tc_topology *topology, tc_xyz cell, int corner) {
    TC_EACH_COPY(copy, topology, cell) {
        if (topology->copies.items[copy].real >> corner & 1) return copy;
    }
    return -1;
}

bool tc_edge_exists(const tc_topology *topology, tc_xyz site, int axis) {
    for (int side = 0; side < 4; side++)
        if (tc_first_copy(topology, tc_sub_corner(site, tc_edge_corner(axis, side))) >= 0) return true;
    return false;
}

int tc_copies_around(const tc_topology *topology, tc_xyz site, tc_incidence found[TC_MAX_INCIDENCES]) {
    int count = 0;
    for (int corner = 0; corner < 8; corner++)
        TC_EACH_COPY(copy, topology, tc_sub_corner(site, corner)) {
            if (topology->copies.items[copy].real) found[count++] = (tc_incidence){copy, corner};
        }
    return count;
}
