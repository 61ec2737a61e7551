// Three floats, for places in metres, directions, and colours in linear light. The operators work on each part.
#pragma once

#include <math.h>

#include "kernels/maths/geometry.h"

typedef float tc_float3 __attribute__((vector_size(16)));

#define TC_PI 3.14159265F

// Unlike fminf and fmaxf, these are one instruction. A NaN in `a` gives `b`.
static inline float tc_least(float a, float b) { return a < b ? a : b; }
static inline float tc_most(float a, float b) { return a > b ? a : b; }
static inline float tc_unit_clamp(float value) { return tc_least(tc_most(value, 0), 1); }

// From 0 at `from` to 1 at `to`, with no corner at either.
static inline float tc_ease(float from, float to, float value) {
    const float part = tc_unit_clamp((value - from) / (to - from));
    return part * part * (3 - 2 * part);
}

static inline tc_float3 tc_all(float value) { return (tc_float3){value, value, value}; }
static inline tc_float3 tc_mix(tc_float3 a, tc_float3 b, float part) { return a + (b - a) * part; }

static inline float tc_dot(tc_float3 a, tc_float3 b) {
    const tc_float3 product = a * b;
    return product[0] + product[1] + product[2];
}

static inline tc_float3 tc_cross(tc_float3 a, tc_float3 b) {
    return (tc_float3){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

static inline float tc_length(tc_float3 a) { return sqrtf(tc_dot(a, a)); }

// Zero stays zero.
static inline tc_float3 tc_direction(tc_float3 a) { return a * (1 / tc_most(tc_length(a), 1e-30F)); }

// The part of `a` that is square to the unit vector `axis`.
static inline tc_float3 tc_across(tc_float3 a, tc_float3 axis) { return a - axis * tc_dot(a, axis); }

static inline tc_float3 tc_any_across(tc_float3 axis) {
    return tc_direction(tc_across(fabsf(axis[0]) < 0.8F ? (tc_float3){1, 0, 0} : (tc_float3){0, 0, 1}, axis));
}

static inline float tc_float_of(int64_t value, int bits) { return (float)value / (float)TC_ONE(bits); }

static inline tc_float3 tc_float3_of(tc_xyz value, int bits) {
    return (tc_float3){(float)value.e[0], (float)value.e[1], (float)value.e[2]} / (float)TC_ONE(bits);
}

static inline tc_float3 tc_metres(tc_xyz value) { return tc_float3_of(value, TC_LENGTH_BITS); }

// A place, and three directions that are square to each other and right-handed.
typedef struct tc_axes {
    tc_float3 origin, x, y, z;
} tc_axes;

static inline tc_float3 tc_along_axes(const tc_axes *axes, tc_float3 local) {
    return axes->x * local[0] + axes->y * local[1] + axes->z * local[2];
}

static inline tc_float3 tc_onto_axes(const tc_axes *axes, tc_float3 vector) {
    return (tc_float3){tc_dot(vector, axes->x), tc_dot(vector, axes->y), tc_dot(vector, axes->z)};
}

static inline tc_axes tc_axes_of_frame(const tc_frame *frame) {
    const tc_matrix turn = frame->rotation;
    tc_float3 columns[3];
    for (int i = 0; i < 3; i++)
        columns[i] = tc_float3_of(tc_xyz_of(turn.row[0].e[i], turn.row[1].e[i], turn.row[2].e[i]), TC_UNIT_BITS);
    return (tc_axes){tc_metres(frame->origin), columns[0], columns[1], columns[2]};
}

static inline tc_axes tc_axes_of(const tc_placement *placement) {
    return tc_axes_of_frame(&(tc_frame){.origin = placement->position, .rotation = tc_matrix_of(placement->rotation)});
}
