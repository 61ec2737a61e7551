#include "engine/cutting/coverage.h"

static uint64_t cell_key(tc_xyz place) {
    const tc_xyz cell = tc_cell_at(place);
    return (uint64_t)(uint16_t)cell.e[0] << 32 | (uint64_t)(uint16_t)cell.e[1] << 16 | (uint16_t)cell.e[2];
}

static int64_t mark_along(tc_xyz place, int axis) { return (place.e[axis] & (TC_VOXEL_SIDE - 1)) / TC_MARK_SIDE; }

static uint64_t bit_of(tc_xyz place) {
    return (uint64_t)1 << (TC_MARKS_A_VOXEL * mark_along(place, 1) + mark_along(place, 0));
}

bool tc_is_covered(const tc_coverage *coverage, tc_xyz place, int axis) {
    int32_t block = -1;
    place.e[axis] -= TC_VOXEL_SIDE / 2;
    for (int i = 0; i <= TC_MARKS_A_VOXEL; i++, place.e[axis] += TC_MARK_SIDE) {
        if (i == 0 || mark_along(place, axis) == 0) block = tc_map_find(&coverage->block_of_cell, cell_key(place));
        if (block >= 0 && coverage->blocks.items[block].layers[mark_along(place, 2)] & bit_of(place)) return true;
    }
    return false;
}

tc_status tc_cover(tc_coverage *coverage, tc_xyz place, tc_error *error) {
    int32_t block = tc_map_find(&coverage->block_of_cell, cell_key(place));
    if (block < 0) {
        block = coverage->blocks.count;
        TC_APPEND(coverage->blocks, error, (tc_mark_block){.cell = cell_key(place)});
        TC_TRY(tc_map_set(&coverage->block_of_cell, cell_key(place), block, error));
    }
    coverage->blocks.items[block].layers[mark_along(place, 2)] |= bit_of(place);
    return TC_OK;
}

void tc_coverage_free(tc_coverage *coverage) {
    tc_map_free(&coverage->block_of_cell);
    free(coverage->blocks.items);
}
