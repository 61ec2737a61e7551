// Colliders against the tissue's surface points. `near` marks the points worth testing in this round, `contact` works
// out what each must do, and `push` applies the sum to the nodes.
#pragma once

#include "kernels/passes/common.h"
#include "kernels/passes/loads.h"

// The fastest that one contact may correct a point, in TC_IMPULSE_BITS: 32 m/s.
#define CORRECTION_LIMIT (32 * TC_ONE(TC_IMPULSE_BITS))

TC_INLINE bool is_near(const tc_scene *scene, const tc_body_constants *body, const tc_surface_point *point) {
    const tc_xyz corner = tc_node_position(scene, point->corner[point->nearest]);
    for (int32_t index = 0; index < scene->count[TC_TOOLS]; index++) {
        const tc_tool_motion *tool = &scene->tools[index];
        // Even in a stretched voxel, a point is within four voxels of its nearest corner.
        if (!tool->collides || !tc_within_sweep(tool, corner, body->travel + 4 * body->voxel)) continue;
        const tc_xyz local = tc_to_local(&scene->frames[index].before, tc_point_position(scene, point));
        tc_xyz normal;
        if (tc_solid_distance(&tool->solid, local, &normal) < body->travel + tool->travel) return true;
    }
    return false;
}

TC_INLINE void count_as_support(const tc_scene *scene, const tc_surface_point *point, tc_load *load) {
    const tc_piece *piece = &scene->pieces[point->piece];
    const tc_xyz arm = tc_xyz_sub(tc_point_position(scene, point), tc_node_position(scene, piece->first_slot));
    tc_atomic_add(&load->stuck_mass, point->mass);
    for (int axis = 0; axis < 3; axis++) {
        const int64_t lever = tc_shift(arm.e[axis], piece->lever_shift + TC_LENGTH_BITS - TC_POSITION_BITS);
        tc_atomic_add(&load->stuck_lever.e[axis], point->mass * tc_clamp(lever, -TC_LEVER_LIMIT, TC_LEVER_LIMIT));
    }
}

TC_INLINE void pass_near(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    const tc_body_constants *body = &scene->bodies[scene->pieces[scene->points[span.first].piece].body];
    if (!body->awake) return;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_surface_point *point = &scene->points[index];
        scene->near[index] = point->mass != 0 && (scene->touch[0][index] != 0 || is_near(scene, body, point));
        for (int i = 0; i < TC_TOUCHES; i++) {
            const int32_t touch = scene->touch[i][index];
            if (touch > 0) count_as_support(scene, point, load_of(scene, point->piece, touch - 1));
        }
    }
}

// Where a point last stood on the surfaces of the colliders that it touched, in their frames.
typedef struct point_touches {
    int32_t touch[TC_TOUCHES];
    tc_xyz anchor[TC_TOUCHES];
} point_touches;

// A new touch starts from where the point was before this substep.
TC_INLINE tc_xyz find_anchor(const tc_scene *scene, int32_t index, int32_t tool, tc_xyz position) {
    for (int i = 0; i < TC_TOUCHES; i++)
        if (tc_abs(scene->touch[i][index]) == tool + 1)
            return tc_xyz_of(scene->anchor[3 * i][index], scene->anchor[3 * i + 1][index],
                             scene->anchor[3 * i + 2][index]);
    const tc_surface_point *point = &scene->points[index];
    tc_xyz velocity = tc_xyz_of(0, 0, 0);
    for (int corner = 0; corner < 8; corner++)
        velocity = tc_xyz_add(velocity, tc_xyz_scale(tc_node_velocity(scene, point->corner[corner]),
                                                     tc_point_weight(point, corner), TC_WEIGHT_BITS));
    const tc_xyz moved =
        tc_xyz_scale(velocity, scene->clock->substep, TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_LENGTH_BITS);
    return tc_to_local(&scene->frames[tool].before, tc_xyz_sub(position, moved));
}

// Coulomb's law: the part of the slip that friction undoes is at most μ times the depth. Returns whether that is all.
TC_INLINE bool limit_slip(tc_xyz *slip, tc_xyz normal, int64_t limit) {
    *slip = tc_xyz_sub(*slip, tc_xyz_scale(normal, tc_xyz_dot(*slip, normal, TC_UNIT_BITS), TC_UNIT_BITS));
    if (tc_abs(slip->e[0]) + tc_abs(slip->e[1]) + tc_abs(slip->e[2]) <= limit) return true;
    tc_xyz direction;
    if (tc_xyz_split(*slip, &direction) <= limit) return true;
    *slip = tc_xyz_scale(direction, limit, TC_UNIT_BITS);
    return false;
}

// Shares a point's change of velocity among its nodes. A held node passes its share on to its holder.
TC_INLINE void push_corners(const tc_scene *scene, const tc_surface_point *point, tc_xyz position, tc_xyz change) {
    for (int corner = 0; corner < 8; corner++) {
        const int64_t share = tc_point_weight(point, corner) * point->mass;
        if (share == 0) continue;
        const int32_t slot = point->corner[corner], holder = scene->holder[slot];
        if (holder == TC_NODE_FREE) {
            const int64_t factor = tc_mul_shift(share, scene->inverse_mass[slot], TC_MASS_BITS + TC_INVERSE_MASS_BITS);
            const tc_xyz push = tc_xyz_scale(change, factor, TC_WEIGHT_BITS + TC_IMPULSE_BITS - TC_VELOCITY_BITS);
            for (int axis = 0; axis < 3; axis++) tc_atomic_add(&scene->push[axis][slot], push.e[axis]);
            tc_atomic_raise(&scene->pushed[slot / TC_TILE]);
            continue;
        }
        tc_i128 impulse[3];
        for (int axis = 0; axis < 3; axis++) impulse[axis] = tc_mul_shift(change.e[axis], share, TC_WEIGHT_BITS);
        load_run run;
        begin_run(&run, load_of(scene, point->piece, holder - 1));
        add_impulse(&run, impulse, tc_xyz_sub(position, scene->frames[holder - 1].after.origin), 0);
        end_run(&run);
    }
}

