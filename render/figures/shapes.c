#include "render/figures/shapes.h"

enum { LOFT_SIDES = 32, CORD_SIDES = 10, QUARTER_POINTS = 21 };

// Each ring runs from +x toward +z, and the rings go up y.
static tc_status join_rings(tc_stage *stage, tc_face face, int32_t first, int rings, int sides, tc_error *error) {
    for (int i = 0; i < (rings - 1) * sides; i++) {
        const int32_t here = first + i, next = here + (i % sides == sides - 1 ? 1 - sides : 1);
        TC_TRY(tc_add_quad(stage, face, here, here + sides, next + sides, next, error));
    }
    return TC_OK;
}

static tc_float3 loft_point(const tc_loft_section *section, tc_profile profile, int side) {
    const float angle = 2 * TC_PI * (float)side / LOFT_SIDES, cosine = cosf(angle), sine = sinf(angle);
    float x = copysignf(powf(fabsf(cosine), 0.55F), cosine), z = copysignf(powf(fabsf(sine), 0.55F), sine);
    if (profile == TC_PROFILE_ROUND) x = cosine, z = sine;
    if (profile == TC_PROFILE_BLADE) {
        x = cosine;
        z = copysignf(tc_least(tc_least(2.2F * (1 - x), 14 * (1 + x)), 1), sine);
    }
    return (tc_float3){section->x[0] + (section->x[1] - section->x[0]) * (x + 1) / 2, section->y,
                       section->z[0] + (section->z[1] - section->z[0]) * (z + 1) / 2};
}

tc_status tc_add_loft(tc_stage *stage, tc_face face, const tc_axes *axes, tc_profile profile,
                      const tc_loft_section *sections, int count, tc_error *error) {
    const int32_t first = stage->vertices.count;
    for (int ring = 0; ring < count; ring++)
        for (int side = 0; side < LOFT_SIDES; side++) {
            const tc_loft_section *below = &sections[tc_max(ring - 1, 0)],
                                  *above = &sections[tc_min(ring + 1, count - 1)];
            const tc_float3 along = loft_point(above, profile, side) - loft_point(below, profile, side);
            const tc_float3 round =
                loft_point(&sections[ring], profile, side + 1) - loft_point(&sections[ring], profile, side - 1);
            tc_float3 normal = tc_direction(tc_cross(tc_direction(along), tc_direction(round)));
            if (tc_length(normal) == 0) normal = (tc_float3){0, ring == 0 ? -1.0F : 1.0F, 0};
            const tc_float3 position = axes->origin + tc_along_axes(axes, loft_point(&sections[ring], profile, side));
            TC_APPEND(stage->vertices, error, (tc_vertex){.position = position, .normal = tc_along_axes(axes, normal)});
        }
    return join_rings(stage, face, first, count, LOFT_SIDES, error);
}

void tc_add_section(tc_part *part, float y, float x, float half_x, float z, float half_z) {
    TC_ASSERT(part->count < TC_MOST_SECTIONS);
    part->sections[part->count++] = (tc_loft_section){y, {x - half_x, x + half_x}, {z - half_z, z + half_z}};
}

tc_status tc_add_part(tc_stage *stage, tc_face face, const tc_axes *axes, tc_profile profile, tc_part *part,
                      tc_error *error) {
    const tc_loft_section last = part->sections[part->count - 1];
    const float x = (last.x[0] + last.x[1]) / 2, z = (last.z[0] + last.z[1]) / 2;
    tc_add_section(part, last.y, x, last.x[1] - x, z, last.z[1] - z);
    tc_add_section(part, last.y, x, 0, z, 0);
    return tc_add_loft(stage, face, axes, profile, part->sections, part->count, error);
}

