// The passes over bonds in each substep. `press` works out what each must do, and `give` gathers that at the nodes.
#pragma once

#include "kernels/passes/bonds.h"
#include "kernels/passes/common.h"

// From each product at a node, so that their sum fits.
enum { SUM_SHIFT = 16 };

TC_INLINE tc_xyz press_contact(const tc_scene *scene, const tc_bond *bond, tc_pairing *pairing) {
    const standing now = find_standing(scene, bond, pairing, AFTER);
    pairing->forgone = tc_max(pairing->forgone - pairing->release, 0);
    const int64_t depth = now.depth - pairing->forgone;
    if (depth <= 0) {
        pairing->anchor = now.span;
        pairing->is_stuck = false;
        return tc_xyz_all(0);
    }
    tc_xyz slip = slip_of(pairing, now.span);
    pairing->is_stuck =
        limit_slip(&slip, now.normal, tc_mul_shift(depth, pairing->friction, 16)) && pairing->friction > 0;
    pairing->anchor = tc_xyz_sub(now.span, slip);
    const tc_xyz correction = tc_xyz_sub(tc_xyz_scale(now.normal, depth, TC_UNIT_BITS), slip);
    if (pairing->kind != TC_BOND_DENT) return correction;
    pairing->tool_point = tc_xyz_saturate(tc_xyz_scale(now.span, -1, 0), TC_MOST_SPAN);
    return tc_rotate(&scene->frames[bond->tool].after.rotation, correction);
}

TC_INLINE tc_xyz press_stitch(const tc_scene *scene, const tc_bond *bond, tc_pairing *pairing, tc_xyz span,
                              int32_t substep) {
    const int64_t from = bond->length[0], to = bond->length[1];
    const int64_t change = tc_mul_div(to - from, substep + 1, scene->clock->substeps);
    const int64_t length = TC_GIVEN(from + change, tc_min(from, to), tc_max(from, to)); // The substep is in the step.
    tc_xyz allowed = span;
    pairing->is_stuck = !tc_xyz_limit(&allowed, length);
    return tc_xyz_sub(allowed, span);
}

TC_INLINE void load_bonded_tool(const tc_scene *scene, const tc_bond *bond, const tc_pairing *pairing, tc_xyz change,
                                load_run *run) {
    tc_i128 impulse[3];
    bond_impulse(scene, pairing, 1, change, TC_ONE(TC_TERM_BITS), impulse);
    const tc_xyz place = part_to_world(scene, bond->tool, bond->jaw, AFTER, pairing->tool_point);
    // As a collider weighs its points: by their depth and their mass.
    const int64_t depth =
        tc_mul_shift(tc_xyz_peak(change), scene->clock->substep, TC_CHANGE_BITS + TC_SUBSTEP_BITS - TC_LENGTH_BITS);
    continue_run(run, load_of(scene, pairing->pieces[1], bond->tool));
    add_impulse(run, impulse, tc_xyz_sub(place, scene->frames[bond->tool].after.origin),
                tc_mul_shift(depth, pairing->mass, 4 + TC_BOND_MASS_BITS - TC_MASS_BITS) + 1);
    if (bond->jaw != 0) squeeze_jaw(scene, pairing->pieces[1], bond->tool, bond->jaw, impulse);
}

TC_INLINE void press_bond(const tc_scene *scene, const tc_bond *bond, tc_pairing *pairing, int32_t substep,
                          load_run *run) {
    tc_xyz correction;
    if (pairing->kind <= TC_BOND_DENT) {
        correction = press_contact(scene, bond, pairing);
    } else if (pairing->kind == TC_BOND_STITCH) {
        correction = press_stitch(scene, bond, pairing, bond_span(scene, bond, pairing, AFTER), substep);
    } else {
        correction = tc_xyz_scale(bond_span(scene, bond, pairing, AFTER), -pairing->firmness, TC_UNIT_BITS);
        pairing->is_stuck = true;
    }
    if (has_tool(pairing->kind)) correction = tissue_share(scene, bond->tool, correction);
    tc_xyz change = tc_xyz_scale(correction, scene->clock->substeps_per_second, TC_LENGTH_BITS - TC_CHANGE_BITS);
    const int64_t peak = tc_xyz_peak(change);
    if (peak > TC_MOST_CHANGE) {
        tc_atomic_add(&scene->reports[scene->pieces[pairing->pieces[1]].body].clamps[TC_CLAMP_FORCE], 1);
        change = tc_xyz_saturate(tc_xyz_ratio(change, TC_MOST_CHANGE, peak), TC_MOST_CHANGE);
    }
    for (int axis = 0; axis < 3; axis++) {
        pairing->change[axis] = (int32_t)change.e[axis];
        pairing->total.e[axis] += change.e[axis];
    }
    if (peak > 0 && has_tool(pairing->kind)) load_bonded_tool(scene, bond, pairing, change, run);
}

