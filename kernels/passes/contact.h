// Colliders against the tissue's surface points. `near` marks the points worth testing in this round, `contact` works
// out what each must do, and `push` applies the sum to the nodes.
#pragma once

#include "kernels/passes/common.h"
#include "kernels/passes/parts.h"

// The fastest that one contact may correct a point, in TC_IMPULSE_BITS: 32 m/s.
#define CORRECTION_LIMIT (32 * TC_ONE(TC_IMPULSE_BITS))

// On a node's change of velocity over its point's. The sharing of masses keeps that under 64.
#define MOST_PUSH_FACTOR (256 * TC_ONE(TC_WEIGHT_BITS))

TC_INLINE int64_t allowance_of(const tc_scene *scene, int32_t body, int32_t tool) {
    return scene->allowance[body * scene->count[TC_TOOLS] + tool];
}

// Each point that is counted against a free body softens all of its contacts, so this goes by their true approach.
TC_INLINE int64_t free_reach(const tc_scene *scene, const tc_surface_point *point, int32_t tool, tc_xyz local,
                             tc_xyz normal, int64_t voxel) {
    const tc_xyz way = tc_xyz_scale(tc_node_velocity(scene, point->corner[point->nearest]), scene->clock->substep,
                                    TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_LENGTH_BITS);
    const tc_xyz next =
        part_to_local(scene, tool, 0, AFTER, tc_xyz_add(part_to_world(scene, tool, 0, BEFORE, local), way));
    const int64_t closing = tc_max(tc_xyz_dot(tc_xyz_sub(local, next), normal, TC_UNIT_BITS), 0);
    return voxel / 16 + scene->tools[tool].release_distance + 2 * TC_ROUND_SUBSTEPS * closing;
}

// Whether any collider might reach the point in this round. It tells each mover that might.
TC_INLINE bool is_near(const tc_scene *scene, int32_t body_index, const tc_surface_point *point, bool is_known) {
    const tc_body_constants *body = &scene->bodies[body_index];
    const tc_xyz corner = tc_node_position(scene, point->corner[point->nearest]);
    for (int32_t index = 0; index < scene->count[TC_TOOLS]; index++) {
        const tc_tool_motion *tool = &scene->tools[index];
        // Even in a stretched voxel, a point is within four voxels of its nearest corner.
        if (!tool->collides || (is_known && !is_mover(tool)) ||
            !tc_within_sweep(tool, corner, body->travel + 4 * body->voxel + body->margin) ||
            allowance_of(scene, body_index, index) == TC_NO_CONTACT)
            continue;
        const tc_xyz position = tc_point_position(scene, point);
        const int64_t reach = body->travel + tool->travel + tool->release_distance;
        TC_EACH_JAW(jaw, tool) {
            const tc_xyz local = part_to_local(scene, index, jaw, BEFORE, position);
            tc_xyz normal;
            const int64_t gap = tc_form_distance(&tool->form, scene->distances, local, &normal) - body->margin;
            if (gap >= reach) continue;
            is_known = true;
            if (is_mover(tool) && (!tool->is_free || gap < free_reach(scene, point, index, local, normal, body->voxel)))
                lean_on_mover(scene, point->piece, index, local, point->mass);
        }
    }
    return is_known;
}

TC_INLINE void pass_near(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    const int32_t body = scene->pieces[scene->points[span.first].piece].body;
    if (!scene->bodies[body].awake) return;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_surface_point *point = &scene->points[index];
        scene->near[index] = point->mass != 0 && is_near(scene, body, point, scene->touch[0][index] != 0);
        for (int i = 0; i < TC_TOUCHES; i++) {
            const int32_t touch = scene->touch[i][index];
            if (touch > 0)
                count_as_support(scene, point->piece, touch % TC_LOWER_JAW - 1, tc_point_position(scene, point),
                                 point->mass);
        }
    }
}

// Where a point last stood on the surfaces of the colliders that it touched, in their frames.
typedef struct point_touches {
    int32_t count, touch[TC_TOUCHES];
    tc_xyz anchor[TC_TOUCHES];
} point_touches;

// One point against one part of a collider.
typedef struct meeting {
    int32_t body, point, tool, jaw;
    tc_xyz position;
    int64_t released; // Of the allowance, so far in this step.
} meeting;

TC_INLINE int32_t touch_of(const meeting *at) { return at->tool + 1 + (at->jaw < 0 ? TC_LOWER_JAW : 0); }

// -1 if it was not touching.
TC_INLINE int find_touch(const tc_scene *scene, const meeting *at) {
    for (int i = 0; i < TC_TOUCHES; i++)
        if (tc_abs(scene->touch[i][at->point]) == touch_of(at)) return i;
    return -1;
}

