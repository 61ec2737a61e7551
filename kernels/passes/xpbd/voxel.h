// One of a voxel's six tetrahedra: from the guesses at its corners to its F, within the limits of the number formats,
// and from its stress back to those corners.
#pragma once

#include "kernels/passes/grain.h"
#include "kernels/passes/xpbd/tetrahedron.h"

enum {
    SAFE_ENTRY = 3 << TC_STRAIN_BITS, // Nine of these are within LARGEST_SQUARED_NORM.
    LARGEST_ENTRY = 10 << TC_STRAIN_BITS,
    FOLDING_VOLUME = (4 << 25) / 10, // Q25
    FOLDING_FIRMNESS = 20,           // That holds a clamped block that is squeezed by 70%.
    // Of a modulus, with TC_MOST_MOBILITY: a tetrahedron this stiff is within a few per cent of rigid.
    RIGID_MODULUS = 2 << TC_MODULUS_BITS
};

// A vector of voxels. Corners are numbered after mirroring, so that every path runs from 0 to 7.
typedef struct xpbd_voxel {
    tc_lane guess[8][4], force[8][3];
    tet_moduli moduli;
    lane_matrix prestretch; // Mirrored too.
    tc_lane stress;         // The peak so far.
    tc_mask clamped, torn;
    bool is_prestretched;
} xpbd_voxel;

// The first three are right-handed.
TC_INLINE int path_axis(int tet, int edge) { return (tet < 3 ? tet + edge : tet + 3 - edge) % 3; }

// Scales F down where it is too large, and gives other lanes the same bits. It aims a little short, so that a second
// call changes nothing.
TC_OUTLINE void limit_gradient(lane_matrix *gradient, xpbd_voxel *voxel) {
    const int32_t limit = (LARGEST_SQUARED_NORM - 1) << SQUARE_BITS, aim = limit - (1 << 10);
    voxel->torn = mask_or(voxel->torn, lane_above(largest_of(gradient), lane_splat(TORN_STRAIN)));
    for (int i = 0; i < 9; i++)
        gradient->column[i / 3][i % 3] = lane_clamp(gradient->column[i / 3][i % 3], lane_splat(LARGEST_ENTRY));
    const tc_lane norm = wide_narrow(squared_norm(gradient), 2 * TC_STRAIN_BITS - SQUARE_BITS);
    const tc_mask is_over = lane_greater(norm, lane_splat(limit));
    // 2 aim / (aim + norm) is just under the square root of aim / norm.
    const tc_lane inverse = lane_reciprocal(lane_add(lane_max(norm, lane_splat(limit)), lane_splat(aim)), 56);
    const tc_lane share = TC_LANE_GIVEN(lane_mul_shift(inverse, lane_splat(aim), 25), 0, 1 << 30);
    for (int i = 0; i < 9; i++)
        gradient->column[i / 3][i % 3] =
            lane_mul_shift(gradient->column[i / 3][i % 3], lane_select(is_over, share, lane_splat(1 << 30)), 30);
    voxel->clamped = mask_or(voxel->clamped, is_over);
}

TC_INLINE void keep_in_range(lane_matrix *gradient, xpbd_voxel *voxel) {
    if (!TC_UNLIKELY(mask_any(lane_above(largest_of(gradient), lane_splat(SAFE_ENTRY))))) return;
    lane_matrix copy = *gradient; // So that the quick path can keep it in registers.
    limit_gradient(&copy, voxel);
    *gradient = copy;
}

// Times P, or its transpose, with both in the order of the path's edges.
TC_INLINE void prestretch_path(const xpbd_voxel *voxel, int tet, bool transposed, lane_matrix *m) {
    const lane_matrix before = *m;
    TC_UNROLL
    for (int j = 0; j < 3; j++) {
        tc_lane factor[3];
        TC_UNROLL
        for (int i = 0; i < 3; i++)
            factor[i] =
                voxel->prestretch.column[path_axis(tet, transposed ? i : j)][path_axis(tet, transposed ? j : i)];
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const tc_lane row[3] = {before.column[0][axis], before.column[1][axis], before.column[2][axis]};
            m->column[j][axis] = wide_narrow(wide_dot(row, factor), TC_PRESTRETCH_BITS);
        }
    }
}

TC_INLINE tc_lane stiffened_shear(const tc_body_constants *body, const tet_strain *strain, xpbd_voxel *voxel) {
    const tc_lane growth = lane_mul_shift(strain->squared_distance, lane_splat(body->xpbd.stiffening), 24); // Q16
    const tc_wide exact = wide_mul(voxel->moduli.shear, lane_add(growth, lane_splat(1 << 16)));
    const tc_lane shear = wide_narrow(wide_min(exact, wide_splat(((int64_t)2 * RIGID_MODULUS + 1) << 16)), 16);
    if (body->xpbd.full_mobility < TC_MOST_MOBILITY << TC_FULL_MOBILITY_BITS)
        voxel->clamped = mask_or(voxel->clamped, lane_greater(shear, voxel->moduli.most_shear));
    return lane_min(shear, voxel->moduli.most_shear);
}

