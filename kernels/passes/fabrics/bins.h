// Each round sorts the particles' patches, and the facets near them, into hashed cells. `empty` clears those, and
// `bin` and `shelve` fill them.
#pragma once

#include "kernels/passes/fabrics/pinches.h"

// Set in the level of facets, to keep them apart from patches.
enum { OF_FACETS = 32 };

TC_INLINE void pass_empty(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    for (int32_t index = span.first; index < span.end; index++) {
        scene->bins[index] = 0;
        if (index < scene->count[TC_BOND_NODES]) scene->node_leaning[index] = 0;
        if (index < scene->count[TC_TOOLS]) scene->free_tugs[index].crowd = 0;
    }
    if (span.first == 0) scene->graze_count->listed = 0;
}

// The position is in TC_POSITION_BITS.
TC_INLINE tc_xyz cell_of(const tc_scene *scene, tc_xyz position, int32_t level) {
    for (int axis = 0; axis < 3; axis++)
        position.e[axis] = position.e[axis] * scene->fabric_clock->inverse_cell >> (40 + level % OF_FACETS);
    return position;
}

// No two of the cells around any one have the same key.
TC_INLINE uint32_t key_of(tc_xyz cell, int32_t level) {
    return TC_WRAPPED((uint32_t)(cell.e[0] + 1031 * cell.e[1] + 1062011 * cell.e[2] + 1094933347 * (int64_t)level));
}

TC_INLINE int32_t *bin_of(const tc_scene *scene, uint32_t key) {
    return &scene->bins[(uint64_t)TC_WRAPPED(key * 2654435761u) * (uint32_t)scene->count[TC_BINS] >> 32];
}

TC_INLINE tc_xyz box_centre(const tc_round_box *box) {
    return tc_xyz_of(((int64_t)box->lower[0] + box->upper[0]) / 2, ((int64_t)box->lower[1] + box->upper[1]) / 2,
                     ((int64_t)box->lower[2] + box->upper[2]) / 2);
}

// A number is a patch's index plus one, or minus a facet's.
TC_INLINE void file_box(const tc_scene *scene, tc_patch_box *box, int32_t level, int32_t number) {
    box->cell = key_of(cell_of(scene, box_centre(&box->box), level), level);
    box->next = tc_atomic_prepend(bin_of(scene, box->cell), number);
}

// How far a particle goes in the round, against the motion that all the fabrics share.
TC_INLINE tc_xyz round_travel(const tc_scene *scene, int32_t particle, tc_launch launch) {
    const tc_mote *mote = &scene->motes[particle];
    const tc_xyz way = tc_xyz_sub(tc_xyz_add(mote->way, mote->carried), scene->fabric_clock->common_way);
    return tc_xyz_scale(way, launch.round_end - launch.substep, 0);
}

// How far from a particle something else may be, and yet touch it in this round.
TC_INLINE int64_t reach_of(const tc_scene *scene, int32_t particle) {
    const tc_fabric_constants *fabric = fabric_of(scene, particle);
    return scene->motes[particle].radius + (fabric->is_sheet ? fabric->spacing / 16 : fabric->spacing / 3);
}

TC_INLINE void widen_box(tc_round_box *box, const tc_round_box *other) {
    for (int axis = 0; axis < 3; axis++) {
        box->lower[axis] = (int32_t)tc_min(box->lower[axis], other->lower[axis]);
        box->upper[axis] = (int32_t)tc_max(box->upper[axis], other->upper[axis]);
    }
}

// Around wherever each particle might go.
TC_INLINE void pass_bound(const tc_scene *scene, tc_launch launch, tc_span span) {
    for (int32_t index = span.first; index < span.end; index++) {
        if (!fabric_of(scene, index)->awake) continue;
        const tc_xyz from = scene->spots[index].position, to = tc_xyz_add(from, round_travel(scene, index, launch));
        const int64_t reach = reach_of(scene, index);
        tc_round_box *box = &scene->particle_boxes[index];
        for (int axis = 0; axis < 3; axis++) {
            box->lower[axis] =
                (int32_t)tc_saturate((tc_min(from.e[axis], to.e[axis]) - reach) >> TC_FINE_SHIFT, INT32_MAX);
            box->upper[axis] =
                (int32_t)tc_saturate((tc_max(from.e[axis], to.e[axis]) + reach) >> TC_FINE_SHIFT, INT32_MAX);
        }
    }
}

