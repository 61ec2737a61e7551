// The benchmark's scenes, each run through the public API and timed.
#pragma once

#include <limits.h>

#include "trocar.h"

typedef enum bench_scene {
    BENCH_BLOCK,       // 0.1 × 0.05 × 0.1 m, 32 × 16 × 32 voxels, 10 kPa, ν = 0.45, on a pinned base, kept awake.
    BENCH_LARGE_BLOCK, // The same voxels, and ten times as many.
    BENCH_MILLION,     // Likewise, 128 × 64 × 128.
    BENCH_LIVER,       // The generated liver at resolution 40, pinned below, with a probe pressed in.
    BENCH_SCENES
} bench_scene;

typedef struct bench_case {
    bench_scene scene;
    const char *backend;
    int threads;
    bool is_crowded; // Every core also has a busy thread on it.
} bench_case;

typedef struct bench_result {
    double step_seconds, voxel_substep_seconds, recording_share, bytes_per_voxel;
    double sag; // Of the middle of the top, at the end.
    int32_t voxels, substeps;
    uint64_t hash;
} bench_result;

tc_status bench_build_scene(tc_world *world, bench_scene scene, tc_tissue *tissue, tc_error *error);
// An empty world, with no recording.
tc_status bench_open_world(const char *backend, int threads, tc_world **world, tc_error *error);
// Makes an empty one.
tc_status bench_temporary_file(char path[PATH_MAX], tc_error *error);
// An empty world that records to one. Remove that even after a failure.
tc_status bench_open_recorded(const bench_case *which, char path[PATH_MAX], tc_world **world, tc_error *error);
double bench_heap_bytes(void);
// `start` is from tc_nanoseconds.
double bench_seconds_since(int64_t start);
// From 0 to 1, evenly spread whatever the `number`.
double bench_scatter(int number, double irrational);
// Records to a temporary file, as a real run would. A brief run has half the steps.
tc_status bench_run_case(const bench_case *which, bool is_brief, bench_result *result, tc_error *error);
