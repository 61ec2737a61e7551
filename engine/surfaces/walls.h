// The walls of a body's cuts, before they are clipped to its shell. Each broken edge has two, back to back: the faces
// between the parts of its cells that belong to its two ends. At a cut's front they join, so together they are closed.
#pragma once

#include "engine/surfaces/surface.h"

typedef struct tc_wall {
    int32_t vertex[3]; // Wound outward from its own tissue.
    int32_t copy;
    int16_t cell[3];
} tc_wall;
typedef TC_LIST(tc_wall) tc_walls;

// It adds their vertices to the surface. Walls in cells that are wholly outside the shell are left out.
tc_status tc_build_walls(const tc_body *body, tc_body_surface *surface, tc_walls *walls, tc_error *error);
