#include "engine/stepping/sleep.h"

#include "engine/contact/contact.h"
#include "engine/contact/ties.h"
#include "engine/fabrics/fabric.h"
#include "engine/tools/colliders.h"
#include "engine/tools/jaws.h"
#include "kernels/nodes.h"

enum { QUIET_SPEED = (1 << TC_VELOCITY_BITS) / 2000 };

void tc_body_wake(tc_sim *sim, tc_body *body) {
    body->quiet_steps = 0;
    if (body->is_awake) return;
    body->is_awake = true;
    tc_sim_notify(sim, TC_EVENT_WAKE, body->index, "%s", body->name);
}

bool tc_party_is_awake(const tc_sim *sim, int32_t party) {
    if (party < TC_MAX_BODIES) return party < sim->body_count && sim->bodies[party]->is_awake;
    if (party >= TC_FIRST_FABRIC_PARTY) return tc_fabric_runs(sim->fabrics[party - TC_FIRST_FABRIC_PARTY]);
    const int32_t tool = party - TC_MAX_BODIES;
    return tool < sim->tool_count && tc_is_free(&sim->tools[tool]) && sim->tools[tool].collider.flight.is_awake;
}

void tc_party_wake(tc_sim *sim, int32_t party) {
    if (party < sim->body_count) tc_body_wake(sim, sim->bodies[party]);
    if (party >= TC_FIRST_FABRIC_PARTY) tc_fabric_wake(sim, sim->fabrics[party - TC_FIRST_FABRIC_PARTY]);
    const int32_t tool = party - TC_MAX_BODIES;
    if (tool < 0 || tool >= sim->tool_count || !tc_is_free(&sim->tools[tool])) return;
    sim->tools[tool].collider.flight.is_awake = true;
    sim->tools[tool].collider.flight.quiet_steps = 0;
}

void tc_wake_free_bodies(tc_sim *sim, tc_xyz lower, tc_xyz upper, int64_t margin) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        if (!tc_is_free(&sim->tools[tool])) continue;
        const tc_tool_motion motion = tc_tool_motion_of(sim, tool);
        if (tc_boxes_meet(lower, upper, motion.lower, motion.upper, margin)) tc_party_wake(sim, tc_party_of_tool(tool));
    }
}

void tc_wake_around(tc_sim *sim, tc_xyz lower, tc_xyz upper, int64_t margin) {
    tc_wake_free_bodies(sim, lower, upper, margin);
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        if (tc_boxes_meet(lower, upper, body->lower, body->upper, margin + body->contact.margin))
            tc_body_wake(sim, body);
    }
}

bool tc_is_anything_awake(const tc_sim *sim) {
    for (int32_t i = 0; i < sim->body_count; i++)
        if (sim->bodies[i]->is_awake) return true;
    TC_EACH_FABRIC(fabric, sim) {
        if (tc_fabric_runs(fabric)) return true;
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++)
        if (tc_party_is_awake(sim, tc_party_of_tool(tool)) || tc_jaws_are_busy(sim, &sim->tools[tool])) return true;
    return false;
}

static bool is_worked(const tc_sim *sim, int32_t index) {
    const tc_tool_state *tool = &sim->tools[index];
    return sim->scene.tools[index].moves ||
           (tool->kind == TC_TOOL_GRASPER && tool->blade.closure != tool->blade.target_closure);
}

static bool is_driven(const tc_sim *sim, const tc_body *body) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        const tc_coupling *coupling = &body->couplings[tool];
        if (coupling->allowance > 0 || (coupling->is_loaded && is_worked(sim, tool))) return true;
    }
    return false;
}

static void disturb_free_body(tc_sim *sim, int32_t index) {
    const tc_tool_motion *own = &sim->scene.tools[index];
    const int32_t party = tc_party_of_tool(index);
    if (sim->tools[index].collider.is_carried) tc_party_wake(sim, party);
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        if (tc_tool_collides(&sim->tools[index], body) && tc_sweep_is_near(own, body, body->voxel / 4))
            tc_join_roots(sim->islands, party, i);
    }
    for (int32_t tool = 0; own->collides && tool < sim->tool_count; tool++) {
        const tc_tool_motion *other = &sim->scene.tools[tool];
        if (!other->collides || !tc_boxes_meet(own->lower, own->upper, other->lower, other->upper, 0)) continue;
        if (tc_is_free(&sim->tools[tool]) || sim->tools[tool].collider.grip.pinched == index + 1)
            tc_join_roots(sim->islands, party, tc_party_of_tool(tool));
        if (is_worked(sim, tool) ||
            (tc_jaws_are_busy(sim, &sim->tools[tool]) && !sim->tools[tool].collider.grip.is_holding))
            tc_party_wake(sim, party);
    }
}

