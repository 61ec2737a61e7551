// The shape of a collider, and what contact needs to know about it. Lengths are in TC_LENGTH_BITS, in the tool's frame.
#pragma once

#include "engine/lattice/repair.h"
#include "engine/list.h"
#include "kernels/maths/forms.h"

enum { TC_MIN_FIELD_RESOLUTION = 8, TC_MAX_FIELD_RESOLUTION = 256, TC_INERTIA_BITS = 20 };

// It is empty when zeroed.
typedef struct tc_tool_form {
    tc_form form;
    int32_t *distances; // Of its field, or NULL.
    int32_t distance_count;
    tc_mesh mesh;  // As it was given, but repaired and wound outward. Empty for a primitive.
    tc_xyz corner; // Where that mesh's zero is.
    tc_mesh_health health;
} tc_tool_form;

// `taper` is how much greater a capsule's radius is at its upper end than at its lower.
tc_tool_form tc_primitive_form(tc_solid solid, int64_t taper);
// `size` is that of the mesh's bounding box. It is swollen by `margin`, and `resolution` counts cells along its longest
// side after that. A mesh with no inside is refused, with the reason. On failure the form is left empty.
tc_status tc_mesh_form(const tc_mesh *mesh, tc_xyz size, tc_xyz corner, int64_t margin, int32_t resolution,
                       tc_tool_form *form, tc_error *error);
void tc_tool_form_free(tc_tool_form *form);

// For a solid of even density. Where a mesh's shells overlap they count twice, and its margin counts for little.
typedef struct tc_inertia {
    tc_xyz centre;
    int64_t radius;    // Of gyration: the root of the mean squared distance from the centre.
    tc_matrix inverse; // Of the inertia over mass × radius², in TC_INERTIA_BITS. No entry passes 1024.
} tc_inertia;

// Not for a plane.
tc_inertia tc_form_inertia(const tc_tool_form *form);

// A ball that is within a form and reaches its surface.
typedef struct tc_bead {
    tc_xyz centre;
    int64_t radius;
} tc_bead;
typedef TC_LIST(tc_bead) tc_beads;

// Appends beads about `spacing` apart along the parts of a form that could slip between points twice that far apart.
tc_status tc_add_beads(const tc_tool_form *form, int64_t spacing, tc_beads *beads, tc_error *error);
// Appends at most TC_MAX_FEET beads for it to stand on.
enum { TC_MAX_FEET = 64 };
tc_status tc_add_feet(const tc_tool_form *form, tc_beads *beads, tc_error *error);
