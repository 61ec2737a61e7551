// From loops of vertices to triangles.
#pragma once

#include "engine/lattice/loops.h"
#include "engine/surfaces/surface.h"

// Adds faces whose rim is exactly those arcs, however degenerate they are. It uses the arcs up.
tc_status tc_fill_loops(tc_body_surface *surface, tc_arcs *arcs, bool is_wall, tc_error *error);
