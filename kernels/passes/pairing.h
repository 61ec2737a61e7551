// The passes that open a round for bonds. `frame` finds where the facets are. `pair` closes each bond's last round and
// ties it to the nodes that it will act on. `weigh` shares each node's mass among its bonds, so that all of them can
// push at once, with no iteration, and never overshoot.
#pragma once

#include "kernels/passes/choosing.h"

TC_INLINE void pass_frame(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    TC_EACH_LIVE(index, span, scene->clock->facets) {
        const tc_bond_facet *facet = &scene->facets[index];
        int32_t slots[8];
        for (int corner = 0; corner < 8; corner++) slots[corner] = scene->bond_nodes[facet->cell.node[corner]].slot;
        tc_find_frame(scene, slots, &facet->shape, &scene->facet_frames[index]);
    }
}

// A held node did not move, and passes its share on to its holder.
TC_INLINE void load_holders(const tc_scene *scene, const tc_pairing *pairing) {
    for (int32_t i = 0; i < pairing->count; i++) {
        const tc_term *term = &pairing->terms[i];
        const int32_t holder = scene->holder[term->slot], end = term->weight < 0;
        if (holder == TC_NODE_FREE) continue;
        tc_i128 impulse[3];
        bond_impulse(scene, pairing, end, pairing->total, term->weight, impulse);
        load_run run;
        begin_run(&run, load_of(scene, pairing->pieces[end], holder - 1));
        add_impulse(&run, impulse,
                    tc_xyz_sub(tc_node_position(scene, term->slot), scene->frames[holder - 1].before.origin), 0);
        end_run(&run);
    }
}

TC_INLINE void close_round(const tc_scene *scene, const tc_bond *bond, const tc_pairing *pairing,
                           tc_bond_result *result) {
    tc_bond_memory memory = {0, 0, 0, 0, 0, {{0, 0, 0}}, {0, 0}, {{0, 0, 0}}};
    if (pairing->count > 0 && bond->kind <= TC_BOND_DENT) {
        const standing now = find_standing(scene, bond, pairing, BEFORE);
        memory.option = scene->options[pairing->option].id;
        memory.depth = tc_max(now.depth, 0);
        memory.forgone = tc_min(pairing->forgone, memory.depth);
        memory.slip = tc_xyz_across(slip_of(pairing, now.span), now.normal);
        memory.normal = pairing->normal;
        memory.is_loaded = tc_xyz_peak(pairing->total) > 0;
        for (int i = 0; i < 2; i++) memory.foot[i] = pairing->foot[i];
    }
    memory.is_stuck = pairing->count > 0 && pairing->is_stuck;
    result->memory = memory;
    if (pairing->count == 0 || tc_xyz_peak(pairing->total) == 0) return;
    tc_i128 impulse[3];
    bond_impulse(scene, pairing, has_tool(bond->kind), pairing->total, TC_ONE(TC_TERM_BITS), impulse);
    for (int axis = 0; axis < 3; axis++)
        result->impulse.e[axis] = tc_saturate(
            result->impulse.e[axis] + tc_shift128(impulse[axis], TC_IMPULSE_BITS + TC_MASS_BITS - TC_BOND_IMPULSE_BITS),
            TC_MOST_BOND_IMPULSE);
    result->partner = pairing->pieces[1] + 1;
    load_holders(scene, pairing);
}

TC_INLINE void open_round(const tc_scene *scene, int32_t index, const tc_bond_memory *memory, int64_t round_time) {
    const tc_bond *bond = &scene->bonds[index];
    tc_pairing *pairing = &scene->pairings[index];
    pairing->kind = bond->kind;
    pairing->count = 0;
    pairing->is_stuck = (int32_t)memory->is_stuck;
    pairing->total = tc_xyz_all(0);
    pairing->option = bond->first_option;
    pairing->tool_point = bond->offset;
    if (bond->kind <= TC_BOND_DENT) pair_contact(scene, bond, memory, round_time, pairing);
    for (int end = has_tool(bond->kind); bond->kind > TC_BOND_DENT && end < 2; end++)
        add_end(scene, pairing, end, &bond->ends[end].cell, bond->ends[end].place);
    for (int32_t i = 0; i < pairing->count; i++) {
        tc_node_terms *terms = &scene->node_terms[pairing->nodes[i]];
        pairing->terms[i].next = tc_atomic_prepend(&terms->first, index * TC_MAX_TERMS + i + 1);
        tc_atomic_add(&terms->leaning, tc_abs(pairing->terms[i].weight));
    }
}

