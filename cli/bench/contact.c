#include "cli/bench/contact.h"

#include <math.h>
#include <stddef.h>

#include "kernels/error.h"

enum { SETTLING_STEPS = 10, MANY = 10 };

// `is_second` says which of the two worlds it is.
typedef tc_status scene_builder(tc_world *world, bool is_second, tc_error *error);

// The block, cut level so that its top half lies on the bottom one, with a ball pressed 5 mm into that.
// In the first world the top half is held up by a pin in their place.
static tc_status build_pieces(tc_world *world, bool has_contact, tc_error *error) {
    tc_tissue block;
    tc_tool tool;
    TC_TRY(bench_build_scene(world, BENCH_BLOCK, &block, error));
    TC_TRY(tc_tissue_set_contact(world, block, &(tc_tissue_contact){.friction = 0.3, .passes_itself = !has_contact},
                                 error));
    const tc_scalpel_def blade = {NULL, {{-0.06, 0, 0}, {0.06, 0, 0}}, {0, 0.026, -0.06}, {.w = 1}, true};
    TC_TRY(tc_scalpel_create(world, &blade, &tool, error));
    TC_TRY(tc_tool_move(world, tool, &(tc_move_def){.by.z = 0.12, .wait = true}, error));
    TC_TRY(tc_tool_remove(world, tool, error));
    if (!has_contact) return tc_pin_box(world, block, (tc_vec){-1, 0.048, -1}, (tc_vec){1, 1, 1}, NULL, &tool, error);
    tc_probe_def ball = tc_default_probe_def();
    ball.shape.radius = 0.015;
    ball.shape.at.y = 0.05 + ball.shape.radius;
    TC_TRY(tc_probe_create(world, &ball, &tool, error));
    return tc_tool_move(world, tool, &(tc_move_def){.by.y = -0.006, .time = 0.1}, error);
}

// A sheet of two voxels on a pinned one, so that nearly all of the work is contact.
static tc_status add_stack(tc_world *world, double length, double x, tc_error *error) {
    tc_settings settings = tc_world_settings(world);
    settings.drag = 60;
    TC_TRY(tc_world_configure(world, &settings, error));
    for (int level = 0; level < 2; level++) {
        tc_tissue_def def = tc_default_tissue_def();
        def.voxel = 0.003;
        def.size = (tc_vec){length, 2 * def.voxel, 0.048};
        def.at = (tc_vec){x + 0.001 * level, (2 * level + 1) * def.voxel, 0.001 * level};
        def.material.sleep = false;
        tc_tissue sheet;
        TC_TRY(tc_tissue_create(world, &def, &sheet, error));
        if (level == 0)
            TC_TRY(tc_pin_box(world, sheet, (tc_vec){-2, -1, -1}, (tc_vec){2, 1e-4, 1}, NULL, &(tc_tool){0}, error));
    }
    return TC_OK;
}

static tc_status build_stacks(tc_world *world, bool has_many, tc_error *error) {
    for (int i = 0; i < (has_many ? MANY : 1); i++) TC_TRY(add_stack(world, 0.048, 0.06 * i, error));
    return TC_OK;
}

static tc_status build_long_stack(tc_world *world, bool is_long, tc_error *error) {
    return add_stack(world, is_long ? MANY * 0.048 : 0.048, 0, error);
}

static tc_status time_in_turn(tc_world *worlds[2], int steps, double *ratio, tc_error *error) {
    double quickest[2] = {INFINITY, INFINITY};
    for (int turn = 0; turn < 2 * (SETTLING_STEPS + steps); turn++) {
        tc_world *world = worlds[turn % 2];
        const double before = tc_world_get_stats(world).seconds;
        TC_TRY(tc_step(world, error));
        const tc_world_stats after = tc_world_get_stats(world);
        if (turn >= 2 * SETTLING_STEPS)
            quickest[turn % 2] = fmin(quickest[turn % 2], (after.seconds - before) / after.substeps);
    }
    *ratio = quickest[1] / quickest[0];
    return tc_get_contact(worlds[1], 0, &(tc_contact){0})
               ? TC_OK
               : TC_REFUSE(error, "nothing was in contact in the timed scene");
}

static tc_status compare(const bench_case *which, scene_builder *build, int steps, double *ratio, tc_error *error) {
    tc_world *worlds[2] = {NULL, NULL};
    tc_status status = TC_OK;
    for (int i = 0; i < 2 && status == TC_OK; i++) {
        status = bench_open_world(which->backend, which->threads, &worlds[i], error);
        if (status == TC_OK) status = build(worlds[i], i == 1, error);
    }
    if (status == TC_OK) status = time_in_turn(worlds, steps, ratio, error);
    for (int i = 0; i < 2; i++) tc_world_destroy(worlds[i]);
    return status;
}

// Threads would favour the larger of two worlds, so the scaling is timed on one.
tc_status bench_contact(const bench_case *which, int steps, bench_contact_cost *cost, tc_error *error) {
    bench_case alone = *which;
    alone.threads = 1;
    TC_TRY(compare(which, build_pieces, steps, &cost->substep, error));
    TC_TRY(compare(&alone, build_stacks, steps, &cost->bodies, error));
    return compare(&alone, build_long_stack, steps, &cost->area, error);
}
