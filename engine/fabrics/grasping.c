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
    int64_t gap; // From the middle to a grasper's jaw, at the end of it.
} bite;

// Between a grasper's jaws, or in one of them. `height` is from the middle.
static bool is_in_jaws(const bite *self, tc_xyz position, int64_t radius, int64_t *height) {
    const int64_t *half = self->tool->solid.half_size.e;
    const tc_xyz local = tc_to_local(&self->frame, position);
    *height = local.e[1];
    return tc_abs(local.e[0]) < half[0] + radius && tc_abs(local.e[2]) < half[2] + radius &&
           tc_abs(local.e[1]) < self->tool->collider.grip.offset + half[1] + radius;
}

// A grasper takes what it becomes too narrow for.
static bool is_bitten(const bite *self, tc_xyz position, int64_t radius) {
    int64_t height;
    if (self->tool->kind == TC_TOOL_FORCEPS)
        return tc_quick_length(tc_xyz_sub(position, self->frame.origin)) <= self->tool->solid.radius + radius;
    return self->gap <= radius && is_in_jaws(self, position, radius, &height) &&
           tc_abs(height) < self->tool->collider.grip.offset;
}

// Steel that is aslant meets both jaws long before they shut. Returns one of its particles if it does, or else -1.
static int32_t find_wedged(const bite *self, const tc_fabric *fabric) {
    int64_t lowest = TC_UNLIMITED, highest = -TC_UNLIMITED, height;
    int32_t found = -1;
    for (int32_t i = 0; self->tool->kind == TC_TOOL_GRASPER && i < fabric->needle.rigid; i++) {
        const int64_t radius = fabric->traits.items[i].radius;
        if (!is_in_jaws(self, fabric->particles.items[i].position, radius, &height)) continue;
        lowest = tc_min(lowest, height - radius);
        highest = tc_max(highest, height + radius);
        if (tc_abs(height) < self->tool->collider.grip.offset) found = i;
    }
    return highest - lowest >= 2 * self->gap ? found : -1;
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

// Returns the first particle that it held, or -1.
static int32_t first_held(const tc_fabric *fabric, int64_t tool) {
    for (int32_t i = 0; i < fabric->particles.count; i++)
        if (fabric->particles.items[i].is_grasped && fabric->particles.items[i].tool == tool) return i;
    return -1;
}

// A tool that the particle is taken from has let go of it.
static void hold(tc_sim *sim, tc_fabric *fabric, int32_t particle, int32_t tool, bool is_first) {
    const int64_t last_holder = fabric->particles.items[particle].tool;
    tc_set_holder(sim, fabric, particle, TC_HELD_BY_TOOL, tool, true);
    fabric->couplings[tool] = (tc_coupling){.allowance = TC_NO_CONTACT};
    if (last_holder < 0) return;
    fabric->couplings[last_holder].allowance = TC_NO_CONTACT;
    if (is_first) tc_fabric_tell(sim, fabric, TC_FABRIC_WAS_LET_GO, particle, last_holder, 0);
}

static bool take(tc_sim *sim, tc_fabric *fabric, int32_t index, int64_t gap, bool is_taking_over) {
    tc_tool_state *tool = &sim->tools[index];
    const bite self = {tool, tc_frame_of(&tool->placement), gap};
    const int64_t reach = tc_xyz_sum(tool->solid.half_size) + tool->solid.radius + tool->collider.grip.offset;
    if (fabric->kind == TC_FABRIC_MESH || fabric->is_frozen ||
        (tool->kind == TC_TOOL_GRASPER && !tc_fabric_meets_tool(fabric, tool)) ||
        !tc_boxes_meet(self.frame.origin, self.frame.origin, fabric->lower, fabric->upper,
                       reach + TC_ONE(TC_LENGTH_BITS) / 10))
        return false;
    const bool was_holding = first_held(fabric, index) >= 0;
    int32_t first = -1;
    const int32_t wedged = find_wedged(&self, fabric);
    bool has_any = false;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const tc_particle *particle = &fabric->particles.items[i];
        const bool is_within = i == wedged || is_bitten(&self, particle->position, fabric->traits.items[i].radius);
        has_any |= is_within || particle->tool == index;
        if (!is_within || particle->tool == index || !may_take(particle, is_taking_over)) continue;
        hold(sim, fabric, i, index, first < 0);
        if (first < 0) first = i;
    }
    const int32_t between = has_any || gap > fabric->weave->thickest ? -1 : find_between(&self, fabric);
    if (between >= 0 && may_take(&fabric->particles.items[between], is_taking_over))
        hold(sim, fabric, first = between, index, true);
    tool->collider.has_explained |= has_any || between >= 0;
    if (first >= 0 && !was_holding) tc_fabric_tell(sim, fabric, TC_FABRIC_WAS_GRASPED, first, index, 0);
    return has_any || between >= 0;
}

