// Divides a cell among its corners. Each edge, each face and the cell itself has one point strictly within it, and a
// corner's part is the six tetrahedra that join it to an edge's, a face's and the cell's. Those points lie on the cut,
// so the parts meet on it, exactly if it is flat. A face's point depends on that face alone, so neighbours agree.
#pragma once

#include "engine/tissue/topology.h"

// How far a point stays from the rim of its edge, face or cell.
enum { TC_INSET = 16 };

typedef struct tc_partition {
    tc_xyz cell;
    const tc_crossing *crossings[3][8]; // By axis and by either corner. NULL if the edge is whole.
    bool is_broken;
    // These are set by tc_shape_partition.
    tc_xyz edge_points[3][8];
    tc_xyz face_points[3][2]; // By the axis across the face, and its side.
    tc_xyz centre;
} tc_partition;

// The cell may be empty, or outside the lattice.
void tc_find_breaks(const tc_topology *topology, tc_xyz cell, tc_partition *partition);
void tc_shape_partition(tc_partition *partition);

// The corners that whole edges along `axes`, a bit for each, join to `corner`.
uint8_t tc_joined_corners(const tc_partition *partition, int corner, int axes);
// The tetrahedron that runs from `corner` along `axis`, and then along `second`. Returns 1 if those are right-handed
// and -1 if not, which is the sign of its volume.
int tc_corner_tetrahedron(const tc_partition *partition, int corner, int axis, int second, tc_xyz points[4]);
// The corner whose part has the point, which counts as moved as a shell does. It is clamped into the cell.
int tc_owning_corner(const tc_partition *partition, tc_xyz point);

// The copy that carries the part of `cell` at `corner`: its own or, for an empty cell, the nearest. TC_GONE if that
// part came away as a crumb.
int32_t tc_copy_for_corner(const tc_topology *topology, tc_xyz cell, int corner);
// Likewise, for a point in lattice coordinates.
int32_t tc_copy_at(const tc_topology *topology, tc_xyz point);
