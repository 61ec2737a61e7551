#include "cli/bench/solvers.h"

#include <math.h>
#include <stddef.h>

#include "kernels/error.h"

// Short steps keep the scalar world's turn short. The substep is as long as at any other rate.
enum { RATE = 240 };

static tc_status make_world(const char *backend, tc_world **world, tc_tissue *tissue, tc_error *error) {
    TC_TRY(bench_open_world(backend, 1, world, error));
    tc_settings settings = tc_world_settings(*world);
    settings.solver = "xpbd";
    settings.rate = RATE;
    TC_TRY(tc_world_configure(*world, &settings, error));
    return bench_build_scene(*world, BENCH_BLOCK, tissue, error);
}

static tc_status time_step(tc_world *world, tc_tissue tissue, double *quickest, tc_error *error) {
    const double before = tc_world_get_stats(world).seconds;
    TC_TRY(tc_step(world, error));
    const tc_world_stats after = tc_world_get_stats(world);
    tc_tissue_stats stats;
    TC_TRY(tc_tissue_get_stats(world, tissue, &stats, error));
    *quickest = fmin(*quickest, (after.seconds - before) / after.substeps / stats.voxels);
    return TC_OK;
}

static tc_status compare(tc_world *worlds[2], const char *backend, int steps, bench_xpbd_cost *cost, tc_error *error) {
    tc_tissue tissues[2];
    TC_TRY(make_world("scalar", &worlds[0], &tissues[0], error));
    TC_TRY(make_world(backend, &worlds[1], &tissues[1], error));
    cost->scalar_seconds = cost->seconds = INFINITY;
    for (int step = 0; step < steps; step++) {
        TC_TRY(time_step(worlds[0], tissues[0], &cost->scalar_seconds, error));
        TC_TRY(time_step(worlds[1], tissues[1], &cost->seconds, error));
    }
    cost->is_consistent = tc_world_get_stats(worlds[0]).hash == tc_world_get_stats(worlds[1]).hash;
    return TC_OK;
}

tc_status bench_xpbd(const char *backend, int steps, bench_xpbd_cost *cost, tc_error *error) {
    tc_world *worlds[2] = {NULL, NULL};
    const tc_status status = compare(worlds, backend, steps, cost, error);
    tc_world_destroy(worlds[0]);
    tc_world_destroy(worlds[1]);
    return status;
}