TC_INLINE void collide_point(const tc_scene *scene, int32_t body_index, int32_t index, int64_t released,
                             load_run *run) {
    const tc_surface_point *point = &scene->points[index];
    const tc_xyz position = tc_point_position(scene, point);
    point_touches now = {{0, 0}, {{{0, 0, 0}}, {{0, 0, 0}}}};
    int touches = 0;
    for (int32_t tool_index = 0; tool_index < scene->count[TC_TOOLS]; tool_index++) {
        const tc_tool_motion *tool = &scene->tools[tool_index];
        const bool is_box = tool->solid.kind == TC_SOLID_BOX;
        if (!tool->collides || !tc_within_sweep(tool, position, is_box ? scene->bodies[body_index].travel : 0))
            continue;
        const tc_frame *frame = &scene->frames[tool_index].after;
        const tc_xyz local = tc_to_local(frame, position);
        tc_xyz normal;
        const int64_t allowance =
            tc_max(scene->allowance[body_index * scene->count[TC_TOOLS] + tool_index] - released, 0);
        int64_t distance;
        const tc_xyz box_anchor = is_box ? find_anchor(scene, index, tool_index, position) : local;
        if (!is_box || !tc_box_face_distance(&tool->solid, box_anchor, local, &normal, &distance))
            distance = tc_solid_distance(&tool->solid, local, &normal);
        const int64_t depth = -distance - allowance;
        if (depth <= 0) continue;

        tc_xyz slip = tc_xyz_of(0, 0, 0);
        bool stuck = false;
        if (tool->friction > 0) {
            slip = tc_xyz_sub(local, is_box ? box_anchor : find_anchor(scene, index, tool_index, position));
            stuck = limit_slip(&slip, normal, tc_mul_shift(depth, tool->friction, 16));
        }
        if (touches < TC_TOUCHES) {
            now.touch[touches] = stuck ? tool_index + 1 : -tool_index - 1;
            now.anchor[touches++] = tc_xyz_sub(tc_xyz_sub(local, slip), tc_xyz_scale(normal, distance, TC_UNIT_BITS));
        }
        const tc_xyz correction =
            tc_rotate(&frame->rotation, tc_xyz_sub(tc_xyz_scale(normal, depth, TC_UNIT_BITS), slip));
        tc_xyz change = tc_xyz_scale(correction, scene->clock->substeps_per_second, TC_LENGTH_BITS - TC_IMPULSE_BITS);
        if (tc_xyz_peak(change) > CORRECTION_LIMIT) {
            tc_atomic_add(&scene->reports[body_index].clamps[TC_CLAMP_FORCE], 1);
            change = tc_xyz_ratio(change, CORRECTION_LIMIT, tc_xyz_peak(change));
        }
        push_corners(scene, point, position, change);

        tc_i128 impulse[3];
        for (int axis = 0; axis < 3; axis++) impulse[axis] = -(tc_i128)change.e[axis] * point->mass;
        continue_run(run, load_of(scene, point->piece, tool_index));
        add_impulse(run, impulse, tc_xyz_sub(position, frame->origin), tc_mul_shift(depth, point->mass, 4));
    }
    if (touches == 0 && scene->touch[0][index] == 0) return;
    for (int i = 0; i < TC_TOUCHES; i++) {
        scene->touch[i][index] = now.touch[i];
        for (int axis = 0; axis < 3; axis++) scene->anchor[3 * i + axis][index] = now.anchor[i].e[axis];
    }
}

TC_INLINE void pass_contact(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int64_t released = scene->clock->release * (launch.substep + 1);
    const int32_t body_index = scene->pieces[scene->points[span.first].piece].body;
    if (!scene->bodies[body_index].awake) return;
    load_run run;
    begin_run(&run, NULL);
    for (int32_t index = span.first; index < span.end; index++)
        if (scene->near[index]) collide_point(scene, body_index, index, released, &run);
    end_run(&run);
}

TC_INLINE tc_lane take_push(const tc_scene *scene, tc_body_report *report, int axis, int32_t slot) {
    int32_t push[TC_LANES];
    for (int i = 0; i < TC_LANES; i++) {
        const int64_t sum = scene->push[axis][slot + i];
        push[i] = (int32_t)tc_clamp(sum, -TC_STATE_LIMIT / 2, TC_STATE_LIMIT / 2);
        if (TC_UNLIKELY(push[i] != sum)) tc_atomic_add(&report->clamps[TC_CLAMP_FORCE], 1);
        scene->push[axis][slot + i] = 0;
    }
    return lane_load(push);
}

TC_INLINE void pass_push(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    const int32_t body_index = scene->node_tiles[span.first].body;
    const tc_body_constants *body = &scene->bodies[body_index];
    if (!body->awake) return;
    tc_body_report *report = &scene->reports[body_index];
    for (int32_t index = span.first; index < span.end; index++) {
        if (!scene->pushed[index]) continue;
        TC_EACH_VECTOR(lane, span, &scene->node_tiles[index]) {
            const int32_t slot = index * TC_TILE + lane;
            for (int axis = 0; axis < 3; axis++) {
                const tc_lane push = take_push(scene, report, axis, slot);
                const tc_lane velocity = change_velocity(scene, report, axis, slot, wide_join(push, lane_zero()));
                move_nodes(scene, body, report, scene->clock->substep, axis, slot, push, velocity);
            }
        }
    }
}
