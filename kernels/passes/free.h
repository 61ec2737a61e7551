// How a free rigid body moves, and what tissue does to it.
#pragma once

#include "kernels/passes/parts.h"

#define FREE_SPEED_LIMIT (TC_MOST_FREE_SPEED / 2)
enum { TO_TRAVEL = TC_FREE_SPEED_BITS + TC_SUBSTEP_BITS - TC_LENGTH_BITS };
// The moment that resists rolling, as one part in this many of the contact force times the radius of gyration.
enum { ROLLING_ON_TISSUE = 40, ROLLING_ON_TOOLS = 400 };

TC_INLINE tc_xyz spin_of(const tc_mover *mover) {
    return tc_xyz_saturate(tc_transform(&mover->inverse_inertia, mover->state.whirl, TC_ARM_BITS), FREE_SPEED_LIMIT);
}

TC_INLINE tc_quaternion turn_by(tc_quaternion q, tc_xyz half_angle) {
    if (tc_xyz_peak(half_angle) == 0) return q;
    const tc_xyz part = tc_xyz_of(q.e[1], q.e[2], q.e[3]);
    const tc_xyz change =
        tc_xyz_add(tc_xyz_scale(half_angle, q.e[0], TC_UNIT_BITS), tc_xyz_cross(half_angle, part, TC_UNIT_BITS));
    q.e[0] -= tc_xyz_dot(half_angle, part, TC_UNIT_BITS);
    for (int axis = 0; axis < 3; axis++) q.e[1 + axis] += change.e[axis];
    // Newton's iteration for one over its length, which a turn leaves under √2, and each iteration under 1.
    for (int iteration = 0; iteration < 3; iteration++) {
        const int64_t factor =
            3 * TC_ONE(2 * TC_UNIT_BITS) - TC_GIVEN(tc_quaternion_dot(q, q), 0, TC_ONE(2 * TC_UNIT_BITS + 1));
        for (int i = 0; i < 4; i++) q.e[i] = tc_mul_shift(q.e[i], factor, 2 * TC_UNIT_BITS + 1);
    }
    return TC_GIVEN_WITHIN(q, TC_MOST_UNIT);
}

// Where it is after a substep at its present speed. The edge of the world is a wall to its centre.
TC_INLINE tc_free_state coast(const tc_scene *scene, const tc_free_constants *free, tc_mover *mover) {
    const int64_t substep = scene->clock->substep,
                  edge = (int64_t)TC_STATE_LIMIT << (TC_LENGTH_BITS - TC_POSITION_BITS);
    tc_free_state state = mover->state;
    state.centre = tc_xyz_add(state.centre, tc_xyz_scale(state.velocity, substep, TO_TRAVEL));
    for (int axis = 0; axis < 3; axis++) {
        if (tc_abs(state.centre.e[axis]) <= edge) continue;
        state.centre.e[axis] = tc_clamp(state.centre.e[axis], -edge, edge);
        state.velocity.e[axis] = 0;
        mover->has_hit_edge = true;
    }
    const tc_xyz half_angle =
        tc_xyz_scale(tc_xyz_scale(spin_of(mover), substep, TO_TRAVEL), free->inverse_radius, 63 - TC_UNIT_BITS);
    state.rotation = turn_by(state.rotation, tc_xyz_saturate(half_angle, TC_ONE(TC_UNIT_BITS - 2)));
    return state;
}

TC_INLINE tc_frame free_frame(const tc_free_constants *free, const tc_free_state *state) {
    tc_frame frame;
    frame.rotation = tc_matrix_of(state->rotation);
    // Either the centre is in the world, or the tool is where it was put.
    frame.origin = TC_GIVEN_WITHIN(tc_xyz_sub(state->centre, tc_rotate(&frame.rotation, free->centre)), TC_METRES(16));
    return frame;
}

