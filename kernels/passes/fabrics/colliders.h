// A ball that moves in a straight line through a substep, against a tool that moves too.
#pragma once

#include "kernels/passes/fabrics/motes.h"

enum { MOST_STRIDES = 12 };

// Jaws that are too close for the ball are one box, whose jaw is 0.
typedef struct obstacle {
    int32_t tool, jaw;
    int64_t radius;
} obstacle;

TC_INLINE int32_t first_jaw(const tc_scene *scene, int32_t tool, int64_t radius) {
    const tc_tool_motion *motion = &scene->tools[tool];
    return motion->has_jaws && scene->movers[tool].offset[AFTER] > motion->form.solid.half_size.e[1] + radius;
}

#define EACH_PART(part, scene, index, ball_radius) \
    for (obstacle part = {index, first_jaw(scene, index, ball_radius), ball_radius}; (part).jaw >= -1; (part).jaw -= 2)

TC_OUTLINE int64_t obstacle_gap(const tc_scene *scene, const obstacle *part, tc_xyz local, tc_xyz *normal) {
    const tc_tool_motion *tool = &scene->tools[part->tool];
    if (!tool->has_jaws || part->jaw != 0)
        return tc_form_distance(&tool->form, scene->distances, local, normal) - part->radius;
    tc_solid both = tool->form.solid;
    both.half_size.e[1] += scene->movers[part->tool].offset[AFTER];
    return tc_solid_distance(&both, local, normal) - part->radius;
}

typedef struct blow {
    tc_xyz correction;
    int64_t depth; // Before the substep.
} blow;

// It strides along its way by its distance from the tool, so it cannot step over a thin one. The surface is then taken
// as flat from where it met it. Returns whether it must be corrected.
TC_INLINE bool meet_obstacle(const tc_scene *scene, const tc_fabric_constants *fabric, const obstacle *part,
                             tc_xyz before, tc_xyz after, int64_t friction, blow *result) {
    const tc_xyz from = part_to_local(scene, part->tool, part->jaw, BEFORE, before);
    const tc_xyz to = part_to_local(scene, part->tool, part->jaw, AFTER, after), way = tc_xyz_sub(to, from);
    tc_xyz normal, direction, at = from;
    int64_t gap = obstacle_gap(scene, part, from, &normal);
    if (gap > tc_xyz_sum(way)) return false;
    result->depth = -gap;
    int64_t left = gap > part->radius / 4 ? tc_quick_split(way, &direction) : 0;
    for (int stride = 0; gap > part->radius / 4 && stride < MOST_STRIDES; stride++) {
        if (gap >= left) return false;
        at = tc_xyz_saturate(tc_advance(at, direction, gap), 4 * TC_FABRIC_REACH);
        left -= gap;
        gap = obstacle_gap(scene, part, at, &normal);
    }
    const int64_t depth =
        -gap - tc_xyz_dot(tc_xyz_sub(to, at), normal, TC_UNIT_BITS) - allowed_depth(fabric, result->depth);
    if (depth <= 0) return false;
    result->correction = tc_rotate(&scene->frames[part->tool].after.rotation,
                                   contact_correction(normal, depth, tc_xyz_sub(to, at),
                                                      mean_friction(friction, scene->tools[part->tool].friction)));
    return true;
}

// Its mass is shared among all that might push it in this round. Zero unless it is a free body.
TC_INLINE int64_t tool_mobility(const tc_scene *scene, int32_t index, tc_xyz position) {
    const tc_tool_motion *tool = &scene->tools[index];
    if (!tool->is_free || !tool->free.feels_tissue) return 0;
    return free_mobility(&tool->free, tc_to_local(&scene->frames[index].after, position),
                         tc_max(scene->free_tugs[index].crowd, 1));
}

TC_INLINE void note_touch(const tc_scene *scene, int32_t substep, int32_t particle, int64_t depth) {
    if (substep + 1 != scene->clock->substeps) return;
    tc_fabric_report *report = &scene->fabric_reports[scene->knits[particle].fabric];
    tc_atomic_add(&report->touches, 1);
    tc_atomic_max(&report->depth, depth);
}
