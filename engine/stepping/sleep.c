#include "engine/stepping/sleep.h"

#include "engine/tools/colliders.h"
#include "kernels/nodes.h"

enum { QUIET_SPEED = (1 << TC_VELOCITY_BITS) / 2000 };

void tc_body_wake(tc_sim *sim, tc_body *body) {
    body->quiet_steps = 0;
    if (body->is_awake) return;
    body->is_awake = true;
    tc_sim_notify(sim, TC_EVENT_WAKE, body->index, "%s", body->name);
}

static bool is_driven(const tc_sim *sim, const tc_body *body) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        const tc_coupling *coupling = &body->couplings[tool];
        if (coupling->allowance > 0 || (coupling->is_loaded && sim->scene.tools[tool].moves)) return true;
    }
    return false;
}

void tc_wake_disturbed(tc_sim *sim) {
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        if (is_driven(sim, body)) tc_body_wake(sim, body);
        for (int32_t tool = 0; tool < sim->tool_count && !body->is_awake; tool++)
            if (tc_sweep_is_near(&sim->scene.tools[tool], body, 0) && tc_sweep_touches(sim, body, tool))
                tc_body_wake(sim, body);
    }
}

void tc_sleep_if_quiet(tc_sim *sim, tc_body *body) {
    const bool is_quiet =
        body->material.may_sleep && body->top_speed < QUIET_SPEED && !body->is_flowing && !is_driven(sim, body);
    body->quiet_steps = is_quiet ? body->quiet_steps + 1 : 0;
    if (2 * body->quiet_steps < sim->settings.rate) return;
    TC_EACH(const int32_t, slot, body->layout.slot_of_node) {
        if (*slot != TC_GONE) tc_node_set_velocity(&sim->scene, *slot, tc_xyz_all(0));
    }
    body->is_awake = false;
    body->top_speed = body->last_substep = 0;
    sim->changed |= TC_STATE;
    tc_sim_notify(sim, TC_EVENT_SLEEP, body->index, "%s", body->name);
}
