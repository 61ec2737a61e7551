// `rouse` starts a step for each particle. `fold` finds how far each fold is from its pose, and `drift` moves each
// particle as if nothing held it to the others.
#pragma once

#include "kernels/passes/fabrics/motes.h"

// The share that a rate takes in one implicit step. Both are in Q32.
TC_INLINE int64_t implicit_share(int64_t rate) { return part_of(rate, TC_ONE(32), 32); }

TC_INLINE void pass_rouse(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_fabric_constants *fabric = fabric_of(scene, index);
        if (!fabric->awake) continue;
        const tc_particle_start *start = &scene->particle_starts[index];
        const tc_traits *traits = &scene->knits[index].traits;
        scene->spots[index].position = start->position;
        scene->spots[index].mobility = start->mobility;
        tc_mote *mote = &scene->motes[index];
        mote->aim = start->position;
        mote->way = start->way;
        mote->stillness = start->stillness;
        mote->is_falling = start->is_falling;
        mote->sunk = start->sunk;
        mote->last_leaning = start->leaning;
        mote->radius = traits->radius;
        mote->grip = start->grip;
        const int64_t felt = TC_ONE(16) - tc_shift(traits->gravity_falloff * fabric->uprightness, 16);
        mote->fall = tc_xyz_scale(fabric->fall, tc_mul_shift(start->weight, traits->gravity * felt, 32), TC_UNIT_BITS);
        const int64_t rate = tc_mul_shift(traits->damping + fabric->settling, fabric->duration, TC_DURATION_BITS - 16);
        mote->damping = implicit_share(rate);
        mote->longest_way = tc_mul_shift(traits->max_speed, fabric->duration, 16 + TC_DURATION_BITS - TC_LENGTH_BITS);
    }
}

// Each particle's mass is shared among its folds, so that all of them can act at once. A fold has its true stiffness
// unless that would overshoot with its share.
TC_OUTLINE void weigh_fold(const tc_scene *scene, const tc_fold *fold, tc_fold_work *work) {
    int64_t mobilities[4];
    tc_i128 sum = 1;
    for (int i = 0; i < 4; i++) {
        mobilities[i] = tc_mul_shift(scene->spots[fold->particles[i]].mobility, fold->weights[i], TC_TERM_BITS);
        sum +=
            tc_shift128((tc_i128)tc_abs(mobilities[i]) * scene->knits[fold->particles[i]].fold_leaning, TC_TERM_BITS);
    }
    const int64_t total = tc_max(tc_saturate(sum, INT64_MAX), softness_of(&scene->fabrics[fold->fabric], fold->give));
    for (int i = 0; i < 4; i++)
        work->gains[i] = (int32_t)tc_saturate(tc_over(mobilities[i], tc_reciprocal_of(total), TC_GAIN_BITS), INT32_MAX);
}

TC_INLINE tc_xyz coasted(const tc_scene *scene, int32_t particle) {
    return tc_xyz_add(scene->spots[particle].position, scene->motes[particle].way);
}

TC_INLINE void pass_fold(const tc_scene *scene, tc_launch launch, tc_span span) {
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_fold *fold = &scene->folds[index];
        if (!scene->fabrics[fold->fabric].awake) continue;
        tc_fold_work *work = &scene->fold_work[index];
        if (launch.substep == 0) weigh_fold(scene, fold, work);
        tc_xyz at[4], sum;
        TC_UNROLL
        for (int i = 0; i < 4; i++) at[i] = coasted(scene, fold->particles[i]);
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            tc_i128 total = 0;
            TC_UNROLL
            for (int i = 1; i < 4; i++) total += (tc_i128)((at[i].e[axis] - at[0].e[axis]) >> 4) * fold->weights[i];
            sum.e[axis] = (int64_t)tc_shift128(total, TC_TERM_BITS - 4);
        }
        if (fold->height != 0)
            sum = tc_advance(sum, tc_unit(across_arms(arm_between(at[0], at[1]), arm_between(at[3], at[2]))),
                             -fold->height);
        for (int axis = 0; axis < 3; axis++)
            work->error[axis] = (int32_t)tc_saturate(tc_shift(sum.e[axis], 4), INT32_MAX);
    }
}

TC_INLINE tc_xyz gather_folds(const tc_scene *scene, const tc_knit *knit) {
    tc_i128 sum[3] = {0, 0, 0};
    for (int32_t i = knit->first_fold; i < knit->end_fold; i++) {
        const uint32_t term = (uint32_t)scene->fold_terms[i];
        const tc_fold_work *work = &scene->fold_work[term / 4];
        for (int axis = 0; axis < 3; axis++) sum[axis] -= (int64_t)work->error[axis] * work->gains[term % 4] >> 6;
    }
    tc_xyz way;
    for (int axis = 0; axis < 3; axis++)
        way.e[axis] = tc_saturate(tc_shift128(sum[axis], TC_GAIN_BITS - 4 - 6), TC_ONE(56));
    return way;
}

