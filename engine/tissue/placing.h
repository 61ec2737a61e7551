// Writes single elements of a body into the places that its layout gives them.
#pragma once

#include "engine/sim.h"

// Cells from `lower` to `upper`, both included.
typedef struct tc_cell_box {
    tc_xyz lower, upper;
} tc_cell_box;

// Copies one element of every state array of a domain.
void tc_copy_state(tc_domain domain, const tc_scene *from, int32_t from_index, const tc_scene *to, int32_t to_index);
// Its fill, its grain and, in an indexed tile, its corners. `plastic` is its prestretch less its first one.
void tc_place_copy(const tc_scene *scene, const tc_body *body, int32_t copy, const tc_voxel_tile *tile,
                   const int32_t plastic[9]);
// Reads that difference, which is zero in a layout with no grains.
void tc_read_plastic(const tc_scene *scene, const tc_layout *layout, int32_t copy, int32_t plastic[9]);
void tc_set_node_mass(const tc_scene *scene, int32_t slot, int32_t mass);
// Brings the points up to date after a change within those cells. `leaning` is zeroed scratch, one for each node.
void tc_place_points(const tc_scene *scene, const tc_body *body, tc_cell_box changed, int64_t *leaning);
