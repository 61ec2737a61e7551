// How a body is joined, cuts included. Laying it out trusts its indices, so they are all checked.
#include <string.h>

#include "engine/lattice/lattice.h"
#include "engine/state/transfer.h"

#define RECORD tc_piece_info
TC_RECORD_KIND(piece_kind, "body.pieces", "piece", TC_RANGED(id, int32_t, 1, INT32_MAX),
               TC_RANGED(parent, int32_t, 0, INT32_MAX), TC_RANGED(fill, int64_t, 0, TC_ONE(48)),
               TC_RANGED(dynamic_fill, int64_t, 1, TC_ONE(48)), TC_RANGED(ground, int32_t, 0, TC_MAX_TOOLS));
#undef RECORD
#define RECORD tc_node
TC_RECORD_KIND(node_kind, "body.nodes", "node", TC_INDEX(site, int32_t, 0, TC_OF_SITES),
               TC_INDEX(piece, int16_t, TC_GONE, TC_OF_PIECES), TC_FLAG(is_real));
#undef RECORD
#define RECORD tc_copy
TC_RECORD_KIND(copy_kind, "body.voxels", "voxel", TC_INDEX(node, int32_t, 0, TC_OF_NODES),
               TC_INDEX(cell, int32_t, 0, TC_OF_CELLS), TC_INDEX(next, int32_t, -1, TC_OF_COPIES),
               TC_RANGED(fill, int32_t, 0, INT32_MAX), TC_RANGED(real, uint8_t, 0, TC_ALL_CORNERS));
#undef RECORD
#define RECORD tc_crossing
TC_RECORD_KIND(crossing_kind, "body.broken_edges", "edge", TC_INDEX(edge, int32_t, 0, TC_OF_EDGES),
               TC_RANGED(along, uint16_t, 0, UINT16_MAX), TC_ANY(normal, int16_t));
#undef RECORD
#define RECORD tc_contact_point
TC_RECORD_KIND(point_kind, "body.points", "point", TC_INDEX(copy, int32_t, TC_GONE, TC_OF_COPIES),
               TC_RANGED(local, uint16_t, 0, TC_ONE(TC_LOCAL_BITS)));
#undef RECORD

enum { MOST_COPIES = TC_MAX_VOXELS + TC_MAX_COPIES };

static bool has_its_corners(const tc_topology *topology, int32_t index) {
    const tc_copy *copy = &topology->copies.items[index];
    const tc_xyz cell = tc_cell_of_copy(topology, index);
    for (int corner = 0; corner < 8; corner++) {
        const tc_node *node = &topology->nodes.items[copy->node[corner]];
        if (node->site != tc_grid_index(&topology->sites, tc_add_corner(cell, corner)) || node->piece == TC_GONE ||
            node->piece != tc_piece_of_copy(topology, index))
            return false;
    }
    return true;
}

// Each cell's chain starts at its uncut copy, and the chains hold every copy once.
static bool chain_cells(tc_topology *topology) {
    int32_t chained = 0;
    for (int32_t first = 0; first < topology->uncut_copies; first++) {
        const int32_t cell = topology->copies.items[first].cell;
        if (topology->cells.cells[cell] != 0) return false;
        topology->cells.cells[cell] = first + 1;
        int corners = 0;
        for (int32_t index = first; index >= 0; index = topology->copies.items[index].next) {
            const tc_copy *copy = &topology->copies.items[index];
            if (++chained > topology->copies.count || copy->cell != cell || (copy->real & corners) != 0 ||
                (copy->real && !has_its_corners(topology, index)))
                return false;
            corners |= copy->real;
        }
    }
    return chained == topology->copies.count;
}

static tc_status connect(const tc_transfer *self, tc_topology *topology) {
    if (topology->uncut_copies > topology->copies.count || !chain_cells(topology)) return tc_impossible(self, "voxels");
    TC_EACH(const tc_contact_point, point, topology->points)
        if (point->copy != TC_GONE && !topology->copies.items[point->copy].real) return tc_impossible(self, "points");
    for (int32_t i = 0; i < topology->crossings.count; i++)
        TC_TRY(tc_map_set(&topology->crossing_of_edge, (uint64_t)topology->crossings.items[i].edge, i, self->error));
    return TC_OK;
}

static tc_status make_grids(tc_transfer *self, tc_body *body) {
    tc_topology *topology = &body->topology;
    int32_t size[3];
    if (tc_lattice_choose_size(&body->shape, size, &(tc_xyz){0}, NULL) != TC_OK || body->voxel != body->shape.voxel ||
        memcmp(size, topology->cells.size, sizeof size) != 0)
        return tc_impossible(self, "lattice");
    for (int axis = 0; axis < 3; axis++) topology->sites.size[axis] = size[axis] + 1;
    self->bounds[TC_OF_CELLS] = tc_grid_count(&topology->cells);
    self->bounds[TC_OF_SITES] = tc_grid_count(&topology->sites);
    self->bounds[TC_OF_EDGES] = 3 * self->bounds[TC_OF_SITES];
    self->bounds[TC_OF_PIECES] = tc_count_records(self, &piece_kind);
    self->bounds[TC_OF_NODES] = tc_count_records(self, &node_kind);
    self->bounds[TC_OF_COPIES] = tc_count_records(self, &copy_kind);
    return tc_grid_allocate(&topology->cells, size, self->error);
}

tc_status tc_transfer_topology(tc_transfer *self, tc_body *body) {
    tc_topology *topology = &body->topology;
    if (self->source) TC_TRY(make_grids(self, body));
    TC_TRY(TC_TRANSFER_LIST(self, crossing_kind, topology->crossings, self->bounds[TC_OF_EDGES]));
    TC_TRY(TC_TRANSFER_LIST(self, copy_kind, topology->copies, MOST_COPIES));
    TC_TRY(TC_TRANSFER_LIST(self, node_kind, topology->nodes, 8 * MOST_COPIES));
    TC_TRY(TC_TRANSFER_LIST(self, piece_kind, topology->pieces, TC_MAX_PIECES));
    TC_TRY(TC_TRANSFER_LIST(self, point_kind, topology->points, 8 * MOST_COPIES));
    return self->source ? connect(self, topology) : TC_OK;
}
