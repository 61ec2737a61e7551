// From a vector of voxels' corners to their modes, and from the stresses on those modes back to forces on the corners.
#pragma once

#include "kernels/passes/material.h"

// The samples at the corners of an indexed tile's voxels, by axis. The axes share their indices.
TC_INLINE void gather_corners(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, tc_lane corners[3][8]) {
    TC_ROLLED_ON_CPU
    for (int corner = 0; corner < 8; corner++) {
        const int32_t *slots = scene->links + lane + tile->corner[corner];
        const tc_lane x = lane_gather(scene->sample[0], slots), y = lane_gather(scene->sample[1], slots),
                      z = lane_gather(scene->sample[2], slots);
        corners[0][corner] = x;
        corners[1][corner] = y;
        corners[2][corner] = z;
    }
}

// Likewise for a row, and one axis.
TC_INLINE void load_corners(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, int axis,
                            tc_lane corners[8]) {
    TC_UNROLL
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = lane_load(scene->sample[axis] + lane + tile->corner[corner]);
}

// Whether each of a row's `live` voxels is exactly an upright cube of its own size.
TC_INLINE bool is_at_rest(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, tc_mask live) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane corners[8], error = lane_zero();
        load_corners(scene, tile, lane, axis, corners);
        const tc_lane far = lane_add(corners[0], lane_splat(1 << (TC_STRAIN_BITS - 2)));
        TC_UNROLL
        for (int corner = 1; corner < 8; corner++)
            error = lane_max_unsigned(error, lane_sub(corners[corner], corner >> axis & 1 ? far : corners[0]));
        if (mask_any(mask_and(live, nonzero_lanes(error)))) return false;
    }
    return true;
}

// The Walsh-Hadamard transform of the corners. Each mode but the first is a sum of differences, so wrapping cancels.
TC_INLINE void find_modes(const tc_lane corners[8], int axis, element_modes *modes) {
    tc_lane value[8];
    TC_UNROLL
    for (int corner = 0; corner < 8; corner++) value[corner] = corners[corner];
    TC_UNROLL
    for (int i = 0; i < 24; i++) {
        const int bit = 1 << i / 8, low = i % 8;
        if (low & bit) continue;
        const tc_lane sum = lane_add(value[low | bit], value[low]);
        value[low | bit] = lane_sub(value[low | bit], value[low]);
        value[low] = sum;
    }
    TC_UNROLL
    for (int mode = 1; mode < 8; mode++) modes->of[mode][axis] = value[mode];
}

// A voxel shares four corners with the next in its row. Their forces are joined in registers, because a load that
// straddles a fresh store stalls. This is what the last vector left for those corners, for each mode across the row.
typedef struct row_carry {
    tc_lane of[4][3];
    int across[4], along; // Those modes, and the bit of the row's own axis. They are the same throughout a body.
} row_carry;

TC_INLINE void begin_rows(const tc_voxel_tile *tile, row_carry *carry) {
    carry->along = tile->axis_bit[0];
    TC_UNROLL
    for (int i = 0; i < 4; i++) {
        carry->across[i] = (i & 1 ? tile->axis_bit[1] : 0) | (i & 2 ? tile->axis_bit[2] : 0);
        for (int axis = 0; axis < 3; axis++) carry->of[i][axis] = lane_zero();
    }
}

// The last two stages of the inverse transform. Corners above the sheet add to the second set of forces.
TC_INLINE void add_to_rows(const tc_scene *scene, const int32_t slot[4], int axis, const tc_lane mode[4]) {
    TC_UNROLL
    for (int above = 0; above < 2; above++) {
        const tc_lane even = above ? lane_add(mode[0], mode[2]) : lane_sub(mode[0], mode[2]);
        const tc_lane odd = above ? lane_add(mode[1], mode[3]) : lane_sub(mode[1], mode[3]);
        // Each is the force of two voxels.
        TC_AS_TERMS(2, lane_deduct(scene->force[3 * above + axis] + slot[2 * above], lane_sub(even, odd)));
        TC_AS_TERMS(2, lane_deduct(scene->force[3 * above + axis] + slot[2 * above + 1], lane_add(even, odd)));
    }
}

// The inverse transform. With no first mode, a voxel's eight forces sum to exactly zero.
TC_INLINE void apply_stress(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, const element_modes *stress,
                            row_carry *carry) {
    int32_t slot[4];
    const tc_lane *constant[4], *changing[4];
    TC_UNROLL
    for (int i = 0; i < 4; i++) {
        slot[i] = tile->corner[carry->across[i]] + lane;
        constant[i] = stress->of[carry->across[i]];
        changing[i] = stress->of[carry->across[i] | carry->along];
    }
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane joined[4];
        TC_UNROLL
        for (int i = 0; i < 4; i++) {
            const tc_lane mean = i == 0 ? lane_zero() : constant[i][axis], ahead = lane_add(mean, changing[i][axis]);
            joined[i] = lane_add(lane_sub(mean, changing[i][axis]), lane_previous(carry->of[i][axis], ahead));
            carry->of[i][axis] = ahead;
        }
        add_to_rows(scene, slot, axis, joined);
    }
}

// `lane` is just past the last vector. If that vector had a spare lane, the row's last nodes are already done.
TC_INLINE void end_row(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, row_carry *carry) {
    if (lane > tile->count) return;
    int32_t slot[4];
    TC_UNROLL
    for (int i = 0; i < 4; i++) slot[i] = tile->corner[carry->across[i]] + lane;
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane last[4];
        TC_UNROLL
        for (int i = 0; i < 4; i++) {
            last[i] = lane_previous(carry->of[i][axis], lane_zero());
            carry->of[i][axis] = lane_zero();
        }
        add_to_rows(scene, slot, axis, last);
    }
}

// The same transform for an indexed tile, whose voxels may share any corner and so add their forces one at a time.
TC_INLINE void scatter_stress(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane,
                              const element_modes *stress) {
    int32_t force[8][3][TC_LANES];
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        tc_lane value[8];
        TC_UNROLL
        for (int mode = 0; mode < 8; mode++) value[mode] = mode == 0 ? lane_zero() : stress->of[mode][axis];
        TC_UNROLL
        for (int i = 0; i < 24; i++) {
            const int bit = 1 << i / 8, low = i % 8;
            if (low & bit) continue;
            const tc_lane sum = lane_add(value[low], value[low | bit]);
            value[low] = lane_sub(value[low], value[low | bit]);
            value[low | bit] = sum;
        }
        TC_UNROLL
        for (int corner = 0; corner < 8; corner++) lane_store(force[corner][axis], value[corner]);
    }
    const int32_t count = (int32_t)tc_min(tile->count - lane, TC_LANES);
    for (int corner = 0; corner < 8; corner++) {
        const int32_t *slots = scene->links + tile->corner[corner] + lane;
        int32_t *const *set = scene->force + (corner & tile->axis_bit[2] ? 3 : 0);
        int32_t *const x = set[0], *const y = set[1], *const z = set[2];
        for (int32_t i = 0; i < count; i++) {
            const int32_t slot = slots[i];
            word_deduct(x + slot, force[corner][0][i]);
            word_deduct(y + slot, force[corner][1][i]);
            word_deduct(z + slot, force[corner][2][i]);
        }
    }
}
