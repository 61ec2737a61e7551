#include "render/camera.h"

static float radians(double degrees) { return (float)degrees * TC_PI / 180; }
static bool is_given(const double vector[3]) { return !isnan(vector[0]); }
static tc_float3 given(const double vector[3]) {
    return (tc_float3){(float)vector[0], (float)vector[1], (float)vector[2]};
}

// The axes are zero if `up` is along `back`.
static tc_axes look_along(tc_float3 back, tc_float3 up) {
    const tc_float3 right = tc_cross(tc_direction(up), back);
    if (tc_length(right) < 1e-4F) return (tc_axes){0};
    return (tc_axes){.x = tc_direction(right), .y = tc_cross(back, tc_direction(right)), .z = back};
}

static tc_axes named_axes(const tc_view *view) {
    static const double angles[][2] = {
        [TC_VIEW_ISO] = {35, 30},  [TC_VIEW_ISO_LEFT] = {-35, 30}, [TC_VIEW_ISO_BACK] = {215, 30},
        [TC_VIEW_FRONT] = {0, 0},  [TC_VIEW_BACK] = {180, 0},      [TC_VIEW_LEFT] = {-90, 0},
        [TC_VIEW_RIGHT] = {90, 0}, [TC_VIEW_TOP] = {0, 90},        [TC_VIEW_BOTTOM] = {0, -90}};
    const float azimuth = radians(isnan(view->azimuth) ? angles[view->viewpoint][0] : view->azimuth);
    const float elevation = radians(isnan(view->elevation) ? angles[view->viewpoint][1] : view->elevation);
    const tc_float3 level = {sinf(azimuth), 0, cosf(azimuth)}, zenith = {0, 1, 0};
    const tc_float3 up = is_given(view->up) ? given(view->up) : zenith * cosf(elevation) - level * sinf(elevation);
    return look_along(level * cosf(elevation) + zenith * sinf(elevation), up);
}

tc_framing tc_empty_framing(const tc_view *view) {
    const float slope = tanf(radians(view->fov) / 2), aspect = (float)view->size[0] / (float)view->size[1];
    // The wider margin at the sides is for a legend.
    return (tc_framing){.axes = named_axes(view),
                        .slope = {0.72F * slope * aspect, 0.78F * slope},
                        .reach = {{-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}},
                        .lower = tc_all(INFINITY),
                        .upper = tc_all(-INFINITY)};
}

void tc_frame_point(tc_framing *framing, tc_float3 point) {
    const tc_float3 local = tc_onto_axes(&framing->axes, point);
    for (int axis = 0; axis < 2; axis++) {
        float *reach = framing->reach[axis];
        reach[0] = tc_most(framing->slope[axis] * local[2] - local[axis], reach[0]);
        reach[1] = tc_most(framing->slope[axis] * local[2] + local[axis], reach[1]);
    }
    for (int axis = 0; axis < 3; axis++) {
        framing->lower[axis] = tc_least(point[axis], framing->lower[axis]);
        framing->upper[axis] = tc_most(point[axis], framing->upper[axis]);
    }
}

// The nearest eye that has every point within all four sides.
static tc_axes fit(const tc_view *view, const tc_framing *framing, tc_float3 focus) {
    tc_axes axes = framing->axes;
    tc_float3 eye = {0, 0, -INFINITY};
    for (int axis = 0; axis < 2; axis++) {
        const float *reach = framing->reach[axis];
        eye[axis] = (reach[1] - reach[0]) / 2;
        eye[2] = tc_most((reach[0] + reach[1]) / (2 * framing->slope[axis]), eye[2]);
    }
    axes.origin = tc_along_axes(&axes, eye);
    if (is_given(view->target)) axes.origin = given(view->target) + axes.z * tc_dot(axes.origin - focus, axes.z);
    return axes;
}

tc_status tc_aim_camera(const tc_view *view, const tc_framing *framing, tc_camera *camera, tc_error *error) {
    *camera = (tc_camera){.width = view->size[0],
                          .height = view->size[1],
                          .focal = (float)(view->zoom * view->size[1]) / (2 * tanf(radians(view->fov) / 2)),
                          .pen = (float)tc_min(view->size[0], view->size[1]) / 720,
                          .focus = (framing->lower + framing->upper) / 2,
                          .radius = tc_most(tc_length(framing->upper - framing->lower) / 2, 1e-5F)};
    camera->near = camera->radius / 100;
    camera->axes = fit(view, framing, camera->focus);
    if (is_given(view->eye)) {
        const tc_float3 back = given(view->eye) - (is_given(view->target) ? given(view->target) : camera->focus);
        if (tc_length(back) < 1e-6F) return TC_REFUSE(error, "eye and target must not be the same place");
        const bool is_upright = hypotf(back[0], back[2]) < 1e-3F * fabsf(back[1]);
        const tc_float3 natural_up = is_upright ? (tc_float3){0, 0, -back[1]} : (tc_float3){0, 1, 0};
        camera->axes = look_along(tc_direction(back), is_given(view->up) ? given(view->up) : natural_up);
        camera->axes.origin = given(view->eye);
    }
    if (tc_length(camera->axes.z) == 0) return TC_REFUSE(error, "up must not be zero, or along the line of sight");
    return TC_OK;
}
