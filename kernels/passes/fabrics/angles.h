// A chain's joints are drawn toward their pose, or held at their limits, all at once. Each joint is a vector constraint
// on three particles, so the equations have five diagonals.
#pragma once

#include "kernels/passes/fabrics/motes.h"

// A line as it is being solved.
typedef struct line_view {
    const tc_scene *scene;
    const tc_fabric_line *line;
    const tc_fabric_constants *fabric;
    const tc_stay *stays;
    const tc_joint *joints;
    tc_row_work *rows;

} line_view;

TC_INLINE tc_spot *spot_at(const line_view *view, int32_t stay) {
    return &view->scene->spots[view->stays[stay].particle];
}

TC_INLINE const tc_mote *mote_at(const line_view *view, int32_t stay) {
    return &view->scene->motes[view->stays[stay].particle];
}

TC_INLINE int64_t line_mobility(const line_view *view, const tc_spot *spot) {
    return TC_GIVEN(spot->mobility >> view->line->shift, 0, TC_ONE(TC_LINE_BITS)); // The shift is chosen for that.
}

// Zero beyond the ends.
TC_INLINE int64_t mobility_at(const line_view *view, int32_t stay) {
    return stay < 0 || stay > view->line->links ? 0 : line_mobility(view, spot_at(view, stay));
}

// A multiplier is the way that it moves a particle whose shifted mobility is one. This is the force that does so.
TC_INLINE int64_t multiplier_pull(const line_view *view, int64_t multiplier) {
    const int shift = TC_LINE_BITS + view->line->shift + TC_LENGTH_BITS - TC_PER_KILO_BITS - TC_PULL_BITS;
    return tc_saturate((tc_i128)multiplier * view->fabric->squared_rate >> shift, TC_MOST_PULL);
}

TC_OUTLINE void tug_from_line(const line_view *view, int32_t stay, int32_t at, tc_xyz multiplier) {
    for (int axis = 0; axis < 3; axis++) multiplier.e[axis] = multiplier_pull(view, multiplier.e[axis]);
    tug_holder(view->scene, view->stays[stay].particle, spot_at(view, at)->position, multiplier);
}

// No particle moves by more than half a link, which bounds a line that has too little mass for its tension. In a knot
// it moves by no more than its contacts can undo, so a thread that is pulled too far stretches and stays tied.
TC_INLINE void move_in_line(const line_view *view, int32_t stay, tc_xyz multiplier, int64_t limit) {
    tc_spot *spot = spot_at(view, stay);
    if (spot->mobility == 0) {
        tug_from_line(view, stay, stay, multiplier);
        return;
    }
    const tc_mote *mote = view->fabric->is_sheet ? NULL : mote_at(view, stay);
    if (mote && mote->is_knotted) limit = tc_min(limit, mote->radius / 3);
    const tc_xyz change = tc_xyz_scale(multiplier, line_mobility(view, spot), TC_LINE_BITS);
    spot->position = within_reach(tc_xyz_add(spot->position, tc_within(change, limit)));
}

TC_INLINE tc_matrix present_triad(const line_view *view) {
    const tc_xyz first = spot_at(view, 0)->position;
    return tc_triad(tc_xyz_sub(spot_at(view, view->line->landmarks[0])->position, first),
                    tc_xyz_sub(spot_at(view, view->line->landmarks[1])->position, first));
}

// The rows are where the axes of the pose now point. With no root, that goes by the shape of the chain itself.
TC_INLINE tc_matrix first_axes(const line_view *view, int32_t substep) {
    tc_matrix axes;
    const tc_matrix root = root_frame(view->scene, view->fabric, substep).rotation, triad = present_triad(view);
    for (int i = 0; i < 3; i++) {
        tc_xyz axis = tc_xyz_all(0);
        axis.e[i] = TC_ONE(TC_UNIT_BITS);
        axes.row[i] = view->line->is_clamped ? tc_rotate(&root, axis)
                                             : tc_rotate_back(&triad, tc_rotate(&view->line->triad, axis));
    }
    return axes;
}