bool tc_grasp_fabrics(tc_sim *sim, int32_t tool) {
    bool has_any = false;
    TC_EACH_FABRIC(fabric, sim) has_any |= take(sim, fabric, tool, 0, false);
    return has_any;
}

static int64_t gap_at(const tc_tool_state *tool, int64_t offset) { return offset - tool->solid.half_size.e[1]; }

void tc_ungrasp(tc_sim *sim, tc_fabric *fabric, int64_t tool, tc_fabric_change why) {
    const int32_t first = first_held(fabric, tool);
    if (first < 0) return;
    for (int32_t i = first; i < fabric->particles.count; i++)
        if (fabric->particles.items[i].is_grasped && fabric->particles.items[i].tool == tool)
            tc_set_holder(sim, fabric, i, TC_HELD_BY_NOTHING, -1, false);
    tc_fabric_tell(sim, fabric, why, first, tool, tc_xyz_length(fabric->couplings[tool].wrench.force));
    fabric->couplings[tool].allowance = TC_NO_CONTACT;
    for (int32_t index = 0; index < sim->tool_count; index++) {
        const tc_tool_state *other = &sim->tools[index];
        const bool is_shut = other->kind == TC_TOOL_FORCEPS ? other->is_closed : other->kind == TC_TOOL_GRASPER;
        if (index == tool || other->is_removed || !is_shut) continue;
        const int64_t offset = tc_max(other->collider.grip.offset, tc_jaw_offset(other, other->blade.target_closure));
        if (other->kind == TC_TOOL_FORCEPS || other->blade.target_closure > 0)
            take(sim, fabric, index, gap_at(other, offset), true);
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
    else if (is_closing &&
             (fabric->couplings[index].allowance == 0 || tool->blade.target_closure > tool->blade.closure))
        take(sim, fabric, index, gap_at(tool, tc_max(jaws->least[1], jaws->start - jaws->travel)), false);
}

// Jaws close right through what they hold, so they are then ignored until the rest of it is clear of them.
static bool is_clear(const tc_sim *sim, int32_t index, const tc_fabric *fabric) {
    const tc_tool_state *tool = &sim->tools[index];
    const bool is_holding = first_held(fabric, index) >= 0;
    if (is_holding && tool->blade.closure != tool->blade.target_closure) return false;
    const bite self = {tool, tc_frame_of(&tool->placement), gap_at(tool, tool->collider.grip.offset)};
    for (int32_t i = 0; tool->kind == TC_TOOL_GRASPER && i < fabric->particles.count; i++) {
        const int64_t radius = fabric->traits.items[i].radius;
        int64_t height;
        if (fabric->particles.items[i].tool != index &&
            is_in_jaws(&self, fabric->particles.items[i].position,
                       radius + (is_holding ? 0 : fabric->weave->spacing / 2), &height) &&
            tc_abs(height) + radius > self.gap)
            return false;
    }
    return true;
}

void tc_work_graspers(tc_sim *sim, tc_fabric *fabric) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        if (fabric->couplings[tool].allowance != 0 && is_clear(sim, tool, fabric))
            fabric->couplings[tool].allowance = 0;
        if (sim->scene.tools[tool].has_jaws) work_grasper(sim, fabric, tool);
    }
}
