// Plans one body's layout, without touching the scene.
#pragma once

#include "engine/tissue/layout.h"

typedef struct tc_tiling {
    tc_layout layout;
    TC_LIST(tc_voxel_tile) voxel_tiles;
    TC_LIST(tc_node_tile) node_tiles;
} tc_tiling;

// The body starts at `count` in each domain, which it advances. Free the tiling even after a failure.
tc_status tc_tile_body(const tc_body *body, int32_t count[TC_DOMAINS], tc_tiling *tiling, tc_error *error);
void tc_tiling_free(tc_tiling *tiling);
