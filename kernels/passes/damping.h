// Damping draws each piece toward a rigid motion: that of the tools that hold it or that it sticks to, which then feel
// the pull; or else its own, so that it falls and spins unslowed. `moments` measures the piece, `rigid` finds that
// motion, and `damp` applies it and makes the samples for the round's first substep.
#pragma once

#include "kernels/passes/common.h"
#include "kernels/passes/loads.h"

TC_INLINE void load_levers(const tc_scene *scene, const tc_piece *piece, int32_t slot, tc_lane lever[3]) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const tc_lane arm =
            lane_sub(lane_load(scene->position[axis] + slot), lane_splat(scene->position[axis][piece->first_slot]));
        lever[axis] = lane_clamp(lane_shift_right(arm, piece->lever_shift), lane_splat(TC_LEVER_LIMIT));
    }
}

// No term passes 2^51, and a span has at most 2^10 nodes.
TC_INLINE void pass_moments(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    const int32_t piece_index = scene->node_tiles[span.first].piece;
    const tc_piece piece = scene->pieces[piece_index];
    if (!scene->bodies[piece.body].awake || scene->bodies[piece.body].damping == 0) return;
    tc_wide total_mass = wide_splat(0), first[3], momentum[3], angular[3], second[6];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = momentum[axis] = angular[axis] = second[axis] = second[3 + axis] = wide_splat(0);
    for (int32_t index = span.first; index < span.end; index++) {
        TC_EACH_VECTOR(lane, span, &scene->node_tiles[index]) {
            const int32_t slot = index * TC_TILE + lane;
            const tc_lane mass = lane_select(free_nodes(scene, slot), lane_load(scene->mass + slot), lane_zero());
            tc_lane lever[3], weighted[3], velocity[3];
            load_levers(scene, &piece, slot, lever);
            total_mass = wide_mul_add(total_mass, mass, lane_splat(1));
            TC_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                velocity[axis] = lane_load(scene->velocity[axis] + slot);
                weighted[axis] = lane_mul_shift(mass, lever[axis], TC_MASS_BITS);
                first[axis] = wide_mul_add(first[axis], mass, lever[axis]);
                momentum[axis] = wide_mul_add(momentum[axis], mass, velocity[axis]);
            }
            TC_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                angular[axis] = wide_add(angular[axis], wide_cross(weighted, velocity, axis));
                second[axis] = wide_mul_add(second[axis], weighted[axis], lever[axis]);
                second[3 + axis] = wide_mul_add(second[3 + axis], weighted[(axis + 1) % 3], lever[(axis + 2) % 3]);
            }
        }
    }
    tc_moments *moments = &scene->moments[piece_index];
    tc_total_add(&moments->mass, wide_total(total_mass));
    for (int axis = 0; axis < 3; axis++) {
        tc_total_add(&moments->lever[axis], wide_total(first[axis]));
        tc_total_add(&moments->momentum[axis], wide_total(momentum[axis]));
        tc_total_add(&moments->angular[axis], wide_total(angular[axis]));
        tc_total_add(&moments->second[axis], wide_total(second[axis]));
        tc_total_add(&moments->second[3 + axis], wide_total(second[3 + axis]));
    }
}

TC_INLINE void pass_damp(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    const int32_t piece_index = scene->node_tiles[span.first].piece, substep = scene->clock->substep;
    const tc_piece piece = scene->pieces[piece_index];
    const tc_body_constants body = scene->bodies[piece.body];
    if (!body.awake) return;
    tc_lane drift[3], spin[3];
    for (int axis = 0; axis < 3; axis++) {
        drift[axis] = lane_splat(body.damping ? (int32_t)scene->rigid_motion[piece_index].velocity.e[axis] : 0);
        spin[axis] = lane_splat(body.damping ? (int32_t)scene->rigid_motion[piece_index].spin.e[axis] : 0);
    }
    for (int32_t index = span.first; index < span.end; index++) {
        TC_EACH_VECTOR(lane, span, &scene->node_tiles[index]) {
            const int32_t slot = index * TC_TILE + lane;
            const tc_lane share = lane_select(free_nodes(scene, slot), lane_splat(body.damping), lane_zero());
            tc_lane lever[3];
            load_levers(scene, &piece, slot, lever);
            TC_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                const tc_wide exact =
                    wide_mul_add(wide_cross(spin, lever, axis), drift[axis], lane_splat(1 << TC_SPIN_BITS));
                const tc_lane rigid =
                    wide_narrow(wide_clamp(exact, (int64_t)TC_STATE_LIMIT << TC_SPIN_BITS), TC_SPIN_BITS);
                const tc_wide change = wide_mul(lane_sub(rigid, lane_load(scene->velocity[axis] + slot)), share);
                const tc_lane velocity = change_velocity(scene, &scene->reports[piece.body], axis, slot, change);
                store_sample(scene, &body, substep, axis, slot,
                             load_words(scene->position, scene->position_fraction, axis, slot), velocity);
            }
        }
    }
}
