#include "engine/tools/claims.h"

#include <stdlib.h>
#include <string.h>

#include "engine/hash.h"
#include "engine/stepping/sleep.h"
#include "kernels/nodes.h"

// A new list of claims is drawn up in full, and then replaces the old.
typedef struct draft {
    tc_claim *claims;
    int32_t count;
    bool *marks; // For each slot.
} draft;

static int32_t slot_of(const tc_sim *sim, const tc_claim *claim) {
    return sim->bodies[claim->body]->slot_of_node[claim->node];
}

static tc_status begin_draft(const tc_sim *sim, draft *next, tc_error *error) {
    const size_t slots = (size_t)sim->scene.count[TC_NODES];
    *next = (draft){malloc(((size_t)sim->claim_count + slots + 1) * sizeof(tc_claim)), sim->claim_count,
                    calloc(slots + 1, sizeof(bool))};
    if (next->claims && next->marks) {
        if (sim->claim_count > 0) memcpy(next->claims, sim->claims, (size_t)sim->claim_count * sizeof(tc_claim));
        return TC_OK;
    }
    free(next->claims);
    free(next->marks);
    return TC_NO_MEMORY(error);
}

static void claim_marked(const tc_sim *sim, draft *next, int32_t tool) {
    for (int32_t i = 0; i < sim->body_count; i++)
        for (int32_t node = 0; node < sim->bodies[i]->node_count; node++)
            if (next->marks[sim->bodies[i]->slot_of_node[node]])
                next->claims[next->count++] = (tc_claim){.body = i, .node = node, .tool = tool};
}

// Holds are listed body by body, because a span of them must be of one body.
static void assign_holders(tc_sim *sim) {
    tc_scene *scene = &sim->scene;
    for (int32_t slot = 0; slot < scene->count[TC_NODES]; slot++)
        scene->holder[slot] = (int32_t)tc_min(scene->holder[slot], TC_NODE_FREE);
    for (int32_t tile = 0; tile < scene->count[TC_NODE_TILES]; tile++)
        scene->node_tiles[tile].has_fixed = scene->node_tiles[tile].count < TC_TILE;
    tc_hold *hold = scene->holds;
    for (int32_t body = 0; body < sim->body_count; body++)
        for (tc_claim *claim = sim->claims; claim < sim->claims + sim->claim_count; claim++) {
            const int32_t slot = slot_of(sim, claim);
            if (claim->body != body || scene->holder[slot] != TC_NODE_FREE) continue;
            if (!claim->is_active) {
                const tc_frame frame = tc_frame_of(&sim->tools[claim->tool].placement);
                claim->offset = tc_to_local(&frame, tc_node_position(scene, slot));
                claim->is_active = true;
                tc_body_wake(sim, sim->bodies[body]);
            }
            scene->holder[slot] = claim->tool + 1;
            scene->node_tiles[slot / TC_TILE].has_fixed = true;
            *hold++ = (tc_hold){claim->offset, slot, claim->tool};
        }
}

static tc_status adopt_draft(tc_sim *sim, draft *next, int32_t tool, bool is_closed, tc_error *error) {
    int32_t count[TC_DOMAINS];
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_TOOLS] = (int32_t)tc_max(count[TC_TOOLS], tool + 1);
    count[TC_HOLDS] = 0;
    memset(next->marks, 0, (size_t)count[TC_NODES]);
    for (int32_t i = 0; i < next->count; i++) {
        bool *is_held = &next->marks[slot_of(sim, &next->claims[i])];
        count[TC_HOLDS] += !*is_held;
        *is_held = true;
    }
    free(next->marks);
    const size_t bytes = (size_t)next->count * sizeof(tc_claim);
    tc_claim *fitted = malloc(bytes + 1);
    if (fitted) memcpy(fitted, next->claims, bytes);
    free(next->claims);
    const tc_status status = fitted ? tc_sim_resize(sim, count, error) : TC_NO_MEMORY(error);
    if (status != TC_OK) {
        free(fitted);
        return status;
    }
    free(sim->claims);
    sim->claims = fitted;
    sim->claim_count = next->count;
    sim->tools[tool].is_closed = is_closed;
    assign_holders(sim);
    sim->claims_hash = next->count > 0 ? tc_hash_bytes(0, sim->claims, bytes) : 0;
    return TC_OK;
}