// By the least turn that takes one direction to the other.
TC_INLINE void swing_axes(tc_matrix *axes, tc_xyz from, tc_xyz to) {
    const tc_xyz middle = tc_unit(tc_xyz_add(from, to));
    for (int i = 0; i < 3; i++) {
        const tc_xyz mirrored = tc_advance(axes->row[i], middle, -2 * tc_xyz_dot(axes->row[i], middle, TC_UNIT_BITS));
        const tc_xyz turned = tc_advance(mirrored, to, -2 * tc_xyz_dot(mirrored, to, TC_UNIT_BITS));
        // A reflection keeps its length, which the triads of a straight chain may have doubled.
        axes->row[i] = TC_GIVEN_WITHIN(turned, 4 * TC_MOST_UNIT);
    }
}

// A joint that has reached its limit is held there for as long as it bears on it. What it was already past is undone
// slowly, or that would throw the chain. Returns the direction that the link is drawn toward.
TC_INLINE tc_xyz limit_joint(const tc_joint *joint, tc_xyz direction, tc_xyz posed, int64_t last_turn, int32_t substep,
                             tc_row_work *row) {
    tc_xyz away;
    const int64_t turn = tc_quick_split(tc_xyz_sub(direction, posed), &away);
    const bool was_bearing = substep == 0 ? last_turn > joint->chord - joint->chord / 16 : row->is_bearing;
    row->direction = tc_xyz_all(0);
    if (turn <= joint->chord && !was_bearing) return posed;
    row->direction = away;
    row->value = 0;
    return tc_advance(posed, away, last_turn + (joint->chord - last_turn) / (last_turn > joint->chord ? 32 : 1));
}

// Sets each row's vector to its joint's error, and its value to the joint's softness.
TC_INLINE void measure_joints(const line_view *view, int32_t substep) {
    const tc_fabric_line *line = view->line;
    tc_matrix axes = first_axes(view, substep);
    tc_xyz last_link = tc_xyz_all(0), last = tc_xyz_all(0), last_earlier = tc_xyz_all(0);
    for (int32_t i = 0; i < line->links; i++) {
        const tc_joint *joint = &view->joints[i];
        const tc_xyz link = tc_xyz_sub(spot_at(view, i + 1)->position, spot_at(view, i)->position);
        tc_xyz direction;
        const int64_t length = tc_mul_shift(tc_quick_split(link, &direction), joint->weights[1], TC_UNIT_BITS);
        tc_xyz posed = line->is_curved || i == 0 ? tc_unit(tc_rotate_back(&axes, joint->direction)) : last;
        if (line->is_curved) swing_axes(&axes, posed, direction);
        tc_row_work *row = &view->rows[i];
        row->value = tc_min(softness_of(view->fabric, joint->give) >> line->shift, TC_LIMP / 2);
        if (joint->chord < 2 * TC_ONE(TC_UNIT_BITS) && joint->weights[1] > 0) {
            const tc_xyz earlier = tc_unit(tc_xyz_sub(mote_at(view, i + 1)->before, mote_at(view, i)->before));
            const int64_t last_turn =
                tc_quick_length(tc_xyz_sub(tc_xyz_sub(earlier, posed), tc_xyz_sub(last_earlier, last)));
            posed = limit_joint(joint, direction, posed, last_turn, substep, row);
            last_earlier = earlier;
        } else {
            row->direction = tc_xyz_all(0);
            last_earlier = direction;
        }
        const tc_xyz bend = tc_xyz_sub(tc_xyz_scale(link, joint->weights[1], TC_UNIT_BITS),
                                       tc_xyz_scale(last_link, joint->weights[0], TC_UNIT_BITS));
        row->vector = tc_advance(bend, tc_xyz_sub(last, posed), length);
        if (joint->give == TC_LIMP && row->value != 0) row->vector = tc_xyz_all(0);
        last_link = link;
        last = direction;
    }
}