TC_INLINE void pass_pair(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int64_t round_time = (int64_t)(launch.round_end - launch.substep) * scene->clock->substep;
    TC_EACH_LIVE(index, span, scene->clock->bonds) {
        tc_bond_result *result = &scene->bond_results[index];
        if (launch.substep == 0)
            result->memory = scene->bonds[index].memory;
        else
            close_round(scene, &scene->bonds[index], &scene->pairings[index], result);
        if (round_time > 0) open_round(scene, index, &result->memory, round_time);
    }
}

// A bond that holds is a support to be damped against, as a collider or a holder is.
TC_INLINE void lend_support(const tc_scene *scene, const tc_bond *bond, const tc_pairing *pairing) {
    const int64_t mass = TC_ONE(TC_MASS_BITS - 1);
    if (bond->kind == TC_BOND_ATTACHMENT && !scene->tools[bond->tool].is_free) {
        tc_atomic_add(&load_of(scene, pairing->pieces[1], bond->tool)->held_mass, mass);
        return;
    }
    if (!pairing->is_stuck || (bond->tool < 0 && pairing->pieces[0] == pairing->pieces[1])) return;
    const tc_xyz position = tc_node_position(scene, pairing->terms[0].slot);
    for (int end = has_tool(bond->kind); end < 2; end++)
        count_as_support(scene, pairing->pieces[end], bond->tool, position, mass);
}

// A million whole bonds on one node.
#define MOST_BOND_LEANING TC_ONE(TC_TERM_BITS + 20)
// The lighter end alone has an eighth, even in the middle of eight full nodes.
#define LEAST_MOBILITY TC_ONE(TC_UNIT_BITS - 6)

TC_INLINE void weigh_bond(const tc_scene *scene, const tc_bond *bond, tc_pairing *pairing) {
    const int32_t *lightness = scene->options[pairing->option].lightness;
    int64_t mobilities[TC_MAX_TERMS], total = 0; // Both in TC_UNIT_BITS.
    const int32_t count = pairing->count;
    for (int32_t i = 0; i < count; i++) {
        const tc_term *term = &pairing->terms[i];
        mobilities[i] = tc_mul_shift((int64_t)term->weight * scene->inverse_mass[term->slot],
                                     lightness[term->weight < 0], TC_TERM_BITS + TC_INVERSE_MASS_BITS);
        const int64_t leaning = tc_min(scene->node_terms[pairing->nodes[i]].leaning, MOST_BOND_LEANING);
        total += tc_mul_shift(tc_abs(mobilities[i]), leaning, TC_TERM_BITS);
    }
    pairing->mass = TC_ONE(TC_UNIT_BITS + TC_BOND_MASS_BITS) / tc_max(total, LEAST_MOBILITY);
    for (int32_t i = 0; i < count; i++)
        pairing->terms[i].gain = (int32_t)tc_saturate(
            tc_mul_shift(mobilities[i], pairing->mass, TC_UNIT_BITS + TC_BOND_MASS_BITS - TC_GAIN_BITS), INT32_MAX);
    if (bond->kind == TC_BOND_ATTACHMENT) {
        const int64_t rate = scene->clock->substeps_per_second;
        const int64_t softness =
            tc_clamp(tc_scale_by((tc_i128)rate * rate, bond->compliance, TC_UNIT_BITS), 0, TC_ONE(61));
        const int64_t one = TC_ONE(TC_UNIT_BITS), whole = tc_max(total + softness, 1);
        pairing->firmness = TC_GIVEN(tc_mul_div(total, one, whole), 0, one); // A part of that whole.
    }
    if (bond->tool >= 0 && is_mover(&scene->tools[bond->tool]))
        lean_on_mover(scene, pairing->pieces[1], bond->tool, pairing->tool_point,
                      tc_shift(pairing->mass, TC_BOND_MASS_BITS - TC_MASS_BITS) + 1);
    lend_support(scene, bond, pairing);
}

TC_INLINE void pass_weigh(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    TC_EACH_LIVE(index, span, scene->clock->bonds) {
        if (scene->pairings[index].count > 0) weigh_bond(scene, &scene->bonds[index], &scene->pairings[index]);
    }
}
