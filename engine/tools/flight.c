#include "engine/tools/flight.h"

#include <inttypes.h>
#include <string.h>

#include "engine/tools/colliders.h"
#include "kernels/passes/free.h"

enum { SPIN_BITS = 20, TO_VELOCITY = TC_FREE_SPEED_BITS - TC_VELOCITY_BITS };

static void place_centre(tc_collider *collider, const tc_placement *placement) {
    const tc_frame frame = tc_frame_of(placement);
    collider->flight.state.centre = tc_to_world(&frame, collider->inertia.centre);
    collider->flight.state.rotation = placement->rotation;
}

void tc_launch_tool(tc_tool_state *tool) {
    tc_collider *collider = &tool->collider;
    if (collider->values.mass == 0) {
        collider->flight = (tc_flight){0};
        if (collider->knocks) memset(collider->knocks, 0, TC_MAX_TOOLS * sizeof *collider->knocks);
        return;
    }
    collider->inertia = tc_form_inertia(&collider->form);
    collider->inertia.radius = tc_max(collider->inertia.radius, TC_MIN_VOXEL / 16);
    collider->flight.is_awake = true;
    collider->flight.quiet_steps = 0;
    place_centre(collider, &tool->placement);
}

// As a mover's, in the world.
static tc_xyz spin_in(const tc_collider *collider, const tc_matrix *rotation, tc_xyz whirl) {
    const tc_xyz own = tc_transform(&collider->inertia.inverse, tc_rotate_back(rotation, whirl), TC_INERTIA_BITS);
    return tc_rotate(rotation, tc_xyz_saturate(own, FREE_SPEED_LIMIT));
}

void tc_plan_flight(const tc_sim *sim, const tc_tool_state *tool, tc_tool_motion *motion) {
    const tc_collider *collider = &tool->collider;
    const tc_flight *flight = &collider->flight;
    const tc_scaled mass = tc_scaled_of(collider->values.mass, TC_KILOGRAM_BITS);
    const int64_t radius = collider->inertia.radius, ground = flight->ground;
    motion->is_free = flight->is_awake && !collider->is_carried;
    motion->free =
        (tc_free_constants){.start = flight->state,
                            .centre = collider->inertia.centre,
                            .inverse_inertia = collider->inertia.inverse,
                            .radius = radius,
                            .inverse_radius = TC_ONE(62) / radius,
                            .mass = mass,
                            .inverse_mass = tc_scaled_div(tc_scaled_of(1, 0), mass),
                            .last_substep = flight->last_substep,
                            .damping = flight->damping,
                            .ground = ground > 0 && !tc_is_free(&sim->tools[ground - 1]) ? (int32_t)ground : 0,
                            .feels_tissue = !collider->values.is_one_way};
    if (collider->is_carried) return;
    const tc_matrix rotation = tc_matrix_of(flight->state.rotation);
    motion->spin = tc_xyz_ratio(spin_in(collider, &rotation, flight->state.whirl),
                                TC_ONE(SPIN_BITS + TC_LENGTH_BITS - TC_FREE_SPEED_BITS), radius);
    const tc_xyz swing = tc_xyz_cross(motion->spin, tc_rotate(&rotation, collider->inertia.centre),
                                      SPIN_BITS + TC_LENGTH_BITS - TC_VELOCITY_BITS);
    motion->velocity = tc_xyz_sub(tc_xyz_scale(flight->state.velocity, 1, TO_VELOCITY), swing);
}

// Solves inverse × whirl = spin.
static tc_xyz whirl_of(const tc_matrix *inverse, tc_xyz spin) {
    tc_xyz whirl = {0};
    const int64_t determinant =
        tc_xyz_dot(inverse->row[0], tc_xyz_cross(inverse->row[1], inverse->row[2], TC_INERTIA_BITS), TC_INERTIA_BITS);
    for (int axis = 0; axis < 3 && determinant > 0; axis++) {
        const tc_xyz cofactors =
            tc_xyz_cross(inverse->row[(axis + 1) % 3], inverse->row[(axis + 2) % 3], TC_INERTIA_BITS);
        whirl = tc_xyz_add(whirl, tc_xyz_ratio(cofactors, spin.e[axis], determinant));
    }
    return tc_xyz_saturate(whirl, FREE_SPEED_LIMIT);
}

