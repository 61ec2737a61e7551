// Signed distances to every shape that a collider can have: the primitives, tapered capsules and sampled meshes.
#pragma once

#include "kernels/maths/shapes.h"

enum {
    TC_FIELD_BITS = 16,         // A field's values count this fraction of a cell.
    TC_FIELD_INVERSE_BITS = 76, // Its spacing is at least 2^15, so that the inverse fits.
    TC_FIELD_BLEND_BITS = TC_FIELD_BITS + TC_UNIT_BITS
};

// Signed distances at the corners of cubic cells, x fastest.
typedef struct tc_distance_field {
    TC_WITHIN(TC_METRES(16)) tc_xyz origin;
    TC_RANGE(TC_ONE(15), TC_METRES(2)) int64_t spacing;
    TC_UP_TO(TC_ONE(61)) int64_t inverse;     // 2^TC_FIELD_INVERSE_BITS / spacing
    TC_UP_TO(TC_METRES(16)) tc_xyz border;    // The mesh is at least this far from the grid's sides.
    TC_UP_TO(1024) int32_t size[3];           // Zero if there is no field.
    TC_UP_TO(TC_MAX_DISTANCES) int32_t first; // Its first value's index in the array of distances.
} tc_distance_field;

// A mesh has a field, and a sphere whose radius is its margin.
typedef struct tc_form {
    tc_solid solid;
    TC_WITHIN(TC_METRES(4)) int64_t taper; // How much greater a capsule's radius is at +y than at -y.
    tc_distance_field field;
    TC_WITHIN(TC_METRES(16)) tc_xyz lower, upper; // Tight bounds, margin included. They mean nothing for a plane.
} tc_form;

// Good to 31 bits.
TC_INLINE int64_t tc_wide_root(tc_u128 square) {
    const int shift = (int)tc_max(tc_bit_length128(square) - 63, 0) / 2;
    const tc_i128 leading = TC_GIVEN((tc_i128)(square >> 2 * shift), 0, UINT64_MAX); // The shift leaves 64 bits.
    return (int64_t)(tc_square_root((uint64_t)leading) << shift);
}

// The side of a tapered capsule has the normal (cosine, -sine) in (outward, y). The cosine is zero if one ball holds
// the other.
TC_INLINE void tc_taper_slope(const tc_form *form, int64_t *sine, int64_t *cosine) {
    const int64_t length = tc_max(tc_max(2 * form->solid.half_size.e[1], tc_abs(form->taper)), 1);
    const int shift = (int)tc_max(tc_bit_length((uint64_t)length) - 33, 0); // It keeps the division in 64 bits.
    const int64_t one = TC_ONE(TC_UNIT_BITS);                               // The length is at least the taper.
    const int64_t steepness = TC_GIVEN(tc_mul_div(tc_abs(form->taper) >> shift, one, length >> shift), 0, one);
    *sine = form->taper < 0 ? -steepness : steepness;
    *cosine = (int64_t)tc_square_root((uint64_t)(TC_ONE(2 * TC_UNIT_BITS) - steepness * steepness));
}

TC_INLINE int64_t tc_taper_distance(const tc_form *form, tc_xyz point, tc_xyz *normal) {
    int64_t sine, cosine;
    tc_taper_slope(form, &sine, &cosine);
    tc_xyz outward;
    const int64_t half = form->solid.half_size.e[1], height = point.e[1] + half;
    const int64_t out = tc_xyz_split(tc_xyz_of(point.e[0], 0, point.e[2]), &outward);
    const int64_t along = tc_mul_shift(height, cosine, TC_UNIT_BITS) + tc_mul_shift(out, sine, TC_UNIT_BITS);
    if (along <= 0 || along >= tc_mul_shift(2 * half, cosine, TC_UNIT_BITS)) {
        const bool is_upper = cosine == 0 ? sine > 0 : along > 0;
        point.e[1] -= is_upper ? half : -half;
        return tc_xyz_split(point, normal) - form->solid.radius - (is_upper ? form->taper : 0);
    }
    *normal = out == 0 ? tc_xyz_of(cosine, 0, 0) : tc_xyz_scale(outward, cosine, TC_UNIT_BITS);
    normal->e[1] = -sine;
    return tc_mul_shift(out, cosine, TC_UNIT_BITS) - tc_mul_shift(height, sine, TC_UNIT_BITS) - form->solid.radius;
}

