// The shapes that instruments are made of.
#pragma once

#include "render/stage.h"

// A slice across a part that runs along y.
typedef struct tc_section {
    float y;
    float x[2], z[2]; // From and to. A slice of no size closes an end.
} tc_section;

typedef enum tc_profile {
    TC_PROFILE_BAR,  // A rectangle with round corners.
    TC_PROFILE_BLADE // Ground to an edge at its upper x.
} tc_profile;

// Joins the slices smoothly. One that is given twice makes a sharp step.
tc_status tc_add_loft(tc_stage *stage, tc_face face, const tc_axes *axes, tc_profile profile,
                      const tc_section *sections, int count, tc_error *error);
// A sphere, capsule or box.
tc_status tc_add_solid(tc_stage *stage, tc_face face, const tc_axes *axes, const tc_solid *solid, tc_error *error);
// A square that faces along y. Its vertices' `rest` runs from -1 to 1 along x and z.
tc_status tc_add_square(tc_stage *stage, tc_face face, const tc_axes *axes, float half_side, tc_error *error);
