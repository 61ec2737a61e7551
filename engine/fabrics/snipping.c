#include "engine/fabrics/snipping.h"

#include <inttypes.h>
#include <string.h>

#include "engine/cutting/blades.h"
#include "engine/fabrics/making.h"
#include "engine/fabrics/traits.h"

// The edge is moved aside by about 0.1 µm, so that one which runs exactly through particles passes to one side.
static const tc_xyz nudge = {{120011, 77003, 0}};

typedef struct snip {
    tc_sim *sim;
    tc_fabric *fabric;
    tc_indices particles; // To be divided.
} snip;

// `model` lends its traits. A weight that was added to the particle stays with the first.
static tc_status divide_particle(const snip *self, int32_t particle, int32_t model, tc_error *error) {
    tc_fabric *fabric = self->fabric;
    if (tc_room_for_particles(self->sim) == 0)
        return TC_REFUSE(error, "in step %" PRId64 ", a cut in '%s' would pass the limit of %d particles in a world",
                         self->sim->steps, fabric->name, TC_MAX_PARTICLES);
    tc_particle twin = fabric->particles.items[particle];
    tc_traits traits = fabric->traits.items[model];
    twin.own_traits = fabric->particles.items[model].own_traits | TC_ONE(TC_TRAIT_mass);
    traits.mass = 0;
    if (model != particle) twin.holder = TC_HELD_BY_NOTHING, twin.tool = -1, twin.is_grasped = false;
    TC_TRY(TC_RESERVE(fabric->traits, 1, error));
    TC_APPEND(fabric->particles, error, twin);
    TC_APPEND(fabric->traits, error, traits);
    return TC_OK;
}

// The segment that leaves it, if one also arrives, or else -1.
static int32_t segment_after(const tc_fabric *fabric, int32_t particle) {
    const tc_weave *weave = fabric->weave;
    const int32_t *spokes = weave->spokes.items + weave->first_spoke.items[particle];
    if (weave->first_spoke.items[particle + 1] - weave->first_spoke.items[particle] < 2 ||
        particle + 1 < fabric->needle.rigid)
        return -1;
    return (int32_t)tc_max(weave->links.items[spokes[0]].segment, weave->links.items[spokes[1]].segment);
}

static tc_status divide_strand(const snip *self, int32_t particle, tc_error *error) {
    tc_fabric *fabric = self->fabric;
    int64_t *ends = fabric->segments.items[segment_after(fabric, particle)].ends;
    TC_TRY(divide_particle(self, particle, particle < fabric->needle.rigid ? (int32_t)ends[1] : particle, error));
    ends[0] = fabric->particles.count - 1;
    return TC_OK;
}

// The triangles around a particle, as fans that seams part.
typedef struct fans {
    int32_t triangles[2 * TC_MAX_VALENCE], parent[2 * TC_MAX_VALENCE], count;
} fans;

static int32_t fan_member(fans *self, int32_t triangle) {
    int32_t i = 0;
    while (i < self->count && self->triangles[i] != triangle) i++;
    if (i == self->count) {
        self->triangles[i] = triangle;
        self->parent[self->count++] = i;
    }
    return i;
}

// `before` is the triangles as the weave has them.
static tc_status divide_sheet(const snip *self, const tc_triangle *before, int32_t particle, tc_error *error) {
    tc_fabric *fabric = self->fabric;
    fans around = {0};
    TC_EACH_LINK(index, fabric->weave, particle) {
        const tc_link *link = &fabric->weave->links.items[*index];
        if (link->borders > 2 || link->borders == 0) return TC_OK;
        const int32_t first = fan_member(&around, link->triangles[0]),
                      second = fan_member(&around, link->triangles[link->borders - 1]);
        if (tc_is_hinge(before, link)) tc_join_roots(around.parent, first, second);
    }
    int32_t owners[2 * TC_MAX_VALENCE];
    for (int32_t i = 0; i < around.count; i++) {
        const int32_t root = tc_find_root(around.parent, i);
        if (root == i && i > 0) TC_TRY(divide_particle(self, particle, particle, error));
        owners[i] = root == 0 ? particle : root == i ? fabric->particles.count - 1 : owners[root];
        for (int corner = 0; corner < 3; corner++)
            if (before[around.triangles[i]].corners[corner] == particle)
                fabric->triangles.items[around.triangles[i]].corners[corner] = owners[i];
    }
    return TC_OK;
}

// A segment stays with the first triangle that it is a side of.
static tc_status divide_sheets(const snip *self, tc_error *error) {
    tc_fabric *fabric = self->fabric;
    const size_t size = (size_t)fabric->triangles.count * sizeof(tc_triangle);
    tc_triangle *before = malloc(size);
    if (!before) return TC_NO_MEMORY(error);
    memcpy(before, fabric->triangles.items, size);
    tc_status status = TC_OK;
    for (int32_t i = 0; status == TC_OK && i < self->particles.count; i++)
        status = divide_sheet(self, before, self->particles.items[i], error);
    TC_EACH(const tc_link, link, fabric->weave->links) {
        for (int end = 0; status == TC_OK && link->segment >= 0 && link->borders > 0 && end < 2; end++) {
            int64_t *own = &fabric->segments.items[link->segment].ends[end];
            int corner = 0;
            while (before[link->triangles[0]].corners[corner] != *own) corner++;
            *own = fabric->triangles.items[link->triangles[0]].corners[corner];
        }
    }
    free(before);
    return status;
}

