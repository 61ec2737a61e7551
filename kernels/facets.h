// Where a facet is, and where a point is against it, for the passes and for the host's search. Positions are in
// TC_POSITION_BITS.
#pragma once

#include "kernels/nodes.h"

enum { TC_DUAL_SHIFT = 28, TC_FINE_SHIFT = TC_LENGTH_BITS - TC_POSITION_BITS };

TC_INLINE tc_xyz tc_coarse(tc_xyz length) {
    return tc_xyz_of(length.e[0] >> TC_FINE_SHIFT, length.e[1] >> TC_FINE_SHIFT, length.e[2] >> TC_FINE_SHIFT);
}

TC_INLINE int64_t tc_blend(int64_t from, int64_t to, int64_t share) {
    const int64_t change = tc_shift((to - from) * share, TC_FACET_BITS);
    return TC_GIVEN(from + change, tc_min(from, to), tc_max(from, to)); // The share is at most one.
}

// One component of everything but the normal and the duals.
TC_INLINE void tc_frame_component(const tc_scene *scene, const int32_t slots[8], const tc_facet_shape *shape, int axis,
                                  tc_facet_frame *frame) {
    const int w = shape->across, u = (w + 1) % 3, v = (w + 2) % 3;
    int64_t level[4], rise[4], velocity = 0;
    for (int i = 0; i < 4; i++) {
        const int corner = (i & 1) << u | (i >> 1) << v;
        const int32_t below = slots[corner], above = slots[corner | 1 << w];
        rise[i] = (int64_t)scene->position[axis][above] - scene->position[axis][below];
        level[i] = tc_blend(scene->position[axis][below], scene->position[axis][above], shape->centre[w]);
        velocity += tc_blend(scene->velocity[axis][below], scene->velocity[axis][above], shape->centre[w]);
    }
    const int64_t at_u = shape->centre[u], at_v = shape->centre[v];
    const int64_t near = tc_blend(level[0], level[1], at_u), far = tc_blend(level[2], level[3], at_u);
    const int64_t upward = tc_blend(tc_blend(rise[0], rise[1], at_u), tc_blend(rise[2], rise[3], at_u), at_v);
    frame->centre.e[axis] = tc_blend(near, far, at_v);
    frame->tangent[0].e[axis] =
        tc_blend(level[1] - level[0], level[3] - level[2], at_v) + tc_shift(upward * shape->slope[0], TC_SLOPE_BITS);
    frame->tangent[1].e[axis] = far - near + tc_shift(upward * shape->slope[1], TC_SLOPE_BITS);
    frame->twist.e[axis] = level[3] - level[2] - level[1] + level[0];
    frame->velocity.e[axis] = velocity / 4;
}

// The limit is met only by a sliver that is under a thirtieth of a nanometre wide.
TC_INLINE tc_xyz tc_dual_of(tc_xyz edge, int64_t inverse, int shift) {
    return tc_xyz_saturate(tc_xyz_scale(edge, inverse, shift), TC_MOST_DUAL);
}

TC_INLINE void tc_find_frame(const tc_scene *scene, const int32_t slots[8], const tc_facet_shape *shape,
                             tc_facet_frame *frame) {
    enum { AREA_SHIFT = 6, LEAST_AREA = 1 << 10 };
    for (int axis = 0; axis < 3; axis++) tc_frame_component(scene, slots, shape, axis, frame);
    tc_xyz normal;
    const int64_t area = tc_xyz_split(tc_xyz_cross(frame->tangent[0], frame->tangent[1], AREA_SHIFT), &normal);
    frame->normal = frame->dual[0] = frame->dual[1] = tc_xyz_all(0);
    if (area < LEAST_AREA) return;
    const int excess = tc_bit_length((uint64_t)area) - 31;
    // The shift gives the area 31 bits.
    const int64_t inverse = TC_ONE(61) / TC_GIVEN((int64_t)tc_shift128(area, excess), TC_ONE(30), TC_ONE(31));
    const int shift = 61 + excess + AREA_SHIFT - TC_DUAL_SHIFT - TC_PLACE_BITS;
    frame->dual[0] = tc_dual_of(tc_xyz_cross(frame->tangent[1], normal, TC_UNIT_BITS), inverse, shift);
    frame->dual[1] = tc_dual_of(tc_xyz_cross(normal, frame->tangent[0], TC_UNIT_BITS), inverse, shift);
    frame->normal = tc_xyz_scale(normal, shape->side, 0);
}

// A point against a facet. `u` and `v` are in TC_PLACE_BITS.
typedef struct tc_sight {
    int64_t u, v, height;
} tc_sight;

