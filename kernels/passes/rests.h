// Free bodies against other tools. Each has feet, which are tested against the other's form, and impulses are passed
// back and forth among the rests that this finds. They do not bounce.
#pragma once

#include "kernels/passes/free.h"

enum { REST_ITERATIONS = 12 };

typedef struct rest_list {
    tc_rest *items;
    int32_t count, capacity;
} rest_list;

TC_INLINE tc_xyz rest_velocity(const tc_scene *scene, const tc_rest *rest) {
    tc_xyz velocities[2] = {rest->drift, rest->drift};
    for (int end = 0; end < 2; end++) {
        const tc_mover *mover = &scene->movers[rest->tools[end]];
        if (scene->tools[rest->tools[end]].is_free)
            velocities[end] =
                tc_xyz_add(mover->state.velocity, tc_xyz_cross(spin_of(mover), rest->lever[end], TC_ARM_BITS));
    }
    return tc_xyz_sub(velocities[0], velocities[1]);
}

// `rest` has its tools, their lightness and its friction.
TC_INLINE void add_rest(const tc_scene *scene, tc_rest *rest, tc_xyz position, rest_list *list) {
    const int32_t other = rest->tools[1];
    const int64_t rate = scene->clock->substeps_per_second;
    const tc_xyz later =
        part_to_world(scene, other, rest->jaw, AFTER, part_to_local(scene, other, rest->jaw, BEFORE, position));
    const bool is_still = !scene->tools[other].moves && rest->jaw == 0;
    // A metre in a substep is already past the speed limit.
    const tc_xyz way = tc_xyz_saturate(tc_xyz_sub(later, position), TC_METRES(1));
    rest->drift = is_still
                      ? tc_xyz_all(0)
                      : tc_xyz_saturate(tc_xyz_scale(way, rate, TC_LENGTH_BITS - TC_FREE_SPEED_BITS), FREE_SPEED_LIMIT);
    rest->mobility[0] = rest->mobility[1] = 0;
    for (int end = 0; end < 2; end++) {
        const tc_mover *mover = &scene->movers[rest->tools[end]];
        const tc_tool_motion *tool = &scene->tools[rest->tools[end]];
        rest->lever[end] = tc_xyz_all(0);
        if (!tool->is_free) continue;
        rest->lever[end] = free_lever(&tool->free, tc_xyz_sub(position, mover->state.centre));
        const int64_t along = turning_mobility(&mover->inverse_inertia, rest->lever[end], rest->normal);
        const int64_t across = tc_max(most_turning_mobility(&mover->inverse_inertia, rest->lever[end]) - along, 0);
        rest->mobility[0] += tc_mul_shift(TC_ONE(TC_ARM_BITS) + along, rest->lightness[end], TC_UNIT_BITS);
        rest->mobility[1] += tc_mul_shift(TC_ONE(TC_ARM_BITS) + across, rest->lightness[end], TC_UNIT_BITS);
    }
    // The lighter end alone gives twice this, unless holes in its mesh have spoilt its inertia.
    for (int i = 0; i < 2; i++) rest->mobility[i] = tc_max(rest->mobility[i], TC_ONE(TC_ARM_BITS - 1));
    const int64_t depth = tc_clamp(-rest->gap, -TC_METRES(1), scene->clock->release);
    rest->least_speed = tc_saturate(tc_mul_shift(depth, rate, TC_LENGTH_BITS - TC_FREE_SPEED_BITS), FREE_SPEED_LIMIT);
    rest->push = rest->grip = 0;
    rest->drag = tc_xyz_all(0);
    if (list->count < list->capacity) list->items[list->count++] = *rest;
}

