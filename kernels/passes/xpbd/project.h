// The `project` pass: one colour of voxels solve their six tetrahedra in turn. Each moves its nodes' guesses, for the
// next to see, and adds the force that does so to `force`. `integrate` then makes the same move from the forces, which
// keeps momentum exact and tells each holder what it bears.
#pragma once

#include "kernels/passes/xpbd/voxel.h"

TC_INLINE tc_lane voxel_modulus(tc_long_modulus modulus, tc_lane firmness, tc_lane fill) {
    const int shift = TC_FIRMNESS_BITS - modulus.excess;
    const tc_wide share = wide_mul(firmness, lane_splat(modulus.mantissa));
    const tc_wide limited = wide_min(share, wide_splat((int64_t)RIGID_MODULUS << shift));
    return lane_mul_shift(TC_LANE_GIVEN(wide_narrow(limited, shift), 0, RIGID_MODULUS), fill, TC_FILL_BITS);
}

// Where P is the identity its products are exact, so a vector with no other P can leave them out.
TC_INLINE void load_material(const tc_scene *scene, const tc_body_constants *body, const int32_t *voxels, int mirror,
                             xpbd_voxel *voxel) {
    const tc_lane fill = lane_gather(scene->fill, voxels);
    int32_t grains[TC_LANES];
    lane_store(grains, lane_add(lane_load(voxels), lane_splat(body->grain_offset)));
    const tc_lane firmness =
        body->has_grains ? lane_gather(scene->firmness, grains) : lane_splat(1 << TC_FIRMNESS_BITS);
    voxel->moduli.shear = voxel_modulus(body->xpbd.shear, firmness, fill);
    voxel->moduli.lame = voxel_modulus(body->xpbd.lame, firmness, fill);
    voxel->moduli.most_shear = lane_mul_shift(lane_splat(2 * RIGID_MODULUS), fill, TC_FILL_BITS);
    voxel->is_prestretched = false;
    for (int i = 0; body->has_grains && i < 9; i++) {
        const int row = i / 3, column = i % 3;
        const tc_lane entry = lane_gather(scene->prestretch[i], grains);
        voxel->is_prestretched |= mask_any(lane_greater(lane_magnitude(entry), lane_zero()));
        const tc_lane whole = prestretch_entry(entry, i);
        voxel->prestretch.column[column][row] = (mirror >> row ^ mirror >> column) & 1 ? lane_negate(whole) : whole;
    }
}

// No other voxel of this colour has these nodes.
TC_INLINE void store_corner(const tc_scene *scene, const int32_t *slots, int32_t count, const tc_lane guess[4],
                            const tc_lane force[3]) {
    lane_scatter_quads(scene->guesses->word, slots, guess);
    int32_t words[3][TC_LANES];
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) lane_store(words[axis], lane_negate(force[axis]));
    int32_t *const x = scene->force[0], *const y = scene->force[1], *const z = scene->force[2];
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = slots[i];
        word_deduct(x + slot, words[0][i]);
        word_deduct(y + slot, words[1][i]);
        word_deduct(z + slot, words[2][i]);
    }
}

// Alternate voxels are split as mirror images, or beams would lean along the diagonal. Returns the peak stress.
TC_INLINE tc_lane project_vector(const tc_scene *scene, const tc_body_constants *body, const tc_colour_tile *tile,
                                 int32_t lane) {
    const int mirror = tile->colour % TC_PARITIES;
    const bool is_mirrored = (mirror ^ mirror >> 1 ^ mirror >> 2) & 1;
    xpbd_voxel voxel;
    voxel.stress = lane_zero();
    voxel.clamped = voxel.torn = mask_first(0);
    load_material(scene, body, tile->voxel + lane, mirror, &voxel);
    for (int corner = 0; corner < 8; corner++) {
        lane_gather_quads(scene->guesses->word, tile->slot[corner ^ mirror] + lane, voxel.guess[corner]);
        // Its fourth word is a mobility, which does not wrap.
        voxel.guess[corner][3] = TC_LANE_GIVEN(voxel.guess[corner][3], 0, 512 << TC_MOBILITY_BITS);
        for (int axis = 0; axis < 3; axis++) voxel.force[corner][axis] = lane_zero();
    }
    TC_ROLLED
    for (int tet = 0; tet < 6; tet++) solve_tet(body, tet, (tet >= 3) != is_mirrored, &voxel);
    const int32_t count = (int32_t)tc_min(tile->count - lane, TC_LANES);
    for (int corner = 0; corner < 8; corner++)
        store_corner(scene, tile->slot[corner ^ mirror] + lane, count, voxel.guess[corner], voxel.force[corner]);
    tc_body_report *report = &scene->reports[tile->body];
    count_clamps(report, TC_CLAMP_STRAIN, mask_and(mask_first(count), voxel.clamped));
    tc_atomic_add(&report->torn, mask_count(mask_and(mask_first(count), voxel.torn)));
    return voxel.stress;
}

TC_INLINE void pass_project(const tc_scene *scene, tc_launch launch, tc_span span) {
    const tc_colour_tile *first = &scene->colour_tiles[span.first];
    if (first->colour != launch.colour || !scene->bodies[first->body].awake) return;
    const tc_body_constants body = scene->bodies[first->body];
    tc_lane stress = lane_zero();
    for (const tc_colour_tile *tile = first; tile < scene->colour_tiles + span.end; tile++) {
        TC_EACH_VECTOR(lane, span, tile) stress = lane_max(stress, project_vector(scene, &body, tile, lane));
    }
    tc_atomic_max(&scene->reports[first->body].stress, lane_largest(stress));
}
