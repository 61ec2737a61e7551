// Fills triangles, and keeps the nearest at each sample.
#pragma once

#include <stddef.h>

#include "render/vector.h"

// Rows `top` onward of a picture. Its arrays hold one whole plane for each sample of a pixel.
typedef struct tc_canvas {
    int width, top, rows, samples;
    const float (*offsets)[2]; // Of each sample, in its pixel.
    float *nearness;
    int32_t *ids; // May be NULL.
} tc_canvas;

static inline size_t tc_sample_index(const tc_canvas *canvas, int sample, int x, int y) {
    return ((size_t)sample * (size_t)canvas->rows + (size_t)(y - canvas->top)) * (size_t)canvas->width + (size_t)x;
}

// The corners are x, y and nearness. Triangles that share an edge leave no gap.
void tc_scan_triangle(const tc_canvas *canvas, tc_float3 a, tc_float3 b, tc_float3 c, int32_t id);

// The first whole number from `value` on, held between `least` and `most`.
static inline int tc_ceiling_within(double value, int least, int most) {
    if (!(value > least)) return least;
    if (value >= most) return most;
    const int whole = (int)value;
    return whole + (whole < value);
}
