// The colour of a place on a face, in linear light. The lamps move with the camera, so every view is as well lit.
#pragma once

#include "render/light/shadows.h"

typedef struct tc_studio {
    const tc_sim *sim;
    const tc_camera *camera;
    float range[2];                   // Of the colour bar.
    tc_float3 key, fill, rim;         // Toward each lamp.
    tc_float3 low[2];                 // Two more, for upright faces that are seen from above.
    tc_float3 background[2];          // In the middle of the picture, and at its corners.
    tc_look (*looks)[TC_MAX_REGIONS]; // For each body.
} tc_studio;

// Free `looks` even after a failure.
tc_status tc_light_studio(const tc_sim *sim, const tc_view *view, const tc_camera *camera, const float range[2],
                          tc_studio *studio, tc_error *error);
tc_float3 tc_background_at(const tc_studio *studio, int x, int y);
// Zero for what is not tissue.
int32_t tc_region_of_hit(const tc_studio *studio, const tc_hit *hit);
tc_float3 tc_shade(const tc_studio *studio, const tc_hit *hit, int32_t region, tc_exposure exposure,
                   tc_float3 background);