// This energy stays finite as a tetrahedron flattens, so a hard squeeze would fold it for good. Under a volume of
// FOLDING_VOLUME, λ therefore grows with the square of the lack, until the tetrahedron is flat.
TC_INLINE tc_lane guarded_lame(const tet_strain *strain, const tet_moduli *moduli) {
    const tc_lane shrinkage = lane_max(lane_min(strain->swelling, lane_zero()), lane_splat(-(1 << 25)));
    const tc_lane lack = lane_sub(lane_splat(FOLDING_VOLUME - (1 << 25)),
                                  lane_shift_left_by(shrinkage, lane_add(strain->halvings, strain->halvings)));
    if (!TC_UNLIKELY(mask_any(lane_greater(lack, lane_zero())))) return moduli->lame;
    const tc_lane within = lane_min(lane_max(lack, lane_zero()), lane_splat(FOLDING_VOLUME));
    const tc_lane growth = lane_mul_shift(within, lane_mul_shift(within, lane_splat(FOLDING_FIRMNESS), 4), 30); // Q16
    const tc_wide guard = wide_min(wide_mul(lane_add(moduli->lame, moduli->shear), growth),
                                   wide_mul(lane_sub(moduli->most_shear, moduli->lame), lane_splat(1 << 16)));
    return lane_add(moduli->lame, wide_narrow(guard, 16));
}

// In the unit of force. No entry of p D + q G passes 34 times the larger of p and q, which therefore fits.
TC_INLINE void find_path_stress(const tc_body_constants *body, const tet_strain *strain, tc_lane multiplier[2],
                                xpbd_voxel *voxel, lane_matrix *stress) {
    const int coarsen = TC_MODULUS_BITS - TC_FORCE_BITS - body->fine_bits;
    const tc_lane asked = lane_shift_right(lane_peak(multiplier, 2), coarsen);
    for (int i = 0; i < 2; i++) multiplier[i] = lane_clamp(multiplier[i], lane_splat(TC_STRESS_LIMIT << coarsen));
    TC_UNROLL
    for (int i = 0; i < 9; i++)
        stress->column[i / 3][i % 3] =
            wide_narrow(wide_mul_add(wide_mul(strain->distortion.column[i / 3][i % 3], multiplier[0]),
                                     strain->cofactor.column[i / 3][i % 3], multiplier[1]),
                        GRADIENT_BITS + coarsen);
    const tc_lane peak = lane_max(largest_of(stress), asked);
    voxel->stress = lane_max(voxel->stress, peak);
    if (!TC_UNLIKELY(mask_any(lane_greater(peak, lane_splat(TC_STRESS_LIMIT))))) return;
    voxel->clamped = mask_or(voxel->clamped, lane_greater(peak, lane_splat(TC_STRESS_LIMIT)));
    TC_UNROLL
    for (int i = 0; i < 9; i++)
        stress->column[i / 3][i % 3] = lane_clamp(stress->column[i / 3][i % 3], lane_splat(TC_STRESS_LIMIT));
}

TC_INLINE void pull_nodes(const tc_body_constants *body, const lane_matrix *stress, const int corner[4],
                          xpbd_voxel *voxel) {
    const int shift = TC_MOBILITY_BITS + TC_FORCE_BITS + body->fine_bits - TC_STRAIN_BITS;
    TC_UNROLL
    for (int i = 0; i < 12; i++) {
        const int node = i / 3, axis = i % 3;
        const tc_lane term = node_term(stress, node, axis), force = node == 3 ? lane_negate(term) : term;
        tc_lane *guess = voxel->guess[corner[node]];
        // The force is found from the mobility, so as to move a node by no more than the strain: far under 128 voxels.
        guess[axis] = lane_add(guess[axis], TC_LANE_WITHIN(lane_mul_shift(force, guess[3], shift), INT32_MAX));
        voxel->force[corner[node]][axis] = lane_add(voxel->force[corner[node]][axis], force);
    }
}

// A left-handed path is solved as its image through the origin, which is right-handed.
TC_INLINE void solve_tet(const tc_body_constants *body, int tet, bool is_left_handed, xpbd_voxel *voxel) {
    const int corner[4] = {0, 1 << path_axis(tet, 0), 7 ^ 1 << path_axis(tet, 2), 7};
    lane_matrix gradient, stress;
    TC_UNROLL
    for (int i = 0; i < 9; i++)
        gradient.column[i / 3][i % 3] = lane_sub(voxel->guess[corner[i / 3 + !is_left_handed]][i % 3],
                                                 voxel->guess[corner[i / 3 + is_left_handed]][i % 3]);
    keep_in_range(&gradient, voxel);
    if (voxel->is_prestretched) {
        prestretch_path(voxel, tet, false, &gradient);
        keep_in_range(&gradient, voxel);
    }
    tet_strain strain;
    tet_system system;
    find_tet_strain(&gradient, &strain);
    system.squared_size = wide_high(squared_norm(&strain.distortion));
    system.size = strain.size;
    system.swelling = strain.swelling;
    system.halvings = strain.halvings;
    system.shear = stiffened_shear(body, &strain, voxel);
    system.lame = guarded_lame(&strain, &voxel->moduli);
    if (voxel->is_prestretched) {
        prestretch_path(voxel, tet, true, &strain.distortion);
        prestretch_path(voxel, tet, true, &strain.cofactor);
    }
    const tc_lane mobility[4] = {voxel->guess[0][3], voxel->guess[corner[1]][3], voxel->guess[corner[2]][3],
                                 voxel->guess[7][3]};
    tc_lane multiplier[2];
    find_coupling(&strain, mobility, &system);
    voxel->clamped = mask_or(voxel->clamped, solve_constraints(&system, multiplier));
    for (int i = 0; is_left_handed && i < 2; i++) multiplier[i] = lane_negate(multiplier[i]);
    find_path_stress(body, &strain, multiplier, voxel, &stress);
    pull_nodes(body, &stress, corner, voxel);
}
