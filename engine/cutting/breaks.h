// Breaking lattice edges: those that a blade crosses, and the few more that make the result sound.
#pragma once

#include "engine/sim.h"

// The edge must be whole. `normal` may have any length.
tc_status tc_break_edge(tc_topology *topology, tc_xyz site, int axis, int64_t along, tc_xyz normal, tc_error *error);
// A cell beside the edge in which that place on it has tissue, or else false.
bool tc_find_tissue_beside(const tc_body *body, tc_xyz site, int axis, int64_t along, tc_xyz *cell);

// The lattice reaches up to a voxel beyond the tissue, where a blade that has gone right through need not. This
// carries the cut on from each of the crossings in `fronts`, for as long as it is outside the tissue.
tc_status tc_finish_cut(tc_body *body, const tc_indices *fronts, tc_error *error);
// Two cuts that almost coincide are one. This frees each node that the crossings from `first` on have left in a sliver
// between cuts, or between a cut and the surface, so that it goes as a crumb and does not flap.
tc_status tc_shed_slivers(tc_topology *topology, int32_t first, tc_error *error);
