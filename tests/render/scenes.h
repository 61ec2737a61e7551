// The small worlds that the tests of pictures look at.
#pragma once

#include "tests/support/support.h"

static inline tc_world *new_weightless_world(int threads) {
    tc_error error;
    tc_world *world = new_world(NULL, threads);
    tc_settings settings = tc_world_settings(world);
    settings.gravity = (tc_vec){0};
    assert_ok(tc_world_configure(world, &settings, &error));
    return world;
}

// 40 by 20 by 20 mm, round the origin, in 5 mm voxels.
static inline tc_tissue_def default_block(void) {
    tc_tissue_def def = tc_default_tissue_def();
    def.shape = TC_TISSUE_BOX;
    def.size = (tc_vec){0.04, 0.02, 0.02};
    def.resolution = 8;
    return def;
}

static inline tc_tissue add_block(tc_world *world, tc_tissue_def def) {
    tc_error error;
    tc_tissue block;
    assert_ok(tc_tissue_create(world, &def, &block, &error));
    return block;
}

static inline void move_by(tc_world *world, tc_tool tool, tc_vec by, double time) {
    tc_error error;
    tc_move_def move = tc_default_move_def();
    move.by = by;
    move.time = time;
    assert_ok(tc_tool_move(world, tool, &move, &error));
}

// An upright edge, 30 mm long, goes 30 mm from behind the block to in front of it.
static inline void cut_across(tc_world *world, double x) {
    tc_error error;
    tc_scalpel_def def = tc_default_scalpel_def();
    def.edge[0] = (tc_vec){0, -0.015, 0};
    def.edge[1] = (tc_vec){0, 0.015, 0};
    def.at = (tc_vec){x, 0, -0.015};
    tc_tool knife;
    assert_ok(tc_scalpel_create(world, &def, &knife, &error));
    move_by(world, knife, (tc_vec){0, 0, 0.03}, 0.1);
}
