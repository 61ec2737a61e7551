// The `flow` pass: plasticity, once a step. Distortion past the yield strain creeps into a voxel's prestretch P, which
// also recovers toward what it first was, and stays within the cap of that. Its volume never changes.
// Matrices here are in TC_PRESTRETCH_BITS. Strains are equivalent ones, √(2/3 D:D), which a bar's own strain is.
#pragma once

#include "kernels/nodes.h"
#include "kernels/schedule.h"

enum { FLOW_BITS = TC_PRESTRETCH_BITS, VOLUME_CORRECTIONS = 2 };

TC_INLINE tc_matrix transpose(const tc_matrix *m) {
    tc_matrix result;
    for (int i = 0; i < 9; i++) result.row[i / 3].e[i % 3] = m->row[i % 3].e[i / 3];
    return result;
}

// a bᵀ
TC_INLINE tc_matrix multiply_rows(const tc_matrix *a, const tc_matrix *b) {
    tc_matrix result;
    for (int i = 0; i < 9; i++) result.row[i / 3].e[i % 3] = tc_xyz_dot(a->row[i / 3], b->row[i % 3], FLOW_BITS);
    return result;
}

TC_INLINE int64_t determinant_of(const tc_matrix *m) {
    return tc_xyz_dot(m->row[0], tc_xyz_cross(m->row[1], m->row[2], FLOW_BITS), FLOW_BITS);
}

// Its square, in Q48.
TC_INLINE int64_t squared_strain(const tc_matrix *m) {
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) sum += tc_xyz_dot(m->row[i], m->row[i], 2 * FLOW_BITS - 48);
    return sum * 2 / 3;
}

// The strain, if it is past `limit`, or else zero.
TC_INLINE int64_t strain_past(const tc_matrix *m, int64_t limit) {
    const int64_t square = squared_strain(m);
    if (square <= tc_mul_shift(limit, limit, 2 * FLOW_BITS - 48)) return 0;
    return tc_max((int64_t)tc_square_root((uint64_t)square) * TC_ONE(FLOW_BITS - 24), limit);
}

TC_INLINE tc_matrix load_prestretch(int32_t *const entries[9], int32_t index) {
    tc_matrix m;
    for (int i = 0; i < 9; i++) m.row[i / 3].e[i % 3] = entries[i][index] + (i % 4 == 0 ? TC_ONE(FLOW_BITS) : 0);
    return m;
}

TC_INLINE tc_matrix load_gradient(const tc_scene *scene, const tc_voxel_tile *tile, int32_t lane) {
    tc_matrix gradient;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t sums[3] = {0, 0, 0};
        for (int corner = 0; corner < 8; corner++) {
            const uint32_t value = (uint32_t)scene->sample[axis][tc_tile_corner(scene, tile, corner, lane)];
            for (int along = 0; along < 3; along++)
                sums[along] = TC_WRAPPED(corner >> along & 1 ? sums[along] + value : sums[along] - value);
        }
        for (int along = 0; along < 3; along++)
            gradient.row[axis].e[along] = tc_clamp((int32_t)sums[along], -(8 << TC_STRAIN_BITS), 8 << TC_STRAIN_BITS) *
                                          TC_ONE(FLOW_BITS - TC_STRAIN_BITS);
    }
    return gradient;
}

// The part of the elastic strain that changes the shape: (C / mean of its diagonal - I) / 2, with C = (F P)ᵀ F P.
TC_INLINE tc_matrix find_distortion(const tc_matrix *gradient, const tc_matrix *prestretch) {
    const tc_matrix turned = transpose(prestretch), columns = multiply_rows(&turned, gradient);
    tc_matrix m = multiply_rows(&columns, &columns);
    const int64_t trace = tc_max(m.row[0].e[0] + m.row[1].e[1] + m.row[2].e[2], TC_ONE(FLOW_BITS - 4));
    const int64_t inverse = 3 * TC_ONE(60) / trace;
    for (int i = 0; i < 3; i++) {
        // No entry of C is more than its trace.
        m.row[i] = TC_GIVEN_WITHIN(tc_xyz_scale(m.row[i], inverse, 61 - FLOW_BITS), 2 * TC_ONE(FLOW_BITS));
        m.row[i].e[i] -= TC_ONE(FLOW_BITS - 1);
    }
    return m;
}

