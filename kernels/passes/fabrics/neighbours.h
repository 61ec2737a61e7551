// Which edges and faces of fabrics might touch each other in a round, and which have passed through each other.
#pragma once

#include "kernels/passes/fabrics/bins.h"
#include "kernels/passes/fabrics/nearness.h"

TC_INLINE bool boxes_overlap(const tc_round_box *a, const tc_round_box *b) {
    bool is_apart = false;
    for (int axis = 0; axis < 3; axis++)
        is_apart |= (a->lower[axis] > b->upper[axis]) | (b->lower[axis] > a->upper[axis]);
    return !is_apart;
}

TC_INLINE tc_round_box box_around(const tc_scene *scene, const int32_t *particles, int count) {
    tc_round_box box = scene->particle_boxes[particles[0]];
    for (int i = 1; i < count; i++) widen_box(&box, &scene->particle_boxes[particles[i]]);
    return box;
}

// `split` is how many of its four particles are the first thing's.
TC_OUTLINE void offer_graze(const tc_scene *scene, tc_launch launch, tc_graze graze, int split) {
    const int32_t *particles = graze.particles;
    int64_t mobility = 0;
    for (int i = 0; i < 4; i++) {
        if (scene->particle_starts[particles[i]].is_stray) return;
        for (int j = split; i < split && j < 4; j++)
            if (particles[i] == particles[j]) return;
        mobility |= scene->spots[particles[i]].mobility;
    }
    if (mobility == 0) return;
    pinch self;
    self.count = 4;
    for (int i = 0; i < 4; i++) self.particles[i] = particles[i];
    const quad q = quad_at(scene, particles, AFTER);
    const bool is_face = graze.kind == TC_GRAZE_FACE;
    const int64_t outside = is_face ? nearest_on_face(&q, self.weights) : !nearest_on_edges(&q, self.weights);
    tc_xyz travel = tc_xyz_all(0);
    for (int i = 0; i < 4; i++)
        travel =
            tc_xyz_add(travel, tc_xyz_scale(round_travel(scene, particles[i], launch), self.weights[i], TC_TERM_BITS));
    const tc_xyz span = pinch_sum(scene, &self, AFTER);
    const int64_t moved = tc_xyz_sum(travel), spare = reach_of(scene, particles[0]) + reach_of(scene, particles[3]);
    graze.gap = scene->motes[particles[0]].radius + scene->motes[particles[3]].radius;
    const int64_t reach = tc_min(spare + moved, TC_FABRIC_REACH);
    if (tc_xyz_dot(span, span, TC_LENGTH_BITS) > tc_mul_shift(reach, reach, TC_LENGTH_BITS)) return;
    // Sheets meet only within their faces and edges.
    if (graze.kind != TC_GRAZE_CORDS && outside > 0 &&
        tc_xyz_peak(tc_xyz_across(span, tc_unit(quad_normal(&q, is_face)))) > spare - graze.gap + moved)
        return;
    graze.friction =
        mean_friction(scene->knits[particles[0]].traits.friction, scene->knits[particles[3]].traits.friction);
    for (int i = 0; launch.substep == 0 && i < 4; i += 3)
        if (fabric_of(scene, particles[i])->allowance > 0)
            tc_atomic_max(&scene->fabric_reports[scene->knits[particles[i]].fabric].first_depth,
                          graze.gap - tc_quick_length(span));
    for (int i = 0; graze.kind == TC_GRAZE_CORDS && i < 4; i++)
        if (!fabric_of(scene, particles[i])->is_sheet) tc_atomic_raise(&scene->motes[particles[i]].is_knotted);
    list_graze(scene, &graze);
}

// An edge that passes through a face is marked with its nearer end plus one. The host works out which side is astray.
TC_OUTLINE void seek_crossing(const tc_scene *scene, int32_t edge, const int32_t corners[3]) {
    const int32_t *ends = scene->edges[edge].ends;
    int64_t heights[2], weights[4];
    quad q;
    for (int i = 0; i < 3; i++) {
        if (corners[i] == ends[0] || corners[i] == ends[1]) return;
        q.at[i + 1] = scene->spots[corners[i]].position;
    }
    const tc_xyz normal = tc_unit(quad_normal(&q, true)), from = scene->spots[ends[0]].position,
                 to = scene->spots[ends[1]].position;
    for (int i = 0; i < 2; i++) heights[i] = tc_xyz_dot(tc_xyz_sub(i == 0 ? from : to, q.at[1]), normal, TC_UNIT_BITS);
    if ((heights[0] < 0) == (heights[1] < 0)) return;
    q.at[0] = tc_between(from, to, share_of(tc_abs(heights[0]), tc_abs(heights[0] - heights[1])), TC_TERM_BITS);
    if (nearest_on_face(&q, weights) > WHOLE / 1024) return;
    tc_atomic_max(&scene->edge_marks[edge], 1 + (tc_abs(heights[1]) < tc_abs(heights[0])));
    const int stray = scene->particle_starts[ends[1]].is_stray;
    if (scene->particle_starts[ends[0]].is_stray == stray) return;
    tc_graze graze = graze_of(TC_GRAZE_CROSSING, ends[stray], corners[0], corners[1], corners[2]);
    graze.gap = scene->motes[ends[stray]].radius + scene->motes[corners[0]].radius;
    graze.side = heights[stray] < 0 ? 1 : -1;
    list_graze(scene, &graze);
}