// A blade that has crossed two sides of a triangle has cut along the side between the corners that were nearest.
static tc_status cross_triangle(snip *self, tc_triangle *triangle, const tc_link *link, int32_t nearest,
                                tc_error *error) {
    const int side = tc_side_of(triangle, link), corner = triangle->corners[side] == nearest ? side : (side + 1) % 3;
    triangle->crossed[side] = (uint8_t)(corner + 1);
    for (int other = 0; other < 3; other++) {
        const int far = triangle->crossed[other] - 1, seam = far == (corner + 1) % 3 ? corner : far;
        if (far < 0 || far == corner || triangle->seams >> seam & 1) continue;
        triangle->seams |= (uint8_t)(1 << seam);
        TC_APPEND(self->particles, error, nearest);
        TC_APPEND(self->particles, error, triangle->corners[far]);
    }
    return TC_OK;
}

static tc_status cross_link(snip *self, const tc_link *link, int end, tc_error *error) {
    tc_fabric *fabric = self->fabric;
    for (int i = 0; i < tc_min(link->borders, 2); i++)
        TC_TRY(cross_triangle(self, &fabric->triangles.items[link->triangles[i]], link, link->ends[end], error));
    if (fabric->triangles.count > 0 || link->ends[1] < fabric->needle.rigid) return TC_OK;
    const int32_t particle = link->ends[segment_after(fabric, link->ends[end]) >= 0 ? end : !end];
    if (segment_after(fabric, particle) >= 0) TC_APPEND(self->particles, error, particle);
    return TC_OK;
}

static tc_status sweep(snip *self, const tc_tool_state *tool, tc_error *error) {
    const tc_fabric *fabric = self->fabric;
    const tc_frame frames[2] = {tc_blade_frame(tool, 0, 1), tc_blade_frame(tool, 1, 1)};
    const tc_particle_start *starts = self->sim->scene.particle_starts + fabric->weave->first[TC_PARTICLES];
    const tc_xyz lower = tc_xyz_min(frames[0].origin, frames[1].origin),
                 upper = tc_xyz_max(frames[0].origin, frames[1].origin);
    const bool has_moved = self->sim->substeps > 0 && self->sim->scene.fabrics[fabric->index].awake;
    const int64_t reach = tool->blade.length + fabric->weave->travel;
    if (!tc_boxes_meet(lower, upper, fabric->lower, fabric->upper, reach)) return TC_OK;
    TC_EACH(const tc_link, link, fabric->weave->links) {
        const tc_xyz now[2] = {fabric->particles.items[link->ends[0]].position,
                               fabric->particles.items[link->ends[1]].position};
        if (!tc_boxes_meet(lower, upper, tc_xyz_min(now[0], now[1]), tc_xyz_max(now[0], now[1]), reach)) continue;
        tc_xyz seen[2][2];
        for (int end = 0; end < 2; end++) {
            seen[0][end] =
                tc_xyz_add(tc_to_local(&frames[0], has_moved ? starts[link->ends[end]].position : now[end]), nudge);
            seen[1][end] = tc_xyz_add(tc_to_local(&frames[1], now[end]), nudge);
        }
        const int end = tc_end_nearest_crossing(&tool->blade, seen[0], seen[1]);
        if (end >= 0) TC_TRY(cross_link(self, link, end, error));
    }
    return TC_OK;
}

static tc_status cut(snip *self, tc_error *error) {
    tc_sim *sim = self->sim;
    tc_fabric *fabric = self->fabric;
    int32_t cutter = -1;
    for (int32_t index = 0; index < sim->tool_count; index++) {
        const tc_tool_state *tool = &sim->tools[index];
        if (tc_is_cutting(tool) && (tc_fabric_runs(fabric) || tc_blade_moves(tool))) TC_TRY(sweep(self, tool, error));
        if (cutter < 0 && self->particles.count > 0) cutter = index;
    }
    if (cutter < 0) return TC_OK;
    const int32_t before = fabric->particles.count;
    tc_sort_unique(&self->particles);
    if (fabric->triangles.count > 0) TC_TRY(divide_sheets(self, error));
    for (int32_t i = 0; fabric->triangles.count == 0 && i < self->particles.count; i++)
        TC_TRY(divide_strand(self, self->particles.items[i], error));
    TC_TRY(tc_weave_fabric(fabric, error));
    tc_sample_curves(fabric);
    sim->has_new_weave = true;
    tc_fabric_unsettle(sim, fabric);
    if (fabric->particles.count > before) tc_fabric_tell(sim, fabric, TC_FABRIC_WAS_CUT, before, cutter, 0);
    return TC_OK;
}

tc_status tc_snip_fabric(tc_sim *sim, tc_fabric *fabric, tc_error *error) {
    snip self = {sim, fabric, {0}};
    const tc_status status = fabric->kind == TC_FABRIC_MESH ? TC_OK : cut(&self, error);
    free(self.particles.items);
    return status;
}
