// Where blades have been in a body, to an eighth of a voxel, so that no part of a wall is counted twice.
// It has no effect on the physics.
#pragma once

#include "engine/lattice/grid.h"
#include "engine/list.h"

enum { TC_MARKS_A_VOXEL = 8, TC_MARK_SIDE = TC_VOXEL_SIDE / TC_MARKS_A_VOXEL };

typedef struct tc_mark_block {
    uint64_t cell; // Its key.
    uint64_t layers[TC_MARKS_A_VOXEL];
} tc_mark_block;

typedef struct tc_coverage {
    tc_map block_of_cell;
    TC_LIST(tc_mark_block) blocks;
} tc_coverage;

// Whether there is a mark within half a voxel of `place` along `axis`. Places are in lattice coordinates.
bool tc_is_covered(const tc_coverage *coverage, tc_xyz place, int axis);
tc_status tc_cover(tc_coverage *coverage, tc_xyz place, tc_error *error);
void tc_coverage_free(tc_coverage *coverage);
