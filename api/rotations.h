// Floating-point rotations of unit length.
#pragma once

#include "api/vectors.h"

static inline tc_vec tc_vector_part(tc_rotation rotation) { return (tc_vec){rotation.x, rotation.y, rotation.z}; }

static inline tc_rotation tc_inverse(tc_rotation rotation) {
    return (tc_rotation){rotation.w, -rotation.x, -rotation.y, -rotation.z};
}

// `first`, and then `second`.
static inline tc_rotation tc_compose(tc_rotation second, tc_rotation first) {
    const tc_vec a = tc_vector_part(second), b = tc_vector_part(first);
    const tc_vec part = tc_vec_add(tc_vec_add(tc_vec_scale(b, second.w), tc_vec_scale(a, first.w)), tc_vec_cross(a, b));
    return (tc_rotation){second.w * first.w - tc_vec_dot(a, b), part.x, part.y, part.z};
}

// How far a rotation moves the end of `arm`.
static inline tc_vec tc_swing(tc_rotation rotation, tc_vec arm) {
    const tc_vec twice = tc_vec_scale(tc_vec_cross(tc_vector_part(rotation), arm), 2);
    return tc_vec_add(tc_vec_scale(twice, rotation.w), tc_vec_cross(tc_vector_part(rotation), twice));
}

static inline tc_vec tc_turned(tc_rotation rotation, tc_vec arm) { return tc_vec_add(arm, tc_swing(rotation, arm)); }
