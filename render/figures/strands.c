// Chains as smooth tubes through their particles, and a needle's steel.
#include "render/figures/fabrics.h"
#include "render/figures/shapes.h"

enum { TUBE_SIDES = 16, MOST_RINGS_A_SEGMENT = 8 };

static const float least_radius_pixels = 0.75F, ring_pixels = 5, point_radii = 9;

typedef struct tube {
    const tc_fabric *fabric;
    const tc_camera *camera;
    const tc_segment *segments; // Each starts where the last ends.
    int32_t count;
    TC_LIST(tc_float3) points;
    TC_LIST(float) radii;
} tube;

static tc_float3 chord(const tube *self, int32_t segment) {
    const int64_t *ends = self->segments[segment].ends;
    return tc_particle_place(self->fabric, ends[1]) - tc_particle_place(self->fabric, ends[0]);
}

// Joint i is where segment i starts. At an end, the curve goes on as an arc would.
static tc_float3 tangent(const tube *self, int32_t joint) {
    if (self->count == 1) return tc_direction(chord(self, 0));
    if (joint > 0 && joint < self->count)
        return tc_direction(tc_direction(chord(self, joint - 1)) + tc_direction(chord(self, joint)));
    const tc_float3 along = tc_direction(chord(self, joint == 0 ? 0 : joint - 1));
    const tc_float3 inner = tangent(self, joint == 0 ? 1 : joint - 1);
    return along * (2 * tc_dot(along, inner)) - inner;
}

static float pixel_at(const tc_camera *camera, tc_float3 point) {
    return tc_most(tc_depth_of(camera, point), camera->near) / camera->focal;
}

// A cubic between the segment's ends, with more rings the longer it looks.
static tc_status trace_segment(tube *self, int32_t index, bool is_steel, tc_error *error) {
    const int64_t *ends = self->segments[index].ends;
    const tc_float3 start = tc_particle_place(self->fabric, ends[0]), way = chord(self, index);
    const float length = tc_length(way), wanted = length / (ring_pixels * pixel_at(self->camera, start));
    const tc_float3 leaving = tangent(self, index) * length - way, arriving = tangent(self, index + 1) * length - way;
    const int rings = is_steel ? MOST_RINGS_A_SEGMENT : 1 + (int)tc_least(wanted, MOST_RINGS_A_SEGMENT - 1);
    // The thread leaves the swage at its own thickness.
    const bool is_swaged = !is_steel && ends[0] < self->fabric->needle.rigid;
    const float last = tc_particle_radius(self->fabric, ends[1]);
    const float first = is_swaged ? last : tc_particle_radius(self->fabric, ends[0]);
    for (int ring = index > 0; ring <= rings; ring++) {
        const float part = (float)ring / (float)rings, rest = 1 - part;
        const tc_float3 point = start + way * part + (leaving * rest - arriving * part) * (part * rest);
        const float radius = tc_most(first * rest + last * part, least_radius_pixels * pixel_at(self->camera, point));
        TC_APPEND(self->points, error, point);
        TC_APPEND(self->radii, error, radius);
    }
    return TC_OK;
}

static void sharpen(tube *self) {
    const float taper = point_radii * self->radii.items[0];
    float along = 0;
    for (int32_t i = 0; i < self->points.count / 2 && along < taper; i++) {
        const float blunt = 1 - tc_most(along / taper, (float)(2 * i) / (float)self->points.count);
        self->radii.items[i] *= 1 - 0.97F * blunt * blunt;
        along += tc_length(self->points.items[i + 1] - self->points.items[i]);
    }
}

static tc_status add_tube(tc_stage *stage, tc_face face, tube *self, bool is_steel, tc_error *error) {
    self->points.count = self->radii.count = 0;
    for (int32_t i = 0; i < self->count; i++) TC_TRY(trace_segment(self, i, is_steel, error));
    if (is_steel && self->radii.count > 0) sharpen(self);
    return tc_add_tube(stage, face, self->points.items, self->radii.items, self->points.count, TUBE_SIDES, error);
}

int32_t tc_end_of_run(const tc_fabric *fabric, int32_t first) {
    const tc_segment *segments = fabric->segments.items;
    int32_t end = first + 1;
    while (end < fabric->segments.count && segments[end].ends[0] == segments[end - 1].ends[1] &&
           tc_is_steel(fabric, end) == tc_is_steel(fabric, first))
        end++;
    return end;
}

tc_status tc_add_strand(tc_stage *stage, tc_face face, const tc_fabric *fabric, const tc_camera *camera,
                        tc_error *error) {
    const tc_segment *segments = fabric->segments.items;
    tube self = {.fabric = fabric, .camera = camera};
    tc_status status = TC_OK;
    for (int32_t first = 0, end; first < fabric->segments.count && status == TC_OK; first = end) {
        const bool is_steel = tc_is_steel(fabric, first);
        end = tc_end_of_run(fabric, first);
        self.segments = segments + first;
        self.count = end - first;
        face.is_slender = tc_particle_radius(fabric, segments[first].ends[1]) < camera->radius / 50;
        status = add_tube(stage, is_steel ? tc_polished : face, &self, is_steel, error);
    }
    free(self.points.items);
    free(self.radii.items);
    return status;
}
