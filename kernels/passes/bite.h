// The `bite` pass: a blade drags tough tissue along until that takes more force than cutting it does. Like friction, it
// only ever brings a node nearer to the blade's speed, so it cannot make a step unstable.
#pragma once

#include "kernels/passes/loads.h"
#include "kernels/schedule.h"

TC_INLINE void load_tool(const tc_scene *scene, int32_t slot, int32_t tool, tc_xyz push, int64_t weight) {
    tc_i128 impulse[3];
    for (int axis = 0; axis < 3; axis++)
        impulse[axis] = (tc_i128)push.e[axis] * scene->mass[slot] * TC_ONE(TC_IMPULSE_BITS - TC_VELOCITY_BITS);
    load_run run;
    begin_run(&run, load_of(scene, piece_of(scene, slot), tool));
    add_impulse(&run, impulse, tc_xyz_sub(tc_node_position(scene, slot), scene->frames[tool].after.origin), weight);
    end_run(&run);
}

TC_INLINE void pass_bite(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    for (const tc_node_bite *bite = scene->bites + span.first; bite < scene->bites + span.end; bite++) {
        if (bite->limit == 0) continue;
        const int32_t slot = bite->slot, holder = scene->holder[slot];
        const int64_t lag = bite->speed - tc_xyz_dot(tc_node_velocity(scene, slot), bite->direction, TC_UNIT_BITS);
        if (lag <= 0) continue;
        // A held node never catches up, and passes the whole force on to its holder.
        const int64_t change = holder == TC_NODE_FREE ? tc_min(lag, bite->limit) : bite->limit;
        const tc_xyz push = tc_xyz_scale(bite->direction, change, TC_UNIT_BITS);
        load_tool(scene, slot, bite->tool, tc_xyz_scale(push, -1, 0), change * scene->mass[slot]);
        if (holder != TC_NODE_FREE) {
            load_tool(scene, slot, holder - 1, push, 0);
            continue;
        }
        for (int axis = 0; axis < 3; axis++) tc_atomic_add(&scene->push[axis][slot], push.e[axis]);
        tc_atomic_raise(&scene->pushed[slot / TC_TILE]);
    }
}
