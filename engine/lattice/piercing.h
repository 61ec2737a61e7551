// Exact tests between a body's shell and other geometry, in lattice coordinates. The shell counts as moved by
// (ε, ε², ε³), so that nothing ever touches it exactly and all answers agree with each other.
// Everything in one test must lie within four voxels.
#pragma once

#include "kernels/maths/geometry.h"

// Which of a test's two parties has been moved.
typedef enum tc_moved { TC_TRIANGLE_MOVED = 1, TC_POINTS_MOVED = -1 } tc_moved;

static inline tc_xyz tc_small_cross(tc_xyz a, tc_xyz b) {
    return tc_xyz_of(a.e[1] * b.e[2] - a.e[2] * b.e[1], a.e[2] * b.e[0] - a.e[0] * b.e[2],
                     a.e[0] * b.e[1] - a.e[1] * b.e[0]);
}

static inline int64_t tc_small_dot(tc_xyz a, tc_xyz b) { return a.e[0] * b.e[0] + a.e[1] * b.e[1] + a.e[2] * b.e[2]; }

// The sign of `value` + `scale` × (`slope` · (ε, ε², ε³)).
static inline int tc_nudged_sign(int64_t value, int scale, tc_xyz slope) {
    for (int axis = 0; axis < 3 && value == 0; axis++) value = scale * slope.e[axis];
    return (value > 0) - (value < 0);
}

// 1 in front of the plane and -1 behind it. It is 0 only for a zero normal.
static inline int tc_side_of_plane(tc_xyz point, tc_xyz on_plane, tc_xyz normal, tc_moved moved) {
    return tc_nudged_sign(tc_small_dot(normal, tc_xyz_sub(point, on_plane)), -moved, normal);
}

static inline tc_xyz tc_small_normal(const tc_xyz corners[3]) {
    return tc_small_cross(tc_xyz_sub(corners[1], corners[0]), tc_xyz_sub(corners[2], corners[0]));
}

// 1 if the segment passes through the triangle from its front to its back, -1 the other way, or 0.
static inline int tc_pierce(tc_xyz from, tc_xyz to, const tc_xyz corners[3], tc_moved moved) {
    const tc_xyz normal = tc_small_normal(corners), way = tc_xyz_sub(to, from);
    const int side = tc_side_of_plane(from, corners[0], normal, moved);
    if (side == tc_side_of_plane(to, corners[0], normal, moved)) return 0;
    for (int i = 0; i < 3; i++) {
        const tc_xyz slope = tc_small_cross(tc_xyz_sub(corners[(i + 1) % 3], corners[i]), way);
        if (tc_nudged_sign(tc_small_dot(slope, tc_xyz_sub(corners[i], from)), moved, slope) != -side) return 0;
    }
    return side;
}

// 1 where the line through `point` along `axis` goes in through the triangle, -1 where it comes out, or 0. A line
// exactly on an edge is nudged, so of two neighbours it crosses exactly one. This one takes triangles of any size.
static inline int tc_cross_triangle(const tc_xyz corners[3], tc_xyz point, int axis, int64_t *place) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    int64_t total = 0;
    tc_i128 sum = 0;
    int left_of = 0;
    for (int i = 0; i < 3; i++) {
        const int64_t *a = corners[(i + 1) % 3].e, *b = corners[(i + 2) % 3].e, du = b[u] - a[u], dv = b[v] - a[v];
        const int64_t weight = du * (point.e[v] - a[v]) - dv * (point.e[u] - a[u]);
        left_of += (weight != 0 ? weight : dv != 0 ? -dv : du) > 0;
        total += weight;
        sum += (tc_i128)weight * corners[i].e[axis];
    }
    if (total == 0 || left_of != (total > 0 ? 3 : 0)) return 0;
    *place = (int64_t)(sum / total);
    return total > 0 ? -1 : 1;
}
