// Where two edges, or a point and a face, are nearest to each other. Each sets the weights of a pinch of four
// particles.
#pragma once

#include "kernels/passes/fabrics/pinches.h"

#define WHOLE TC_ONE(TC_TERM_BITS)

typedef struct quad {
    tc_xyz at[4];
} quad;

TC_INLINE quad quad_at(const tc_scene *scene, const int32_t particles[4], moment when) {
    quad result;
    for (int i = 0; i < 4; i++)
        result.at[i] = when == AFTER ? scene->spots[particles[i]].position : scene->motes[particles[i]].before;
    return result;
}

// Scales three vectors alike, so that the largest entry has 28 bits.
TC_INLINE void narrow_vectors(tc_xyz *a, tc_xyz *b, tc_xyz *c) {
    const int shift = (int)tc_max(tc_xyz_bits(*a), tc_max(tc_xyz_bits(*b), tc_xyz_bits(*c))) - 28;
    tc_xyz *const vectors[3] = {a, b, c};
    TC_UNROLL
    for (int i = 0; i < 3; i++) *vectors[i] = TC_GIVEN_WITHIN(tc_xyz_narrow(*vectors[i], shift), TC_ONE(28));
}

TC_INLINE int64_t coarse_dot(tc_xyz a, tc_xyz b) { return tc_short_dot(a, b) >> 28; }

// In TC_TERM_BITS, within a few wholes. Both are under 2^62.
TC_INLINE int64_t share_of(int64_t part, int64_t whole) {
    if (tc_abs(part) / 4 >= whole) return part > 0 ? 4 * WHOLE : part < 0 ? -4 * WHOLE : 0;
    const int excess = (int)tc_max(tc_bit_length((uint64_t)whole) - 38, 0);
    // The part is under four wholes, and the whole now has at most 38 bits.
    const int64_t leading = TC_GIVEN_WITHIN(part >> excess, TC_ONE(40));
    return TC_GIVEN_WITHIN(leading * WHOLE / (whole >> excess), 5 * WHOLE);
}

// Returns whether both places are within their edges, which are not nearly parallel.
TC_OUTLINE bool nearest_on_edges(const quad *q, int64_t weights[4]) {
    tc_xyz u = tc_xyz_sub(q->at[1], q->at[0]), v = tc_xyz_sub(q->at[3], q->at[2]), w = tc_xyz_sub(q->at[0], q->at[2]);
    narrow_vectors(&u, &v, &w);
    const int64_t uu = coarse_dot(u, u) + 1, uv = coarse_dot(u, v), vv = coarse_dot(v, v) + 1, uw = coarse_dot(u, w),
                  vw = coarse_dot(v, w), determinant = uu * vv - uv * uv;
    const bool is_skew = determinant > uu * vv >> 12;
    const int64_t free_s = is_skew ? share_of(uv * vw - vv * uw, determinant) : share_of(uv / 2 - uw, uu);
    int64_t s = tc_clamp(free_s, 0, WHOLE);
    const int64_t free_t = share_of(tc_shift(uv * s, TC_TERM_BITS) + vw, vv), t = tc_clamp(free_t, 0, WHOLE);
    if (t != free_t) s = tc_clamp(share_of(tc_shift(uv * t, TC_TERM_BITS) - uw, uu), 0, WHOLE);
    weights[0] = WHOLE - s;
    weights[1] = s;
    weights[2] = t - WHOLE;
    weights[3] = -t;
    return is_skew && s == free_s && t == free_t;
}

// Over the face's plane, brought within the face. Returns how far outside it was, as a share of the face.
TC_OUTLINE int64_t nearest_on_face(const quad *q, int64_t weights[4]) {
    tc_xyz u = tc_xyz_sub(q->at[2], q->at[1]), v = tc_xyz_sub(q->at[3], q->at[1]), w = tc_xyz_sub(q->at[0], q->at[1]);
    narrow_vectors(&u, &v, &w);
    const int64_t uu = coarse_dot(u, u), uv = coarse_dot(u, v), vv = coarse_dot(v, v), uw = coarse_dot(u, w),
                  vw = coarse_dot(v, w), determinant = tc_max(uu * vv - uv * uv, 1);
    int64_t s = share_of(vv * uw - uv * vw, determinant), t = share_of(uu * vw - uv * uw, determinant);
    const int64_t outside = tc_max(tc_max(-s, -t), s + t - WHOLE);
    s = tc_clamp(s, 0, WHOLE);
    t = tc_clamp(t, 0, WHOLE - s);
    weights[0] = WHOLE;
    weights[1] = s + t - WHOLE;
    weights[2] = -s;
    weights[3] = -t;
    return outside;
}

// Across both edges, or out of the face. It is not of unit length.
TC_INLINE tc_xyz quad_normal(const quad *q, bool is_face) {
    return across_arms(arm_between(q->at[is_face ? 1 : 0], q->at[is_face ? 2 : 1]),
                       arm_between(q->at[is_face ? 1 : 2], q->at[3]));
}

// 1 or -1: which side of the face the point is on, or of one edge the other.
TC_INLINE int32_t quad_side(const quad *q, bool is_face) {
    return tc_xyz_dot(quad_normal(q, is_face), arm_between(q->at[2], q->at[0]), 42) < 0 ? -1 : 1;
}