tc_status tc_claim_region(tc_sim *sim, const tc_body *body, int32_t tool, tc_error *error) {
    draft next;
    TC_TRY(begin_draft(sim, &next, error));
    tc_tool_state *pin = &sim->tools[tool];
    const tc_frame frame = tc_frame_of(&pin->placement);
    tc_i128 sum[3] = {0};
    int64_t found = 0;
    for (int32_t node = 0; node < body->node_count; node++) {
        const int32_t slot = body->slot_of_node[node], holder = sim->scene.holder[slot];
        const tc_xyz position = tc_node_position(&sim->scene, slot);
        tc_xyz normal;
        // A node on the region's boundary is inside, whichever way it was rounded.
        if (tc_solid_distance(&pin->solid, tc_to_local(&frame, position), &normal) > body->voxel / 4096) continue;
        if (holder != TC_NODE_FREE && sim->tools[holder - 1].kind == TC_TOOL_PIN) continue;
        next.marks[slot] = true;
        found++;
        for (int axis = 0; axis < 3; axis++) sum[axis] += position.e[axis];
    }
    for (int axis = 0; axis < 3 && found > 0; axis++)
        pin->placement.position.e[axis] = (int64_t)tc_divide(sum[axis], found);
    pin->target = pin->placement;
    pin->solid = (tc_solid){.kind = TC_SOLID_SPHERE};
    claim_marked(sim, &next, tool);
    TC_TRY(adopt_draft(sim, &next, tool, true, error));
    if (found == 0)
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      "'%s' holds nothing: no unpinned node of '%s' is in its region", pin->name, body->name);
    return TC_OK;
}

static bool is_within(tc_xyz position, tc_xyz centre, int64_t radius) {
    const tc_xyz way = tc_xyz_sub(position, centre);
    return tc_xyz_peak(way) <= radius && tc_xyz_length(way) <= radius;
}

// A node that is mostly outside the surface is not tissue, and is held only for the sake of a surface point.
static void mark_grasped(const tc_scene *scene, const tc_body *body, const tc_tool_state *forceps, bool *marks) {
    const tc_xyz centre = forceps->placement.position;
    const int64_t radius = tc_max(forceps->solid.radius, body->voxel * 7 / 8); // Any smaller could fit between nodes.
    for (int32_t node = 0; node < body->node_count; node++) {
        const int32_t slot = body->slot_of_node[node];
        marks[slot] =
            scene->mass[slot] > TC_ONE(TC_MASS_BITS - 1) && is_within(tc_node_position(scene, slot), centre, radius);
    }
    for (const tc_surface_point *point = scene->points + body->points.first; point < scene->points + body->points.end;
         point++) {
        if (!is_within(tc_point_position(scene, point), centre, radius)) continue;
        for (int corner = 0; corner < 8; corner++) marks[point->corner[corner]] |= tc_point_weight(point, corner) > 0;
    }
}

tc_status tc_claim_grasp(tc_sim *sim, int32_t tool, tc_error *error) {
    draft next;
    TC_TRY(begin_draft(sim, &next, error));
    for (int32_t i = 0; i < sim->body_count; i++)
        mark_grasped(&sim->scene, sim->bodies[i], &sim->tools[tool], next.marks);
    claim_marked(sim, &next, tool);
    const bool is_empty = next.count == sim->claim_count;
    TC_TRY(adopt_draft(sim, &next, tool, true, error));
    if (is_empty) tc_sim_notify(sim, TC_EVENT_WARNING, -1, "'%s' closed on nothing", sim->tools[tool].name);
    return TC_OK;
}

tc_status tc_drop_claims(tc_sim *sim, int32_t tool, tc_error *error) {
    draft next;
    TC_TRY(begin_draft(sim, &next, error));
    bool was_held[TC_MAX_BODIES] = {0};
    next.count = 0;
    for (const tc_claim *claim = sim->claims; claim < sim->claims + sim->claim_count; claim++) {
        if (claim->tool != tool)
            next.claims[next.count++] = *claim;
        else if (claim->is_active)
            was_held[claim->body] = true;
    }
    TC_TRY(adopt_draft(sim, &next, tool, false, error));
    for (int32_t i = 0; i < sim->body_count; i++)
        if (was_held[i]) tc_body_wake(sim, sim->bodies[i]);
    return TC_OK;
}
