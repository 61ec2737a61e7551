// Gathers what a run of items does to one tool, so that the shared totals are touched once a run.
#pragma once

#include "kernels/nodes.h"

typedef struct load_run {
    tc_load *target;
    tc_i128 impulse[3], moment[3], weight, weighted_lever[3];
    int64_t held_mass;
} load_run;

TC_INLINE tc_load *load_of(const tc_scene *scene, int32_t piece, int32_t tool) {
    return &scene->loads[piece * scene->count[TC_TOOLS] + tool];
}

TC_INLINE int32_t piece_of(const tc_scene *scene, int32_t slot) { return scene->node_tiles[slot / TC_TILE].piece; }

TC_INLINE void begin_run(load_run *run, tc_load *target) {
    run->target = target;
    run->weight = run->held_mass = 0;
    for (int axis = 0; axis < 3; axis++) run->impulse[axis] = run->moment[axis] = run->weighted_lever[axis] = 0;
}

TC_INLINE void end_run(const load_run *run) {
    if (!run->target) return;
    for (int axis = 0; axis < 3; axis++) {
        tc_total_add(&run->target->impulse[axis], run->impulse[axis]);
        tc_total_add(&run->target->moment[axis], run->moment[axis]);
        tc_total_add(&run->target->weighted_lever[axis], run->weighted_lever[axis]);
    }
    tc_total_add(&run->target->weight, run->weight);
    // Only `hold` has any, and its run may be all of the holds.
    TC_AS_TERMS(TC_MOST_ITEMS, tc_atomic_add(&run->target->held_mass, run->held_mass));
}

TC_INLINE void continue_run(load_run *run, tc_load *target) {
    if (run->target == target) return;
    end_run(run);
    begin_run(run, target);
}

TC_INLINE tc_xyz lever_of(tc_xyz arm) {
    for (int axis = 0; axis < 3; axis++) arm.e[axis] = tc_shift(arm.e[axis], TC_LENGTH_BITS - TC_POSITION_BITS);
    return arm;
}

// `arm` runs from the tool's origin to a place, and `weight` is that place's say in the centre of contact.
TC_INLINE void add_weight(load_run *run, tc_xyz arm, int64_t weight) {
    const tc_xyz lever = lever_of(arm);
    for (int axis = 0; axis < 3; axis++)
        run->weighted_lever[axis] = tc_wrapping_add(run->weighted_lever[axis], (tc_i128)weight * lever.e[axis]);
    run->weight += weight;
}

// Likewise, with an impulse there.
TC_INLINE void add_impulse(load_run *run, const tc_i128 impulse[3], tc_xyz arm, int64_t weight) {
    const tc_xyz lever = lever_of(arm);
    for (int axis = 0; axis < 3; axis++) {
        const int j = (axis + 1) % 3, k = (axis + 2) % 3;
        run->impulse[axis] += impulse[axis];
        run->moment[axis] = tc_wrapping_add(run->moment[axis], impulse[k] * lever.e[j] - impulse[j] * lever.e[k]);
    }
    add_weight(run, arm, weight);
}
