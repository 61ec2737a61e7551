#include "engine/tools/claims.h"

#include "engine/fabrics/grasping.h"

#include <string.h>

#include "engine/hash.h"
#include "engine/stepping/sleep.h"
#include "engine/tools/reach.h"
#include "kernels/nodes.h"

// A new list of claims is drawn up in full, and then replaces the old.
typedef struct draft {
    TC_LIST(tc_claim) claims;
    bool *marks; // For each slot, which is enough for each node of any one body.
    size_t mark_count;
} draft;

// `subject` is whatever the reviser needs.
typedef tc_status reviser(tc_sim *sim, draft *next, const void *subject, tc_error *error);

static int32_t slot_of(const tc_sim *sim, const tc_claim *claim) {
    return sim->bodies[claim->body]->layout.slot_of_node.items[claim->node];
}

// Holds are listed body by body, because a span of them must be of one body.
void tc_assign_holders(tc_sim *sim) {
    tc_scene *scene = &sim->scene;
    for (int32_t slot = 0; slot < scene->count[TC_NODES]; slot++)
        scene->holder[slot] = (int32_t)tc_min(scene->holder[slot], TC_NODE_FREE);
    for (int32_t tile = 0; tile < scene->count[TC_NODE_TILES]; tile++)
        scene->node_tiles[tile].has_fixed = scene->node_tiles[tile].count < TC_TILE;
    tc_hold *hold = scene->holds;
    for (int32_t body = 0; body < sim->body_count; body++)
        for (int32_t i = 0; i < sim->claim_count; i++) {
            tc_claim *claim = &sim->claims[i];
            const int32_t slot = claim->body == body ? slot_of(sim, claim) : TC_GONE;
            if (slot == TC_GONE || scene->holder[slot] != TC_NODE_FREE) continue;
            if (!claim->is_active) {
                const tc_frame frame = tc_frame_of(tc_present_placement(sim, claim->tool));
                claim->offset = tc_to_local(&frame, tc_node_position(scene, slot));
                claim->is_active = true;
                tc_body_wake(sim, sim->bodies[body]);
            }
            scene->holder[slot] = claim->tool + 1;
            scene->node_tiles[slot / TC_TILE].has_fixed = true;
            *hold++ = (tc_hold){claim->offset, slot, claim->tool};
        }
}

static bool *clear_marks(const draft *next) { return memset(next->marks, 0, next->mark_count); }

static tc_status adopt(tc_sim *sim, draft *next, int32_t tools, tc_error *error) {
    int32_t count[TC_DOMAINS];
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_TOOLS] = (int32_t)tc_max(count[TC_TOOLS], tools);
    count[TC_HOLDS] = 0;
    bool *is_held = clear_marks(next);
    TC_EACH(const tc_claim, claim, next->claims) {
        count[TC_HOLDS] += !is_held[slot_of(sim, claim)];
        is_held[slot_of(sim, claim)] = true;
    }
    TC_TRY(tc_sim_resize(sim, count, error));
    tc_claim *old = sim->claims;
    sim->claims = next->claims.items;
    sim->claim_count = next->claims.count;
    next->claims.items = old;
    tc_assign_holders(sim);
    sim->claims_hash =
        sim->claim_count > 0 ? tc_hash_bytes(0, sim->claims, (size_t)sim->claim_count * sizeof(tc_claim)) : 0;
    return TC_OK;
}

static tc_status copy_claims(const tc_sim *sim, draft *next, tc_error *error) {
    for (int32_t i = 0; i < sim->claim_count; i++) TC_APPEND(next->claims, error, sim->claims[i]);
    return TC_OK;
}

// `tools` is how many the scene must then have room for.
static tc_status revise(tc_sim *sim, reviser *change, const void *subject, int32_t tools, tc_error *error) {
    draft next = {.mark_count = (size_t)sim->scene.count[TC_NODES] + 1};
    for (int32_t i = 0; i < sim->body_count; i++)
        next.mark_count = (size_t)tc_max((int64_t)next.mark_count, sim->bodies[i]->topology.nodes.count);
    next.marks = malloc(next.mark_count);
    tc_status status = next.marks ? copy_claims(sim, &next, error) : TC_NO_MEMORY(error);
    if (status == TC_OK) status = change(sim, &next, subject, error);
    if (status == TC_OK) status = adopt(sim, &next, tools, error);
    free(next.claims.items);
    free(next.marks);
    return status;
}