// Its largest entry has six bits.
TC_INLINE tc_xyz rough_normal(const tc_scene *scene, int32_t corner, const int32_t others[2]) {
    const tc_xyz own = scene->spots[corner].position;
    const tc_xyz u = tc_coarse(arm_between(own, scene->spots[others[0]].position)),
                 v = tc_coarse(arm_between(own, scene->spots[others[1]].position));
    const tc_xyz normal =
        tc_xyz_of(u.e[1] * v.e[2] / 4 - u.e[2] * v.e[1] / 4, u.e[2] * v.e[0] / 4 - u.e[0] * v.e[2] / 4,
                  u.e[0] * v.e[1] / 4 - u.e[1] * v.e[0] / 4);
    const int excess = tc_xyz_bits(normal) - 6;
    return TC_GIVEN_WITHIN(tc_xyz_narrow(normal, excess), 64);
}

TC_INLINE tc_xyz patch_facing(const tc_scene *scene, int32_t index) {
    const tc_knit *knit = &scene->knits[index];
    const tc_xyz facing = rough_normal(scene, index, knit->guides);
    for (int32_t face = knit->first_face; face < knit->end_face; face++) {
        const int32_t *corners = scene->faces[face].corners;
        if (tc_short_dot(facing, rough_normal(scene, corners[0], corners + 1)) <= 0) return tc_xyz_all(0);
    }
    return facing;
}

// The other corners of the faces that a particle owns are the ends of its edges.
TC_INLINE void pass_bin(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_knit *knit = &scene->knits[index];
        const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
        if (!fabric->awake || !(fabric->meets_fabrics || fabric->meets_itself)) continue;
        tc_patch_box *box = &scene->patch_boxes[index];
        box->box = scene->particle_boxes[index];
        box->chart = knit->chart;
        const tc_xyz facing = fabric->can_crease ? patch_facing(scene, index) : tc_xyz_all(1);
        for (int axis = 0; axis < 3; axis++) box->facing[axis] = (int8_t)facing.e[axis];
        for (int32_t edge = knit->first_edge; edge < knit->end_edge; edge++)
            widen_box(&box->box, &scene->particle_boxes[scene->edges[edge].ends[1]]);
        file_box(scene, box, fabric->level, index + 1);
    }
}

TC_INLINE void pass_shelve(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    TC_EACH_LIVE(index, span, scene->clock->facets) {
        tc_patch_box *box = &scene->facet_boxes[index];
        for (int axis = 0; axis < 3; axis++)
            box->box.lower[axis] = box->box.upper[axis] =
                (int32_t)tc_saturate(scene->facet_frames[index].centre.e[axis], INT32_MAX);
        file_box(scene, box, scene->fabric_clock->facet_level + OF_FACETS, -index - 1);
    }
}

TC_INLINE const tc_patch_box *box_of(const tc_scene *scene, int32_t number) {
    return number > 0 ? &scene->patch_boxes[number - 1] : &scene->facet_boxes[-number - 1];
}

// The key of one of the 27 cells around a cell, of which that cell is number 13.
TC_INLINE uint32_t key_around(tc_xyz cell, int32_t level, int which) {
    return key_of(tc_xyz_add(cell, tc_xyz_of(which % 3 - 1, which / 3 % 3 - 1, which / 9 - 1)), level);
}

#define EACH_FILED(number, scene, key)                                                                \
    for (int32_t number = *bin_of(scene, key); (number) != 0; (number) = box_of(scene, number)->next) \
        if (box_of(scene, number)->cell == (key))

// It is counted even if there is no room for it.
TC_OUTLINE void list_graze(const tc_scene *scene, const tc_graze *graze) {
    const int64_t index = (int64_t)tc_atomic_add_unsigned((uint64_t *)&scene->graze_count->listed, 1);
    if (index < scene->count[TC_GRAZES])
        scene->grazes[index] = *graze;
    else
        tc_atomic_max(&scene->graze_count->excess, index + 1);
}

TC_INLINE tc_graze graze_of(tc_graze_kind kind, int32_t a, int32_t b, int32_t c, int32_t d) {
    const tc_graze graze = {(int32_t)kind, {a, b, c, d}, 0, 0, {0, 0, 0}, 0, 0, 0, 0, 0, {{0, 0, 0}}, {{0, 0, 0}}};
    return graze;
}
