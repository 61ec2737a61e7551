// One XPBD step for one tetrahedron, whose energy per volume is μ (c² + β c⁴) + λ/2 (J − 1)², with c = ‖F − R‖.
//
// A Kuhn tetrahedron is a path of three lattice edges, one along each axis, so its edges are the columns of F as they
// stand. Its stress is p D + q G, where D and G are the gradients of c and J, at any scale. With X, Y and Z for their
// products through the nodes' mobilities, the two constraints are solved together from
//   (‖D‖² / S + X) p + Y q = D : (F − R),   Y p + (1 / L + Z) q = J − 1,
// where S is 2 μ (1 + 2 β c²) and L is λ.
#pragma once

#include "kernels/passes/common.h"
#include "kernels/passes/xpbd/rotation.h"

enum { COUPLING_BITS = 16 }; // X, Y and Z

// Of one voxel, with its fill, in TC_MODULUS_BITS.
typedef struct tet_moduli {
    tc_lane shear, lame, most_shear;
} tet_moduli;

typedef struct tet_system {
    tc_wide distortion, both, volume; // X, Y and Z
    tc_lane squared_size;             // ‖D‖², Q18
    tc_lane size, swelling, halvings; // As in tet_strain.
    tc_lane shear, lame;              // S and L
} tet_system;

// What is known of the values that might not fit in 32 bits.
typedef struct range_check {
    bool is_limiting;
    tc_lane peak; // RANGE_LIMIT or more if one reached 2^30.
} range_check;

enum { RANGE_LIMIT = 1 << 16 };

// value / 2^shift, rounded down, for a shift of at least 18.
TC_INLINE tc_lane checked_bits(tc_wide value, int shift, range_check *check) {
    const tc_lane size = lane_shift_right(lane_magnitude(wide_high(value)), shift - 18);
    check->peak = lane_max(check->peak, check->is_limiting ? size : TC_REDONE_PAST(size, RANGE_LIMIT - 1));
    return wide_bits(check->is_limiting ? wide_clamp(value, TC_ONE(30 + shift)) : value, shift);
}

TC_INLINE tc_lane checked_narrow(tc_wide value, int shift, range_check *check) {
    return checked_bits(wide_add(value, wide_splat(TC_ONE(shift - 1))), shift, check);
}

// Node n of the path is pulled by the stress on the edge after it, less that on the edge before. The last
// node's term is left with the wrong sign.
TC_INLINE tc_lane node_term(const lane_matrix *m, int node, int axis) {
    if (node == 0 || node == 3) return m->column[node == 0 ? 0 : 2][axis];
    return lane_sub(m->column[node][axis], m->column[node - 1][axis]);
}

TC_INLINE void find_coupling(const tet_strain *strain, const tc_lane mobility[4], tet_system *system) {
    system->distortion = system->both = system->volume = wide_splat(0);
    TC_UNROLL
    for (int node = 0; node < 4; node++) {
        tc_lane d[3], g[3];
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            d[axis] = node_term(&strain->distortion, node, axis);
            g[axis] = node_term(&strain->cofactor, node, axis);
        }
        system->distortion = wide_mul_add(system->distortion, wide_high(wide_dot(d, d)), mobility[node]);
        system->both = wide_mul_add(system->both, wide_high(wide_dot(d, g)), mobility[node]);
        system->volume = wide_mul_add(system->volume, wide_high(wide_dot(g, g)), mobility[node]);
    }
}

// The volume is eliminated first, because its part does not wait for R. Returns the lanes that left their range.
TC_INLINE tc_mask eliminate(const tet_system *system, bool is_limiting, tc_lane multiplier[2]) {
    const int shift = TC_MOBILITY_BITS + 2 * GRADIENT_BITS - 32 - COUPLING_BITS;
    range_check check = {is_limiting, lane_zero()};
    const tc_lane distortion = checked_bits(system->distortion, shift, &check),
                  both = checked_bits(system->both, shift, &check),
                  volume = checked_bits(system->volume, shift, &check);
    // G is short by 4 for each halving, so the compliance is by 16.
    const tc_lane compliance =
        lane_shift_right_by(lane_splat(1 << 19), lane_shift_left_by(system->halvings, lane_splat(2)));
    const tc_lane volume_row = lane_add(compliance, checked_bits(wide_mul(system->lame, volume), 25, &check)); // Q19
    const tc_lane per_volume = lane_reciprocal(lane_max(volume_row, compliance), 41);
    const tc_lane bulk = checked_narrow(wide_mul(system->lame, per_volume), 26, &check); // Q24
    const tc_lane lean = checked_bits(wide_mul(bulk, both), 18, &check);                 // Q22
    // What is shared is at most X, unless Z has been limited.
    const tc_lane shared = wide_bits(wide_clamp(wide_mul(lean, both), TC_ONE(52)), 22);
    const tc_lane unshared = lane_max(lane_sub(distortion, lane_max(shared, lane_zero())), lane_zero());
    const tc_lane shear_row =
        lane_add(system->squared_size, checked_bits(wide_mul(system->shear, unshared), 26, &check));
    const tc_lane firmness =
        lane_mul_shift(system->shear, lane_reciprocal(lane_max(shear_row, lane_splat(1 << 16)), 46), 30); // Q26
    const tc_wide lack =
        wide_sub(wide_shift_left(wide_mul(system->squared_size, system->size), 3), wide_mul(lean, system->swelling));
    multiplier[0] = checked_narrow(wide_mul(firmness, checked_narrow(lack, 23, &check)), 22, &check);
    multiplier[1] = checked_narrow(
        wide_sub(wide_shift_left(wide_mul(bulk, system->swelling), 1), wide_mul(lean, multiplier[0])), 22, &check);
    return lane_greater(check.peak, lane_splat(RANGE_LIMIT - 1));
}

TC_OUTLINE void eliminate_within_limits(const tet_system *system, tc_lane multiplier[2]) {
    eliminate(system, true, multiplier);
}

// Writes p and q, in TC_MODULUS_BITS, and returns the lanes that were clamped.
TC_INLINE tc_mask solve_constraints(const tet_system *system, tc_lane multiplier[2]) {
    const tc_mask clamped = eliminate(system, false, multiplier);
    if (!TC_UNLIKELY(mask_any(clamped))) return clamped;
    const tet_system copy = *system; // So that the quick path can keep its own in registers.
    tc_lane limited[2];
    eliminate_within_limits(&copy, limited);
    for (int i = 0; i < 2; i++) multiplier[i] = limited[i];
    return clamped;
}
