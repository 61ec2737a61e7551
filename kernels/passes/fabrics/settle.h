// The `settle` pass closes a substep for each particle: it takes the pushes of its contacts, keeps within its limits
// and out of tools, and finds how far it has gone.
#pragma once

#include "kernels/passes/fabrics/colliders.h"

TC_INLINE tc_xyz keep_near(tc_xyz position, tc_xyz centre, int64_t radius) {
    return tc_xyz_add(centre, tc_within(tc_xyz_sub(position, centre), radius));
}

// The root bears what its limits take, and a pin what its tether does.
TC_OUTLINE tc_xyz limit_travel(const tc_scene *scene, int32_t index, int32_t substep, tc_xyz position) {
    const tc_knit *knit = &scene->knits[index];
    const tc_traits *traits = &knit->traits;
    const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
    const int64_t mass = scene->particle_starts[index].mass;
    if (knit->tether >= 0) {
        const tc_xyz pin = scene->motes[knit->tether].aim, tethered = keep_near(position, pin, knit->tether_length);
        if (tc_xyz_peak(tc_xyz_sub(position, tethered)) > 0)
            tug_holder(scene, knit->tether, pin, pull_on_mass(fabric, tc_xyz_sub(position, tethered), mass));
        position = tethered;
    }
    const tc_frame root = root_frame(scene, fabric, substep);
    const tc_xyz pose = posed_position(scene, index, &root, substep), normal = tc_rotate(&root.rotation, knit->normal);
    const bool is_spring = scene->motes[index].grip == TC_GRIP_SPRING;
    tc_xyz limited =
        keep_near(position, pose, tc_min(traits->travel, is_spring ? traits->spring_radius : TC_UNLIMITED));
    const int64_t height = tc_xyz_dot(tc_xyz_sub(limited, pose), normal, TC_UNIT_BITS);
    if (is_spring) limited = tc_advance(limited, normal, tc_saturate(height, traits->spring_limit) - height);
    if (traits->backstop < TC_UNLIMITED) {
        const tc_xyz centre = tc_advance(pose, normal, -traits->backstop - traits->backstop_radius);
        tc_xyz outward;
        const int64_t depth = traits->backstop_radius - tc_quick_split(tc_xyz_sub(limited, centre), &outward);
        limited = tc_advance(limited, outward, tc_max(depth, 0));
    }
    if (fabric->root_tool >= 0 && tc_xyz_peak(tc_xyz_sub(position, limited)) > 0)
        tug_tool(scene, knit->fabric, fabric->root_tool, position,
                 pull_on_mass(fabric, tc_xyz_sub(position, limited), mass));
    return limited;
}

TC_OUTLINE tc_xyz leave_tools(const tc_scene *scene, int32_t index, int32_t substep, tc_xyz position, load_run *run) {
    const tc_knit *knit = &scene->knits[index];
    const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
    const tc_mote *mote = &scene->motes[index];
    for (int32_t tool = 0; tool < scene->count[TC_TOOLS]; tool++) {
        if (!(mote->near_tools >> tool % 64 & 1) || !has_bit(fabric->tools, tool)) continue;
        EACH_PART(part, scene, tool, mote->radius) {
            blow found;
            if (!meet_obstacle(scene, fabric, &part, mote->before, position, knit->traits.friction, &found)) continue;
            const int64_t own = scene->spots[index].mobility, other = tool_mobility(scene, tool, position);
            if (other > 0)
                found.correction = tc_xyz_scale(found.correction, part_of(own, other, TC_UNIT_BITS), TC_UNIT_BITS);
            position = within_reach(tc_xyz_add(position, found.correction));
            tug_in_run(scene, knit->fabric, tool, position,
                       pull_on_mass(fabric, tc_xyz_negate(found.correction), scene->particle_starts[index].mass), run);
            note_touch(scene, substep, index, found.depth);
        }
    }
    return position;
}

// Contacts that were not there in the last substep did not share its mass, so together they would overshoot.
TC_INLINE tc_xyz take_pushes(tc_mote *mote) {
    const int64_t expected = tc_max(mote->last_leaning, TC_ONE(TC_TERM_BITS)) * 5 / 4;
    tc_xyz push = mote->push;
    if (mote->leaning > expected)
        push = tc_xyz_scale(push, tc_min(expected * TC_ONE(16) / mote->leaning, TC_ONE(16)), 16);
    mote->last_leaning = mote->leaning;
    mote->sunk = mote->sinking;
    mote->leaning = mote->sinking = 0;
    mote->push = tc_xyz_all(0);
    return push;
}

TC_INLINE void pass_settle(const tc_scene *scene, tc_launch launch, tc_span span) {
    const int64_t edge = (int64_t)TC_STATE_LIMIT << (TC_LENGTH_BITS - TC_POSITION_BITS);
    load_run run;
    begin_run(&run, NULL);
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_knit *knit = &scene->knits[index];
        const tc_fabric_constants *fabric = &scene->fabrics[knit->fabric];
        if (!fabric->awake) continue;
        tc_mote *mote = &scene->motes[index];
        tc_spot *spot = &scene->spots[index];
        tc_xyz position = within_reach(tc_xyz_add(spot->position, take_pushes(mote)));
        if (mote->grip == TC_GRIP_NONE || mote->grip == TC_GRIP_SPRING) {
            if (knit->has_limits) position = within_reach(limit_travel(scene, index, launch.substep, position));
            if (mote->near_tools != 0) position = leave_tools(scene, index, launch.substep, position, &run);
        } else if (spot->mobility != 0) {
            // It stood in for the free body that holds it.
            tug_holder(scene, index, position,
                       pull_of(fabric, tc_xyz_sub(position, mote->aim), tc_reciprocal_of(spot->mobility)));
        }
        if (tc_xyz_peak(position) > edge) {
            position = tc_xyz_saturate(position, edge);
            tc_atomic_max(&scene->fabric_reports[knit->fabric].has_hit_edge, 1);
        }
        spot->position = position;
        mote->way = tc_xyz_sub(position, mote->before);
        if (fabric->is_carried) mote->way = tc_xyz_sub(mote->way, mote->carried);
        if (mote->is_knotted && tc_xyz_peak(tc_xyz_sub(mote->way, scene->fabric_clock->common_way)) > fabric->spacing)
            tc_atomic_raise(&scene->fabric_reports[knit->fabric].has_nearly_crossed);
    }
    end_run(&run);
}