// The feet of one end against the form of the other.
TC_INLINE void find_rests(const tc_scene *scene, tc_rest *rest, int end, int64_t reach, rest_list *list) {
    const int32_t own = rest->tools[end], other = rest->tools[!end];
    for (int32_t index = scene->tools[own].first_foot; index < scene->tools[own].end_foot; index++) {
        const tc_ball *foot = &scene->feet[index];
        const tc_xyz centre = part_to_world(scene, own, end * rest->jaw, BEFORE, foot->centre);
        const tc_xyz local = part_to_local(scene, other, !end * rest->jaw, BEFORE, centre);
        tc_xyz outward;
        rest->gap = tc_form_distance(&scene->tools[other].form, scene->distances, local, &outward) - foot->radius;
        if (rest->gap > reach) continue;
        outward = tc_rotate(&scene->frames[other].before.rotation, outward);
        rest->normal = tc_xyz_scale(outward, end ? -1 : 1, 0);
        add_rest(scene, rest, tc_xyz_sub(centre, tc_xyz_scale(outward, foot->radius, TC_UNIT_BITS)), list);
    }
}

// How far its surface might go in this substep.
TC_INLINE int64_t substep_reach(const tc_scene *scene, int32_t index) {
    const tc_mover *mover = &scene->movers[index];
    if (!scene->tools[index].is_free) return scene->tools[index].travel / 4;
    const int64_t speed = tc_xyz_peak(mover->state.velocity) + 4 * tc_xyz_peak(spin_of(mover));
    return 4 * tc_mul_shift(speed, scene->clock->substep, TO_TRAVEL);
}

// Jaws that both touch a body stop closing, and their whole force goes to its friction.
TC_INLINE void pinch_between_jaws(const tc_scene *scene, tc_rest *first, int32_t count) {
    const tc_tool_motion *body = &scene->tools[first->tools[0]], *jaws = &scene->tools[first->tools[1]];
    const int64_t slack = body->free.radius >> 12;
    int64_t upper = 0, lower = 0;
    for (int32_t i = 0; i < count; i++) {
        upper += first[i].gap <= slack && first[i].jaw > 0;
        lower += first[i].gap <= slack && first[i].jaw < 0;
    }
    if (upper == 0 || lower == 0) return;
    tc_mover *grasper = &scene->movers[first->tools[1]];
    grasper->pinched = first->tools[0] + 1;
    const int64_t grip = tc_scale_by(scene->clock->substep, tc_scaled_mul(jaws->jaws.force, body->free.inverse_mass),
                                     TC_FREE_SPEED_BITS - TC_SUBSTEP_BITS);
    for (tc_rest *rest = first; rest < first + count; rest++) {
        rest->least_speed = tc_min(rest->least_speed, 0);
        if (rest->gap <= slack) rest->grip = tc_clamp(grip, 0, FREE_SPEED_LIMIT) / (rest->jaw < 0 ? lower : upper);
    }
}

TC_INLINE void meet_tool(const tc_scene *scene, int32_t free, int32_t index, rest_list *list) {
    const tc_tool_motion *own = &scene->tools[free], *other = &scene->tools[index];
    if (index == free || !other->collides || (other->is_free && index < free) || !(own->layer & other->mask) ||
        !(other->layer & own->mask) || !tc_boxes_meet(own->lower, own->upper, other->lower, other->upper, 0))
        return;
    tc_rest rest;
    rest.tools[0] = free;
    rest.tools[1] = index;
    rest.friction =
        other->has_jaws ? other->friction : (int64_t)tc_square_root((uint64_t)(own->friction * other->friction));
    rest.lightness[0] = TC_ONE(TC_UNIT_BITS);
    rest.lightness[1] = 0;
    for (int end = 0; end < 2 && other->is_free; end++) {
        const tc_scaled ratio = tc_scaled_mul((end ? own : other)->free.mass, (end ? other : own)->free.inverse_mass);
        rest.lightness[end] = tc_clamp(tc_scaled_fixed(ratio, TC_UNIT_BITS), 0, TC_ONE(TC_UNIT_BITS));
    }
    const int64_t reach = substep_reach(scene, free) + substep_reach(scene, index) + (own->free.radius >> 10);
    const int32_t first = list->count;
    TC_EACH_JAW(jaw, other) {
        rest.jaw = jaw;
        for (int end = 0; end < 2; end++) find_rests(scene, &rest, end, reach, list);
    }
    if (other->has_jaws && list->count > first) pinch_between_jaws(scene, list->items + first, list->count - first);
}