TC_INLINE void keep_volume(tc_matrix *prestretch, int64_t volume) {
    for (int pass = 0; pass < VOLUME_CORRECTIONS; pass++) {
        const int64_t now = tc_clamp(determinant_of(prestretch), volume / 2, 2 * volume);
        // With `now` that near, it is from -1/5 to 1/4.
        const int64_t lack = (volume - now) * TC_ONE(FLOW_BITS);
        const int64_t growth = TC_GIVEN_WITHIN(lack / (volume + 2 * now), TC_ONE(FLOW_BITS - 1));
        for (int i = 0; i < 3; i++)
            prestretch->row[i] = tc_xyz_scale(prestretch->row[i], TC_ONE(FLOW_BITS) + growth, FLOW_BITS);
    }
}

// Returns the largest change in an entry.
TC_INLINE int64_t flow_voxel(const tc_scene *scene, const tc_body_constants *body, const tc_voxel_tile *tile,
                             int32_t lane) {
    const int32_t index = tile->first_voxel + lane + body->grain_offset;
    const tc_matrix first = load_prestretch(scene->first_prestretch, index),
                    before = load_prestretch(scene->prestretch, index), gradient = load_gradient(scene, tile, lane);
    const tc_matrix distortion = find_distortion(&gradient, &before);
    const int64_t strain = strain_past(&distortion, body->yield);
    const int64_t excess = strain - body->yield; // A part of the strain.
    const int64_t share = strain > 0 ? TC_GIVEN(tc_mul_div(body->creep, excess, strain), 0, body->creep) : 0;
    const tc_matrix relief = multiply_rows(&before, &distortion);
    tc_matrix plastic, after;
    bool has_changed = share > 0;
    for (int i = 0; i < 3; i++) {
        const tc_xyz held = tc_xyz_sub(before.row[i], first.row[i]);
        const tc_xyz recovered = tc_xyz_scale(held, body->recovery, 30);
        plastic.row[i] = tc_xyz_sub(tc_xyz_sub(held, recovered), tc_xyz_scale(relief.row[i], share, 30));
        has_changed |= tc_xyz_peak(recovered) > 0;
    }
    if (!has_changed) return 0;
    const int64_t excessive = strain_past(&plastic, body->cap);
    for (int i = 0; i < 3; i++) {
        if (excessive > 0) plastic.row[i] = tc_xyz_ratio(plastic.row[i], body->cap, excessive);
        // No entry is more than √(3/2) times the strain, which is now within the cap.
        after.row[i] = tc_xyz_add(first.row[i], TC_GIVEN_WITHIN(plastic.row[i], 2 * TC_ONE(FLOW_BITS)));
    }
    // Prestrain is a half at most.
    keep_volume(&after, TC_GIVEN(determinant_of(&first), 0, 12 * TC_ONE(FLOW_BITS)));
    int64_t change = 0;
    for (int i = 0; i < 9; i++) {
        const int64_t entry = tc_clamp(after.row[i / 3].e[i % 3], -TC_PRESTRETCH_LIMIT, TC_PRESTRETCH_LIMIT);
        change = tc_max(change, tc_abs(entry - before.row[i / 3].e[i % 3]));
        scene->prestretch[i][index] = (int32_t)(entry - (i % 4 == 0 ? TC_ONE(FLOW_BITS) : 0));
    }
    return change;
}

TC_INLINE void pass_flow(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    const int32_t body_index = scene->voxel_tiles[span.first].body;
    const tc_body_constants *body = &scene->bodies[body_index];
    if (!body->awake || (body->creep == 0 && body->recovery == 0)) return;
    int64_t fastest = 0;
    for (const tc_voxel_tile *tile = scene->voxel_tiles + span.first; tile < scene->voxel_tiles + span.end; tile++)
        for (int32_t lane = span.first_lane; lane < tc_min(span.end_lane, tile->count); lane++)
            if (scene->fill[tile->first_voxel + lane] > 0)
                fastest = tc_max(fastest, flow_voxel(scene, body, tile, lane));
    tc_atomic_max(&scene->fastest_flow[body_index], fastest);
}