// Gives it gravity and drag for that time, and sets its frames to where it is and where it would then go.
TC_INLINE void begin_flight(const tc_scene *scene, int32_t tool, int64_t duration) {
    const tc_free_constants *free = &scene->tools[tool].free;
    tc_mover *mover = &scene->movers[tool];
    tc_free_state *state = &mover->state;
    const int64_t lost = tc_mul_shift(scene->clock->drag, duration, 16 + TC_SUBSTEP_BITS - 32);
    const int64_t kept = TC_ONE(32) - tc_min(lost, TC_ONE(32));
    const tc_xyz fall = tc_xyz_scale(scene->clock->gravity, duration, TC_SUBSTEP_BITS);
    state->velocity = tc_xyz_saturate(tc_xyz_add(tc_xyz_scale(state->velocity, kept, 32), fall), TC_MOST_FREE_SPEED);
    state->whirl = tc_xyz_scale(state->whirl, kept, 32);
    tc_tool_frames *frames = &scene->frames[tool];
    frames->before = frames->round_end = free_frame(free, state);
    for (int axis = 0; axis < 3; axis++)
        mover->inverse_inertia.row[axis] =
            tc_rotate(&frames->before.rotation, tc_rotate(&free->inverse_inertia, frames->before.rotation.row[axis]));
    const tc_free_state next = coast(scene, free, mover);
    frames->after = free_frame(free, &next);
}

TC_INLINE void jolt(tc_mover *mover, tc_xyz velocity, tc_xyz whirl) {
    mover->state.velocity = tc_xyz_saturate(tc_xyz_add(mover->state.velocity, velocity), FREE_SPEED_LIMIT);
    mover->state.whirl = tc_xyz_saturate(tc_xyz_add(mover->state.whirl, whirl), FREE_SPEED_LIMIT);
}

TC_INLINE tc_knock *knock_of(const tc_scene *scene, int32_t free, int32_t tool) {
    return &scene->knocks[free * scene->count[TC_TOOLS] + tool];
}

TC_INLINE void add_knock(tc_knock *knock, tc_xyz velocity, tc_xyz whirl) {
    knock->velocity = tc_xyz_saturate(tc_xyz_add(knock->velocity, velocity), TC_MOST_KNOCK);
    knock->whirl = tc_xyz_saturate(tc_xyz_add(knock->whirl, whirl), TC_MOST_KNOCK);
}

// What has been added to `total` since it was `seen`.
TC_INLINE tc_i128 take_news(const tc_total *total, tc_total *seen) {
    const tc_i128 news = tc_wrapping_sub(tc_total_value(total), tc_total_value(seen));
    *seen = *total;
    return news;
}

// Nothing comes to rest on soft tissue without this. Like a piece, the body is drawn toward the motion of its ground,
// which feels the pull. One that is sliding is only slowed along the force on it.
TC_INLINE void damp_on_tissue(const tc_scene *scene, int32_t tool, tc_xyz push) {
    const tc_free_constants *free = &scene->tools[tool].free;
    if (free->ground == 0) return;
    tc_mover *mover = &scene->movers[tool];
    const tc_tool_motion *ground = &scene->tools[free->ground - 1];
    const tc_xyz arm = tc_xyz_sub(mover->state.centre, scene->frames[free->ground - 1].before.origin);
    // A ground is not a free body, so in a step it does no more than cross the world and turn over.
    const tc_xyz drift = TC_GIVEN_WITHIN(ground->velocity, TC_ONE(TC_VELOCITY_BITS + 18));
    const tc_xyz spin = TC_GIVEN_WITHIN(ground->spin, TC_ONE(36));
    const tc_xyz there = tc_xyz_add(tc_xyz_scale(drift, TC_ONE(TC_FREE_SPEED_BITS - TC_VELOCITY_BITS), 0),
                                    tc_xyz_cross(spin, arm, 20 + TC_LENGTH_BITS - TC_FREE_SPEED_BITS));
    const tc_xyz ground_whirl = tc_xyz_scale(spin, free->radius * 2 / 3, 20 + TC_LENGTH_BITS - TC_FREE_SPEED_BITS);
    const int64_t share =
        tc_min(tc_mul_shift(free->damping, scene->clock->substep, 16 + TC_SUBSTEP_BITS - 32), TC_ONE(32));
    tc_xyz velocity =
        tc_xyz_scale(tc_xyz_sub(tc_xyz_saturate(there, FREE_SPEED_LIMIT), mover->state.velocity), share, 32);
    tc_xyz whirl =
        tc_xyz_scale(tc_xyz_sub(tc_xyz_saturate(ground_whirl, FREE_SPEED_LIMIT), mover->state.whirl), share, 32);
    if (!mover->is_stuck) {
        tc_xyz_split(push, &push);
        velocity = tc_xyz_sub(velocity, tc_xyz_across(velocity, push));
        whirl = tc_xyz_all(0);
    }
    jolt(mover, velocity, whirl);
    add_knock(knock_of(scene, tool, free->ground - 1), velocity, whirl);
}

