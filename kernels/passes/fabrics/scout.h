// The `scout` pass: what each particle, and the edges and faces that it owns, might touch in this round.
#pragma once

#include "kernels/passes/fabrics/grazes.h"
#include "kernels/passes/fabrics/neighbours.h"

enum { MOST_SAMPLES = 8, TIP_FRICTION = 4 << 16 };

// An edge needs no contact of its own with a tool that is too flat to reach far between its ends.
TC_INLINE bool can_reach_between(const tc_tool_motion *tool, tc_xyz edge, int64_t radius) {
    const tc_solid *solid = &tool->form.solid;
    return solid->kind != TC_SOLID_PLANE &&
           (tool->form.field.size[0] != 0 ||
            tc_xyz_dot(edge, edge, 32) > tc_mul_shift(3 * radius, solid->radius + tc_min(tool->form.taper, 0), 32));
}

// `own_gap` is that of its first corner.
TC_OUTLINE void scout_face(const tc_scene *scene, const int32_t corners[3], int32_t tool, int64_t own_gap,
                           int64_t reach) {
    tc_graze graze = graze_of(TC_GRAZE_TOOL, corners[0], corners[1], corners[2], corners[0]);
    graze.target = tool;
    graze.gap = scene->motes[corners[0]].radius;
    graze.friction = (int32_t)scene->knits[corners[0]].traits.friction;
    pinch self = pinch_of(&graze, 3);
    int64_t mobility = 0, gap;
    for (int i = 0; i < 3; i++) {
        if (scene->particle_starts[corners[i]].tool == tool) return;
        mobility |= scene->spots[corners[i]].mobility;
    }
    EACH_PART(part, scene, tool, graze.gap) {
        if (mobility == 0 || find_nearest_place(scene, &part, AFTER, &self, &gap) >= WHOLE / 4 || gap > reach ||
            gap > own_gap - graze.gap / 4)
            continue;
        if (scene->tools[tool].is_free) tc_atomic_add(&scene->free_tugs[tool].crowd, 1);
        list_graze(scene, &graze);
        return;
    }
}

TC_INLINE void scout_tool(const tc_scene *scene, tc_launch launch, int32_t index, int32_t tool) {
    const tc_knit *knit = &scene->knits[index];
    const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
    const tc_tool_motion *motion = &scene->tools[tool];
    const tc_xyz position = scene->spots[index].position;
    tc_mote *mote = &scene->motes[index];
    const int64_t travel = 2 * tc_xyz_sum(tc_xyz_add(mote->way, mote->carried)) * (launch.round_end - launch.substep);
    const int64_t reach = travel + motion->travel + fabric->spacing / 2;
    if (!tc_within_sweep(motion, position, reach + mote->radius + fabric->longest)) return;
    int64_t gap = INT64_MAX;
    EACH_PART(part, scene, tool, mote->radius) {
        tc_xyz normal;
        gap = tc_min(gap, obstacle_gap(scene, &part, part_to_local(scene, tool, part.jaw, BEFORE, position), &normal));
    }
    if (gap < reach) mote->near_tools |= (uint64_t)1 << tool % 64;
    if (motion->is_free && gap < travel + motion->travel / 4 + mote->radius)
        tc_atomic_add(&scene->free_tugs[tool].crowd, 1);
    for (int32_t edge = knit->first_edge; fabric->by_edge && edge < knit->end_edge; edge++) {
        const int32_t other = scene->edges[edge].ends[1];
        const tc_xyz along = arm_between(position, scene->spots[other].position);
        // An edge that is held is likely to start within its holder.
        if (gap > reach + tc_xyz_sum(along) || !can_reach_between(motion, along, mote->radius) ||
            scene->particle_starts[index].tool == tool || scene->particle_starts[other].tool == tool ||
            (scene->spots[index].mobility | scene->spots[other].mobility) == 0)
            continue;
        tc_graze graze = graze_of(TC_GRAZE_TOOL, index, other, index, index);
        graze.target = tool;
        graze.gap = tc_min(mote->radius, scene->motes[other].radius);
        graze.friction = (int32_t)knit->traits.friction;
        list_graze(scene, &graze);
    }
    if (!fabric->by_edge || gap > reach + fabric->longest ||
        !can_reach_between(motion, tc_xyz_of(fabric->spacing, 0, 0), mote->radius))
        return;
    for (int32_t face = knit->first_face; face < knit->end_face; face++)
        scout_face(scene, scene->faces[face].corners, tool, gap, reach);
}

typedef struct facet_choice {
    int32_t facet;
    int64_t score; // Less is better.
    tc_sight sight;
} facet_choice;

