// What the passes over bonds share.
#pragma once

#include "kernels/facets.h"
#include "kernels/passes/parts.h"
#include "kernels/schedule.h"

// The items of a span that are in use.
#define TC_EACH_LIVE(index, span, live) \
    for (int32_t index = (span).first; (index) < tc_min((span).end, live); (index)++)

TC_INLINE bool has_tool(int32_t kind) {
    return kind == TC_BOND_TIP || kind == TC_BOND_DENT || kind == TC_BOND_ATTACHMENT;
}

// The weighted sum of the terms' positions. With one end on a tool, it is minus the position of the other.
TC_INLINE tc_xyz sum_terms(const tc_scene *scene, const tc_pairing *pairing) {
    int64_t sum[3] = {0, 0, 0};
    for (const tc_term *term = pairing->terms; term < pairing->terms + pairing->count; term++) {
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const int64_t part =
                term->weight * (scene->position[axis][term->slot] * TC_ONE(TC_FINE_SHIFT) +
                                ((uint32_t)scene->position_fraction[axis][term->slot] >> (32 - TC_FINE_SHIFT)));
            // Each end's weights sum to one.
            sum[axis] = TC_GIVEN_WITHIN(sum[axis] + part, 2 * TC_WORLD_EDGE << TC_TERM_BITS);
        }
    }
    // The lower words are biased by a half, which cancels between two ends in tissue.
    const int64_t bias = has_tool(pairing->kind) ? TC_ONE(TC_FINE_SHIFT - 1) : 0;
    return tc_xyz_of(tc_shift(sum[0], TC_TERM_BITS) + bias, tc_shift(sum[1], TC_TERM_BITS) + bias,
                     tc_shift(sum[2], TC_TERM_BITS) + bias);
}

// From the second end to the first.
TC_INLINE tc_xyz bond_span(const tc_scene *scene, const tc_bond *bond, const tc_pairing *pairing, moment when) {
    const tc_xyz sum = sum_terms(scene, pairing);
    if (!has_tool(pairing->kind)) return sum;
    return tc_xyz_add(sum, part_to_world(scene, bond->tool, bond->jaw, when, pairing->tool_point));
}

// How a contact stands. For a dent, the vectors are in the tool's frame.
typedef struct standing {
    tc_xyz span, normal;
    int64_t depth; // Past its gap.
} standing;

TC_INLINE standing find_standing(const tc_scene *scene, const tc_bond *bond, const tc_pairing *pairing, moment when) {
    standing now;
    if (pairing->kind != TC_BOND_DENT) {
        now.span = bond_span(scene, bond, pairing, when);
        now.normal = pairing->normal;
        now.depth = pairing->gap - tc_xyz_dot(now.span, now.normal, TC_UNIT_BITS);
        return now;
    }
    const tc_xyz local =
        part_to_local(scene, bond->tool, bond->jaw, when, tc_xyz_scale(sum_terms(scene, pairing), -1, 0));
    now.depth = pairing->gap - tc_form_distance(&scene->tools[bond->tool].form, scene->distances, local, &now.normal);
    now.span = tc_xyz_scale(local, -1, 0);
    now.normal = tc_xyz_scale(now.normal, -1, 0);
    return now;
}

TC_INLINE tc_xyz slip_of(const tc_pairing *pairing, tc_xyz span) {
    return tc_xyz_saturate(tc_xyz_sub(span, pairing->anchor), TC_MOST_SPAN);
}

// The impulse of a change on the first end, in the voxels of one end's piece, and in the units of a tc_load.
TC_INLINE void bond_impulse(const tc_scene *scene, const tc_pairing *pairing, int end, tc_xyz change, int64_t weight,
                            tc_i128 impulse[3]) {
    const int64_t lightness = scene->options[pairing->option].lightness[end];
    const int64_t mass = tc_mul_shift(pairing->mass, lightness * weight, TC_UNIT_BITS + TC_TERM_BITS - 16);
    for (int axis = 0; axis < 3; axis++)
        impulse[axis] = tc_shift128((tc_i128)change.e[axis] * mass,
                                    TC_CHANGE_BITS + TC_BOND_MASS_BITS + 16 - TC_IMPULSE_BITS - TC_MASS_BITS);
}
