#include "cli/bench/fabrics.h"

#include <stddef.h>

#include "kernels/error.h"

enum { SIDE = 64, MANY = 10 };

static const double spacing = 0.003, ball_radius = 0.04, drop = 0.005, pitch = 0.3;

static tc_status build_scene(const bench_case *which, int sheets, tc_world **world, tc_error *error) {
    TC_TRY(bench_open_world(which->backend, which->threads, world, error));
    tc_probe_def ball = tc_default_probe_def();
    ball.shape.radius = ball_radius;
    for (int i = 0; i < sheets; i++) {
        ball.shape.at = (tc_vec){pitch * (i - (sheets - 1) / 2.0) + spacing, 0, spacing / 2};
        TC_TRY(tc_probe_create(*world, &ball, &(tc_tool){0}, error));
    }
    const tc_property properties[] = {{.key = "folding", .number = 5e3}, {.key = "sleep", .type = TC_PROPERTY_SWITCH}};
    tc_sheet_def cloth = tc_default_sheet_def();
    cloth.fabric.style = (tc_style){"drape", properties, TC_COUNT_OF(properties)};
    cloth.particles[0] = cloth.particles[1] = SIDE;
    cloth.size[0] = cloth.size[1] = spacing * (SIDE - 1);
    for (int i = 0; i < sheets; i++) {
        cloth.at = (tc_vec){pitch * (i - (sheets - 1) / 2.0), ball_radius + drop, 0};
        TC_TRY(tc_sheet_create(*world, &cloth, &(tc_fabric_id){0}, error));
    }
    return TC_OK;
}

static tc_status time_in_turn(const bench_case *which, tc_world *worlds[2], int steps, bench_fabric_cost *cost,
                              tc_error *error) {

    for (int i = 0; i < 2; i++) TC_TRY(build_scene(which, i == 0 ? 1 : MANY, &worlds[i], error));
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
