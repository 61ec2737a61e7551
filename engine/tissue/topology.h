// How a body's voxels, nodes and pieces are joined, whatever their place in memory. Cuts only ever add to these lists,
// so an index into one is a stable id.
//
// A cell of the lattice holds one copy of its voxel for each set of its corners that unbroken edges join. Those corners
// are the copy's real ones. At its other corners it has virtual nodes, which lie beyond the cut.
#pragma once

#include "engine/lattice/lattice.h"
#include "engine/list.h"

enum { TC_ALL_CORNERS = 0xFF, TC_NORMAL_BITS = 14, TC_GONE = -1 };

typedef struct tc_copy {
    int32_t node[8];
    int32_t cell;
    int32_t next; // In the same cell, or -1.
    int32_t fill; // Its true share of a voxel's mass. It can pass one after it has taken in a crumb.
    uint8_t real; // A bit for each real corner. With none, the copy is gone.
} tc_copy;

typedef struct tc_node {
    int32_t site;  // Its corner of the lattice.
    int16_t piece; // An index into `pieces`, or TC_GONE.
    bool is_real;
} tc_node;

// Where a blade broke a lattice edge.
typedef struct tc_crossing {
    int32_t edge;      // Three times the site of its lower end, plus its axis.
    uint16_t along;    // From that end, in lattice coordinates.
    int16_t normal[3]; // Of the cut, at rest. Zero where the edge was broken to shed a sliver.
} tc_crossing;

// A place on the visible surface, for colliders to touch.
typedef struct tc_contact_point {
    int32_t copy; // Or TC_GONE.
    uint16_t local[3];
} tc_contact_point;

// A voxel that is nearly empty would be too light to step, so the dynamics give it at least 1/32 of a fill. Forces are
// then scaled by `fill` / `dynamic_fill`, which makes the piece's mass and weight exact.
typedef struct tc_piece_info {
    int32_t id;     // From 1, and never reused. When a piece parts, the heaviest part keeps it.
    int32_t parent; // The id of the piece that it was cut from, or 0.
    int64_t fill, dynamic_fill;
    int32_t ground; // As a tc_footing's.
} tc_piece_info;

typedef struct tc_topology {
    tc_grid cells; // A first copy plus one, or zero.
    tc_grid sites; // Only its size.
    TC_LIST(tc_copy) copies;
    TC_LIST(tc_node) nodes;
    TC_LIST(tc_crossing) crossings;
    TC_LIST(tc_contact_point) points;
    TC_LIST(tc_piece_info) pieces;
    tc_map crossing_of_edge;
    int32_t uncut_copies;
    int32_t last_piece_id;
} tc_topology;

// Free it even after a failure. Piece ids start after `last_piece_id`.
tc_status tc_topology_build(const tc_lattice *lattice, int32_t last_piece_id, tc_topology *topology, tc_error *error);
void tc_topology_free(tc_topology *topology);

// Adds a copy's fill to its piece, or with a `sign` of -1 takes it away.
void tc_count_fill(tc_topology *topology, const tc_copy *copy, int sign);
int32_t tc_dynamic_fill(const tc_copy *copy);
// The edge from `site` along `axis`, or NULL if it is whole or outside the lattice.
const tc_crossing *tc_find_crossing(const tc_topology *topology, tc_xyz site, int axis);
// In lattice coordinates, and never quite at an end of its edge.
tc_xyz tc_crossing_place(const tc_topology *topology, const tc_crossing *crossing);
// The copy in `cell` whose real corners include `corner`, or -1.
int32_t tc_copy_owning(const tc_topology *topology, tc_xyz cell, int corner);

// -1 if the cell is empty or outside the lattice.
static inline int32_t tc_first_copy(const tc_topology *topology, tc_xyz cell) {
    return tc_grid_value(&topology->cells, cell) - 1;
}

#define TC_EACH_COPY(copy, topology, cell) \
    for (int32_t copy = tc_first_copy(topology, cell); (copy) >= 0; (copy) = (topology)->copies.items[copy].next)

static inline int32_t tc_piece_of_copy(const tc_topology *topology, int32_t copy) {
    return topology->nodes.items[topology->copies.items[copy].node[0]].piece;
}

static inline tc_xyz tc_cell_of_copy(const tc_topology *topology, int32_t copy) {
    return tc_grid_place(&topology->cells, topology->copies.items[copy].cell);
}

static inline int32_t tc_edge_of(const tc_topology *topology, tc_xyz site, int axis) {
    return 3 * tc_grid_index(&topology->sites, site) + axis;
}

// Whether the edge borders a cell that is not empty.
bool tc_edge_exists(const tc_topology *topology, tc_xyz site, int axis);

typedef struct tc_incidence {
    int32_t copy;
    int corner;
} tc_incidence;

// Lists the copies that have a corner at `site`, and returns how many.
enum { TC_MAX_INCIDENCES = 64 };
int tc_copies_around(const tc_topology *topology, tc_xyz site, tc_incidence found[TC_MAX_INCIDENCES]);

static inline tc_xyz tc_crossing_normal(const tc_crossing *crossing) {
    return tc_xyz_of(crossing->normal[0], crossing->normal[1], crossing->normal[2]);
}

// In lattice coordinates from its cell's lowest corner.
static inline tc_xyz tc_point_place(const tc_contact_point *point) {
    const int shift = TC_LATTICE_BITS - TC_LOCAL_BITS;
    return tc_xyz_of(point->local[0] << shift, point->local[1] << shift, point->local[2] << shift);
}
