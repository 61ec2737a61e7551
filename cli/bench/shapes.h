// The time from a mesh in memory to a tissue or a probe, afresh and from a blueprint.
#pragma once

#include "trocar.h"

typedef enum bench_shape {
    BENCH_BODY,       // A million triangles at resolution 64.
    BENCH_HOLED_BODY, // The same, with every thousandth triangle missing.
    BENCH_FIELD,      // 50,000 triangles that fill a cube, at resolution 64.
    BENCH_SHAPES
} bench_shape;

typedef struct bench_shape_cost {
    double seconds, blueprint_seconds, blueprint_bytes;
} bench_shape_cost;

tc_status bench_time_shape(bench_shape shape, bench_shape_cost *cost, tc_error *error);
