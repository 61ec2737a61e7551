// Between the world and a body's lattice coordinates.
#pragma once

#include "engine/sim.h"

// Where the material at `rest` now is, going by the nodes of `copy`. It may be somewhat outside that copy's cell.
tc_xyz tc_copy_position(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz rest);
void tc_copy_corners(const tc_sim *sim, const tc_body *body, int32_t copy, tc_xyz corners[8]);
// Where the material at `rest` was when the body was made.
tc_xyz tc_rest_position(const tc_body *body, tc_xyz rest);

// A voxel as a parallelepiped, in any unit of length.
typedef struct tc_cell_map {
    tc_xyz centre;
    tc_matrix edges;   // One for each axis.
    tc_matrix inverse; // To lattice coordinates, with `shift` more bits.
    int shift;
} tc_cell_map;

// Returns false if the voxel is flat or inside out.
bool tc_map_cell(const tc_xyz corners[8], tc_cell_map *map);
// A vector, in lattice coordinates.
tc_xyz tc_map_vector(const tc_cell_map *map, tc_xyz vector);
// A position, in lattice coordinates from the cell's lowest corner.
tc_xyz tc_map_position(const tc_cell_map *map, tc_xyz position);