void tc_wake_disturbed(tc_sim *sim) {
    for (int32_t party = 0; party < tc_end_of_parties(sim); party++) sim->islands[party] = party;
    tc_stir_ties(sim);
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        if (is_driven(sim, body)) tc_body_wake(sim, body);
        for (int32_t tool = 0; tool < sim->tool_count; tool++) {
            if (!body->is_awake && tc_sweep_touches(sim, body, tool)) tc_body_wake(sim, body);
            if (sim->scene.tools[tool].has_jaws && body->couplings[tool].is_loaded)
                tc_join_roots(sim->islands, i, tc_party_of_tool(tool));
        }
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++)
        if (tc_is_free(&sim->tools[tool])) disturb_free_body(sim, tool);
}

void tc_wake_islands(tc_sim *sim) {
    bool is_awake[TC_MAX_PARTIES] = {0};
    for (int32_t party = 0; party < tc_end_of_parties(sim); party++)
        is_awake[tc_find_root(sim->islands, party)] |= tc_party_is_awake(sim, party);
    for (int32_t party = 0; party < tc_end_of_parties(sim); party++)
        if (is_awake[tc_find_root(sim->islands, party)] && !tc_party_is_awake(sim, party)) tc_party_wake(sim, party);
}

// Returns how many steps it has now been quiet for.
static int64_t count_quiet(tc_sim *sim, int32_t party) {
    if (party >= TC_FIRST_FABRIC_PARTY) {
        tc_fabric *fabric = sim->fabrics[party - TC_FIRST_FABRIC_PARTY];
        const bool is_quiet = fabric->settings.may_sleep && fabric->top_speed < QUIET_SPEED;
        return fabric->quiet_steps = is_quiet ? fabric->quiet_steps + 1 : 0;
    }
    if (party >= TC_MAX_BODIES) {
        tc_collider *collider = &sim->tools[party - TC_MAX_BODIES].collider;
        const bool is_quiet = collider->flight.speed < QUIET_SPEED && !collider->is_carried;
        return collider->flight.quiet_steps = is_quiet ? collider->flight.quiet_steps + 1 : 0;
    }
    tc_body *body = sim->bodies[party];
    const bool is_quiet =
        body->material.may_sleep && body->top_speed < QUIET_SPEED && !body->is_flowing && !is_driven(sim, body);
    return body->quiet_steps = is_quiet ? body->quiet_steps + 1 : 0;
}

static void put_to_sleep(tc_sim *sim, int32_t party) {
    if (party >= TC_FIRST_FABRIC_PARTY) {
        tc_fabric_sleep(sim, sim->fabrics[party - TC_FIRST_FABRIC_PARTY]);
        return;
    }
    if (party >= TC_MAX_BODIES) {
        tc_flight *flight = &sim->tools[party - TC_MAX_BODIES].collider.flight;
        flight->state.velocity = flight->state.whirl = tc_xyz_all(0);
        flight->is_awake = flight->speed = flight->last_substep = 0;
        return;
    }
    tc_body *body = sim->bodies[party];
    TC_EACH(const int32_t, slot, body->layout.slot_of_node) {
        if (*slot != TC_GONE) tc_node_set_velocity(&sim->scene, *slot, tc_xyz_all(0));
    }
    body->is_awake = false;
    body->top_speed = body->last_substep = 0;
    sim->changed |= TC_STATE;
    tc_sim_notify(sim, TC_EVENT_SLEEP, body->index, "%s", body->name);
}

void tc_sleep_if_quiet(tc_sim *sim) {
    bool is_restless[TC_MAX_PARTIES] = {0};
    for (int32_t party = 0; party < tc_end_of_parties(sim); party++)
        if (tc_party_is_awake(sim, party) && 2 * count_quiet(sim, party) < sim->settings.rate)
            is_restless[tc_find_root(sim->islands, party)] = true;
    for (int32_t party = 0; party < tc_end_of_parties(sim); party++)
        if (tc_party_is_awake(sim, party) && !is_restless[tc_find_root(sim->islands, party)]) put_to_sleep(sim, party);
}
