// Vectors, rotations and poses. Lengths are Q40 metres; directions, quaternions and matrices are Q30.
#pragma once

#include "kernels/limits.h"
#include "kernels/maths/fixed.h"

enum { TC_LENGTH_BITS = 40, TC_UNIT_BITS = 30 };

// A direction's entries pass one by no more than rounding.
#define TC_MOST_UNIT (TC_ONE(TC_UNIT_BITS) + TC_ONE(10))
#define TC_UNIT_RANGE TC_WITHIN(TC_MOST_UNIT)
#define TC_METRES(count) ((count)*TC_ONE(TC_LENGTH_BITS))

typedef struct tc_xyz {
    int64_t e[3];
} tc_xyz;

typedef struct tc_quaternion {
    TC_UNIT_RANGE int64_t e[4]; // w, x, y, z
} tc_quaternion;

typedef struct tc_matrix {
    tc_xyz row[3];
} tc_matrix;

typedef struct tc_placement {
    TC_WITHIN(TC_METRES(16)) tc_xyz position; // A free body's may be far from its centre.
    tc_quaternion rotation;
} tc_placement;

// A placement with its rotation ready to apply.
typedef struct tc_frame {
    TC_WITHIN(TC_METRES(32)) tc_xyz origin;
    TC_UNIT_RANGE tc_matrix rotation;
} tc_frame;

TC_INLINE tc_xyz tc_xyz_of(int64_t x, int64_t y, int64_t z) {
    const tc_xyz result = {{x, y, z}};
    return result;
}

TC_INLINE tc_xyz tc_xyz_add(tc_xyz a, tc_xyz b) { return tc_xyz_of(a.e[0] + b.e[0], a.e[1] + b.e[1], a.e[2] + b.e[2]); }
TC_INLINE tc_xyz tc_xyz_sub(tc_xyz a, tc_xyz b) { return tc_xyz_of(a.e[0] - b.e[0], a.e[1] - b.e[1], a.e[2] - b.e[2]); }

TC_INLINE tc_xyz tc_xyz_all(int64_t value) { return tc_xyz_of(value, value, value); }

TC_INLINE tc_xyz tc_xyz_min(tc_xyz a, tc_xyz b) {
    return tc_xyz_of(tc_min(a.e[0], b.e[0]), tc_min(a.e[1], b.e[1]), tc_min(a.e[2], b.e[2]));
}

TC_INLINE tc_xyz tc_xyz_max(tc_xyz a, tc_xyz b) {
    return tc_xyz_of(tc_max(a.e[0], b.e[0]), tc_max(a.e[1], b.e[1]), tc_max(a.e[2], b.e[2]));
}

TC_INLINE tc_xyz tc_xyz_scale(tc_xyz a, int64_t factor, int shift) {
    return tc_xyz_of(tc_mul_shift(a.e[0], factor, shift), tc_mul_shift(a.e[1], factor, shift),
                     tc_mul_shift(a.e[2], factor, shift));
}

TC_INLINE tc_xyz tc_xyz_ratio(tc_xyz a, int64_t numerator, int64_t denominator) {
    return tc_xyz_of(tc_mul_div(a.e[0], numerator, denominator), tc_mul_div(a.e[1], numerator, denominator),
                     tc_mul_div(a.e[2], numerator, denominator));
}

TC_INLINE int64_t tc_xyz_dot(tc_xyz a, tc_xyz b, int shift) {
    return (int64_t)tc_shift128((tc_i128)a.e[0] * b.e[0] + (tc_i128)a.e[1] * b.e[1] + (tc_i128)a.e[2] * b.e[2], shift);
}

TC_INLINE tc_xyz tc_xyz_cross(tc_xyz a, tc_xyz b, int shift) {
    tc_xyz result;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        result.e[i] = (int64_t)tc_shift128((tc_i128)a.e[j] * b.e[k] - (tc_i128)a.e[k] * b.e[j], shift);
    }
    return result;
}

TC_INLINE int64_t tc_xyz_peak(tc_xyz a) { return tc_max(tc_abs(a.e[0]), tc_max(tc_abs(a.e[1]), tc_abs(a.e[2]))); }

TC_INLINE tc_xyz tc_xyz_saturate(tc_xyz a, int64_t limit) {
    return tc_xyz_max(tc_xyz_min(a, tc_xyz_all(limit)), tc_xyz_all(-limit));
}

// Without its part along a direction.
TC_INLINE tc_xyz tc_xyz_across(tc_xyz a, tc_xyz direction) {
    return tc_xyz_sub(a, tc_xyz_scale(direction, tc_xyz_dot(a, direction, TC_UNIT_BITS), TC_UNIT_BITS));
}

TC_INLINE bool tc_boxes_meet(tc_xyz lower, tc_xyz upper, tc_xyz other_lower, tc_xyz other_upper, int64_t margin) {
    for (int axis = 0; axis < 3; axis++)
        if (lower.e[axis] > other_upper.e[axis] + margin || upper.e[axis] < other_lower.e[axis] - margin) return false;
    return true;
}