// Lengths are in TC_POSITION_BITS. A tie goes to the lower facet, whichever comes first.
TC_INLINE void weigh_facet(const tc_scene *scene, const tc_fabric_constants *fabric, tc_xyz position, int64_t reach,
                           int32_t index, facet_choice *best) {
    const tc_facet_frame *frame = &scene->facet_frames[index];
    const int32_t body = scene->pieces[scene->facets[index].cell.piece].body;
    const int64_t voxel = scene->bodies[body].voxel >> TC_FINE_SHIFT;
    if (tc_xyz_peak(tc_xyz_sub(position, frame->centre)) > 2 * voxel + reach || !has_bit(fabric->bodies, body) ||
        tc_xyz_peak(frame->normal) == 0)
        return;
    tc_sight sight = tc_sight_point(frame, position);
    const int64_t miss = tc_mul_shift(tc_clamp_sight(&scene->facets[index].shape, &sight), voxel, TC_PLACE_BITS);
    const int64_t score = tc_abs(sight.height) + 2 * miss;
    const int64_t closing = tc_xyz_sum(frame->velocity) * scene->clock->substep >>
                            (TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_POSITION_BITS - 4);
    if (score > best->score || (score == best->score && index > best->facet) || sight.height < -voxel ||
        sight.height > reach + voxel / 8 + closing || miss > voxel / 16 + tc_min(tc_abs(sight.height), voxel) / 2)
        return;
    const facet_choice found = {index, score, sight};
    *best = found;
}

// A place on an edge takes the nearest facet. Any depth that comes only from that choice is forgone at first.
TC_OUTLINE void scout_facets(const tc_scene *scene, tc_launch launch, int32_t index, int32_t other, int32_t share) {
    const tc_fabric_constants *fabric = fabric_of(scene, index);
    const tc_mote *mote = &scene->motes[index];
    const bool is_tip = index == fabric->tip && share == 0;
    tc_graze graze = graze_of(TC_GRAZE_TISSUE, index, other, index, index);
    graze.share = share;
    pinch self = pinch_of(&graze, 2);
    const tc_xyz position = within_reach(pinch_sum(scene, &self, AFTER));
    const int64_t travel =
        tc_xyz_sum(tc_xyz_add(mote->way, mote->carried)) * (launch.round_end - launch.substep) * 3 / 2;
    const int32_t level = scene->fabric_clock->facet_level + OF_FACETS;
    const tc_xyz cell = cell_of(scene, tc_coarse(position), level);
    facet_choice best = {-1, INT64_MAX, {0, 0, 0}};
    for (int which = 0; which < 27; which++) {
        const uint32_t key = key_around(cell, level, which);
        EACH_FILED(number, scene, key) {
            if (number < 0)
                weigh_facet(scene, fabric, tc_coarse(position), (travel + mote->radius) >> TC_FINE_SHIFT, -number - 1,
                            &best);
        }
    }
    if (best.facet < 0) return;
    const tc_bond_facet *facet = &scene->facets[best.facet];
    const tc_body_constants *body = &scene->bodies[scene->pieces[facet->cell.piece].body];
    tc_foot_place(&facet->shape, best.sight.u, best.sight.v, graze.place);
    pinch_tissue(&self, &facet->cell, graze.place);
    lean_on_nodes(scene, &self);
    graze.target = best.facet;
    graze.friction = is_tip ? TIP_FRICTION : mean_friction(scene->knits[index].traits.friction, body->friction);
    graze.normal = scene->facet_frames[best.facet].normal;
    graze.anchor = tc_xyz_sub(position, pinched_point(scene, &self));
    graze.gap = (is_tip ? 0 : mote->radius) + body->margin;
    graze.forgone = tc_max(graze.gap - tc_xyz_dot(graze.anchor, graze.normal, TC_UNIT_BITS) - mote->sunk, 0);
    const int64_t facing = tc_abs(tc_xyz_dot(facing_axis(scene, index), graze.normal, 2 * TC_UNIT_BITS - 8));
    graze.side = fabric->is_sheet ? facing < 200 : facing > 160;
    graze.is_pressing = graze.side && mote->sunk > 0;
    list_graze(scene, &graze);
}

// An edge is sampled at about the size of a voxel, or at half that if it is a strand's.
TC_INLINE void scout_tissue(const tc_scene *scene, tc_launch launch, int32_t index) {
    const tc_knit *knit = &scene->knits[index];
    const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
    const tc_xyz position = scene->spots[index].position;
    if (scene->particle_starts[index].is_buried || !tc_boxes_meet(position, position, fabric->lower, fabric->upper, 0))
        return;
    scout_facets(scene, launch, index, index, 0);
    for (int32_t edge = knit->first_edge; fabric->by_edge && edge < knit->end_edge; edge++) {
        const int32_t other = scene->edges[edge].ends[1];
        const int64_t length = tc_quick_length(tc_xyz_sub(scene->spots[other].position, position));
        const int32_t parts =
            scene->particle_starts[other].is_buried ? 0 : (int32_t)tc_min(length / fabric->sampling + 1, MOST_SAMPLES);
        for (int32_t part = 1; part < parts; part++)
            scout_facets(scene, launch, index, other, (int32_t)tc_min((part << TC_TERM_BITS) / parts, WHOLE));
    }
}

TC_INLINE void pass_scout(const tc_scene *scene, tc_launch launch, tc_span span) {
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_fabric_constants *fabric = fabric_of(scene, index);
        if (!fabric->awake) continue;
        scene->motes[index].near_tools = 0;
        for (int32_t tool = 0; tool < scene->count[TC_TOOLS]; tool++)
            if (has_bit(fabric->tools, tool)) scout_tool(scene, launch, index, tool);
        if (fabric->sampling > 0) scout_tissue(scene, launch, index);
        if (fabric->meets_fabrics || fabric->meets_itself) scout_fabrics(scene, launch, index);
    }
}
