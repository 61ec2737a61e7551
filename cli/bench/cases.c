#include "cli/bench/cases.h"

#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "kernels/cpu/pool.h"
#include "kernels/error.h"

static const tc_vec liver_size = {0.22, 0.11, 0.16};

// How many steps are timed, and for a block, its voxels along each axis.
static const struct {
    int steps;
    tc_vec voxels;
} scenes[BENCH_SCENES] = {[BENCH_BLOCK] = {30, {32, 16, 32}},
                          [BENCH_LARGE_BLOCK] = {5, {80, 32, 64}},
                          [BENCH_MILLION] = {3, {128, 64, 128}},
                          [BENCH_LIVER] = {.steps = 30}};

double bench_scatter(int number, double irrational) { return fmod(number * irrational, 1); }

double bench_seconds_since(int64_t start) { return (double)(tc_nanoseconds() - start) / 1e9; }

double bench_heap_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

tc_status bench_build_scene(tc_world *world, bench_scene scene, tc_tissue *tissue, tc_error *error) {
    // Drag brings the block to rest within the half second that is timed.
    tc_settings settings = tc_world_settings(world);
    settings.drag = 60;
    TC_TRY(tc_world_configure(world, &settings, error));
    tc_tissue_def def = tc_default_tissue_def();
    def.material.sleep = false;
    if (scene == BENCH_LIVER) {
        def.shape = TC_TISSUE_LIVER;
        def.size = liver_size;
        def.resolution = 40;
    } else {
        def.voxel = 0.1 / 32;
        const tc_vec voxels = scenes[scene].voxels;
        def.size = (tc_vec){voxels.x * def.voxel, voxels.y * def.voxel, voxels.z * def.voxel};
        def.material.young = 1e4;
    }
    def.at.y = def.size.y / 2;
    TC_TRY(tc_tissue_create(world, &def, tissue, error));
    tc_tool tool;
    TC_TRY(tc_pin_box(world, *tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, scene == BENCH_LIVER ? 0.025 : 1e-4, 1}, NULL,
                      &tool, error));
    if (scene != BENCH_LIVER) return TC_OK;
    tc_probe_def probe = tc_default_probe_def();
    probe.shape.radius = 0.015;
    probe.shape.at = (tc_vec){-0.05, liver_size.y + probe.shape.radius, 0};
    TC_TRY(tc_probe_create(world, &probe, &tool, error));
    tc_move_def press = tc_default_move_def();
    press.by.y = -0.025;
    press.time = 0.25;
    press.wait = false;
    return tc_tool_move(world, tool, &press, error);
}

static tc_status time_steps(tc_world *world, bench_scene scene, int steps, double heap_before, bench_result *result,
                            tc_error *error) {
    tc_tissue tissue;
    tc_tissue_stats stats;
    tc_point top;
    TC_TRY(bench_build_scene(world, scene, &tissue, error));
    TC_TRY(tc_point_create(world, tissue, (tc_vec){0, 0.05, 0}, &top, error));
    // The first step also creates the file and the backend's buffers, so it is not timed.
    TC_TRY(tc_step(world, error));
    const tc_world_stats before = tc_world_get_stats(world);
    int substeps = 0;
    for (int step = 0; step < steps; step++) {
        TC_TRY(tc_step(world, error));
        substeps += tc_world_get_stats(world).substeps;
    }
    const tc_world_stats after = tc_world_get_stats(world);
    tc_vec position;
    TC_TRY(tc_point_get_position(world, top, &position, error));
    TC_TRY(tc_tissue_get_stats(world, tissue, &stats, error));
    const double seconds = after.seconds - before.seconds;
    *result = (bench_result){.step_seconds = seconds / steps,
                             .voxel_substep_seconds = seconds / substeps / stats.voxels,
                             .recording_share = (after.recording_seconds - before.recording_seconds) / seconds,
                             .bytes_per_voxel = (bench_heap_bytes() - heap_before) / stats.voxels,
                             .sag = 0.05 - position.y,
                             .voxels = stats.voxels,
                             .substeps = after.substeps,
                             .hash = after.hash};
    return tc_world_finish(world, TC_COMPLETED, error);
}

tc_status bench_open_world(const char *backend, int threads, tc_world **world, tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.backend = backend;
    def.threads = threads;
    return tc_world_create(&def, world, error);
}

tc_status bench_temporary_file(char path[PATH_MAX], tc_error *error) {
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/trocar-bench-XXXXXX", folder ? folder : P_tmpdir);
    const int file = mkstemp(path);
    if (file < 0) return TC_FAIL(error, TC_IO_FAILED, "%s: cannot make a temporary file", path);
    close(file);
    return TC_OK;
}

tc_status bench_open_recorded(const bench_case *which, char path[PATH_MAX], tc_world **world, tc_error *error) {
    TC_TRY(bench_temporary_file(path, error));
    tc_world_def def = tc_default_world_def();
    def.backend = which->backend;
    def.threads = which->threads;
    def.recording = path;
    def.overwrite = true;
    return tc_world_create(&def, world, error);
}

static tc_status run_recorded(const bench_case *which, int steps, bench_result *result, tc_error *error) {
    char path[PATH_MAX];
    tc_world *world = NULL;
    tc_status status = bench_open_recorded(which, path, &world, error);
    if (status == TC_OK) status = time_steps(world, which->scene, steps, bench_heap_bytes(), result, error);
    tc_world_destroy(world);
    unlink(path);
    return status;
}

static void *keep_busy(void *stop) {
    while (!atomic_load_explicit((atomic_bool *)stop, memory_order_relaxed)) continue;
    return NULL;
}

// Each busy thread is tied to its core, so that the scheduler cannot clear one for the solver.
tc_status bench_run_case(const bench_case *which, bool is_brief, bench_result *result, tc_error *error) {
    pthread_t crowd[CPU_SETSIZE];
    atomic_bool stop = false;
    cpu_set_t cores, one;
    CPU_ZERO(&cores);
    if (which->is_crowded) sched_getaffinity(0, sizeof cores, &cores);
    int started = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (!CPU_ISSET(core, &cores) || pthread_create(&crowd[started], NULL, keep_busy, &stop) != 0) continue;
        CPU_ZERO(&one);
        CPU_SET(core, &one);
        pthread_setaffinity_np(crowd[started++], sizeof one, &one);
    }
    const tc_status status = run_recorded(which, scenes[which->scene].steps / (is_brief ? 2 : 1), result, error);
    stop = true;
    while (started > 0) pthread_join(crowd[--started], NULL);
    return status;
}