// It is let go with the motion that it was given.
static void follow_carrier(const tc_sim *sim, tc_tool_state *tool, const tc_tool_motion *motion) {
    tc_collider *collider = &tool->collider;
    tc_free_state *state = &collider->flight.state;
    const tc_xyz before = state->centre;
    place_centre(collider, &tool->target);
    state->velocity = tc_xyz_saturate(
        tc_xyz_scale(tc_xyz_sub(state->centre, before), sim->settings.rate, TC_LENGTH_BITS - TC_FREE_SPEED_BITS),
        FREE_SPEED_LIMIT);
    const tc_matrix rotation = tc_matrix_of(state->rotation);
    const tc_xyz spin = tc_xyz_saturate(
        tc_xyz_scale(motion->spin, collider->inertia.radius, SPIN_BITS + TC_LENGTH_BITS - TC_FREE_SPEED_BITS),
        FREE_SPEED_LIMIT);
    state->whirl = tc_rotate(&rotation, whirl_of(&collider->inertia.inverse, tc_rotate_back(&rotation, spin)));
    collider->flight.last_substep = 0;
    memset(collider->knocks, 0, TC_MAX_TOOLS * sizeof *collider->knocks);
}

static tc_coupling coupling_of(const tc_sim *sim, const tc_tool_state *tool, const tc_knock *knock) {
    const tc_collider *collider = &tool->collider;
    const tc_scaled to_force =
        tc_scaled_of((tc_i128)collider->values.mass * sim->settings.rate, TC_KILOGRAM_BITS + TC_FREE_SPEED_BITS);
    const tc_scaled to_torque = tc_scaled_mul(to_force, tc_scaled_of(collider->inertia.radius, TC_LENGTH_BITS));
    tc_coupling coupling = {.is_loaded = knock->weight > 0};
    tc_tool_wrench *wrench = &coupling.wrench;
    const tc_xyz centre = tc_xyz_sub(collider->flight.state.centre, tool->target.position);
    for (int axis = 0; axis < 3; axis++) {
        wrench->force.e[axis] =
            tc_saturate(tc_scale_by(knock->velocity.e[axis], to_force, TC_NEWTON_BITS), TC_MAX_KNOCK);
        wrench->torque.e[axis] =
            tc_saturate(tc_scale_by(knock->whirl.e[axis], to_torque, TC_TORQUE_BITS), TC_MAX_FORCE);
        const tc_i128 lever =
            coupling.is_loaded ? tc_divide(tc_total_value(&knock->weighted_lever[axis]), knock->weight) : 0;
        wrench->lever.e[axis] = centre.e[axis] + tc_mul_shift(tc_saturate(lever, TC_ONE(TC_ARM_BITS + 6)),
                                                              collider->inertia.radius, TC_ARM_BITS);
    }
    wrench->torque = tc_xyz_add(wrench->torque,
                                tc_xyz_cross(centre, wrench->force, TC_LENGTH_BITS + TC_NEWTON_BITS - TC_TORQUE_BITS));
    return coupling;
}

void tc_read_flight(tc_sim *sim, int32_t index) {
    tc_tool_state *tool = &sim->tools[index];
    tc_collider *collider = &tool->collider;
    tc_flight *flight = &collider->flight;
    const tc_tool_motion *motion = &sim->scene.tools[index];
    const tc_mover *mover = &sim->scene.movers[index];
    if (collider->is_carried) follow_carrier(sim, tool, motion);
    if (motion->is_free) {
        flight->state = mover->state;
        flight->last_substep = sim->scene.clock->substep;
        tool->target = (tc_placement){free_frame(&motion->free, &flight->state).origin, flight->state.rotation};
        for (int32_t other = 0; other < sim->tool_count; other++)
            collider->knocks[other] = coupling_of(sim, tool, knock_of(&sim->scene, index, other));
        if (mover->has_hit_edge && !collider->warned_of_edge)
            tc_sim_notify(sim, TC_EVENT_WARNING, -1,
                          "in step %" PRId64
                          ", '%s' reached the edge of the world, 2 m from the origin, and was held to that limit",
                          sim->steps, tool->name);
        collider->warned_of_edge |= mover->has_hit_edge != 0;
    }
    const tc_matrix rotation = tc_matrix_of(flight->state.rotation);
    flight->speed = (tc_xyz_length(flight->state.velocity) +
                     2 * tc_xyz_length(spin_in(collider, &rotation, flight->state.whirl))) >>
                    TO_VELOCITY;
}
