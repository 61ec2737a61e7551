// The `pose` pass places each tool within the step. The `hold` pass closes a round for each held node, by passing the
// forces on it to its holder, and opens the next, by aiming it at where the holder will then have it.
#pragma once

#include "kernels/passes/movers.h"

TC_INLINE void pass_pose(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int32_t substeps = scene->clock->substeps;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_tool_motion *tool = &scene->tools[index];
        tc_tool_frames *frames = &scene->frames[index];
        if (launch.substep == 0 && (tool->is_free || tool->has_jaws)) start_mover(scene, index);
        if (tool->is_free) continue;
        if (tool->moves) {
            frames->before = tc_frame_between(&tool->from, &tool->to, launch.substep, substeps);
            frames->after = tc_frame_between(&tool->from, &tool->to, tc_min(launch.substep + 1, substeps), substeps);
            frames->round_end = tc_frame_between(&tool->from, &tool->to, launch.round_end, substeps);
        } else if (launch.substep == 0) {
            frames->before = frames->after = frames->round_end = tc_frame_of(&tool->to);
        }
    }
}

// It would give a full node more than the speed of light. Much more would overflow its moment.
#define MOST_REACTION ((tc_i128)1 << (TC_IMPULSE_BITS + TC_MASS_BITS + 36))

TC_INLINE tc_i128 take_reaction(const tc_scene *scene, const tc_body_constants *body, int axis, int32_t slot) {
    const int64_t force = scene->reaction[axis][slot] * TC_ONE(32) + (uint32_t)scene->reaction[3 + axis][slot];
    scene->reaction[axis][slot] = scene->reaction[3 + axis][slot] = 0;
    const tc_i128 impulse =
        tc_shift128((tc_i128)force * body->kick.gain, TC_KICK_BITS - TC_IMPULSE_BITS - TC_MASS_BITS - body->gain_shift);
    if (impulse > MOST_REACTION) return MOST_REACTION;
    return impulse < -MOST_REACTION ? -MOST_REACTION : impulse;
}

TC_INLINE tc_xyz aim_node(const tc_scene *scene, const tc_hold *hold, tc_xyz position, int32_t substeps,
                          tc_body_report *report) {
    if (!scene->tools[hold->tool].moves) return tc_xyz_of(0, 0, 0);
    const tc_xyz way = tc_xyz_sub(tc_to_world(&scene->frames[hold->tool].round_end, hold->offset), position);
    tc_xyz velocity = tc_xyz_ratio(way, TC_ONE(TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_LENGTH_BITS),
                                   (int64_t)substeps * scene->clock->substep);
    if (tc_xyz_peak(velocity) > TC_STATE_LIMIT) {
        tc_atomic_add(&report->clamps[TC_CLAMP_SPEED], 1);
        const int64_t peak = tc_xyz_peak(velocity);
        velocity =
            TC_GIVEN_WITHIN(tc_xyz_ratio(velocity, TC_STATE_LIMIT, peak), TC_STATE_LIMIT); // None passes the peak.
    }
    return velocity;
}

TC_INLINE tc_i128 wrapping_product(tc_i128 a, int64_t b) { return TC_WRAPPED((tc_i128)((tc_u128)a * (tc_u128)b)); }

// Adds the weight of the run's nodes. Its moment follows from their weighted levers, so no node need work out its own.
TC_INLINE void end_holds(load_run *run, tc_xyz fall) {
    for (int axis = 0; axis < 3; axis++) {
        const int j = (axis + 1) % 3, k = (axis + 2) % 3;
        run->impulse[axis] += run->weight * fall.e[axis];
        run->moment[axis] =
            tc_wrapping_add(run->moment[axis], tc_wrapping_sub(wrapping_product(run->weighted_lever[j], fall.e[k]),
                                                               wrapping_product(run->weighted_lever[k], fall.e[j])));
    }
    end_run(run);
}

TC_INLINE bool has_reaction(const tc_scene *scene, int32_t slot) {
    int32_t any = 0;
    TC_UNROLL
    for (int word = 0; word < 6; word++) any |= scene->reaction[word][slot];
    return any != 0;
}

TC_INLINE void pass_hold(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int32_t body_index = scene->node_tiles[scene->holds[span.first].slot / TC_TILE].body;
    const tc_body_constants *body = &scene->bodies[body_index];
    if (!body->awake) return;
    const int32_t substeps = launch.round_end - launch.substep;
    tc_xyz fall;
    for (int axis = 0; axis < 3; axis++)
        fall.e[axis] = tc_shift(body->kick.gravity[axis] * substeps, TC_KICK_BITS - TC_IMPULSE_BITS);
    load_run run;
    begin_run(&run, NULL);
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_hold *hold = &scene->holds[index];
        const int32_t slot = hold->slot;
        const int64_t mass = scene->mass[slot];
        const tc_xyz position = tc_node_position(scene, slot);
        const tc_xyz arm = tc_xyz_sub(position, scene->frames[hold->tool].before.origin);
        tc_load *load = load_of(scene, piece_of(scene, slot), hold->tool);
        if (load != run.target) {
            end_holds(&run, fall);
            begin_run(&run, load);
        }
        tc_xyz change = tc_xyz_all(0);
        if (substeps > 0) {
            const tc_xyz velocity = aim_node(scene, hold, position, substeps, &scene->reports[body_index]);
            change = tc_xyz_sub(velocity, tc_node_velocity(scene, slot));
            tc_node_set_velocity(scene, slot, velocity);
            run.held_mass += mass;
        }
        add_weight(&run, arm, mass);
        if ((change.e[0] | change.e[1] | change.e[2]) == 0 && !has_reaction(scene, slot)) continue;
        tc_i128 impulse[3];
        for (int axis = 0; axis < 3; axis++)
            impulse[axis] = take_reaction(scene, body, axis, slot) -
                            (tc_i128)mass * (change.e[axis] * TC_ONE(TC_IMPULSE_BITS - TC_VELOCITY_BITS));
        add_impulse(&run, impulse, arm, 0);
    }
    end_holds(&run, fall);
}
