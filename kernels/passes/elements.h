// The `elements` pass: from the nodes' samples to the elastic forces on them. A batch of vectors goes through one stage
// at a time, because a stage fits the registers, and its vectors fill each other's waits for products.
#pragma once

#include "kernels/passes/careful.h"

enum { BATCH_VECTORS = TC_LANES == 1 ? 1 : 32 / TC_LANES };

// With no strain past 2, no cofactor is past 8, so moduli that sum to under a half keep each stress under 4,
// which fits 32 bits with all of the fine ones. The second is half of that sum.
enum { QUICK_STRAIN = 2 << TC_STRAIN_BITS, QUICK_MODULI = (1 << (TC_MODULUS_BITS - 2)) - 16 };

TC_INLINE tc_mask needs_care(tc_lane largest_strain, const element_state *state) {
    const tc_lane moduli =
        lane_add(lane_shift_right(state->shear, 1), lane_shift_right(lane_magnitude(state->pressure), 1));
    const tc_mask large = mask_or(lane_above(largest_strain, lane_splat(QUICK_STRAIN)),
                                  lane_greater(TC_REDONE_PAST(moduli, QUICK_MODULI), lane_splat(QUICK_MODULI)));
    return mask_or(mask_or(large, state->clamped), needs_guard(state));
}

// What a span of tiles has seen so far.
typedef struct element_peaks {
    tc_wide stiffness;
    tc_lane stress;
} element_peaks;

// A vector of voxels on its way through the stages.
typedef struct element_work {
    element_shape shape;
    element_state state;
    stress_moduli moduli;
    tc_lane largest_strain;
    grain voxel;
    tc_mask live, doubtful;
    const tc_voxel_tile *tile;
    int32_t lane;
    bool ends_row;
} element_work;

TC_INLINE void read_strain(const tc_scene *scene, const tc_body_constants *body, bool is_indexed, bool has_grains,
                           element_work *work) {
    tc_lane gathered[3][8], largest = lane_zero();
    tc_wide squares[3] = {wide_splat(0), wide_splat(0), wide_splat(0)};
    if (is_indexed) gather_corners(scene, work->tile, work->lane, gathered);
    if (has_grains) load_grain(scene, work->tile->first_voxel + work->lane + body->grain_offset, &work->voxel);
    TC_ROLLED_ON_CPU
    for (int axis = 0; axis < 3; axis++) {
        tc_lane loaded[8];
        element_modes modes;
        if (!is_indexed) load_corners(scene, work->tile, work->lane, axis, loaded);
        find_modes(is_indexed ? gathered[axis] : loaded, axis, &modes);
        largest = TC_REDONE_PAST(largest_on_axis(largest, &modes, axis), QUICK_STRAIN);
        if (has_grains) {
            prestretch_axis(&work->voxel, false, axis, &modes);
            largest = TC_REDONE_PAST(largest_on_axis(largest, &modes, axis), QUICK_STRAIN);
        }
        take_strain(&modes, axis, work->shape.strain[axis], squares);
    }
    TC_UNROLL
    for (int kind = 0; kind < 3; kind++) work->shape.squares[kind] = squares[kind];
    work->largest_strain = largest;
}

TC_INLINE void weigh_moduli(const tc_scene *scene, const tc_body_constants *body, bool has_grains, element_work *work) {
    const element_state softer = has_grains ? soften(&work->voxel, &work->state) : work->state;
    const tc_lane fill = load_fill(scene, work->tile, work->lane);
    work->live = lane_greater(fill, lane_zero());
    work->doubtful = mask_and(work->live, needs_care(work->largest_strain, &softer));
    work->moduli = find_moduli(body, &softer, fill);
}

TC_INLINE void find_stress(const tc_scene *scene, const tc_body_constants *body, bool has_grains, bool surveying,
                           const element_work *work, element_peaks *peaks, element_modes *stress) {
    tc_lane peak = lane_zero();
    TC_ROLLED_ON_CPU
    for (int axis = 0; axis < 3; axis++) {
        TC_UNROLL
        for (int mode = 1; mode < 8; mode++)
            stress->of[mode][axis] =
                wide_narrow(stress_entry(&work->shape, &work->moduli, mode, axis), stress_shift(body));
        peak = largest_on_axis(peak, stress, axis);
        if (has_grains) {
            peak = TC_REDONE_PAST(peak, TC_STRESS_LIMIT);
            prestretch_axis(&work->voxel, true, axis, stress);
            peak = largest_on_axis(peak, stress, axis);
        }
    }
    if (TC_UNLIKELY(mask_any(mask_or(work->doubtful, lane_above(peak, lane_splat(TC_STRESS_LIMIT)))))) {
        solve_carefully(scene, work->tile, work->lane, surveying, stress);
        peak = largest_entry(stress);
    } else if (surveying) {
        const tc_wide own = element_stiffness(body, &work->shape, &work->state);
        peaks->stiffness =
            wide_max(peaks->stiffness,
                     wide_keep(work->live, has_grains ? grain_stiffness(&work->voxel, own, wide_splat(0)) : own));
    }
    peaks->stress = lane_max(peaks->stress, peak);
}

