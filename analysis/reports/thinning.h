// Makes a long curve short enough to chart, and keeps its peaks, troughs and gaps.
#pragma once

#include <stdint.h>

// A `y` of NaN is a gap.
typedef struct tc_curve_point {
    double x, y;
} tc_curve_point;

// Divides the points into that many runs, and keeps the lowest, the highest and the first gap of each, in their order.
// The two ends stay too. It works in place, and returns how many are left.
int32_t tc_thin_curve(tc_curve_point *points, int32_t count, int32_t runs);
