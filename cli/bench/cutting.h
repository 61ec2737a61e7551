// What cutting costs. A block that is cut and a twin that is not take turns, step by step, so that they share any
// noise.
#pragma once

#include "cli/bench/cases.h"

// Times, as ratios to the twin's.
typedef struct bench_stroke_cost {
    double mean;  // Of the steps in which a blade cuts right through.
    double worst; // Which is the first, or the one that parts the block: both lay it out afresh.
} bench_stroke_cost;

typedef struct bench_scar_cost {
    double copy; // A voxel copy's substep against the twin's voxel's, after 50 incisions.
    int32_t voxels;
    double picture_seconds; // To draw that block at 1280 × 720, and write the PNG.
} bench_scar_cost;

tc_status bench_stroke(const bench_case *which, int steps, bench_stroke_cost *cost, tc_error *error);
tc_status bench_scars(const bench_case *which, int steps, bench_scar_cost *cost, tc_error *error);
