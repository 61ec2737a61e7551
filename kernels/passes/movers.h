// The tools that move of their own accord. `brace` opens a round by finding how much tissue can push each of them, and
// `carry` closes a substep by moving them. There are few, so it is one item of work.
#pragma once

#include "kernels/passes/rests.h"
#include "kernels/schedule.h"

// Jaws close as if against a damper, of this many times the mass that is near them in each substep.
enum { JAW_INERTIA = 4 };

TC_INLINE void pass_brace(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_tool_motion *tool = &scene->tools[index];
        if (!is_mover(tool)) continue;
        const int64_t rate = scene->clock->substeps_per_second;
        const tc_scaled scale =
            tool->is_free ? tool->free.inverse_mass
                          : tc_scaled_mul(tool->jaws.inverse_force, tc_scaled_of(JAW_INERTIA * rate * rate, 1));
        tc_mover *mover = &scene->movers[index];
        int64_t sum = 0; // Q16
        mover->is_stuck = false;
        for (int32_t piece = 0; piece < scene->count[TC_PIECES]; piece++) {
            tc_bearing *bearing = bearing_of(scene, piece, index);
            const tc_i128 mass = tc_total_value(&bearing->mass);
            if (mass == 0) continue;
            const tc_scaled factor = tc_scaled_mul(scene->footings[piece].heft, scale);
            sum += tc_clamp(tc_scale_by(mass, factor, 16 - TC_MASS_BITS - TC_ARM_BITS), 1, TC_ONE(50));
            mover->is_stuck |= bearing->is_stuck;
            tc_total_clear(&bearing->mass);
            bearing->is_stuck = false;
        }
        mover->sluggishness = sum;
        const int64_t one = TC_ONE(TC_UNIT_BITS), whole = sum + TC_ONE(16);
        mover->yielding = TC_GIVEN(tc_mul_div(sum, one, whole), 0, one); // A part of the whole.
    }
}

// The force that parted the jaws in this substep, over the force that closes them, in TC_UNIT_BITS.
TC_INLINE int64_t take_resistance(const tc_scene *scene, int32_t index) {
    const tc_scaled scale =
        tc_scaled_mul(scene->tools[index].jaws.inverse_force, tc_scaled_of(scene->clock->substeps_per_second, 1));
    int64_t sum = 0;
    for (int32_t piece = 0; piece < scene->count[TC_PIECES]; piece++) {
        tc_bearing *bearing = bearing_of(scene, piece, index);
        const tc_i128 news = tc_wrapping_add(take_news(&bearing->squeeze[0], &bearing->seen_squeeze[0]),
                                             take_news(&bearing->squeeze[1], &bearing->seen_squeeze[1]));
        if (news == 0) continue;
        const tc_scaled factor = tc_scaled_mul(scene->footings[piece].heft, scale);
        sum += tc_saturate(tc_scale_by(news, factor, TC_UNIT_BITS - TC_IMPULSE_BITS - TC_MASS_BITS), TC_ONE(50));
    }
    return sum;
}

// Sets where the jaws are at the end of `substep`.
TC_INLINE void work_jaws(const tc_scene *scene, int32_t index, int32_t substep) {
    const tc_jaw_constants *jaws = &scene->tools[index].jaws;
    const int64_t substeps = scene->clock->substeps, fastest = (jaws->travel + substeps - 1) / substeps;
    tc_mover *mover = &scene->movers[index];
    const int64_t excess = take_resistance(scene, index) - TC_ONE(TC_UNIT_BITS);
    int64_t change = -fastest;
    if (mover->sluggishness > 0)
        change = tc_saturate(
            tc_divide((tc_i128)excess * TC_ONE(TC_LENGTH_BITS + 16 - TC_UNIT_BITS), mover->sluggishness), fastest);
    if (mover->pinched) change = tc_max(change, 0);
    const int64_t least =
        jaws->least[0] + tc_mul_div(jaws->least[1] - jaws->least[0], tc_min(substep + 1, substeps), substeps);
    mover->offset[BEFORE] = mover->offset[AFTER];
    mover->offset[AFTER] = tc_clamp(mover->offset[AFTER] + change, tc_max(least, 0), jaws->most);
}

// Before the first substep, in which jaws carry on as they last moved.
TC_INLINE void start_mover(const tc_scene *scene, int32_t index) {
    const tc_tool_motion *tool = &scene->tools[index];
    tc_mover *mover = &scene->movers[index];
    mover->offset[BEFORE] = tool->jaws.start;
    mover->offset[AFTER] = tc_clamp(tool->jaws.start + tool->jaws.last_change, tool->jaws.least[0], tool->jaws.most);
    if (!tool->is_free) return;
    const int64_t substep = scene->clock->substep;
    mover->state = tool->free.start;
    begin_flight(scene, index, (substep + tc_min(tool->free.last_substep, 2 * substep)) / 2);
}

TC_INLINE void pass_carry(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)span;
    const int32_t tools = scene->count[TC_TOOLS];
    for (int32_t index = 0; index < tools; index++) {
        const tc_tool_motion *tool = &scene->tools[index];
        scene->movers[index].pinched = 0;
        if (tool->is_free)
            resist_rolling(&scene->movers[index],
                           tool->free.feels_tissue ? tc_xyz_add(feel_tissue(scene, index), feel_fabrics(scene, index))
                                                   : tc_xyz_all(0));
    }
    solve_rests(scene);
    const bool is_last = launch.substep + 1 == scene->clock->substeps;
    for (int32_t index = 0; index < tools; index++) {
        const tc_tool_motion *tool = &scene->tools[index];
        if (tool->has_jaws) work_jaws(scene, index, launch.substep + 1);
        if (!tool->is_free) continue;
        scene->movers[index].state = coast(scene, &tool->free, &scene->movers[index]);
        begin_flight(scene, index, is_last ? 0 : scene->clock->substep);
    }
}
