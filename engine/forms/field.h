// What the files of this folder share about a mesh's form.
#pragma once

#include "engine/forms/form.h"

// A mesh's unit, in TC_LENGTH_BITS.
enum { TC_MESH_UNIT_BITS = TC_LENGTH_BITS - TC_MESH_BITS, TC_MESH_UNIT = 1 << TC_MESH_UNIT_BITS };

// From the mesh's coordinates to the tool's frame.
static inline tc_xyz tc_form_point(const tc_tool_form *form, tc_xyz point) {
    return tc_xyz_add(form->corner, tc_xyz_scale(point, TC_MESH_UNIT, 0));
}

// Twice the triangle's area, and six times the signed volume between it and the origin.
static inline int64_t tc_two_areas(const tc_xyz corners[3]) { return tc_xyz_length(tc_triangle_normal(corners, 0)); }

static inline tc_i128 tc_six_volumes(const tc_xyz corners[3]) {
    const tc_xyz normal = tc_triangle_normal(corners, 0);
    tc_i128 sum = 0;
    for (int axis = 0; axis < 3; axis++) sum += (tc_i128)normal.e[axis] * corners[0].e[axis];
    return sum;
}

// For a form that has its mesh, margin and bounds. Free the form after a failure.
tc_status tc_sample_field(tc_tool_form *form, int32_t resolution, tc_error *error);
