#include "engine/fabrics/grasping.h"

#include "engine/fabrics/holding.h"
#include "engine/fabrics/surroundings.h"
#include "engine/fabrics/weave.h"
#include "engine/tools/jaws.h"

enum { LINK_SAMPLES = 8 };

// Where jaws hold something in the next step.
typedef struct bite {
    const tc_tool_state *tool;
    tc_frame frame;
    int64_t gaps[2]; // From the middle to a grasper's jaw, before and after.
} bite;

// A grasper takes what it becomes too narrow for.
static bool is_bitten(const bite *self, tc_xyz position, int64_t radius) {
    const tc_solid *solid = &self->tool->solid;
    const tc_xyz local = tc_to_local(&self->frame, position);
    if (self->tool->kind == TC_TOOL_FORCEPS) return tc_quick_length(local) <= solid->radius + radius;
    return self->gaps[0] > radius && self->gaps[1] <= radius && tc_abs(local.e[0]) < solid->half_size.e[0] + radius &&
           tc_abs(local.e[2]) < solid->half_size.e[2] + radius && tc_abs(local.e[1]) < self->tool->collider.grip.offset;
}

static bool may_take(const tc_particle *particle, bool is_taking_over) {
    return particle->holder == TC_HELD_BY_NOTHING || (particle->is_grasped && !is_taking_over);
}

// Jaws may be smaller than a link or a triangle, and then take the nearest of its particles.
static int32_t find_between(const bite *self, const tc_fabric *fabric) {
    const tc_particle *particles = fabric->particles.items;
    TC_EACH(const tc_link, link, fabric->weave->links) {
        const int64_t radius = fabric->traits.items[link->ends[0]].radius;
        for (int part = 1; part < LINK_SAMPLES; part++) {
            const tc_xyz at = tc_between(particles[link->ends[0]].position, particles[link->ends[1]].position, part, 3);
            if (is_bitten(self, at, radius)) return link->ends[2 * part > LINK_SAMPLES];
        }
    }
    TC_EACH(const tc_triangle, triangle, fabric->triangles) {
        const int32_t *corners = triangle->corners;
        for (int i = 0; i < 3; i++) {
            const tc_xyz far =
                tc_between(particles[corners[(i + 1) % 3]].position, particles[corners[(i + 2) % 3]].position, 1, 1);
            if (is_bitten(self, tc_between(particles[corners[i]].position, far, 1, 1),
                          fabric->traits.items[corners[i]].radius))
                return corners[i];
        }
    }
    return -1;
}

static bool take(tc_sim *sim, tc_fabric *fabric, int32_t index, int64_t gap_before, int64_t gap_after,
                 bool is_taking_over) {
    tc_tool_state *tool = &sim->tools[index];
    const bite self = {tool, tc_frame_of(&tool->placement), {gap_before, gap_after}};
    const int64_t reach = tc_xyz_sum(tool->solid.half_size) + tool->solid.radius + tool->collider.grip.offset;
    if (fabric->kind == TC_FABRIC_MESH || fabric->is_frozen ||
        (tool->kind == TC_TOOL_GRASPER && !tc_fabric_meets_tool(fabric, tool)) ||
        !tc_boxes_meet(self.frame.origin, self.frame.origin, fabric->lower, fabric->upper,
                       reach + TC_ONE(TC_LENGTH_BITS) / 10))
        return false;
    int32_t first = -1;
    bool has_any = false;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const tc_particle *particle = &fabric->particles.items[i];
        const bool is_within = is_bitten(&self, particle->position, fabric->traits.items[i].radius);
        has_any |= is_within || particle->tool == index;
        if (!is_within || particle->tool == index || !may_take(particle, is_taking_over)) continue;
        tc_set_holder(sim, fabric, i, TC_HELD_BY_TOOL, index, true);
        if (first < 0) first = i;
    }
    const int32_t between = has_any ? -1 : find_between(&self, fabric);
    if (between >= 0 && may_take(&fabric->particles.items[between], is_taking_over))
        tc_set_holder(sim, fabric, first = between, TC_HELD_BY_TOOL, index, true);
    tool->collider.has_explained |= has_any || between >= 0;
    if (first >= 0 && !is_taking_over) tc_fabric_tell(sim, fabric, TC_FABRIC_WAS_GRASPED, first, index, 0);
    return has_any || between >= 0;
}

bool tc_grasp_fabrics(tc_sim *sim, int32_t tool) {
    bool has_any = false;
    TC_EACH_FABRIC(fabric, sim) has_any |= take(sim, fabric, tool, 0, 0, false);
    return has_any;
}

static int64_t gap_at(const tc_tool_state *tool, int64_t offset) { return offset - tool->solid.half_size.e[1]; }

// Returns the first particle that it held, or -1.
static int32_t first_held(const tc_fabric *fabric, int64_t tool) {
    for (int32_t i = 0; i < fabric->particles.count; i++)
        if (fabric->particles.items[i].is_grasped && fabric->particles.items[i].tool == tool) return i;
    return -1;
}

void tc_ungrasp(tc_sim *sim, tc_fabric *fabric, int64_t tool, tc_fabric_change why) {
    const int32_t first = first_held(fabric, tool);
    if (first < 0) return;
    for (int32_t i = first; i < fabric->particles.count; i++)
        if (fabric->particles.items[i].is_grasped && fabric->particles.items[i].tool == tool)
            tc_set_holder(sim, fabric, i, TC_HELD_BY_NOTHING, -1, false);
    tc_fabric_tell(sim, fabric, why, first, tool, tc_xyz_length(fabric->couplings[tool].wrench.force));
    for (int32_t index = 0; index < sim->tool_count; index++) {
        const tc_tool_state *other = &sim->tools[index];
        const bool is_shut = other->kind == TC_TOOL_FORCEPS ? other->is_closed : other->kind == TC_TOOL_GRASPER;
        if (index == tool || other->is_removed || !is_shut) continue;
        const int64_t offset = tc_max(other->collider.grip.offset, tc_jaw_offset(other, other->blade.target_closure));
        take(sim, fabric, index, INT64_MAX, gap_at(other, offset), true);
    }
}

static void work_grasper(tc_sim *sim, tc_fabric *fabric, int32_t index) {
    const tc_tool_state *tool = &sim->tools[index];
    const tc_jaw_constants *jaws = &sim->scene.tools[index].jaws;
    const bool is_closing = jaws->least[1] < jaws->start, is_opening = tool->blade.target_closure < tool->blade.closure;
    const int64_t grip =
        tc_mul_shift(2 * tool->collider.values.friction, tool->collider.values.force, TC_PARAMETER_BITS);
    const bool is_overloaded = tc_xyz_length(fabric->couplings[index].wrench.force) > grip;
    const int32_t held = is_opening || is_overloaded ? first_held(fabric, index) : -1;
    if (held >= 0 && is_overloaded)
        tc_ungrasp(sim, fabric, index, TC_FABRIC_SLIPPED);
    else if (held >= 0 &&
             gap_at(tool, tc_jaw_offset(tool, tool->blade.target_closure)) > fabric->traits.items[held].radius)
        tc_ungrasp(sim, fabric, index, TC_FABRIC_WAS_LET_GO);
    else if (is_closing && gap_at(tool, jaws->start - jaws->travel) <= fabric->weave->thickest)
        take(sim, fabric, index, gap_at(tool, jaws->start),
             gap_at(tool, tc_max(jaws->least[1], jaws->start - jaws->travel)), false);
}

void tc_work_graspers(tc_sim *sim, tc_fabric *fabric) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++)
        if (sim->scene.tools[tool].has_jaws) work_grasper(sim, fabric, tool);
}
