// Beads and feet for a form that is a mesh.
#pragma once

#include "engine/forms/field.h"

enum {
    TC_MAX_FORM_BEADS = 20000,
    TC_THICK_RADIUS = 5 // In spacings. Anything rounder than this meets enough of the tissue's own points.
};

// Turned a little, so that the faces and edges of a mesh that was drawn along the axes have corners as their extremes.
static inline tc_xyz tc_askew(tc_xyz direction) {
    return tc_xyz_add(tc_xyz_scale(direction, 1024, 0), tc_xyz_cross(tc_xyz_of(3, 5, 11), direction, 0));
}

static inline int64_t tc_height_along(tc_xyz point, tc_xyz direction) {
    return point.e[0] * direction.e[0] + point.e[1] * direction.e[1] + point.e[2] * direction.e[2];
}

tc_status tc_add_mesh_beads(const tc_tool_form *form, int64_t spacing, tc_beads *beads, tc_error *error);
tc_status tc_add_mesh_feet(const tc_tool_form *form, tc_beads *beads, tc_error *error);