// The weight of the particle at `offset`, from -1 to 1, in a joint.
TC_INLINE int64_t joint_weight(const line_view *view, int32_t joint, int offset) {
    if (joint < 0 || joint >= view->line->links) return 0;
    const int64_t *weights = view->joints[joint].weights;
    return offset == 0 ? -weights[0] - weights[1] : weights[offset > 0];
}

// The entry of the matrix that is `back` to the left of the diagonal.
TC_INLINE int64_t joint_coupling(const line_view *view, int32_t joint, int back) {
    int64_t sum = 0;
    for (int offset = -1; offset + back <= 1; offset++)
        sum += tc_mul_shift(joint_weight(view, joint, offset) * joint_weight(view, joint - back, offset + back),
                            mobility_at(view, joint + offset), 2 * TC_UNIT_BITS);
    return sum;
}

TC_INLINE void eliminate_joints(const line_view *view) {
    for (int32_t i = 0; i < view->line->links; i++) {
        tc_row_work *row = &view->rows[i];
        const int64_t own = joint_coupling(view, i, 0), floor = (own >> 21) + 1;
        int64_t entries[2] = {joint_coupling(view, i, 1), joint_coupling(view, i, 2)}, pivot = own + row->value + floor;
        if (i >= 2) entries[0] -= tc_mul_shift(entries[1], row[-1].factors[0], TC_UNIT_BITS);
        if (own == 0) row->vector = tc_xyz_all(0);
        for (int back = 0; back < 2; back++) {
            row->factors[back] = 0;
            if (i <= back) continue;
            row->factors[back] = tc_saturate(tc_over(entries[back], row[-1 - back].inverse, TC_UNIT_BITS), TC_ONE(42));
            pivot -= tc_mul_shift(row->factors[back], entries[back], TC_UNIT_BITS);
            // That row is not solved yet, so it holds a joint's error or what is saturated here.
            const tc_xyz earlier = TC_GIVEN_WITHIN(row[-1 - back].vector, TC_ONE(50));
            row->vector = tc_xyz_saturate(tc_advance(row->vector, earlier, -row->factors[back]), TC_ONE(48));
        }
        row->inverse = tc_reciprocal_of(tc_max(pivot, floor));
    }
}

TC_OUTLINE void restore_angles(const line_view *view, int32_t substep) {
    const int32_t links = view->line->links;
    measure_joints(view, substep);
    eliminate_joints(view);
    for (int32_t i = links - 1; i >= 0; i--) {
        tc_row_work *row = &view->rows[i];
        for (int axis = 0; axis < 3; axis++) {
            tc_i128 sum = tc_over(row->vector.e[axis], row->inverse, TC_LINE_BITS);
            for (int on = 1; on <= 2; on++)
                if (i + on < links)
                    sum -= tc_shift128((tc_i128)row[on].factors[on - 1] * row[on].vector.e[axis], TC_UNIT_BITS);
            row->vector.e[axis] = tc_saturate(sum, TC_ONE(58));
        }
        row->is_bearing = tc_xyz_dot(row->direction, row->vector, TC_UNIT_BITS) > 0;
    }
    // The clamp's reaction is a couple as well as a force, so it is counted at the second particle.
    const bool is_clamped = view->line->is_clamped && spot_at(view, 0)->mobility == 0;
    if (is_clamped) tug_from_line(view, 0, 1, view->rows[0].vector);
    for (int32_t i = 0; i <= links; i++) {
        tc_xyz sum = tc_xyz_all(0);
        for (int offset = -1; offset <= 1; offset++)
            if (i - offset >= 0 && i - offset < links && !(is_clamped && i == 0 && offset == 0))
                sum = tc_advance(sum, view->rows[i - offset].vector, -joint_weight(view, i - offset, offset));
        move_in_line(view, i, sum, view->stays[i - (i == links)].length / 8);
    }
}
