// Signed distances to the primitive shapes, in each shape's own frame.
#pragma once

#include "kernels/maths/geometry.h"

typedef enum tc_solid_kind { TC_SOLID_SPHERE, TC_SOLID_CAPSULE, TC_SOLID_BOX, TC_SOLID_PLANE } tc_solid_kind;

// A box or a segment along y, swollen by `radius`; or everything below the plane y = radius.
typedef struct tc_solid {
    int64_t kind;
    TC_UP_TO(TC_METRES(4)) tc_xyz half_size;
    TC_UP_TO(TC_METRES(4)) int64_t radius;
} tc_solid;

// For a point that was at `from` a moment ago: its distance from the face of a box that it was nearest to or outside,
// which holds even if it has passed the middle of a thin box, or right through. False if it is not over that face.
TC_INLINE bool tc_box_face_distance(const tc_solid *box, tc_xyz from, tc_xyz point, tc_xyz *normal, int64_t *distance) {
    int face = 0;
    for (int i = 1; i < 3; i++)
        if (tc_abs(from.e[i]) - box->half_size.e[i] > tc_abs(from.e[face]) - box->half_size.e[face]) face = i;
    for (int i = 0; i < 3; i++)
        if (i != face && tc_abs(point.e[i]) > box->half_size.e[i]) return false;
    const int64_t side = from.e[face] < 0 ? -1 : 1;
    *normal = tc_xyz_of(0, 0, 0);
    normal->e[face] = side * TC_ONE(TC_UNIT_BITS);
    *distance = side * point.e[face] - box->half_size.e[face] - box->radius;
    return true;
}

// Negative inside. `normal` points out of the solid.
TC_INLINE int64_t tc_solid_distance(const tc_solid *solid, tc_xyz point, tc_xyz *normal) {
    if (solid->kind == TC_SOLID_PLANE) {
        *normal = tc_xyz_of(0, TC_ONE(TC_UNIT_BITS), 0);
        return point.e[1] - solid->radius;
    }
    tc_xyz outside;
    for (int i = 0; i < 3; i++)
        outside.e[i] = point.e[i] - tc_clamp(point.e[i], -solid->half_size.e[i], solid->half_size.e[i]);
    if (tc_xyz_peak(outside) > 0) return tc_xyz_split(outside, normal) - solid->radius;

    tc_xyz depth;
    int nearest = 0;
    for (int i = 0; i < 3; i++) {
        depth.e[i] = solid->half_size.e[i] - tc_abs(point.e[i]);
        if (depth.e[i] < depth.e[nearest]) nearest = i;
    }
    *normal = tc_xyz_of(0, 0, 0);
    normal->e[nearest] = point.e[nearest] < 0 ? -TC_ONE(TC_UNIT_BITS) : TC_ONE(TC_UNIT_BITS);
    return -depth.e[nearest] - solid->radius;
}