TC_INLINE void pass_press(const tc_scene *scene, tc_launch launch, tc_span span) {
    load_run run;
    begin_run(&run, NULL);
    TC_EACH_LIVE(index, span, scene->clock->bonds) {
        tc_pairing *pairing = &scene->pairings[index];
        if (pairing->count > 0) press_bond(scene, &scene->bonds[index], pairing, launch.substep, &run);
    }
    end_run(&run);
}

// Holds a node to the limits of its formats, as the wide passes do. Returns its position, both words together.
TC_OUTLINE int64_t limit_node(tc_body_report *report, int64_t position, int64_t before, int64_t *velocity,
                              int64_t substep) {
    const int64_t limited = tc_clamp(*velocity, -TC_STATE_LIMIT, TC_STATE_LIMIT);
    tc_atomic_add(&report->clamps[TC_CLAMP_SPEED], limited != *velocity);
    *velocity = limited;
    position += (limited - before) * substep;
    if (tc_abs(position >> 32) <= TC_STATE_LIMIT) return position;
    tc_atomic_add(&report->clamps[TC_CLAMP_EDGE], 1);
    *velocity = 0;
    return tc_clamp(position >> 32, -TC_STATE_LIMIT, TC_STATE_LIMIT) * TC_ONE(32);
}

// What `push` does to a vector of nodes, for one. Bonded nodes are scattered, so most of a vector would be wasted.
TC_INLINE void nudge_node(const tc_scene *scene, tc_bond_node node, int64_t substep, const int64_t sum[3]) {
    const int64_t scale = scene->bodies[node.body].sample_scale, near_limit = TC_STATE_LIMIT / 2;
    const int shift = scene->bodies[node.body].sample_shift;
    const int32_t slot = node.slot;
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int64_t push = tc_shift(sum[axis], TC_CHANGE_BITS + TC_GAIN_BITS - SUM_SHIFT - TC_VELOCITY_BITS);
        const int64_t before = scene->velocity[axis][slot], upper = scene->position[axis][slot];
        const int64_t lower = (uint32_t)scene->position_fraction[axis][slot];
        int64_t velocity = before + push, position;
        if (TC_UNLIKELY(tc_max(tc_abs(velocity), tc_abs(upper)) > near_limit)) {
            int64_t limited = velocity;
            position = limit_node(&scene->reports[node.body], upper * TC_ONE(32) + lower, before, &limited, substep);
            velocity = limited;
        } else {
            position = upper * TC_ONE(32) + lower + push * substep;
        }
        scene->velocity[axis][slot] = (int32_t)velocity;
        scene->position[axis][slot] = (int32_t)(position >> 32);
        scene->position_fraction[axis][slot] = TC_WRAPPED((int32_t)(uint32_t)position);
        const int64_t sample = (int64_t)((tc_i128)(position + velocity * (substep >> 3)) * scale >> 32);
        scene->sample[axis][slot] = TC_WRAPPED((int32_t)(uint32_t)tc_shift(sample, shift));
    }
}

TC_INLINE void pass_give(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int32_t live = scene->clock->bond_nodes, substep = scene->clock->substep;
    TC_EACH_LIVE(index, span, live) {
        tc_node_terms *terms = &scene->node_terms[index];
        if (terms->first == 0) continue;
        int64_t sum[3] = {0, 0, 0};
        for (uint32_t number = (uint32_t)terms->first; number != 0;) {
            const tc_pairing *pairing = &scene->pairings[(number - 1) / TC_MAX_TERMS];
            const tc_term *term = &pairing->terms[(number - 1) % TC_MAX_TERMS];
            TC_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                const int64_t part = (int64_t)pairing->change[axis] * term->gain >> SUM_SHIFT;
                // `weigh` shares the node out, so its gains sum to under 2^20 however many bonds it has.
                sum[axis] = TC_GIVEN_WITHIN(sum[axis] + part, TC_MOST_CHANGE << (20 + TC_GAIN_BITS - SUM_SHIFT));
            }
            number = (uint32_t)term->next;
        }
        if (launch.substep + 1 == launch.round_end) {
            terms->first = 0;
            terms->leaning = 0;
        }
        const tc_bond_node node = scene->bond_nodes[index];
        if ((sum[0] | sum[1] | sum[2]) != 0 && scene->holder[node.slot] == TC_NODE_FREE)
            nudge_node(scene, node, substep, sum);
    }
}
