#include "engine/tools/jaws.h"

#include "kernels/passes/parts.h"

// Each jaw closes no faster than this, unless it is being worked faster: 0.1 m/s.
#define SNAP_SPEED (TC_ONE(TC_LENGTH_BITS) / 10)
// They hold something if each bears more than one part in this many of its force.
enum { LEAST_HOLD = 100 };

int64_t tc_jaw_offset(const tc_tool_state *tool, int64_t closure) {
    const int64_t widest = tool->collider.grip.widest;
    return widest - tc_mul_shift(widest - tool->solid.half_size.e[1], closure, TC_PARAMETER_BITS);
}

// What sleeps exerts no force in the passes, so jaws that rest on it must stay where they are.
static bool rest_on_a_sleeper(const tc_sim *sim, const tc_tool_state *tool) {
    const int32_t index = (int32_t)(tool - sim->tools), pinched = (int32_t)tool->collider.grip.pinched - 1;
    for (int32_t i = 0; i < sim->body_count; i++)
        if (!sim->bodies[i]->is_awake && sim->bodies[i]->couplings[index].is_loaded) return true;
    return pinched >= 0 && tc_is_free(&sim->tools[pinched]) && !tc_party_is_awake(sim, tc_party_of_tool(pinched));
}

bool tc_jaws_are_busy(const tc_sim *sim, const tc_tool_state *tool) {
    if (tool->kind != TC_TOOL_GRASPER || tool->is_removed) return false;
    return tool->blade.closure != tool->blade.target_closure ||
           (tool->collider.grip.offset > tc_jaw_offset(tool, tool->blade.closure) && !rest_on_a_sleeper(sim, tool));
}

void tc_plan_jaws(const tc_sim *sim, int32_t index, tc_tool_motion *motion) {
    const tc_tool_state *tool = &sim->tools[index];
    const tc_grip *grip = &tool->collider.grip;
    const tc_scaled force = tc_scaled_of(tool->collider.values.force, TC_NEWTON_BITS);
    motion->has_jaws = true;
    motion->jaws = (tc_jaw_constants){.start = grip->offset,
                                      .least = {grip->offset, grip->offset},
                                      .most = grip->offset,
                                      .force = force,
                                      .inverse_force = tc_scaled_div(tc_scaled_of(1, 0), force)};
    if (rest_on_a_sleeper(sim, tool)) return;
    tc_jaw_constants *jaws = &motion->jaws;
    jaws->last_change = grip->last_change;
    jaws->least[0] = tc_min(tc_jaw_offset(tool, tool->blade.closure), grip->offset);
    jaws->least[1] = tc_jaw_offset(tool, tool->blade.target_closure);
    jaws->most = grip->widest;
    jaws->travel = tc_max(SNAP_SPEED / sim->settings.rate, tc_abs(jaws->least[1] - jaws->least[0]));
}

void tc_end_grip(const tc_sim *sim, tc_tool_state *tool, tc_release_cause cause) {
    tc_collider *collider = &tool->collider;
    if (!collider->grip.is_holding) return;
    collider->grip.is_holding = false;
    const tc_release release = {cause, (int32_t)(tool - sim->tools), -1, collider->last_grip_force};
    tc_sim_tell(sim, (tc_sim_event){.kind = TC_EVENT_RELEASED, .body = collider->held_body, .release = release});
}

// Whether both jaws bear on tissue. `body` is the one that bears most.
static bool squeezes_tissue(const tc_sim *sim, int32_t index, int32_t *body) {
    int64_t forces[2] = {0, 0}, most = 0;
    for (int32_t piece = 0; piece < sim->scene.count[TC_PIECES]; piece++) {
        const tc_scaled factor = tc_scaled_mul(sim->scene.footings[piece].heft,
                                               tc_scaled_of(sim->settings.rate, TC_IMPULSE_BITS + TC_MASS_BITS));
        for (int jaw = 0; jaw < 2; jaw++) {
            const tc_i128 impulse = tc_total_value(&bearing_of(&sim->scene, piece, index)->squeeze[jaw]);
            const int64_t force = tc_saturate(tc_scale_by(impulse, factor, TC_NEWTON_BITS), TC_MAX_KNOCK);
            forces[jaw] += force;
            if (force > most) *body = sim->scene.pieces[piece].body;
            most = tc_max(most, force);
        }
    }
    return tc_min(forces[0], forces[1]) > sim->tools[index].collider.values.force / LEAST_HOLD;
}

void tc_read_jaws(tc_sim *sim, int32_t index) {
    tc_tool_state *tool = &sim->tools[index];
    tc_collider *collider = &tool->collider;
    tc_grip *grip = &collider->grip;
    const tc_mover *mover = &sim->scene.movers[index];
    if (sim->scene.tools[index].jaws.travel == 0) return;
    grip->offset = mover->offset[BEFORE];
    grip->last_change = mover->offset[AFTER] - mover->offset[BEFORE];
    grip->pinched = mover->pinched;
    int32_t body = -1;
    const bool is_opening = tool->blade.target_closure < tool->blade.closure;
    if (tool->blade.target_closure > 0 && (squeezes_tissue(sim, index, &body) || grip->pinched)) {
        grip->is_holding = collider->has_explained = true;
        collider->held_body = body;
        collider->last_grip_force = tool->wrench.force;
        return;
    }
    tc_end_grip(sim, tool, is_opening ? TC_CAUSE_OPENED : TC_CAUSE_SLIPPED);
    const bool is_shut = grip->offset == tool->solid.half_size.e[1];
    if (is_shut && !collider->has_explained)
        tc_sim_notify(sim, TC_EVENT_WARNING, -1, "'%s' closed on nothing", tool->name);
    collider->has_explained = !is_opening && (collider->has_explained || is_shut);
}
