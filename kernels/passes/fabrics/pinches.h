// A pinch is a weighted sum of particles, less a material point, that a contact or an eyelet corrects. All of them act
// at once. Each takes its share of a particle's mass by the weights that leaned on it in the last substep, and of a
// node's by those that might in this round.
#pragma once

#include "kernels/passes/choosing.h"
#include "kernels/passes/fabrics/motes.h"

// With less, a contact beside a held particle would lever the next one far away.
#define LEAST_LEANING (TC_ONE(TC_TERM_BITS) / 2)
#define MOST_LEANING (32 * TC_ONE(TC_TERM_BITS))
// Well past what the `push` pass clamps and counts.
#define MOST_NODE_PUSH TC_ONE(32)

typedef struct pinch {
    int32_t count, particles[4];
    int64_t weights[4];       // TC_TERM_BITS
    const tc_bond_cell *cell; // Or NULL.
    int32_t corner_weights[8];
} pinch;

TC_INLINE tc_xyz without_weights(const tc_i128 sum[3]) {
    return tc_xyz_of((int64_t)tc_shift128(sum[0], TC_TERM_BITS), (int64_t)tc_shift128(sum[1], TC_TERM_BITS),
                     (int64_t)tc_shift128(sum[2], TC_TERM_BITS));
}

// Of its particles alone.
TC_INLINE tc_xyz pinch_sum(const tc_scene *scene, const pinch *self, moment when) {
    tc_i128 sum[3] = {0, 0, 0};
    for (int32_t i = 0; i < self->count; i++) {
        const tc_xyz *position =
            when == AFTER ? &scene->spots[self->particles[i]].position : &scene->motes[self->particles[i]].before;
        for (int axis = 0; axis < 3; axis++) sum[axis] += (tc_i128)position->e[axis] * self->weights[i];
    }
    return without_weights(sum);
}

TC_INLINE void pinch_tissue(pinch *self, const tc_bond_cell *cell, const int32_t place[3]) {
    self->cell = cell;
    find_weights(place, self->corner_weights);
}

TC_INLINE tc_xyz pinched_point(const tc_scene *scene, const pinch *self) {
    tc_i128 sum[3] = {0, 0, 0};
    for (int corner = 0; corner < 8; corner++) {
        if (self->corner_weights[corner] == 0) continue;
        const tc_xyz node = tc_node_position(scene, scene->bond_nodes[self->cell->node[corner]].slot);
        for (int axis = 0; axis < 3; axis++) sum[axis] += (tc_i128)node.e[axis] * self->corner_weights[corner];
    }
    return without_weights(sum);
}

TC_INLINE void lean_on_nodes(const tc_scene *scene, const pinch *self) {
    for (int corner = 0; corner < 8; corner++)
        tc_atomic_add(&scene->node_leaning[self->cell->node[corner]], self->corner_weights[corner]);
}

// Times its weight. Zero if it is held.
TC_INLINE int64_t corner_mobility(const tc_scene *scene, const pinch *self, int corner) {
    const int32_t slot = scene->bond_nodes[self->cell->node[corner]].slot;
    if (scene->holder[slot] != TC_NODE_FREE) return 0;
    return tc_saturate(tc_shift128((tc_i128)scene->footings[self->cell->piece].mobility * scene->inverse_mass[slot] *
                                       self->corner_weights[corner],
                                   TC_INVERSE_MASS_BITS + TC_TERM_BITS),
                       TC_MOST_PER_KILO);
}

TC_OUTLINE int64_t pinch_mobility(const tc_scene *scene, const pinch *self) {
    int64_t total = 0;
    for (int32_t i = 0; i < self->count; i++) {
        const int64_t weight = tc_abs(self->weights[i]);
        const int64_t leaning =
            tc_clamp(scene->motes[self->particles[i]].last_leaning, tc_max(weight, LEAST_LEANING), MOST_LEANING);
        total += tc_mul_shift(scene->spots[self->particles[i]].mobility, weight * leaning, 2 * TC_TERM_BITS);
    }
    if (!self->cell) return total;
    for (int corner = 0; corner < 8; corner++)
        total +=
            tc_mul_shift(corner_mobility(scene, self, corner),
                         tc_clamp(scene->node_leaning[self->cell->node[corner]], 0, 2 * MOST_LEANING), TC_TERM_BITS);
    return total;
}

// A held node passes its share on to its holder.
TC_OUTLINE void push_pinched_nodes(const tc_scene *scene, const pinch *self, tc_xyz correction,
                                   tc_reciprocal mobility) {
    const int32_t fabric = scene->knits[self->particles[0]].fabric;
    const tc_xyz speed = tc_xyz_scale(correction, -scene->clock->substeps_per_second, 8);
    for (int corner = 0; corner < 8; corner++) {
        if (self->corner_weights[corner] == 0) continue;
        const int32_t slot = scene->bond_nodes[self->cell->node[corner]].slot, holder = scene->holder[slot];
        if (holder != TC_NODE_FREE) {
            const tc_xyz pull = pull_of(&scene->fabrics[fabric], correction, mobility);
            tug_tool(scene, fabric, holder - 1, tc_node_position(scene, slot),
                     tc_xyz_scale(pull, -self->corner_weights[corner], TC_TERM_BITS));
            continue;
        }
        const int64_t share = tc_over(corner_mobility(scene, self, corner), mobility, TC_UNIT_BITS);
        const int shift = TC_UNIT_BITS + TC_LENGTH_BITS - 8 - TC_VELOCITY_BITS;
        for (int axis = 0; axis < 3; axis++)
            tc_atomic_add(&scene->push[axis][slot],
                          tc_saturate(tc_shift128((tc_i128)speed.e[axis] * share, shift), MOST_NODE_PUSH));
        tc_atomic_raise(&scene->pushed[slot / TC_TILE]);
    }
}

// Changes the pinch by `correction`, if its mobility is all that there is.
TC_OUTLINE void correct_pinch(const tc_scene *scene, const pinch *self, tc_xyz correction, tc_reciprocal mobility) {
    for (int32_t i = 0; i < self->count; i++) {
        const int32_t index = self->particles[i];
        const tc_spot *spot = &scene->spots[index];
        if (self->weights[i] == 0) continue;
        if (spot->mobility == 0) {
            const tc_xyz pull = pull_of(fabric_of(scene, index), correction, mobility);
            tug_holder(scene, index, spot->position, tc_xyz_scale(pull, self->weights[i], TC_TERM_BITS));
            continue;
        }
        const int64_t share =
            tc_over((tc_i128)spot->mobility * self->weights[i], mobility, TC_UNIT_BITS - TC_TERM_BITS);
        tc_mote *mote = &scene->motes[index];
        for (int axis = 0; axis < 3; axis++)
            tc_atomic_add(&mote->push.e[axis],
                          tc_saturate(tc_shift128((tc_i128)correction.e[axis] * share, TC_UNIT_BITS), TC_MOST_NUDGE));
        tc_atomic_add(&mote->leaning, tc_abs(self->weights[i]));
    }
    if (self->cell) push_pinched_nodes(scene, self, correction, mobility);
}
