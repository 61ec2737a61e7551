// How much of the sky and of the key light reaches each place. Both come from maps of the stage as the light sees it.
// Each pixel tries a few directions, different from those of its neighbours, and shading takes the mean of a square.
#pragma once

#include "kernels/cpu/pool.h"
#include "render/raster/band.h"

typedef struct tc_exposure {
    float sky, key; // From 0 to 1.
} tc_exposure;

typedef struct tc_shadow_sample {
    tc_float3 normal;
    tc_exposure exposure;
    float height; // Of its tangent plane over the eye.
} tc_shadow_sample;

typedef struct tc_shadows {
    const tc_camera *camera;
    tc_shadow_sample *pixels;
} tc_shadows;

// `key` points toward that light. Free `pixels` even after a failure.
tc_status tc_cast_shadows(const tc_projection *projection, tc_float3 key, tc_pool *pool, tc_shadows *shadows,
                          tc_error *error);
// For a hit in that pixel.
tc_exposure tc_exposure_at(const tc_shadows *shadows, const tc_hit *hit, int x, int y);
