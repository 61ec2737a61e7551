// Where a view puts the camera, given what it has to fit in.
#pragma once

#include "render/vector.h"
#include "render/view.h"

// What one view has to fit in. It can take in several moments, so that a sequence of frames is steady.
typedef struct tc_framing {
    tc_axes axes;      // Of a named view.
    float slope[2];    // Of the sides of the part of the picture that is to be filled, along x and y.
    float reach[2][2]; // How far the points stand out past each of those sides.
    tc_float3 lower, upper;
    float peak; // Of the field that colours it.
} tc_framing;

// Its axes point right, up and back. Pixel (0, 0) covers 0 to 1, from the top left.
typedef struct tc_camera {
    tc_axes axes;
    int width, height;
    float focal;     // In pixels.
    float near;      // Nothing closer is drawn.
    float pen;       // Scales lines and letters to the picture.
    tc_float3 focus; // With `radius`, a sphere round the tissue.
    float radius;
} tc_camera;

tc_framing tc_empty_framing(const tc_view *view);
void tc_frame_point(tc_framing *framing, tc_float3 point);
static inline bool tc_is_empty_framing(const tc_framing *framing) { return framing->lower[0] > framing->upper[0]; }

// The framing is not empty.
tc_status tc_aim_camera(const tc_view *view, const tc_framing *framing, tc_camera *camera, tc_error *error);

// How far in front of the camera it is.
static inline float tc_depth_of(const tc_camera *camera, tc_float3 point) {
    return tc_dot(camera->axes.origin - point, camera->axes.z);
}

// To x and y in pixels, and nearness: one over the depth, which is linear across the picture.
static inline tc_float3 tc_project(const tc_camera *camera, tc_float3 point) {
    const tc_float3 local = tc_onto_axes(&camera->axes, point - camera->axes.origin);
    const float nearness = -1 / local[2], scale = camera->focal * nearness;
    return (tc_float3){0.5F * (float)camera->width + local[0] * scale, 0.5F * (float)camera->height - local[1] * scale,
                       nearness};
}

// From the eye through a place in the picture, to a depth of one.
static inline tc_float3 tc_ray_through(const tc_camera *camera, float x, float y) {
    const tc_float3 local = {x - 0.5F * (float)camera->width, 0.5F * (float)camera->height - y, -camera->focal};
    return tc_along_axes(&camera->axes, local / camera->focal);
}

// Where a segment with one end too close to draw meets the near limit.
static inline tc_float3 tc_near_crossing(const tc_camera *camera, tc_float3 seen, tc_float3 unseen) {
    const float depth = tc_depth_of(camera, seen);
    return tc_mix(seen, unseen, (depth - camera->near) / (depth - tc_depth_of(camera, unseen)));
}
