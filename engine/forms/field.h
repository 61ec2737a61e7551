// The steps that make a mesh's form.
#pragma once

#include "engine/forms/form.h"

// A mesh's unit, in TC_LENGTH_BITS.
enum { TC_MESH_UNIT_BITS = TC_LENGTH_BITS - TC_MESH_BITS, TC_MESH_UNIT = 1 << TC_MESH_UNIT_BITS };
// A field reaches this many cells past its form, and has at most this many sites along an axis.
enum { TC_FIELD_BORDER = 2, TC_MAX_FIELD_SITES = TC_MAX_FIELD_RESOLUTION + 2 * TC_FIELD_BORDER + 3 };

// From the mesh's coordinates to the tool's frame.
static inline tc_xyz tc_form_point(const tc_tool_form *form, tc_xyz point) {
    return tc_xyz_add(form->corner, tc_xyz_scale(point, TC_MESH_UNIT, 0));
}

// For a form that has its margin and bounds.
tc_distance_field tc_plan_field(const tc_form *form, int32_t resolution);
// All of tc_mesh_form but the distances, and then those. Free the form after a failure.
tc_status tc_plan_mesh_form(const tc_mesh *mesh, tc_xyz size, tc_xyz corner, int64_t margin, int32_t resolution,
                            tc_tool_form *form, tc_error *error);
tc_status tc_sample_field(tc_tool_form *form, tc_error *error);
