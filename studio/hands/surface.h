// Rays against what the page was last shown, so that a press lands where the user saw it.
#pragma once

#include "studio/frames/pane.h"

// `along` is of unit length.
typedef struct studio_ray {
    tc_float3 from, along;
} studio_ray;

typedef struct studio_hit {
    tc_float3 at, normal;
    float distance;
    int32_t body; // Or -1 for a fabric or a stitch.
    bool is_wall;
} studio_hit;

// The first face that is met from outside.
bool studio_cast(const studio_pane *pane, studio_ray ray, studio_hit *hit);
// How far a ray from inside goes before it comes out, or infinity.
float studio_cast_out(const studio_pane *pane, studio_ray ray);
// Leaves `at` as it is if the ray runs along the plane or away from it.
void studio_cast_on_plane(studio_ray ray, tc_float3 origin, tc_float3 normal, tc_float3 *at);
// How far the highest thing reaches along a direction.
float studio_reach(const studio_pane *pane, tc_float3 direction);

// A drag across the surface as it was when the drag began, since the tissue dents and gapes under it.
typedef struct studio_glide {
    TC_LIST(tc_float3) corners; // Three for each face.
    tc_float3 normal;           // Depths are along this.
    tc_float3 at;               // Under the pointer.
    bool is_level;              // The normal does not follow the surface.
} studio_glide;

// `up` is zero unless a task says from which side the tissue is worked. It may start beside the tissue, level with its
// top.
tc_status studio_begin_glide(studio_glide *glide, const studio_pane *pane, studio_ray ray, tc_float3 up,
                             tc_error *error);
void studio_glide_to(studio_glide *glide, studio_ray ray);
// The place on the surface over or under `place`. If there is none, it is level with `last`.
tc_float3 studio_settle(studio_glide *glide, tc_float3 place, tc_float3 last);