// The first particle, and its edges, against the faces of the second.
TC_INLINE void meet_faces(const tc_scene *scene, tc_launch launch, int32_t own, int32_t other) {
    const tc_knit *first = &scene->knits[own], *second = &scene->knits[other];
    const bool seeks_crossings = scene->fabric_clock->seeks_crossings;
    if (!seeks_crossings && !boxes_overlap(&scene->particle_boxes[own], &scene->patch_boxes[other].box)) return;
    for (int32_t face = second->first_face; face < second->end_face; face++) {
        const int32_t *corners = scene->faces[face].corners;
        const tc_round_box box = box_around(scene, corners, 3);
        if (boxes_overlap(&scene->particle_boxes[own], &box))
            offer_graze(scene, launch, graze_of(TC_GRAZE_FACE, own, corners[0], corners[1], corners[2]), 1);
        for (int32_t edge = first->first_edge; seeks_crossings && edge < first->end_edge; edge++) {
            const tc_round_box around = box_around(scene, scene->edges[edge].ends, 2);
            if (boxes_overlap(&around, &box)) seek_crossing(scene, edge, corners);
        }
    }
}

TC_OUTLINE void meet_patches(const tc_scene *scene, tc_launch launch, int32_t own, int32_t other) {
    const tc_knit *first = &scene->knits[own], *second = &scene->knits[other];
    const bool are_sheets = scene->fabrics[first->fabric].is_sheet && scene->fabrics[second->fabric].is_sheet;
    meet_faces(scene, launch, own, other);
    meet_faces(scene, launch, other, own);
    for (int32_t i = first->first_edge; i < first->end_edge; i++) {
        const int32_t *a = scene->edges[i].ends;
        const tc_round_box box = box_around(scene, a, 2);
        if (!boxes_overlap(&box, &scene->patch_boxes[other].box)) continue;
        for (int32_t j = second->first_edge; j < second->end_edge; j++) {
            const int32_t *b = scene->edges[j].ends;
            const tc_round_box around = box_around(scene, b, 2);
            if (boxes_overlap(&box, &around))
                offer_graze(scene, launch,
                            graze_of(are_sheets ? TC_GRAZE_EDGES : TC_GRAZE_CORDS, a[0], a[1], b[0], b[1]), 2);
        }
    }
}

TC_INLINE bool are_smooth_neighbours(const tc_patch_box *a, const tc_patch_box *b) {
    bool is_far = false;
    for (int i = 0; i < TC_CHART_ENTRIES; i++)
        is_far |= TC_WRAPPED((uint16_t)(a->chart.e[i] - b->chart.e[i] + TC_NEIGHBOURHOOD)) > 2 * TC_NEIGHBOURHOOD;
    return !is_far && a->facing[0] * b->facing[0] + a->facing[1] * b->facing[1] + a->facing[2] * b->facing[2] > 0;
}

TC_INLINE bool may_meet(const tc_fabric_constants *first, const tc_fabric_constants *second) {
    if (first == second) return first->meets_itself;
    return first->meets_fabrics && second->meets_fabrics && first->mask & second->layer && second->mask & first->layer;
}

// A pair is found once: from the finer level, or from the earlier cell, or from the lower particle.
TC_INLINE void scout_fabrics(const tc_scene *scene, tc_launch launch, int32_t index) {
    const tc_knit *knit = &scene->knits[index];
    const tc_patch_box *box = &scene->patch_boxes[index];
    const int32_t own_level = scene->fabrics[knit->fabric].level;
    for (int32_t level = own_level; level <= TC_TOP_LEVEL && scene->fabric_clock->levels >> level != 0; level++) {
        if (!(scene->fabric_clock->levels >> level & 1)) continue;
        const tc_xyz cell = cell_of(scene, box_centre(&box->box), level);
        for (int which = level == own_level ? 13 : 0; which < 27; which++) {
            const uint32_t key = key_around(cell, level, which);
            EACH_FILED(number, scene, key) {
                const int32_t other = number - 1;
                if (other < 0 || (key == box->cell && other <= index)) continue;
                const tc_patch_box *candidate = &scene->patch_boxes[other];
                if (boxes_overlap(&box->box, &candidate->box) && !are_smooth_neighbours(box, candidate) &&
                    may_meet(&scene->fabrics[knit->fabric], fabric_of(scene, other)))
                    meet_patches(scene, launch, index, other);
            }
        }
    }
}
