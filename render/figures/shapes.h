// The shapes that instruments are made of.
#pragma once

#include "render/stage.h"

static const tc_face tc_polished = {.colour = {0.95F, 0.96F, 0.97F}, .finish = TC_FINISH_STEEL, .is_slender = true};
static const tc_face tc_brushed = {.colour = {0.7F, 0.71F, 0.72F}, .finish = TC_FINISH_STEEL, .is_slender = true};

// A slice across a part that runs along y.
typedef struct tc_loft_section {
    float y;
    float x[2], z[2]; // From and to. A slice of no size closes an end.
} tc_loft_section;

typedef enum tc_profile {
    TC_PROFILE_BAR, // A rectangle with round corners.
    TC_PROFILE_ROUND,
    TC_PROFILE_BLADE // Ground to an edge at its upper x.
} tc_profile;

enum { TC_MOST_SECTIONS = 96 };
typedef struct tc_part {
    tc_loft_section sections[TC_MOST_SECTIONS];
    int count;
} tc_part;

static inline tc_axes tc_axes_along(tc_float3 origin, tc_float3 y, tc_float3 x) {
    return (tc_axes){origin, x, y, tc_cross(x, y)};
}

void tc_add_section(tc_part *part, float y, float x, float half_x, float z, float half_z);
// Closes its last end flat, and lofts it.
tc_status tc_add_part(tc_stage *stage, tc_face face, const tc_axes *axes, tc_profile profile, tc_part *part,
                      tc_error *error);
// Joins the slices smoothly. One that is given twice makes a sharp step.
tc_status tc_add_loft(tc_stage *stage, tc_face face, const tc_axes *axes, tc_profile profile,
                      const tc_loft_section *sections, int count, tc_error *error);
// A sphere, capsule or box. `taper` is as in tc_form.
tc_status tc_add_solid(tc_stage *stage, tc_face face, const tc_axes *axes, const tc_solid *solid, int64_t taper,
                       tc_error *error);
// A round cord through two or more points, with its ends closed.
tc_status tc_add_cord(tc_stage *stage, tc_face face, const tc_float3 *points, int count, float radius, tc_error *error);
// Likewise, with a radius at each point.
tc_status tc_add_tube(tc_stage *stage, tc_face face, const tc_float3 *points, const float *radii, int count, int sides,
                      tc_error *error);
// A square that faces along y. Its vertices' `rest` runs from -1 to 1 along x and z.
tc_status tc_add_square(tc_stage *stage, tc_face face, const tc_axes *axes, float half_side, tc_error *error);