TC_INLINE int64_t tc_field_blend(int64_t from, int64_t to, int64_t weight) {
    return from + tc_mul_shift(to - from, weight, TC_UNIT_BITS);
}

// `offset` is from the origin, and within the grid. The slope is in TC_FIELD_BLEND_BITS.
TC_INLINE int64_t tc_field_sample(const tc_distance_field *field, const int32_t *distances, tc_xyz offset,
                                  tc_xyz *slope) {
    const int64_t row = field->size[0], layer = row * field->size[1];
    tc_xyz cell, weight;
    for (int i = 0; i < 3; i++) {
        const int64_t place = TC_GIVEN(tc_mul_shift(offset.e[i], field->inverse, TC_FIELD_INVERSE_BITS - TC_UNIT_BITS),
                                       0, field->size[i] * TC_ONE(TC_UNIT_BITS));
        cell.e[i] = tc_min(place >> TC_UNIT_BITS, field->size[i] - 2);
        weight.e[i] = TC_GIVEN(place - cell.e[i] * TC_ONE(TC_UNIT_BITS), 0, TC_MOST_UNIT);
    }
    const int32_t *lowest = distances + field->first + cell.e[0] + row * cell.e[1] + layer * cell.e[2];
    int64_t value[2], by_x[2], by_y[2];
    for (int z = 0; z < 2; z++) {
        const int32_t *low = lowest + z * layer, *high = low + row;
        const int64_t low_rise = (int64_t)low[1] - low[0], high_rise = (int64_t)high[1] - high[0];
        const int64_t from = low[0] * TC_ONE(TC_UNIT_BITS) + low_rise * weight.e[0];
        const int64_t to = high[0] * TC_ONE(TC_UNIT_BITS) + high_rise * weight.e[0];
        value[z] = tc_field_blend(from, to, weight.e[1]);
        by_x[z] = low_rise * TC_ONE(TC_UNIT_BITS) + (high_rise - low_rise) * weight.e[1];
        by_y[z] = to - from;
    }
    *slope = tc_xyz_of(tc_field_blend(by_x[0], by_x[1], weight.e[2]), tc_field_blend(by_y[0], by_y[1], weight.e[2]),
                       value[1] - value[0]);
    const int64_t cells = tc_field_blend(value[0], value[1], weight.e[2]);
    // No part of the grid is further than that from the mesh.
    return TC_GIVEN_WITHIN(tc_mul_shift(cells, field->spacing, TC_FIELD_BLEND_BITS), TC_METRES(32));
}

// Beyond the grid it is the least that the distance could be, given the nearest sample and that the mesh keeps behind
// the border. That is exact over a face of the mesh's bounding box, and safe for culling anywhere.
TC_INLINE int64_t tc_field_distance(const tc_distance_field *field, const int32_t *distances, tc_xyz point,
                                    tc_xyz *normal) {
    const tc_xyz offset = tc_xyz_sub(point, field->origin);
    tc_xyz within, slope;
    for (int i = 0; i < 3; i++) {
        const int64_t side =
            TC_GIVEN((field->size[i] - 1) * field->spacing, 0, TC_METRES(16)); // A mesh's, and a border.
        within.e[i] = tc_clamp(offset.e[i], 0, side);
    }
    const tc_xyz beyond = tc_xyz_sub(offset, within);
    int64_t distance = tc_field_sample(field, distances, within, &slope);
    if (tc_xyz_peak(beyond) > 0) {
        tc_i128 square = (tc_i128)distance * distance;
        for (int i = 0; i < 3; i++) {
            const int64_t border = beyond.e[i] < 0 ? -field->border.e[i] : field->border.e[i];
            square += (tc_i128)beyond.e[i] * (beyond.e[i] + 2 * border);
            slope.e[i] =
                beyond.e[i] == 0 ? tc_mul_shift(distance, slope.e[i], TC_FIELD_BLEND_BITS) : beyond.e[i] + border;
        }
        distance = tc_wide_root((tc_u128)tc_abs128(square));
    }
    tc_xyz_split(slope, normal);
    return distance;
}

// Negative inside. `normal` points out of the form. `distances` is read only for a mesh.
TC_INLINE int64_t tc_form_distance(const tc_form *form, const int32_t *distances, tc_xyz point, tc_xyz *normal) {
    if (form->field.size[0] != 0) return tc_field_distance(&form->field, distances, point, normal) - form->solid.radius;
    if (form->taper != 0) return tc_taper_distance(form, point, normal);
    return tc_solid_distance(&form->solid, point, normal);
}
