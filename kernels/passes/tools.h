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

TC_INLINE void pass_hold(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int32_t body_index = scene->node_tiles[scene->holds[span.first].slot / TC_TILE].body;
    const tc_body_constants *body = &scene->bodies[body_index];
    if (!body->awake) return;
    const int32_t substeps = launch.round_end - launch.substep;
    load_run run;
    begin_run(&run, NULL);
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_hold *hold = &scene->holds[index];
        const int64_t mass = scene->mass[hold->slot];
        const tc_xyz position = tc_node_position(scene, hold->slot);
        continue_run(&run, load_of(scene, piece_of(scene, hold->slot), hold->tool));
        tc_i128 impulse[3];
        for (int axis = 0; axis < 3; axis++) impulse[axis] = take_reaction(scene, body, axis, hold->slot);
        if (substeps > 0) {
            const tc_xyz velocity = aim_node(scene, hold, position, substeps, &scene->reports[body_index]);
            const tc_xyz change = tc_xyz_sub(velocity, tc_node_velocity(scene, hold->slot));
            for (int axis = 0; axis < 3; axis++)
                impulse[axis] +=
                    (tc_i128)mass * (tc_shift(body->kick.gravity[axis] * substeps, TC_KICK_BITS - TC_IMPULSE_BITS) -
                                     change.e[axis] * TC_ONE(TC_IMPULSE_BITS - TC_VELOCITY_BITS));
            tc_node_set_velocity(scene, hold->slot, velocity);
            run.held_mass += mass;
        }
        add_impulse(&run, impulse, tc_xyz_sub(position, scene->frames[hold->tool].before.origin), mass);
    }
    end_run(&run);
}