static tc_status claim_body(const tc_sim *sim, draft *next, const tc_body *body, int32_t index, tc_error *error) {
    const tc_tool_state *tool = &sim->tools[index];
    (tool->kind == TC_TOOL_PIN ? tc_mark_pinned : tc_mark_grasped)(sim, body, tool, clear_marks(next));
    const tc_reach reach = tc_find_reach(sim, body, (tc_tool_kind)tool->kind, tool->placement.position, next->marks);
    for (int32_t node = 0; node < body->topology.nodes.count; node++)
        if (next->marks[node] && tc_may_hold(&reach, node))
            TC_APPEND(next->claims, error, (tc_claim){.body = body->index, .node = node, .tool = index});
    return TC_OK;
}

static tc_status add_pin(tc_sim *sim, draft *next, const void *tool, tc_error *error) {
    const int32_t index = *(const int32_t *)tool;
    tc_tool_state *pin = &sim->tools[index];
    TC_TRY(claim_body(sim, next, sim->bodies[pin->pin.body], index, error));
    const int32_t found = next->claims.count - sim->claim_count;
    if (pin->is_closed || found == 0) return TC_OK;
    for (int axis = 0; axis < 3; axis++) {
        tc_i128 sum = 0;
        TC_ASSERT(next->claims.items);
        for (int32_t i = sim->claim_count; i < next->claims.count; i++)
            sum += tc_node_position(&sim->scene, slot_of(sim, &next->claims.items[i])).e[axis];
        pin->placement.position.e[axis] = (int64_t)tc_divide(sum, found);
    }
    pin->target = pin->placement;
    return TC_OK;
}

tc_status tc_claim_region(tc_sim *sim, const tc_body *body, int32_t tool, tc_error *error) {
    const int32_t before = sim->claim_count;
    TC_TRY(revise(sim, add_pin, &tool, tool + 1, error));
    sim->tools[tool].is_closed = true;
    if (sim->claim_count == before)
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      "'%s' holds nothing: no unpinned node of '%s' is in its region", sim->tools[tool].name,
                      body->name);
    return TC_OK;
}

static tc_status add_grasp(tc_sim *sim, draft *next, const void *tool, tc_error *error) {
    for (int32_t i = 0; i < sim->body_count; i++)
        TC_TRY(claim_body(sim, next, sim->bodies[i], *(const int32_t *)tool, error));
    return TC_OK;
}

tc_status tc_claim_grasp(tc_sim *sim, int32_t tool, tc_error *error) {
    const int32_t before = sim->claim_count;
    TC_TRY(revise(sim, add_grasp, &tool, 0, error));
    sim->tools[tool].is_closed = true;
    const bool holds_fabric = tc_grasp_fabrics(sim, tool);
    if (sim->claim_count == before && !holds_fabric)
        tc_sim_notify(sim, TC_EVENT_WARNING, -1, "'%s' closed on nothing", sim->tools[tool].name);
    return TC_OK;
}

// Drops the claims that have the body or the tool of `pattern`.
static tc_status drop(tc_sim *sim, draft *next, const void *subject, tc_error *error) {
    (void)error;
    const tc_claim *pattern = subject;
    next->claims.count = 0;
    for (int32_t i = 0; i < sim->claim_count; i++)
        if (sim->claims[i].tool != pattern->tool && sim->claims[i].body != pattern->body)
            next->claims.items[next->claims.count++] = sim->claims[i];
    return TC_OK;
}

tc_status tc_drop_claims(tc_sim *sim, int32_t tool, tc_error *error) {
    bool was_held[TC_MAX_BODIES] = {0};
    for (int32_t i = 0; i < sim->claim_count; i++)
        was_held[sim->claims[i].body] |= sim->claims[i].tool == tool && sim->claims[i].is_active;
    TC_TRY(revise(sim, drop, &(tc_claim){.body = -1, .tool = tool}, 0, error));
    sim->tools[tool].is_closed = false;
    for (int32_t i = 0; i < sim->body_count; i++)
        if (was_held[i]) tc_body_wake(sim, sim->bodies[i]);
    return TC_OK;
}