// A new touch starts from where the point was before this substep.
TC_INLINE tc_xyz find_anchor(const tc_scene *scene, const meeting *at) {
    const int i = find_touch(scene, at);
    if (i >= 0)
        return tc_xyz_of(scene->anchor[3 * i][at->point], scene->anchor[3 * i + 1][at->point],
                         scene->anchor[3 * i + 2][at->point]);
    const tc_surface_point *point = &scene->points[at->point];
    tc_xyz velocity = tc_xyz_of(0, 0, 0);
    for (int corner = 0; corner < 8; corner++)
        velocity = tc_xyz_add(velocity, tc_xyz_scale(tc_node_velocity(scene, point->corner[corner]),
                                                     tc_point_weight(point, corner), TC_WEIGHT_BITS));
    const tc_xyz moved =
        tc_xyz_scale(velocity, scene->clock->substep, TC_VELOCITY_BITS + TC_SUBSTEP_BITS - TC_LENGTH_BITS);
    return part_to_local(scene, at->tool, at->jaw, BEFORE, tc_xyz_sub(at->position, moved));
}

// How far stickiness can move the point in a substep. Its area goes by its mass, up to a voxel's face at a half.
TC_INLINE int64_t find_adhesion(const tc_scene *scene, const meeting *at) {
    const int64_t mass = scene->points[at->point].mass, half = TC_ONE(TC_MASS_BITS - 1);
    const int64_t pull =
        tc_saturate(tc_shift128((tc_i128)scene->tools[at->tool].stickiness * scene->bodies[at->body].adhesion,
                                16 + 56 - TC_LENGTH_BITS),
                    TC_ONE(TC_LENGTH_BITS));
    return mass > half ? pull * half / mass : pull;
}

