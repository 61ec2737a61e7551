#include "cli/bench/fabrics.h"

#include <math.h>
#include <stddef.h>

#include "kernels/error.h"

enum { SIDE = 64, MANY = 10 };

static const double spacing = 0.003, lean = 0.05;

static tc_status build_scene(const bench_case *which, int columns, tc_world **world, tc_fabric_id *sheet,
                             tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.backend = which->backend;
    def.threads = which->threads;
    TC_TRY(tc_world_create(&def, world, error));
    tc_probe_def floor = tc_default_probe_def();
    floor.shape.kind = TC_PLANE;
    TC_TRY(tc_probe_create(*world, &floor, &(tc_tool){0}, error));
    const tc_property properties[] = {{.key = "folding", .number = 5e3}, {.key = "sleep", .type = TC_PROPERTY_SWITCH}};
    tc_sheet_def cloth = tc_default_sheet_def();
    cloth.fabric.style = (tc_style){"drape", properties, TC_COUNT_OF(properties)};
    cloth.particles[0] = columns;
    cloth.particles[1] = SIDE;
    for (int axis = 0; axis < 2; axis++) cloth.size[axis] = spacing * (cloth.particles[axis] - 1);
    cloth.at.y = cloth.size[1] / 2 + 0.001;
    cloth.rotation = (tc_rotation){.w = cos((M_PI / 2 - lean) / 2), .x = sin((M_PI / 2 - lean) / 2)};
    return tc_sheet_create(*world, &cloth, sheet, error);
}

static tc_status time_in_turn(const bench_case *which, tc_world *worlds[2], int steps, bench_fabric_cost *cost,
                              tc_error *error) {
    tc_fabric_id sheets[2];
    for (int i = 0; i < 2; i++) TC_TRY(build_scene(which, i == 0 ? SIDE : MANY * SIDE, &worlds[i], &sheets[i], error));
    for (int turn = 0; turn < 2 * steps; turn++) TC_TRY(tc_step(worlds[turn % 2], error));
    const double seconds = tc_world_get_stats(worlds[0]).seconds;
    *cost = (bench_fabric_cost){seconds / steps, tc_world_get_stats(worlds[1]).seconds / seconds};
    return TC_OK;
}

tc_status bench_fabrics(const bench_case *which, int steps, bench_fabric_cost *cost, tc_error *error) {
    tc_world *worlds[2] = {NULL, NULL};
    const tc_status status = time_in_turn(which, worlds, steps, cost, error);
    for (int i = 0; i < 2; i++) tc_world_destroy(worlds[i]);
    return status;
}
