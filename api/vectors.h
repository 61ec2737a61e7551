// Floating-point vectors, for planning moves and reading results.
#pragma once

#include <math.h>

#include "trocar.h"

static inline tc_vec tc_vec_add(tc_vec a, tc_vec b) { return (tc_vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline tc_vec tc_vec_sub(tc_vec a, tc_vec b) { return (tc_vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline tc_vec tc_vec_scale(tc_vec a, double factor) {
    return (tc_vec){a.x * factor, a.y * factor, a.z * factor};
}
static inline double tc_vec_dot(tc_vec a, tc_vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double tc_vec_length(tc_vec a) { return sqrt(tc_vec_dot(a, a)); }
static inline tc_vec tc_vec_cross(tc_vec a, tc_vec b) {
    return (tc_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