// Shares a point's change of velocity among its nodes. A held node passes its share on to its holder.
TC_INLINE void push_corners(const tc_scene *scene, const tc_surface_point *point, tc_xyz position, tc_xyz change) {
    for (int corner = 0; corner < 8; corner++) {
        const int64_t share = tc_point_weight(point, corner) * point->mass;
        if (share == 0) continue;
        const int32_t slot = point->corner[corner], holder = scene->holder[slot];
        if (holder == TC_NODE_FREE) {
            const int64_t factor = tc_min(
                tc_mul_shift(share, scene->inverse_mass[slot], TC_MASS_BITS + TC_INVERSE_MASS_BITS), MOST_PUSH_FACTOR);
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

// `correction` is in the tool's frame, and `depth` is its part along the normal.
TC_INLINE void correct_point(const tc_scene *scene, const meeting *at, tc_xyz correction, int64_t depth,
                             load_run *run) {
    const tc_surface_point *point = &scene->points[at->point];
    const tc_frame *frame = &scene->frames[at->tool].after;
    correction = tc_xyz_saturate(tissue_share(scene, at->tool, tc_rotate(&frame->rotation, correction)), TC_MOST_SPAN);
    tc_xyz change = tc_xyz_scale(correction, scene->clock->substeps_per_second, TC_LENGTH_BITS - TC_IMPULSE_BITS);
    const int64_t peak = tc_xyz_peak(change);
    if (peak > CORRECTION_LIMIT) {
        tc_atomic_add(&scene->reports[at->body].clamps[TC_CLAMP_FORCE], 1);
        change = tc_xyz_saturate(tc_xyz_ratio(change, CORRECTION_LIMIT, peak), CORRECTION_LIMIT);
    }
    push_corners(scene, point, at->position, change);

    tc_i128 impulse[3];
    for (int axis = 0; axis < 3; axis++) impulse[axis] = -(tc_i128)change.e[axis] * point->mass;
    continue_run(run, load_of(scene, point->piece, at->tool));
    const int64_t weight = tc_mul_shift(tc_min(tc_abs(depth), TC_METRES(16)), point->mass, 4);
    add_impulse(run, impulse, tc_xyz_sub(at->position, frame->origin), weight);
    if (at->jaw != 0) squeeze_jaw(scene, point->piece, at->tool, at->jaw, impulse);
}

// A box that dents has its edges rounded by an eighth of a voxel. A sharp one would snag each point that it slid onto.
TC_INLINE int64_t box_distance(const tc_tool_motion *tool, int64_t voxel, tc_xyz from, tc_xyz local, tc_xyz *normal) {
    tc_solid box = tool->form.solid;
    const int64_t least = tc_min(box.half_size.e[0], tc_min(box.half_size.e[1], box.half_size.e[2]));
    const int64_t rounding = tool->dents ? tc_clamp(voxel / 8 - box.radius, 0, least) : 0;
    box.half_size = tc_xyz_sub(box.half_size, tc_xyz_all(rounding));
    box.radius += rounding;
    int64_t distance;
    return tc_box_face_distance(&box, from, local, normal, &distance) ? distance
                                                                      : tc_solid_distance(&box, local, normal);
}

TC_INLINE int64_t part_distance(const tc_scene *scene, const meeting *at, tc_xyz from, tc_xyz local, tc_xyz *normal) {
    const tc_tool_motion *tool = &scene->tools[at->tool];
    if (tool->form.solid.kind == TC_SOLID_BOX)
        return box_distance(tool, scene->bodies[at->body].voxel, from, local, normal);
    return tc_form_distance(&tool->form, scene->distances, local, normal);
}

// A point can be deep inside without having moved there, as when a cut bares it. It may stay as deep as it last was,
// less what the push-out speed takes. `rise` is how far its anchor is above it, which spares most points the test.
TC_INLINE int64_t find_forgone(const tc_scene *scene, const meeting *at, tc_xyz anchor, int64_t depth, int64_t rise) {
    if (!scene->tools[at->tool].dents || depth - rise <= scene->clock->release) return 0;
    tc_xyz normal;
    return tc_max(
        scene->bodies[at->body].margin - part_distance(scene, at, anchor, anchor, &normal) - scene->clock->release, 0);
}

// A sticky collider pulls back what it has touched, with no more than its stickiness, until that is too far away.
TC_INLINE void collide_part(const tc_scene *scene, const meeting *at, point_touches *now, load_run *run) {
    const tc_tool_motion *tool = &scene->tools[at->tool];
    const bool is_box = tool->form.solid.kind == TC_SOLID_BOX;
    const tc_xyz local = part_to_local(scene, at->tool, at->jaw, AFTER, at->position);
    tc_xyz normal, anchor = is_box ? find_anchor(scene, at) : local;
    const int64_t inside = scene->bodies[at->body].margin - part_distance(scene, at, anchor, local, &normal);
    const int64_t allowance = tc_max(allowance_of(scene, at->body, at->tool) - at->released, 0);
    if (inside <= allowance && (inside - allowance <= -tool->release_distance || find_touch(scene, at) < 0)) return;
    if (!is_box) anchor = find_anchor(scene, at);
    const int64_t forgone =
        find_forgone(scene, at, anchor, inside, tc_xyz_dot(tc_xyz_sub(anchor, local), normal, TC_UNIT_BITS));
    const int64_t adhesion = tool->stickiness > 0 ? find_adhesion(scene, at) : 0;
    const int64_t depth = tc_max(inside - tc_max(allowance, forgone), -adhesion);

    tc_xyz slip = tc_xyz_of(0, 0, 0);
    bool stuck = false;
    if (tool->friction > 0 || adhesion > 0) {
        slip = tc_xyz_sub(local, anchor);
        stuck = limit_slip(&slip, normal, tc_mul_shift(tc_max(depth, 0), tool->friction, 16) + adhesion);
    }
    if (now->count < TC_TOUCHES) {
        now->touch[now->count] = stuck ? touch_of(at) : -touch_of(at);
        const tc_xyz sunk = tc_xyz_scale(normal, tc_min(forgone, tc_max(inside, 0)) - inside, TC_UNIT_BITS);
        now->anchor[now->count++] = tc_xyz_saturate(tc_xyz_sub(tc_xyz_sub(local, slip), sunk), TC_MOST_SPAN);
    }
    correct_point(scene, at, tc_xyz_sub(tc_xyz_scale(normal, depth, TC_UNIT_BITS), slip), depth, run);
}

TC_INLINE void collide_point(const tc_scene *scene, int32_t body_index, int32_t index, int64_t released,
                             load_run *run) {
    const tc_body_constants *body = &scene->bodies[body_index];
    meeting at = {body_index, index, 0, 0, tc_point_position(scene, &scene->points[index]), released};
    point_touches now = {0, {0, 0}, {{{0, 0, 0}}, {{0, 0, 0}}}};
    for (; at.tool < scene->count[TC_TOOLS]; at.tool++) {
        const tc_tool_motion *tool = &scene->tools[at.tool];
        const int64_t reach = body->margin + (tool->form.solid.kind == TC_SOLID_BOX ? body->travel : 0);
        if (!tool->collides || !tc_within_sweep(tool, at.position, reach)) continue;
        TC_EACH_JAW(jaw, tool) {
            at.jaw = jaw;
            collide_part(scene, &at, &now, run);
        }
    }
    if (now.count == 0 && scene->touch[0][index] == 0) return;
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
