// The `tauten` pass. The lengths of a line's links are solved together, by elimination, so that a light thread does not
// stretch under a heavy load as it would if each link were corrected in turn.
#pragma once

#include "kernels/passes/fabrics/angles.h"

TC_INLINE void eliminate_links(const line_view *view, int64_t progress) {
    const int shift = view->line->shift;
    const tc_spot *next = spot_at(view, 0);
    for (int32_t i = 0; i < view->line->links; i++) {
        const tc_stay *stay = &view->stays[i];
        const tc_spot *spot = next;
        next = spot_at(view, i + 1);
        tc_row_work *row = &view->rows[i];
        const int64_t shared = line_mobility(view, spot), own = shared + line_mobility(view, next),
                      floor = (own >> 20) + 1;
        row->value = tc_quick_split(tc_xyz_sub(next->position, spot->position), &row->direction) - stay->length;
        if (stay->growth != 0) row->value -= tc_mul_shift(stay->growth, progress, TC_UNIT_BITS);
        if (own == 0) row->value = 0;
        int64_t pivot = own + floor + (stay->give == 0 ? 0 : softness_of(view->fabric, stay->give) >> shift);
        row->factors[0] = 0;
        if (i > 0) {
            const int64_t entry =
                -tc_mul_shift(shared, tc_short_dot(row->direction, row[-1].direction), 2 * TC_UNIT_BITS);
            // The last pivot is at least the mobility that the two links share.
            row->factors[0] = TC_GIVEN_WITHIN(tc_over(entry, row[-1].inverse, TC_UNIT_BITS), 2 * TC_MOST_UNIT);
            pivot -= tc_mul_shift(row->factors[0], entry, TC_UNIT_BITS);
            row->value =
                tc_saturate(row->value - tc_mul_shift(row->factors[0], row[-1].value, TC_UNIT_BITS), TC_ONE(59));
        }
        row->inverse = tc_reciprocal_of(tc_max(pivot, floor));
    }
}

TC_INLINE void restore_lengths(const line_view *view, int64_t progress) {
    int64_t *tensions = view->scene->tensions + view->line->first;
    tc_i128 carried = 0;
    tc_xyz onward = tc_xyz_all(0);
    eliminate_links(view, progress);
    for (int32_t i = view->line->links - 1; i >= 0; i--) {
        const tc_row_work *row = &view->rows[i];
        const int64_t multiplier = tc_saturate(tc_over(row->value, row->inverse, TC_LINE_BITS) - carried, TC_ONE(59));
        const tc_xyz along = tc_xyz_scale(row->direction, multiplier, TC_UNIT_BITS);
        carried = tc_shift128((tc_i128)row->factors[0] * multiplier, TC_UNIT_BITS);
        tensions[i] += multiplier_pull(view, multiplier);
        move_in_line(view, i + 1, tc_xyz_sub(onward, along), view->stays[i].length / 2);
        onward = along;
    }
    move_in_line(view, 0, onward, view->stays[0].length / 2);
}

// A needle that nothing holds is put back in shape, keeping its momentum. Its particles are equally heavy, and its
// triad is near enough to its principal axes for one step of Newton's method to keep its angular momentum too.
TC_OUTLINE void restore_needle(const line_view *view) {
    const int32_t count = view->line->rigid;
    const tc_matrix triad = present_triad(view);
    tc_xyz centre = tc_xyz_all(0), twist;
    tc_i128 turning[3] = {0, 0, 0}, inertia[3] = {1, 1, 1};
    for (int32_t i = 0; i < count; i++) centre = tc_xyz_add(centre, spot_at(view, i)->position);
    centre = tc_xyz_ratio(centre, 1, count);
    for (int32_t i = 0; i < count; i++) {
        const tc_xyz posed = view->joints[i].steel;
        const tc_xyz own = tc_xyz_cross(posed, tc_rotate(&triad, arm_between(centre, spot_at(view, i)->position)), 30);
        for (int axis = 0; axis < 3; axis++) {
            turning[axis] += own.e[axis];
            inertia[axis] += tc_xyz_dot(posed, posed, 30) - tc_mul_shift(posed.e[axis], posed.e[axis], 30);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        const tc_reciprocal inverse = tc_reciprocal_of(tc_max(tc_saturate(inertia[axis], INT64_MAX), 1));
        twist.e[axis] = tc_saturate(tc_over(turning[axis], inverse, 40), TC_ONE(38));
    }
    for (int32_t i = 0; i < count; i++) {
        const tc_xyz posed = view->joints[i].steel, along = tc_xyz_cross(twist, posed, 40);
        const tc_xyz turned = tc_xyz_add(tc_xyz_add(posed, along), tc_xyz_cross(twist, along, 41));
        spot_at(view, i)->position = within_reach(tc_xyz_add(centre, tc_rotate_back(&triad, turned)));
    }
}

TC_INLINE void pass_tauten(const tc_scene *scene, tc_launch launch, tc_span span) {
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_fabric_line *line = &scene->lines[index];
        if (line->colour != launch.colour || !scene->fabrics[line->fabric].awake) continue;
        const line_view view = {scene,
                                line,
                                &scene->fabrics[line->fabric],
                                scene->stays + line->first,
                                scene->joints + line->first,
                                scene->rows + line->first};
        if (line->bends) restore_angles(&view, launch.substep);
        restore_lengths(&view, progress_of(scene, launch.substep));
        if (line->rigid > 0 && spot_at(&view, 0)->mobility != 0) restore_needle(&view);
    }
}
