// One XPBD step for one tetrahedron, whose energy per volume is μ (c² + β c⁴) + λ/2 (J − 1)², with c = ‖F − R‖.
//
// A Kuhn tetrahedron is a path of three lattice edges, one along each axis, so its edges are the columns of F as they
// stand. Its stress is p D + q G, where D and G are the gradients of c and J, at any scale. With X, Y and Z for their
// products through the nodes' mobilities, the two constraints are solved together from
//   (‖D‖² / S + X) p + Y q = D : (F − R),   Y p + (1 / L + Z) q = J − 1,
// where S is 2 μ (1 + 2 β c²) and L is λ.
#pragma once

#include "kernels/passes/xpbd/rotation.h"

enum { COUPLING_BITS = 16 }; // X, Y and Z

// Of one voxel, with its fill, in TC_MODULUS_BITS.
typedef struct tet_moduli {
    tc_lane shear, lame, most_shear;
} tet_moduli;

typedef struct tet_coupling {
    tc_lane squared_size;             // ‖D‖², Q18
    tc_lane distortion, both, volume; // X, Y and Z
} tet_coupling;

// As wide_narrow, for a value that may not fit. Raises `peak` to 2^30 or more if it does not.
TC_INLINE tc_lane narrow_within(tc_wide value, int shift, tc_lane *peak) {
    const tc_lane result = wide_narrow(wide_clamp(value, TC_ONE(30 + shift)), shift);
    *peak = lane_max(*peak, lane_magnitude(result));
    return result;
}

// Node n of the path is pulled by the stress on the edge after it, less that on the edge before.
TC_INLINE tc_lane node_term(const lane_matrix *m, int node, int axis) {
    if (node == 0 || node == 3) return m->column[node == 0 ? 0 : 2][axis];
    return lane_sub(m->column[node][axis], m->column[node - 1][axis]);
}

// But for the last node, whose sign is wrong, which no product here can tell.
TC_INLINE void find_coupling(const tet_strain *strain, const tc_lane mobility[4], tet_coupling *coupling,
                             tc_lane *peak) {
    const int shift = TC_MOBILITY_BITS + 2 * GRADIENT_BITS - 32 - COUPLING_BITS;
    tc_wide distortion = wide_splat(0), both = distortion, volume = distortion;
    TC_UNROLL
    for (int node = 0; node < 4; node++) {
        tc_lane d[3], g[3];
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            d[axis] = node_term(&strain->distortion, node, axis);
            g[axis] = node_term(&strain->cofactor, node, axis);
        }
        distortion = wide_mul_add(distortion, wide_high(wide_dot(d, d)), mobility[node]);
        both = wide_mul_add(both, wide_high(wide_dot(d, g)), mobility[node]);
        volume = wide_mul_add(volume, wide_high(wide_dot(g, g)), mobility[node]);
    }
    coupling->distortion = narrow_within(distortion, shift, peak);
    coupling->both = narrow_within(both, shift, peak);
    coupling->volume = narrow_within(volume, shift, peak);
}

// Writes p and q, in TC_MODULUS_BITS. The volume is eliminated first, because its part does not wait for R.
TC_INLINE void solve_constraints(const tet_strain *strain, const tet_coupling *coupling, tc_lane shear, tc_lane lame,
                                 tc_lane multiplier[2], tc_lane *peak) {
    // G is short by 4 for each halving, so the compliance is by 16.
    const tc_lane compliance =
        lane_shift_right_by(lane_splat(1 << 19), lane_shift_left_by(strain->halvings, lane_splat(2)));
    const tc_lane volume_row = lane_add(compliance, narrow_within(wide_mul(lame, coupling->volume), 25, peak)); // Q19
    const tc_lane bulk = narrow_within(wide_mul(lame, lane_reciprocal(volume_row, 41)), 26, peak);              // Q24
    const tc_lane lean = narrow_within(wide_mul(bulk, coupling->both), 18, peak);                               // Q22
    const tc_lane free_part =
        lane_max(lane_sub(coupling->distortion, lane_mul_shift(lean, coupling->both, 22)), lane_zero());
    const tc_lane shear_row = lane_add(coupling->squared_size, narrow_within(wide_mul(shear, free_part), 26, peak));
    const tc_lane firmness = lane_mul_shift(shear, lane_reciprocal(lane_max(shear_row, lane_splat(1 << 16)), 46), 30);
    const tc_wide lack = wide_sub(wide_shift_left(wide_mul(coupling->squared_size, strain->size), 3),
                                  wide_mul(lean, strain->swelling)); // Q47
    multiplier[0] = narrow_within(wide_mul(firmness, narrow_within(lack, 23, peak)), 22, peak);
    multiplier[1] = narrow_within(
        wide_sub(wide_shift_left(wide_mul(bulk, strain->swelling), 1), wide_mul(lean, multiplier[0])), 22, peak);
}