tc_status tc_release_body(tc_sim *sim, const tc_body *body, tc_error *error) {
    return revise(sim, drop, &(tc_claim){.body = body->index, .tool = -1}, 0, error);
}

tc_status tc_pin_again(tc_sim *sim, const tc_body *body, tc_error *error) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        const tc_tool_state *pin = &sim->tools[tool];
        if (pin->kind == TC_TOOL_PIN && pin->is_closed && pin->pin.body == body->index)
            TC_TRY(tc_claim_region(sim, body, tool, error));
    }
    return TC_OK;
}

typedef struct cut_report {
    const tc_body *body;
    const tc_indices *sources;
    bool is_affected[TC_MAX_TOOLS];
} cut_report;

static tc_status hold_clones(const tc_sim *sim, draft *next, const cut_report *cut, tc_error *error) {
    const int32_t first_clone = cut->body->topology.nodes.count - cut->sources->count;
    bool *is_source = clear_marks(next);
    TC_EACH(const int32_t, source, *cut->sources) is_source[*source] = true;
    for (int32_t i = 0; i < sim->claim_count; i++) {
        tc_claim claim = sim->claims[i];
        if (claim.body != cut->body->index || !is_source[claim.node]) continue;
        for (int32_t clone = 0; clone < cut->sources->count; clone++) {
            claim.node = first_clone + clone;
            if (cut->sources->items[clone] == sim->claims[i].node) TC_APPEND(next->claims, error, claim);
        }
    }
    return TC_OK;
}

static tc_status follow(tc_sim *sim, draft *next, const void *subject, tc_error *error) {
    const cut_report *cut = subject;
    TC_TRY(hold_clones(sim, next, cut, error));
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        if (!cut->is_affected[tool]) continue;
        bool *marks = clear_marks(next);
        TC_EACH(const tc_claim, claim, next->claims) {
            if (claim->tool == tool && claim->body == cut->body->index) marks[claim->node] = true;
        }
        const tc_reach reach = tc_find_reach(sim, cut->body, (tc_tool_kind)sim->tools[tool].kind,
                                             tc_present_placement(sim, tool)->position, marks);
        int32_t kept = 0;
        TC_EACH(const tc_claim, claim, next->claims) {
            if (claim->tool != tool || claim->body != cut->body->index || tc_may_hold(&reach, claim->node))
                next->claims.items[kept++] = *claim;
        }
        next->claims.count = kept;
    }
    return TC_OK;
}

tc_status tc_follow_cut(tc_sim *sim, const tc_body *body, const tc_indices *cells, const tc_indices *sources,
                        tc_error *error) {
    const tc_topology *topology = &body->topology;
    tc_xyz lower = tc_xyz_all(INT32_MAX), upper = tc_xyz_all(0);
    TC_EACH(const int32_t, cell, *cells) {
        lower = tc_xyz_min(lower, tc_sub_corner(tc_grid_place(&topology->cells, *cell), 7));
        upper = tc_xyz_max(upper, tc_xyz_add(tc_grid_place(&topology->cells, *cell), tc_xyz_all(2)));
    }
    cut_report cut = {.body = body, .sources = sources};
    bool has_effect = false;
    for (int32_t i = 0; i < sim->claim_count; i++) {
        const tc_claim *claim = &sim->claims[i];
        if (claim->body != body->index || cut.is_affected[claim->tool]) continue;
        const tc_node *node = &topology->nodes.items[claim->node];
        const tc_xyz site = tc_grid_place(&topology->sites, node->site);
        cut.is_affected[claim->tool] =
            node->piece == TC_GONE || tc_xyz_peak(tc_xyz_sub(site, tc_xyz_min(tc_xyz_max(site, lower), upper))) == 0;
        has_effect |= cut.is_affected[claim->tool];
    }
    return has_effect ? revise(sim, follow, &cut, 0, error) : TC_OK;
}

static tc_status keep_all(tc_sim *sim, draft *next, const void *subject, tc_error *error) {
    (void)sim, (void)next, (void)subject, (void)error;
    return TC_OK;
}

// The hash is of the claims as they were last revised, before a new layout may have made some active.
tc_status tc_renew_holds(tc_sim *sim, tc_error *error) {
    const uint64_t hash = sim->claims_hash;
    const tc_status status = revise(sim, keep_all, NULL, 0, error);
    sim->claims_hash = hash;
    return status;
}