// A sphere whose eight octants are moved out to the corners of a box, with a ring at each end to close it.
tc_status tc_add_solid(tc_stage *stage, tc_face face, const tc_axes *axes, const tc_solid *solid, int64_t taper,
                       tc_error *error) {
    enum { RINGS = 2 * QUARTER_POINTS + 2, SIDES = 4 * QUARTER_POINTS };
    const int32_t first = stage->vertices.count;
    const tc_float3 half_size = tc_metres(solid->half_size);
    const float radii[2] = {tc_float_of(solid->radius, TC_LENGTH_BITS),
                            tc_float_of(solid->radius + taper, TC_LENGTH_BITS)};
    // The halves part at the latitude where one cone touches them both.
    const float swell = radii[1] - radii[0], step = 1.0F / (QUARTER_POINTS - 1);
    const float parting = taper == 0 ? 0 : -asinf(swell / tc_most(2 * half_size[1], tc_most(fabsf(swell), 1e-12F)));
    const float latitudes[3] = {-TC_PI / 2, parting, TC_PI / 2};
    for (int ring = 0; ring < RINGS; ring++)
        for (int side = 0; side < SIDES; side++) {
            const int row = (int)tc_clamp(ring - 1, 0, RINGS - 3), half = row / QUARTER_POINTS;
            const int quarter = side / QUARTER_POINTS;
            const float latitude =
                latitudes[half] + (latitudes[half + 1] - latitudes[half]) * step * (float)(row % QUARTER_POINTS);
            const float longitude = TC_PI / 2 * step * (float)(side - quarter);
            const tc_float3 normal = {cosf(latitude) * cosf(longitude), sinf(latitude),
                                      cosf(latitude) * sinf(longitude)};
            const float out = ring == 0 || ring == RINGS - 1 ? 0 : 1;
            const tc_float3 corner = {quarter % 3 == 0 ? out : -out, half ? 1.0F : -1.0F, quarter < 2 ? out : -out};
            const tc_float3 position = axes->origin + tc_along_axes(axes, corner * half_size + normal * radii[half]);
            TC_APPEND(stage->vertices, error, (tc_vertex){.position = position, .normal = tc_along_axes(axes, normal)});
        }
    return join_rings(stage, face, first, RINGS, SIDES, error);
}

// With a `stride` of zero, one radius serves for every point.
static tc_status add_rings(tc_stage *stage, tc_face face, const tc_float3 *points, const float *radii, int stride,
                           int count, int sides, tc_error *error) {
    const int32_t first = stage->vertices.count;
    tc_float3 across = {0};
    for (int ring = -1; ring <= count; ring++) {
        const int at = (int)tc_clamp(ring, 0, count - 1);
        const tc_float3 along = tc_direction(tc_direction(points[tc_min(at + 1, count - 1)] - points[at]) +
                                             tc_direction(points[at] - points[tc_max(at - 1, 0)]));
        // Each ring starts as near as it can to where the last did, so the cord does not twist.
        across = tc_across(across, along);
        across = tc_length(across) > 0.1F ? tc_direction(across) : tc_any_across(along);
        for (int side = 0; side < sides; side++) {
            const float angle = 2 * TC_PI * (float)side / (float)sides;
            const tc_float3 normal =
                ring == at ? across * cosf(angle) + tc_cross(across, along) * sinf(angle) : along * (float)(ring - at);
            TC_APPEND(stage->vertices, error,
                      (tc_vertex){.position = points[at] + normal * radii[at * stride], .normal = normal});
        }
    }
    return join_rings(stage, face, first, count + 2, sides, error);
}

tc_status tc_add_cord(tc_stage *stage, tc_face face, const tc_float3 *points, int count, float radius,
                      tc_error *error) {
    return add_rings(stage, face, points, &radius, 0, count, CORD_SIDES, error);
}

tc_status tc_add_tube(tc_stage *stage, tc_face face, const tc_float3 *points, const float *radii, int count, int sides,
                      tc_error *error) {
    return add_rings(stage, face, points, radii, 1, count, sides, error);
}

tc_status tc_add_square(tc_stage *stage, tc_face face, const tc_axes *axes, float half_side, tc_error *error) {
    static const tc_float3 corners[4] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}};
    const int32_t first = stage->vertices.count;
    for (int i = 0; i < 4; i++)
        TC_APPEND(stage->vertices, error,
                  (tc_vertex){axes->origin + tc_along_axes(axes, corners[i] * half_side), axes->y, corners[i], 0});
    return tc_add_quad(stage, face, first, first + 1, first + 2, first + 3, error);
}