// Gives it the impulses that tissue has put in its loads in this substep. Returns their sum.
TC_INLINE tc_xyz feel_tissue(const tc_scene *scene, int32_t tool) {
    const tc_free_constants *free = &scene->tools[tool].free;
    const tc_scaled over_radius = tc_scaled_of(free->inverse_radius, 62 - TC_LENGTH_BITS + TC_POSITION_BITS);
    tc_xyz velocity = tc_xyz_all(0), whirl = tc_xyz_all(0);
    for (int32_t piece = 0; piece < scene->count[TC_PIECES]; piece++) {
        const tc_load *load = load_of(scene, piece, tool);
        if (tc_total_value(&load->weight) == 0) continue;
        tc_bearing *bearing = bearing_of(scene, piece, tool);
        const tc_scaled ratio = tc_scaled_mul(scene->footings[piece].heft, free->inverse_mass);
        const int bits = TC_FREE_SPEED_BITS - TC_IMPULSE_BITS - TC_MASS_BITS;
        for (int axis = 0; axis < 3; axis++) {
            const tc_i128 impulse = take_news(&load->impulse[axis], &bearing->impulse[axis]);
            const tc_i128 turning = take_news(&load->moment[axis], &bearing->moment[axis]);
            velocity.e[axis] += tc_saturate(tc_scale_by(impulse, ratio, bits), FREE_SPEED_LIMIT);
            whirl.e[axis] +=
                tc_saturate(tc_scale_by(turning, tc_scaled_mul(ratio, over_radius), bits), 64 * FREE_SPEED_LIMIT);
        }
    }
    const tc_xyz to_origin =
        free_lever(free, tc_xyz_scale(tc_rotate(&scene->frames[tool].after.rotation, free->centre), -1, 0));
    jolt(&scene->movers[tool], velocity, tc_xyz_add(whirl, tc_xyz_cross(to_origin, velocity, TC_ARM_BITS)));
    if (tc_xyz_peak(velocity) > 0) damp_on_tissue(scene, tool, velocity);
    return velocity;
}

// Gives it the pulls of fabrics in this substep. Returns their sum.
TC_INLINE tc_xyz feel_fabrics(const tc_scene *scene, int32_t tool) {
    tc_free_tug *tug = &scene->free_tugs[tool];
    if (scene->count[TC_FABRICS] == 0) return tc_xyz_all(0);
    tc_xyz velocity, whirl;
    const tc_scaled factor =
        tc_scaled_mul(scene->tools[tool].free.inverse_mass, tc_scaled_of(scene->clock->substep, TC_SUBSTEP_BITS));
    for (int axis = 0; axis < 3; axis++) {
        velocity.e[axis] = tc_saturate(
            tc_scale_by(tc_total_value(&tug->pull[axis]), factor, TC_FREE_SPEED_BITS - TC_PULL_BITS), FREE_SPEED_LIMIT);
        whirl.e[axis] =
            tc_saturate(tc_scale_by(tc_total_value(&tug->moment[axis]), factor, TC_FREE_SPEED_BITS - TC_PULL_BITS),
                        FREE_SPEED_LIMIT);
        tc_total_clear(&tug->pull[axis]);
        tc_total_clear(&tug->moment[axis]);
    }
    jolt(&scene->movers[tool], velocity, whirl);
    return velocity;
}

TC_INLINE void resist_rolling(tc_mover *mover, tc_xyz tissue_push) {
    tc_xyz lost = mover->state.whirl;
    tc_xyz_limit(&lost, tc_xyz_length(tissue_push) / ROLLING_ON_TISSUE + mover->pressure / ROLLING_ON_TOOLS);
    mover->state.whirl = tc_xyz_saturate(tc_xyz_sub(mover->state.whirl, lost), TC_MOST_FREE_SPEED);
    mover->pressure = 0;
}
