#include "cli/bench/procedure.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "recorder/replayer.h"
#include "recorder/writer.h"

enum { CUTS = 3, STROKE_STEPS = 20 };

static tc_status move_to(tc_world *world, tc_tool tool, tc_vec from, tc_vec to, int steps, tc_error *error) {
    tc_move_def move = tc_default_move_def();
    move.by = (tc_vec){to.x - from.x, to.y - from.y, to.z - from.z};
    move.time = steps / 60.0;
    move.wait = false;
    return tc_tool_move(world, tool, &move, error);
}

static tc_status start_cut(tc_world *world, int cut, tc_error *error) {
    tc_scalpel_def blade = tc_default_scalpel_def();
    blade.edge[0] = (tc_vec){0, 0.035, 0};
    blade.edge[1] = (tc_vec){0.004, 0.06, 0};
    blade.at = (tc_vec){0.01 + 0.011 * cut, 0, -0.06};
    tc_tool knife;
    TC_TRY(tc_scalpel_create(world, &blade, &knife, error));
    return move_to(world, knife, blade.at, (tc_vec){blade.at.x, 0, 0.06}, STROKE_STEPS, error);
}

static tc_vec kneading_place(int step) {
    const double time = step / 60.0;
    return (tc_vec){-0.025 + 0.01 * sin(0.7 * time), 0.06 - 0.004 * (1 - cos(3 * time)), 0.03 * sin(0.4 * time)};
}

static tc_status operate(tc_world *world, bench_procedure_cost *cost, tc_error *error) {
    tc_tissue tissue;
    tc_tool ball;
    tc_probe_def probe = tc_default_probe_def();
    probe.shape.radius = 0.01;
    probe.shape.at = kneading_place(0);
    TC_TRY(bench_build_scene(world, BENCH_BLOCK, &tissue, error));
    TC_TRY(tc_probe_create(world, &probe, &ball, error));
    double saving_seconds = 0, early_bytes = 0;
    for (int step = 0; step < cost->steps; step++) {
        if (!cli_track_progress(NULL, step, cost->steps)) return TC_STOP(error);
        if (step % STROKE_STEPS == 0 && step / STROKE_STEPS < CUTS)
            TC_TRY(start_cut(world, step / STROKE_STEPS, error));
        TC_TRY(move_to(world, ball, kneading_place(step), kneading_place(step + 1), 1, error));
        const double before = tc_world_get_stats(world).recording_seconds;
        TC_TRY(tc_step(world, error));
        if ((step + 1) % TC_CHECKPOINT_STEPS == 0)
            saving_seconds += tc_world_get_stats(world).recording_seconds - before;
        if (step == cost->steps * 2 / 5) early_bytes = bench_heap_bytes();
    }
    cost->memory_growth = bench_heap_bytes() / early_bytes;
    cost->checkpoint_share = saving_seconds / (tc_world_get_stats(world).seconds - saving_seconds);
    return tc_world_finish(world, TC_COMPLETED, error);
}

static tc_status time_seek(const bench_case *which, const char *path, bench_procedure_cost *cost, tc_error *error) {
    const int64_t start = tc_nanoseconds(), step = cost->steps - 1;
    tc_replayer replayer;
    tc_status status = tc_replayer_open(&replayer, path, which->backend, which->threads, error);
    if (status == TC_OK) status = tc_replayer_seek(&replayer, step, error);
    while (status == TC_OK && replayer.sim->steps < step) {
        status = tc_replayer_step(&replayer, error);
        if (status == TC_OK && replayer.difference)
            status = TC_FAIL(error, TC_DAMAGED, "the benchmark's procedure does not replay from its checkpoint");
    }
    cost->seek_seconds = bench_seconds_since(start);
    tc_replayer_close(&replayer);
    return status;
}

tc_status bench_procedure(const bench_case *which, int steps, bench_procedure_cost *cost, tc_error *error) {
    *cost = (bench_procedure_cost){.steps = steps};
    char path[PATH_MAX];
    tc_world *world = NULL;
    tc_status status = bench_open_recorded(which, path, &world, error);
    if (status == TC_OK) status = operate(world, cost, error);
    tc_world_destroy(world);
    struct stat file;
    if (status == TC_OK && stat(path, &file) == 0) cost->bytes = (double)file.st_size * BENCH_TEN_MINUTES / steps;
    if (status == TC_OK) status = time_seek(which, path, cost, error);
    unlink(path);
    return status;
}
