// An element measures its volume at its centre, so a hard squeeze can fold a corner while J stays positive.
// The guard adds an energy of 2 K (J₀ − J_c)³ for each corner whose own volume J_c is under J₀ = 0.3, where K is the
// stiffness at rest. That holds a clamped block that is squeezed by 70%; more would only cost substeps.
// For the same reason, its pressure stops growing once the corner is flat.
#pragma once

#include "kernels/passes/material.h"

enum { GUARD_VOLUME = (3 << TC_STRAIN_BITS) / 10, GUARD_FIRMNESS = 12 };

// To first order |J_c − J| is at most ‖cof F‖ times the change in the edges, whose square is under 2 ‖F‖⁴ × 3 H.
TC_INLINE tc_mask needs_guard(const element_state *state) {
    const tc_lane room =
        lane_max(lane_add(state->swelling, lane_splat((1 << TC_STRAIN_BITS) - GUARD_VOLUME)), lane_zero());
    const tc_lane stretch = lane_shift_right(state->stretch, SQUARE_BITS - 5);
    const tc_wide reach = wide_mul(wide_low(wide_mul(stretch, stretch)), state->hourglass); // Q30
    const tc_lane coarse_room = lane_shift_right(room, TC_STRAIN_BITS - 14);
    return wide_greater(wide_add(reach, wide_splat(1)), wide_shift_left(wide_mul(coarse_room, coarse_room), 1));
}

// Whether `mode` is negated in an edge at `corner`, where `across` has the bits of the two axes across that edge.
TC_INLINE bool is_negated(int mode, int corner, int across) {
    const int lower = mode & across & ~corner;
    return ((lower ^ lower >> 1 ^ lower >> 2) & 1) != 0;
}

TC_INLINE void find_corner_edges(const element_modes *strain, int corner, tc_factor edge[3][3]) {
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const int along = 1 << i / 3, axis = i % 3;
        tc_lane sum = lane_zero();
        TC_UNROLL
        for (int mode = 1; mode < 8; mode++) {
            if (!(mode & along)) continue;
            const tc_lane term = strain->of[mode][axis];
            sum = is_negated(mode, corner, ~along) ? lane_sub(sum, term) : lane_add(sum, term);
        }
        edge[i / 3][axis] = factor_of(lane_clamp(sum, lane_splat(STRAIN_LIMIT)));
    }
}

TC_INLINE void add_corner_stress(const tc_body_constants *body, int corner, tc_lane pressure,
                                 const tc_factor cofactor[3][3], element_modes *stress) {
    const int shift = stress_shift(body);
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const int along = 1 << i / 3, axis = i % 3;
        const tc_lane term = wide_narrow(
            wide_clamp(factor_mul(factor_of(pressure), cofactor[i / 3][axis]), (int64_t)TC_STRESS_LIMIT << shift),
            shift);
        TC_UNROLL
        for (int mode = 1; mode < 8; mode++) {
            if (!(mode & along)) continue;
            tc_lane *entry = &stress->of[mode][axis];
            *entry = is_negated(mode, corner, ~along) ? lane_sub(*entry, term) : lane_add(*entry, term);
        }
    }
}

// Adds the guard's stress to the lanes in `guarded`, and returns its stiffness as element_stiffness does.
// `share` is of the body's moduli, in TC_FIRMNESS_BITS.
TC_OUTLINE tc_wide guard_corners(const tc_body_constants *body, const element_modes *strain, tc_lane fill,
                                 tc_lane share, tc_mask guarded, element_modes *stress) {
    // The corners of a voxel that is partly empty are mostly not tissue, and folding them does little harm.
    const tc_lane fill_squared = lane_mul_shift(fill, fill, TC_FILL_BITS);
    const tc_lane modulus =
        lane_mul_shift(lane_mul_shift(lane_splat(3 * body->bulk + 2 * body->shear), share, TC_FIRMNESS_BITS),
                       fill_squared, TC_FILL_BITS);
    tc_wide largest = wide_splat(0), total = wide_splat(0);
    for (int corner = 0; corner < 8; corner++) {
        tc_factor edge[3][3], cofactor[3][3];
        find_corner_edges(strain, corner, edge);
        cross_columns(edge[1], edge[2], cofactor[0]);
        const tc_wide volume = wide_clamp(factor_dot(edge[0], cofactor[0]), 2 * TC_ONE(VOLUME_BITS));
        const tc_lane lack =
            lane_min(lane_sub(lane_splat(GUARD_VOLUME), wide_narrow(volume, VOLUME_BITS - TC_STRAIN_BITS)),
                     lane_splat(GUARD_VOLUME));
        const tc_mask folding = mask_and(guarded, lane_greater(lack, lane_zero()));
        if (!mask_any(folding)) continue;
        cross_columns(edge[2], edge[0], cofactor[1]);
        cross_columns(edge[0], edge[1], cofactor[2]);

        // The pressure's slope stops at 2, and the stiffness that this reports has the step retaken on a larger scale.
        const tc_lane firmness =
            lane_select(folding, lane_mul_shift(lack, lane_splat(GUARD_FIRMNESS), TC_STRAIN_BITS - 20), lane_zero());
        const tc_lane slope =
            wide_narrow(wide_clamp(wide_mul(modulus, firmness), 2 * TC_ONE(TC_MODULUS_BITS + 20)), 20);
        const tc_lane pressure = lane_mul_shift(slope, lack, TC_STRAIN_BITS + 1);
        add_corner_stress(body, corner, lane_negate(lane_mul_shift(pressure, fill, TC_FILL_BITS)), cofactor, stress);

        const tc_lane size =
            lane_shift_right(wide_narrow(sum_of_squares(edge[0], edge[1], edge[2]), 2 * TC_STRAIN_BITS - SQUARE_BITS),
                             SQUARE_BITS - TC_STIFFNESS_BITS + 1);
        const tc_wide stiffness = wide_mul_add(wide_mul(slope, cofactor_norm(cofactor)), pressure, size);
        largest = wide_max(largest, stiffness);
        total = wide_add(total, stiffness);
    }
    // One corner alone is four times as stiff as its modulus, because it moves four nodes and not eight.
    return wide_add(total, wide_add(largest, wide_shift_left(largest, 1)));
}