TC_INLINE tc_sight tc_flat_sight(const tc_facet_frame *frame, tc_xyz offset) {
    const tc_sight sight = {tc_xyz_dot(frame->dual[0], offset, TC_DUAL_SHIFT),
                            tc_xyz_dot(frame->dual[1], offset, TC_DUAL_SHIFT),
                            tc_xyz_dot(frame->normal, offset, TC_UNIT_BITS)};
    return sight;
}

TC_INLINE tc_sight tc_sight_point(const tc_facet_frame *frame, tc_xyz position) {
    const tc_xyz offset = tc_xyz_sub(position, frame->centre);
    const tc_sight flat = tc_flat_sight(frame, offset);
    const int64_t one = TC_ONE(TC_PLACE_BITS), product = tc_clamp(flat.u, -one, one) * tc_clamp(flat.v, -one, one);
    return tc_flat_sight(frame, tc_xyz_sub(offset, tc_xyz_scale(frame->twist, product, 2 * TC_PLACE_BITS)));
}

// Along u or v.
TC_INLINE int64_t tc_clamp_along(const tc_facet_shape *shape, int direction, int64_t value) {
    const int64_t scale = TC_ONE(TC_PLACE_BITS - TC_FACET_BITS);
    const int64_t clamped = tc_clamp(value, shape->lower[direction] * scale, shape->upper[direction] * scale);
    return TC_GIVEN_WITHIN(clamped, TC_ONE(TC_PLACE_BITS)); // A facet is within its cell.
}

TC_INLINE int64_t tc_excess_along(const tc_facet_shape *shape, int direction, int64_t value) {
    const int64_t scale = TC_ONE(TC_PLACE_BITS - TC_FACET_BITS);
    return tc_max(value - shape->upper[direction] * scale, 0) + tc_min(value - shape->lower[direction] * scale, 0);
}

// Brings `u` and `v` within the facet, and returns how far that moved them, up to a million voxels.
TC_INLINE int64_t tc_clamp_sight(const tc_facet_shape *shape, tc_sight *sight) {
    int64_t u = tc_clamp_along(shape, 0, sight->u), v = tc_clamp_along(shape, 1, sight->v);
    const int64_t sum = tc_excess_along(shape, 2, u + v) / 2, difference = tc_excess_along(shape, 3, u - v) / 2;
    u -= sum + difference;
    v -= sum - difference;
    const int64_t miss = tc_max(tc_abs(u - sight->u), tc_abs(v - sight->v));
    sight->u = u;
    sight->v = v;
    return tc_min(miss, TC_ONE(TC_PLACE_BITS + 20));
}

// A foot that is all but on a face of its cell is put there, where it leans on half as many nodes. The two walls of a
// cut meet that way.
TC_INLINE int64_t tc_snap_foot(const tc_facet_shape *shape, int direction, int64_t offset) {
    const int64_t one = TC_ONE(TC_PLACE_BITS),
                  centre = shape->centre[(shape->across + 1 + direction) % 3] * TC_ONE(TC_PLACE_BITS - TC_FACET_BITS);
    if (centre + offset < one / 32) return -centre;
    return centre + offset > one - one / 32 ? one - centre : offset;
}

// Where a foot is in its cell. That is off the facet where a corner of it sticks out.
TC_INLINE void tc_foot_place(const tc_facet_shape *shape, int64_t u, int64_t v, int32_t place[3]) {
    const int64_t offsets[3] = {tc_shift(u * shape->slope[0] + v * shape->slope[1], TC_SLOPE_BITS), u, v};
    for (int i = 0; i < 3; i++) {
        const int axis = (shape->across + i) % 3;
        place[axis] = (int32_t)tc_clamp(shape->centre[axis] * TC_ONE(TC_PLACE_BITS - TC_FACET_BITS) + offsets[i], 0,
                                        TC_ONE(TC_PLACE_BITS));
    }
}

// How far behind a facet a point, or a tip, may be when it is first paired with it. Any further, and it
// is more likely to be beyond some other surface.
TC_INLINE int64_t tc_greatest_depth(bool is_tip, int64_t voxel) { return is_tip ? voxel / 6 : voxel / 2; }

// The lattice cannot shape a pit around so small a bead, and would only tilt a facet until the bead slid off it. So the
// bead is taken as a sharp tip, and presses against the lie of the surface.
TC_INLINE bool tc_is_sharp(int64_t radius, int64_t voxel) { return 4 * radius < 3 * voxel; }