TC_INLINE void exert_stress(const tc_scene *scene, const element_work *work, const element_modes *stress,
                            row_carry *carry) {
    if (work->tile->is_indexed) {
        scatter_stress(scene, work->tile, work->lane, stress);
        return;
    }
    apply_stress(scene, work->tile, work->lane, stress, carry);
    if (work->ends_row) end_row(scene, work->tile, work->lane + TC_LANES, carry);
}

TC_INLINE void solve_batch(const tc_scene *scene, const tc_body_constants *body, bool has_grains, bool surveying,
                           element_work *batch, int count, element_peaks *peaks, row_carry *carry) {
    element_modes stress[BATCH_VECTORS];
    for (int i = 0; i < count; i++) {
        if (batch[i].tile->is_indexed)
            read_strain(scene, body, true, has_grains, &batch[i]);
        else
            read_strain(scene, body, false, has_grains, &batch[i]);
    }
    for (int i = 0; i < count; i++) find_volume(&batch[i].shape);
    for (int i = 0; i < count; i++) evaluate_element(body, &batch[i].shape, false, &batch[i].state);
    for (int i = 0; i < count; i++) weigh_moduli(scene, body, has_grains, &batch[i]);
    for (int i = 0; i < count; i++) find_stress(scene, body, has_grains, surveying, &batch[i], peaks, &stress[i]);
    for (int i = 0; i < count; i++) exert_stress(scene, &batch[i], &stress[i], carry);
}

// Whether tissue that is exactly as it was made, as much of what is pinned is, has no stress at all. Its shear and its
// pressure then cancel, unless weighing them by a voxel's fill has to round. The default material's does not.
TC_INLINE bool is_slack_at_rest(const tc_body_constants *body) {
    return body->shear % (1 << (TC_FILL_BITS + TC_STRAIN_BITS - COFACTOR_BITS)) == 0;
}

// `has_surveyed` says that one voxel at rest has reported the stiffness that they all have, or that none need.
TC_OUTLINE bool may_pass_over(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane, bool *has_surveyed) {
    const tc_mask live = lane_greater(load_fill(scene, tile, lane), lane_zero());
    if (tile->is_indexed || !is_at_rest(scene, tile, lane, live)) return false;
    if (*has_surveyed) return true;
    *has_surveyed = mask_any(live);
    return false;
}

TC_INLINE void solve_tiles(const tc_scene *scene, const tc_body_constants *body, tc_span span, bool has_grains,
                           bool surveying, element_peaks *peaks) {
    element_work batch[BATCH_VECTORS];
    row_carry carry;
    begin_rows(&scene->voxel_tiles[span.first], &carry);
    // The last tile closes the last batch, so it must not be one that is kept empty for cuts.
    while (span.end > span.first + 1 && scene->voxel_tiles[span.end - 1].count == 0) span.end--;
    const bool is_slack = !has_grains && is_slack_at_rest(body);
    bool has_surveyed = !surveying, carries = false;
    int count = 0;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_voxel_tile *tile = &scene->voxel_tiles[index];
        TC_EACH_VECTOR(lane, span, tile) {
            const bool ends_tile = lane + TC_LANES >= tc_min(span.end_lane, tile->count);
            const bool ends_span = TC_SPAN_IS_ONE_LANE || (ends_tile && index + 1 == span.end);
            if (is_slack && !carries && !ends_span && may_pass_over(scene, tile, lane, &has_surveyed)) continue;
            batch[count].tile = tile;
            batch[count].lane = lane;
            batch[count].ends_row = ends_span || (ends_tile && !tile->continues);
            carries = !batch[count].ends_row;
            if (++count < BATCH_VECTORS && !ends_span) continue;
            solve_batch(scene, body, has_grains, surveying, batch, count, peaks, &carry);
            if (ends_span) return;
            count = 0;
        }
    }
}

TC_INLINE void solve_span(const tc_scene *scene, tc_launch launch, tc_span span, bool has_grains) {
    const int32_t body_index = scene->voxel_tiles[span.first].body;
    const tc_body_constants body = scene->bodies[body_index];
    const bool surveying = launch.substep + 1 == launch.round_end;
    element_peaks peaks = {wide_splat(0), lane_zero()};
    solve_tiles(scene, &body, span, has_grains, surveying, &peaks);
    if (surveying) report_stiffness(&scene->reports[body_index], peaks.stiffness);
    tc_atomic_max(&scene->reports[body_index].stress, lane_largest(peaks.stress));
}

TC_INLINE void pass_elements(const tc_scene *scene, tc_launch launch, tc_span span) {
    const tc_body_constants *body = &scene->bodies[scene->voxel_tiles[span.first].body];
    if (!body->awake) return;
    // Two calls, so that each is compiled without the test.
    if (body->has_grains)
        solve_span(scene, launch, span, true);
    else
        solve_span(scene, launch, span, false);
}