// The root takes it along by as much of its own motion as the particle does not feel. Returns its way.
TC_OUTLINE tc_xyz carry_particle(const tc_fabric_constants *fabric, const tc_traits *traits, int32_t substep,
                                 tc_mote *mote) {
    tc_sweep unfelt = {{{0, 0, 0}}, {{0, 0, 0}}};
    for (int i = 0; i < 2; i++) {
        const int64_t share = i == 0 ? traits->world_inertia : traits->local_inertia;
        unfelt.way =
            tc_xyz_add(unfelt.way, tc_xyz_sub(fabric->moved[i].way, tc_xyz_scale(fabric->felt[i].way, share, 16)));
        unfelt.turn =
            tc_xyz_add(unfelt.turn, tc_xyz_sub(fabric->moved[i].turn, tc_xyz_scale(fabric->felt[i].turn, share, 16)));
    }
    const tc_xyz along = tc_xyz_cross(unfelt.turn, tc_xyz_sub(mote->before, root_origin(fabric, substep)), 40);
    const tc_xyz inward = within_reach(tc_xyz_cross(unfelt.turn, within_reach(along), 40));
    mote->carried = within_reach(tc_xyz_add(tc_xyz_add(unfelt.way, along), tc_xyz_narrow(inward, 1)));
    const tc_xyz turned = tc_xyz_add(mote->way, tc_xyz_cross(unfelt.turn, mote->way, 40));
    return tc_xyz_sub(turned, tc_xyz_scale(inward, traits->centrifugal, 16));
}

// A flow pushes across a strand or a sheet by the square of its speed that way, and only a little along it.
TC_OUTLINE tc_xyz blow_particle(const tc_fabric_constants *fabric, const tc_breeze *breeze, tc_xyz way) {
    const tc_xyz relative = within_reach(tc_xyz_sub(breeze->way, way)), rest = tc_xyz_across(relative, breeze->axis);
    const tc_xyz axial = tc_xyz_sub(relative, rest);
    for (int i = 0; i < 2; i++) {
        const tc_xyz part = (i == 0) == (fabric->is_sheet != 0) ? axial : rest;
        const int64_t rate = tc_saturate(
            tc_shift128((tc_i128)breeze->drag * tc_quick_length(part), 16 + TC_LENGTH_BITS - 32 + 5 * i), TC_ONE(60));
        way = tc_xyz_add(way, tc_xyz_scale(part, implicit_share(rate), 32));
    }
    return way;
}

// Its holder bears its weight and its inertia, or else the force of its spring.
TC_OUTLINE tc_xyz hold_particle(const tc_scene *scene, int32_t index, int32_t substep, tc_xyz position) {
    const tc_particle_start *start = &scene->particle_starts[index];
    const tc_fabric_constants *fabric = fabric_of(scene, index);
    const tc_frame root = root_frame(scene, fabric, substep);
    tc_mote *mote = &scene->motes[index];
    mote->aim = start->grip == TC_GRIP_WORLD  ? start->offset
                : start->grip == TC_GRIP_TOOL ? tc_to_world(&scene->frames[start->tool].after, start->offset)
                                              : posed_position(scene, index, &root, substep);
    tc_xyz change = tc_xyz_sub(mote->aim, position);
    if (start->grip == TC_GRIP_SPRING) {
        const tc_traits *traits = &scene->knits[index].traits;
        const int64_t detuning = (tc_scramble((uint64_t)index + 1) - TC_ONE(31)) * traits->spring_noise >> 32;
        const int64_t cycles =
            tc_mul_shift(traits->spring * (TC_ONE(16) + detuning), fabric->duration, TC_DURATION_BITS + 8);
        const int64_t stiffness = tc_mul_shift(cycles, cycles * 10106, 48 + 8 - 32); // 4π² is 10106 / 256.
        change = tc_xyz_scale(change, implicit_share(stiffness), 32);
    }
    if (start->tool >= 0) tug_holder(scene, index, mote->aim, pull_on_mass(fabric, tc_xyz_negate(change), start->mass));
    return tc_xyz_add(position, change);
}

TC_INLINE void pass_drift(const tc_scene *scene, tc_launch launch, tc_span span) {
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_knit *knit = &scene->knits[index];
        const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
        if (!fabric->awake) continue;
        tc_mote *mote = &scene->motes[index];
        mote->before = scene->spots[index].position;
        tc_xyz stillness = mote->stillness, position = mote->before, way = mote->way;
        if (mote->is_falling)
            for (int axis = 0; axis < 3; axis++) mote->stillness.e[axis] += mote->fall.e[axis];
        if (fabric->is_carried) {
            way = carry_particle(fabric, &knit->traits, launch.substep, mote);
            stillness =
                tc_xyz_sub(stillness, tc_xyz_sub(fabric->root_way,
                                                 tc_xyz_scale(fabric->felt[1].way, knit->traits.local_inertia, 16)));
            stillness = tc_xyz_add(stillness, tc_xyz_scale(fabric->felt[0].way, knit->traits.world_inertia, 16));
            position = tc_xyz_add(position, mote->carried);
        }
        way = tc_between(tc_xyz_scale(way, fabric->kept, 32), stillness, mote->damping, 32);
        way = tc_xyz_add(way, mote->fall);
        if (fabric->feels_flows) way = blow_particle(fabric, &scene->breezes[index], way);
        way = tc_within(tc_xyz_add(way, gather_folds(scene, knit)), mote->longest_way);
        position = tc_xyz_add(position, way);
        if (mote->grip != TC_GRIP_NONE) position = hold_particle(scene, index, launch.substep, position);
        scene->spots[index].position = within_reach(position);
    }
}