TC_INLINE void strike(const tc_scene *scene, const tc_rest *rest, tc_xyz impulse) {
    for (int end = 0; end < 2; end++) {
        if (rest->lightness[end] == 0) continue;
        const tc_xyz velocity = tc_xyz_scale(impulse, end ? -rest->lightness[1] : rest->lightness[0], TC_UNIT_BITS);
        jolt(&scene->movers[rest->tools[end]], velocity, tc_xyz_cross(rest->lever[end], velocity, TC_ARM_BITS));
    }
}

TC_INLINE void solve_rest(const tc_scene *scene, tc_rest *rest) {
    const int64_t speed = tc_xyz_dot(rest_velocity(scene, rest), rest->normal, TC_UNIT_BITS);
    const int64_t lack = tc_saturate(rest->least_speed - speed, INT64_MAX >> TC_ARM_BITS);
    const int64_t push = tc_clamp(rest->push + lack * TC_ONE(TC_ARM_BITS) / rest->mobility[0], 0, FREE_SPEED_LIMIT);
    if (push == 0 && rest->push == 0 && rest->grip == 0) return;
    strike(scene, rest, tc_xyz_scale(rest->normal, push - rest->push, TC_UNIT_BITS));
    rest->push = push;
    const tc_xyz sliding = tc_xyz_across(rest_velocity(scene, rest), rest->normal);
    tc_xyz drag = tc_xyz_sub(rest->drag, tc_xyz_ratio(sliding, TC_ONE(TC_ARM_BITS), rest->mobility[1]));
    tc_xyz_limit(&drag, tc_mul_shift(tc_max(push, rest->grip), rest->friction, 16));
    strike(scene, rest, tc_xyz_sub(drag, rest->drag));
    rest->drag = drag;
}

TC_INLINE void report_rest(const tc_scene *scene, const tc_rest *rest) {
    const tc_xyz impulse = tc_xyz_add(tc_xyz_scale(rest->normal, rest->push, TC_UNIT_BITS), rest->drag);
    const tc_xyz velocity = tc_xyz_scale(impulse, rest->lightness[0], TC_UNIT_BITS);
    const int64_t weight = tc_max(rest->push, rest->grip);
    tc_knock *knock = knock_of(scene, rest->tools[0], rest->tools[1]);
    add_knock(knock, velocity, tc_xyz_cross(rest->lever[0], velocity, TC_ARM_BITS));
    knock->weight = tc_min(knock->weight + weight, TC_MOST_KNOCK);
    for (int axis = 0; axis < 3; axis++)
        tc_total_add(&knock->weighted_lever[axis], (tc_i128)weight * rest->lever[0].e[axis]);
    for (int end = 0; end < 2; end++)
        scene->movers[rest->tools[end]].pressure += tc_mul_shift(rest->push, rest->lightness[end], TC_UNIT_BITS);
}

TC_INLINE void solve_rests(const tc_scene *scene) {
    rest_list list = {scene->rests, 0, scene->count[TC_RESTS]};
    for (int32_t free = 0; free < scene->count[TC_TOOLS]; free++)
        for (int32_t index = 0;
             scene->tools[free].is_free && scene->tools[free].collides && index < scene->count[TC_TOOLS]; index++)
            meet_tool(scene, free, index, &list);
    for (int iteration = 0; iteration < REST_ITERATIONS; iteration++)
        for (int32_t i = 0; i < list.count; i++) solve_rest(scene, &list.items[i]);
    for (int32_t i = 0; i < list.count; i++) report_rest(scene, &list.items[i]);
}
