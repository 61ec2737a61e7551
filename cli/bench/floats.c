#include "cli/bench/floats.h"

#include <math.h>
#include <stdlib.h>

#include "api/world.h"
#include "benchmarks/float32/block.h"

enum { FIXED, FLOAT, VOXELS = FLOAT_WIDTH * FLOAT_HEIGHT * FLOAT_WIDTH };

typedef struct twins {
    tc_world *world;
    float_block *block;
    const float_loops *loops;
    tc_point top;
    double voxel;
    int64_t last_pass, in_elements; // In nanoseconds.
} twins;

static void keep_quickest(double *quickest, double seconds, int substeps) {
    *quickest = fmin(*quickest, seconds / substeps / VOXELS);
}

// Damping toward rigid motion is not part of the element loop, so neither twin has any.
static tc_status make_twins(twins *pair, const char *backend, tc_error *error) {
    tc_tissue tissue;
    tc_tissue_stats stats;
    tc_material material;
    TC_TRY(bench_open_world(backend, 1, &pair->world, error));
    TC_TRY(bench_build_scene(pair->world, BENCH_BLOCK, &tissue, error));
    TC_TRY(tc_tissue_get_material(pair->world, tissue, &material, error));
    material.damping = 0;
    TC_TRY(tc_tissue_set_material(pair->world, tissue, &material, error));
    TC_TRY(tc_tissue_get_stats(pair->world, tissue, &stats, error));
    pair->voxel = stats.voxel;
    TC_TRY(tc_point_create(pair->world, tissue, (tc_vec){0, FLOAT_HEIGHT * pair->voxel, 0}, &pair->top, error));
    const tc_settings settings = tc_world_settings(pair->world);
    pair->loops = float_loops_like(backend);
    pair->block = float_block_create(&(float_material){pair->voxel, material.density, material.young, material.poisson,
                                                       material.stiffening, settings.gravity.y, settings.drag});
    return pair->block ? TC_OK : TC_NO_MEMORY(error);
}

static void time_pass(void *context, tc_launch launch) {
    twins *pair = context;
    const int64_t now = tc_nanoseconds();
    if (launch.pass == TC_PASS_elements) pair->in_elements += now - pair->last_pass;
    pair->last_pass = now;
}

// A step whose passes are watched is taken twice, so it cannot be timed as a whole.
static tc_status step_fixed(twins *pair, bool is_watched, bench_float_cost *cost, tc_error *error) {
    pair->world->sim->observer = is_watched ? time_pass : NULL;
    pair->world->sim->observer_context = pair;
    pair->in_elements = 0;
    pair->last_pass = tc_nanoseconds();
    const tc_world_stats before = tc_world_get_stats(pair->world);
    TC_TRY(tc_step(pair->world, error));
    const tc_world_stats after = tc_world_get_stats(pair->world);
    const double seconds = after.seconds - before.seconds - (after.recording_seconds - before.recording_seconds);
    if (is_watched)
        keep_quickest(&cost->elements[FIXED], (double)pair->in_elements / 1e9, after.substeps);
    else
        keep_quickest(&cost->substep[FIXED], seconds, after.substeps);
    return TC_OK;
}

static void step_float(const twins *pair, bool is_first, bench_float_cost *cost) {
    const int substeps = tc_world_get_stats(pair->world).substeps;
    const float substep = (float)(1.0 / tc_world_settings(pair->world).rate / substeps);
    const int64_t start = tc_nanoseconds();
    int64_t in_elements = 0;
    for (int i = 0; i < substeps; i++) {
        const int64_t before = tc_nanoseconds();
        pair->loops->elements(pair->block, (i + 1) % TC_ROUND_SUBSTEPS == 0);
        in_elements += tc_nanoseconds() - before;
        pair->loops->integrate(pair->block, is_first && i == 0 ? substep / 2 : substep, substep);
    }
    keep_quickest(&cost->substep[FLOAT], bench_seconds_since(start), substeps);
    keep_quickest(&cost->elements[FLOAT], (double)in_elements / 1e9, substeps);
}

static tc_status compare(twins *pair, int steps, bench_float_cost *cost, tc_error *error) {
    *cost = (bench_float_cost){.elements = {INFINITY, INFINITY}, .substep = {INFINITY, INFINITY}};
    for (int step = 0; step < steps; step++) {
        TC_TRY(step_fixed(pair, step % 2, cost, error));
        step_float(pair, step == 0, cost);
    }
    tc_vec top;
    TC_TRY(tc_point_get_position(pair->world, pair->top, &top, error));
    cost->sag[FIXED] = FLOAT_HEIGHT * pair->voxel - top.y;
    cost->sag[FLOAT] = float_block_sag(pair->block) * pair->voxel;
    return pair->block->needs_guard ? TC_REFUSE(error, "the block in float32 folded") : TC_OK;
}

tc_status bench_floats(const char *backend, int steps, bench_float_cost *cost, tc_error *error) {
    twins pair = {0};
    tc_status status = make_twins(&pair, backend, error);
    if (status == TC_OK) status = compare(&pair, steps, cost, error);
    tc_world_destroy(pair.world);
    free(pair.block);
    return status;
}