// The length, good to 30 bits, and the direction, which is +y for a zero vector.
TC_INLINE int64_t tc_xyz_split(tc_xyz a, tc_xyz *direction) {
    const int64_t peak = tc_xyz_peak(a);
    *direction = tc_xyz_of(0, TC_ONE(TC_UNIT_BITS), 0);
    if (peak == 0) return 0;
    const int shift = tc_bit_length((uint64_t)peak) - 31;
    uint64_t square = 0;
    for (int i = 0; i < 3; i++) {
        // The shift gives the largest entry 31 bits.
        a.e[i] = TC_GIVEN_WITHIN(shift > 0 ? tc_shift(a.e[i], shift) : a.e[i] * TC_ONE(-shift), TC_ONE(31));
        square += (uint64_t)(a.e[i] * a.e[i]);
    }
    const int64_t length = tc_max((int64_t)tc_square_root(square), 1);
    const int64_t inverse = (TC_ONE(62) + length / 2) / length;
    // A length is at least each entry, and at most √3 times the largest.
    *direction = TC_GIVEN_WITHIN(tc_xyz_scale(a, inverse, 62 - TC_UNIT_BITS), TC_MOST_UNIT);
    return TC_GIVEN(shift < 0 ? tc_shift(length, -shift) : length * TC_ONE(shift), 0, 2 * peak);
}

TC_INLINE int64_t tc_xyz_length(tc_xyz a) {
    tc_xyz direction;
    return tc_xyz_split(a, &direction);
}

// Shortens it to `limit` if it is longer. Returns whether it was within that.
TC_INLINE bool tc_xyz_limit(tc_xyz *a, int64_t limit) {
    if (tc_abs(a->e[0]) + tc_abs(a->e[1]) + tc_abs(a->e[2]) <= limit) return true;
    tc_xyz direction;
    const bool is_within = tc_xyz_split(*a, &direction) <= limit;
    // No entry passes the length, but for its rounding.
    *a = is_within ? TC_GIVEN_WITHIN(*a, (tc_i128)limit + (limit >> 29) + 1)
                   : tc_xyz_scale(direction, limit, TC_UNIT_BITS);
    return is_within;
}

TC_INLINE tc_xyz tc_transform(const tc_matrix *m, tc_xyz a, int shift) {
    return tc_xyz_of(tc_xyz_dot(m->row[0], a, shift), tc_xyz_dot(m->row[1], a, shift), tc_xyz_dot(m->row[2], a, shift));
}

TC_INLINE tc_xyz tc_rotate(const tc_matrix *m, tc_xyz a) { return tc_transform(m, a, TC_UNIT_BITS); }

TC_INLINE tc_xyz tc_rotate_back(const tc_matrix *m, tc_xyz a) {
    tc_xyz result;
    for (int i = 0; i < 3; i++)
        result.e[i] = tc_xyz_dot(tc_xyz_of(m->row[0].e[i], m->row[1].e[i], m->row[2].e[i]), a, TC_UNIT_BITS);
    return result;
}

TC_INLINE tc_xyz tc_to_world(const tc_frame *frame, tc_xyz local) {
    return tc_xyz_add(frame->origin, tc_rotate(&frame->rotation, local));
}

TC_INLINE tc_xyz tc_to_local(const tc_frame *frame, tc_xyz world) {
    return tc_rotate_back(&frame->rotation, tc_xyz_sub(world, frame->origin));
}

// Q60.
TC_INLINE int64_t tc_quaternion_dot(tc_quaternion a, tc_quaternion b) {
    return a.e[0] * b.e[0] + a.e[1] * b.e[1] + a.e[2] * b.e[2] + a.e[3] * b.e[3];
}

// The quaternion's length may be anything from 1/2 to 1: dividing by its square keeps the matrix rigid.
TC_INLINE tc_matrix tc_matrix_of(tc_quaternion q) {
    const int64_t square = TC_GIVEN(tc_quaternion_dot(q, q), TC_ONE(58), TC_ONE(61));
    const int64_t twice_inverse = (int64_t)tc_divide((tc_i128)1 << 111, square); // Q50
    tc_matrix m;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        const int64_t w = q.e[0], a = q.e[1 + i], b = q.e[1 + j], c = q.e[1 + k];
        m.row[i].e[i] = TC_ONE(TC_UNIT_BITS) - tc_mul_shift(b * b + c * c, twice_inverse, 80);
        m.row[i].e[j] = tc_mul_shift(a * b - w * c, twice_inverse, 80);
        m.row[i].e[k] = tc_mul_shift(a * c + w * b, twice_inverse, 80);
    }
    return TC_GIVEN_WITHIN(m, TC_MOST_UNIT); // It is a rotation.
}

TC_INLINE tc_frame tc_frame_of(const tc_placement *placement) {
    const tc_frame frame = {placement->position, tc_matrix_of(placement->rotation)};
    return frame;
}

// `part`/`whole` of the way along a straight line and the shorter arc.
TC_INLINE tc_frame tc_frame_between(const tc_placement *from, const tc_placement *to, int64_t part, int64_t whole) {
    const int64_t side = tc_quaternion_dot(from->rotation, to->rotation) < 0 ? -1 : 1;
    tc_placement between = *from;
    between.position = tc_xyz_add(from->position, tc_xyz_ratio(tc_xyz_sub(to->position, from->position), part, whole));
    for (int i = 0; i < 4; i++)
        between.rotation.e[i] += tc_mul_div(side * to->rotation.e[i] - from->rotation.e[i], part, whole);
    // Each is between its ends, as `part` is at most `whole`.
    between.position = TC_GIVEN_WITHIN(between.position, TC_METRES(16));
    between.rotation = TC_GIVEN_WITHIN(between.rotation, TC_MOST_UNIT);
    return tc_frame_of(&between);
}
