#include "studio/hands/surface.h"

static const float steepest_cosine = 0.3F;  // A face that is any steeper is the tissue's side, and not its top.
static const float furthest_rise = 0.02F;   // From one place of a drag to the next.
static const float turning_length = 0.015F; // Of travel, in which a drag's normal comes round to the surface's.

// The distance to a face that is met from its front, or infinity. Neighbours overlap a little, so none leaks.
static float meet(studio_ray ray, tc_float3 a, tc_float3 b, tc_float3 c) {
    const tc_float3 normal = tc_cross(b - a, c - a);
    const float facing = -tc_dot(ray.along, normal);
    if (!(facing > 0)) return INFINITY;
    const tc_float3 offset = ray.from - a, twist = tc_cross(offset, ray.along);
    const float u = tc_dot(c - a, twist) / facing, v = -tc_dot(b - a, twist) / facing, overlap = 1e-3F;
    const float distance = tc_dot(offset, normal) / facing;
    return u >= -overlap && v >= -overlap && u + v <= 1 + overlap && distance >= 0 ? distance : INFINITY;
}

static tc_float3 corner_of(const studio_pane *pane, int32_t face, int corner) {
    return pane->stage.vertices.items[pane->stage.faces.items[face].vertex[corner]].position;
}

static int32_t find_nearest(const studio_pane *pane, studio_ray ray, bool is_inside, float *nearest) {
    int32_t found = -1;
    *nearest = INFINITY;
    for (int32_t face = 0; face < pane->touchable_faces; face++) {
        const float distance = meet(ray, corner_of(pane, face, 0), corner_of(pane, face, 1 + is_inside),
                                    corner_of(pane, face, 2 - is_inside));
        if (distance < *nearest) *nearest = distance, found = face;
    }
    return found;
}

bool studio_cast(const studio_pane *pane, studio_ray ray, studio_hit *hit) {
    float distance;
    const int32_t found = find_nearest(pane, ray, false, &distance);
    if (found < 0) return false;
    const tc_face *face = &pane->stage.faces.items[found];
    tc_float3 normal = {0};
    for (int corner = 0; corner < 3; corner++) normal += pane->stage.vertices.items[face->vertex[corner]].normal;
    const bool is_tissue = found < pane->first_face[face->body + 1];
    *hit = (studio_hit){ray.from + ray.along * distance, tc_length(normal) > 0.1F ? tc_direction(normal) : -ray.along,
                        distance, is_tissue ? face->body : -1, face->is_wall};
    return true;
}

float studio_cast_out(const studio_pane *pane, studio_ray ray) {
    float distance;
    find_nearest(pane, ray, true, &distance);
    return distance;
}

void studio_cast_on_plane(studio_ray ray, tc_float3 origin, tc_float3 normal, tc_float3 *at) {
    const float distance = tc_dot(origin - ray.from, normal) / tc_dot(ray.along, normal);
    if (distance >= 0 && fabsf(tc_dot(ray.along, normal)) > 0.02F) *at = ray.from + ray.along * distance;
}

float studio_reach(const studio_pane *pane, tc_float3 direction) {
    float reach = -INFINITY;
    for (int32_t i = 0; i < 3 * pane->touchable_faces; i++)
        reach = tc_most(tc_dot(corner_of(pane, i / 3, i % 3), direction), reach);
    return isinf(reach) ? 0 : reach;
}

static bool cast_on_top(const studio_glide *glide, studio_ray ray, studio_hit *hit) {
    hit->distance = INFINITY;
    for (int32_t i = 0; i < glide->corners.count; i += 3) {
        const tc_float3 *corners = &glide->corners.items[i];
        const float distance = meet(ray, corners[0], corners[1], corners[2]);
        if (distance >= hit->distance) continue;
        const tc_float3 normal = tc_direction(tc_cross(corners[1] - corners[0], corners[2] - corners[0]));
        if (tc_dot(normal, glide->normal) > steepest_cosine)
            *hit = (studio_hit){.at = ray.from + ray.along * distance, .normal = normal, .distance = distance};
    }
    return isfinite(hit->distance);
}

void studio_glide_to(studio_glide *glide, studio_ray ray) {
    studio_hit hit;
    if (cast_on_top(glide, ray, &hit))
        glide->at = hit.at;
    else
        studio_cast_on_plane(ray, glide->at, glide->normal, &glide->at);
}

tc_status studio_begin_glide(studio_glide *glide, const studio_pane *pane, studio_ray ray, tc_float3 up,
                             tc_error *error) {
    studio_hit hit = {0};
    const bool is_on_tissue = studio_cast(pane, ray, &hit);
    glide->is_level = tc_length(up) > 0 || !is_on_tissue;
    glide->normal = glide->is_level ? up : hit.normal;
    if (tc_length(glide->normal) == 0) glide->normal = ray.along[1] < -0.25F ? (tc_float3){0, 1, 0} : -ray.along;
    const bool takes_walls = hit.is_wall && !glide->is_level;
    glide->corners.count = 0;
    for (int32_t i = 0; i < 3 * pane->touchable_faces; i++)
        if (takes_walls || !pane->stage.faces.items[i / 3].is_wall)
            TC_APPEND(glide->corners, error, corner_of(pane, i / 3, i % 3));
    const tc_float3 middle = (pane->lower + pane->upper) / 2;
    glide->at =
        glide->is_level ? tc_across(middle, glide->normal) + glide->normal * studio_reach(pane, glide->normal) : hit.at;
    studio_glide_to(glide, ray);
    return TC_OK;
}

tc_float3 studio_settle(studio_glide *glide, tc_float3 place, tc_float3 last) {
    const tc_float3 normal = glide->normal;
    const float rise = tc_most(furthest_rise, tc_length(place - last));
    studio_hit hit;
    if (!cast_on_top(glide, (studio_ray){place + normal * rise, -normal}, &hit) || hit.distance > 2 * rise)
        return last + tc_across(place - last, normal);
    if (!glide->is_level)
        glide->normal =
            tc_direction(tc_mix(normal, hit.normal, tc_unit_clamp(tc_length(hit.at - last) / turning_length)));
    return hit.at;
}
