// The `rigid` pass: the motion that each piece is damped toward. Units are those of tc_moments and tc_rigid_motion.
#pragma once

#include "kernels/passes/loads.h"
#include "kernels/schedule.h"

// For each unit of mass, about the centre of mass. Each carries MEAN_BITS more bits than its unit.
enum { MEAN_BITS = 12 };
typedef struct piece_means {
    int64_t mass;
    tc_xyz centre, velocity, angular;
    tc_matrix inertia;
} piece_means;

// No mean passes 2^bits, as none of its values does. Rounding m r can double a product's.
enum { LEVER_BITS = 20, SPEED_BITS = 30 };
TC_INLINE int64_t take_mean(tc_total *total, int shift, int64_t mass, int bits) {
    const tc_i128 sum = tc_total_value(total);
    tc_total_clear(total);
    return mass == 0 ? 0 : tc_saturate(tc_divide(tc_shift128(sum, -shift), mass), TC_ONE(bits));
}

TC_INLINE piece_means take_means(tc_moments *moments) {
    piece_means means;
    means.mass = take_mean(&moments->mass, 0, 1, TC_MASS_BITS + 26);
    int64_t second[6];
    for (int axis = 0; axis < 3; axis++) {
        means.centre.e[axis] = take_mean(&moments->lever[axis], MEAN_BITS, means.mass, LEVER_BITS + MEAN_BITS);
        means.velocity.e[axis] = take_mean(&moments->momentum[axis], MEAN_BITS, means.mass, SPEED_BITS + MEAN_BITS);
        means.angular.e[axis] =
            take_mean(&moments->angular[axis], TC_MASS_BITS, means.mass, LEVER_BITS + SPEED_BITS + 2);
    }
    for (int i = 0; i < 6; i++)
        second[i] = take_mean(&moments->second[i], TC_MASS_BITS, means.mass, 2 * LEVER_BITS + 1);
    // The angular momentum and the inertia are large enough without the extra bits.
    means.angular = tc_xyz_sub(means.angular, tc_xyz_cross(means.centre, means.velocity, 2 * MEAN_BITS));
    const int64_t *c = means.centre.e;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        means.inertia.row[i].e[i] =
            second[j] + second[k] - tc_mul_shift(c[j], c[j], 2 * MEAN_BITS) - tc_mul_shift(c[k], c[k], 2 * MEAN_BITS);
        means.inertia.row[j].e[k] = means.inertia.row[k].e[j] = tc_mul_shift(c[j], c[k], 2 * MEAN_BITS) - second[3 + i];
    }
    return means;
}

// Solves inertia × spin = angular momentum, by Cramer's rule.
TC_INLINE tc_xyz own_spin(const tc_matrix *inertia, tc_xyz angular) {
    const tc_xyz *row = inertia->row;
    const int64_t peak = tc_max(tc_xyz_peak(row[0]), tc_max(tc_xyz_peak(row[1]), tc_xyz_peak(row[2])));
    const int shift = tc_bit_length((uint64_t)peak);
    tc_xyz adjugate[3], spin = tc_xyz_of(0, 0, 0);
    // The shift divides by more than any entry.
    for (int i = 0; i < 3; i++)
        adjugate[i] = TC_GIVEN_WITHIN(tc_xyz_cross(row[(i + 1) % 3], row[(i + 2) % 3], shift), 2 * peak);
    tc_i128 determinant = 0;
    for (int i = 0; i < 3; i++) determinant += (tc_i128)row[0].e[i] * adjugate[0].e[i];
    if (determinant <= 0) return spin;
    for (int i = 0; i < 3; i++) {
        tc_i128 sum = 0;
        for (int j = 0; j < 3; j++) sum += (tc_i128)adjugate[i].e[j] * angular.e[j];
        spin.e[i] = tc_saturate(tc_divide(tc_shift128(sum, -TC_SPIN_BITS), determinant), TC_STATE_LIMIT);
    }
    return spin;
}

TC_INLINE int64_t support_of(const tc_load *load, bool is_held) { return is_held ? load->held_mass : load->stuck_mass; }

// Gives each support its share of the momentum that `damp` is about to take from the piece.
TC_INLINE void load_supports(const tc_scene *scene, int32_t index, const piece_means *means, tc_xyz centre,
                             tc_xyz velocity, tc_xyz spin, bool is_held, int64_t support) {
    const tc_piece *piece = &scene->pieces[index];
    const tc_xyz excess = tc_xyz_sub(means->velocity, velocity);
    for (int32_t tool = 0; tool < scene->count[TC_TOOLS]; tool++) {
        tc_load *load = load_of(scene, index, tool);
        if (support_of(load, is_held) == 0) continue;
        const int64_t damping = scene->bodies[piece->body].damping, part = support_of(load, is_held);
        const int64_t share = TC_GIVEN(tc_mul_div(damping, part, support), 0, damping); // A part of the whole.
        const int64_t mass = tc_mul_shift(means->mass, share, 16);                      // 16 more bits than a mass.
        tc_i128 impulse[3];
        load_run run;
        begin_run(&run, load);
        for (int axis = 0; axis < 3; axis++) {
            const int64_t angular = means->angular.e[axis] - tc_xyz_dot(means->inertia.row[axis], spin, TC_SPIN_BITS);
            const int to_impulse = 16 + TC_VELOCITY_BITS - TC_IMPULSE_BITS;
            impulse[axis] = tc_shift128((tc_i128)mass * excess.e[axis], to_impulse + MEAN_BITS);
            run.moment[axis] = TC_WRAPPED(tc_shift128((tc_i128)mass * angular, to_impulse - piece->lever_shift));
        }
        add_impulse(&run, impulse, tc_xyz_sub(centre, scene->frames[tool].before.origin), 0);
        end_run(&run);
    }
}

// What a piece sticks to does not stop it rolling. So the motion of its supports is given the spin about the contact
// that the piece already has: all of it on a small patch, and none once an eighth of the surface is stuck.
TC_INLINE void allow_rolling(const tc_scene *scene, int32_t index, const piece_means *means, int64_t stuck,
                             tc_xyz *velocity, tc_xyz *spin) {
    tc_xyz contact;
    for (int axis = 0; axis < 3; axis++) {
        tc_i128 sum = 0;
        for (int32_t tool = 0; tool < scene->count[TC_TOOLS]; tool++)
            sum += load_of(scene, index, tool)->stuck_lever.e[axis];
        contact.e[axis] = tc_saturate(tc_divide(sum, stuck), TC_LEVER_LIMIT);
    }
    const tc_xyz arm = tc_xyz_sub(tc_xyz_scale(means->centre, 1, MEAN_BITS), contact);
    tc_matrix inertia; // Both about the contact.
    tc_xyz angular = tc_xyz_add(means->angular, tc_xyz_cross(arm, tc_xyz_sub(means->velocity, *velocity), MEAN_BITS));
    for (int i = 0; i < 3; i++) {
        angular.e[i] -= tc_xyz_dot(means->inertia.row[i], *spin, TC_SPIN_BITS);
        inertia.row[i] = tc_xyz_sub(means->inertia.row[i], tc_xyz_scale(arm, arm.e[i], 0));
        inertia.row[i].e[i] += tc_xyz_dot(arm, arm, 0);
    }
    const int64_t surface = tc_max(scene->pieces[index].surface_mass, 1); // A crumb may have no surface point.
    const int64_t patch = tc_saturate(tc_divide((tc_i128)stuck * 8 * TC_ONE(16), surface), TC_ONE(16));
    const tc_xyz rolling = tc_xyz_scale(own_spin(&inertia, angular), TC_ONE(32) - patch * patch, 32);
    *velocity = tc_xyz_add(*velocity, tc_xyz_cross(rolling, arm, TC_SPIN_BITS - MEAN_BITS));
    *spin = tc_xyz_add(*spin, rolling);
}

// The mean of the supports' motions, at the piece's centre. Holders outrank colliders. Returns false if it has none.
TC_INLINE bool follow_supports(const tc_scene *scene, int32_t index, const piece_means *means, tc_xyz *velocity,
                               tc_xyz *spin) {
    const tc_piece *piece = &scene->pieces[index];
    int64_t held = 0, stuck = 0;
    for (int32_t tool = 0; tool < scene->count[TC_TOOLS]; tool++) {
        held += load_of(scene, index, tool)->held_mass;
        stuck += load_of(scene, index, tool)->stuck_mass;
    }
    const int64_t support = held > 0 ? held : stuck;
    if (support == 0) return false;

    const tc_xyz offset =
        tc_xyz_scale(means->centre, TC_ONE(piece->lever_shift + TC_LENGTH_BITS - TC_POSITION_BITS), MEAN_BITS);
    // One node is no further from another than the world is wide, but for rounding.
    const tc_xyz centre =
        tc_xyz_add(tc_node_position(scene, piece->first_slot), TC_GIVEN_WITHIN(offset, 3 * TC_WORLD_EDGE));
    *velocity = *spin = tc_xyz_of(0, 0, 0);
    for (int32_t tool = 0; tool < scene->count[TC_TOOLS]; tool++) {
        const tc_tool_motion *motion = &scene->tools[tool];
        const int64_t share = support_of(load_of(scene, index, tool), held > 0);
        if (share == 0 || !motion->moves) continue;
        const tc_xyz arm = tc_xyz_sub(centre, scene->frames[tool].before.origin);
        const tc_xyz there =
            tc_xyz_add(motion->velocity, tc_xyz_cross(motion->spin, arm, 20 + TC_LENGTH_BITS - TC_VELOCITY_BITS));
        // The shares sum to the support, so these are means.
        *velocity = TC_GIVEN_WITHIN(tc_xyz_add(*velocity, tc_xyz_ratio(there, share, support)), TC_ONE(60));
        *spin = TC_GIVEN_WITHIN(tc_xyz_add(*spin, tc_xyz_ratio(motion->spin, share, support)), TC_ONE(49));
    }
    *spin = tc_xyz_scale(*spin, TC_ONE(piece->lever_shift), 20 + TC_POSITION_BITS - TC_VELOCITY_BITS - TC_SPIN_BITS);
    for (int axis = 0; axis < 3; axis++) {
        velocity->e[axis] = tc_saturate(velocity->e[axis], TC_STATE_LIMIT) * TC_ONE(MEAN_BITS);
        spin->e[axis] = tc_saturate(spin->e[axis], TC_STATE_LIMIT);
    }
    if (held == 0) allow_rolling(scene, index, means, stuck, velocity, spin);
    load_supports(scene, index, means, centre, *velocity, *spin, held > 0, support);
    return true;
}

TC_INLINE void pass_rigid(const tc_scene *scene, tc_launch launch, tc_span span) {
    (void)launch;
    for (int32_t index = span.first; index < span.end; index++) {
        const tc_body_constants *body = &scene->bodies[scene->pieces[index].body];
        if (!body->awake) continue;
        const piece_means means = take_means(&scene->moments[index]);
        tc_xyz velocity = means.velocity, spin;
        if (!follow_supports(scene, index, &means, &velocity, &spin)) spin = own_spin(&means.inertia, means.angular);
        const tc_xyz at_first_node = tc_xyz_sub(velocity, tc_xyz_cross(spin, means.centre, TC_SPIN_BITS));
        for (int axis = 0; axis < 3; axis++)
            scene->rigid_motion[index].velocity.e[axis] =
                tc_saturate(tc_shift(at_first_node.e[axis], MEAN_BITS), INT32_MAX);
        scene->rigid_motion[index].spin = spin;
        for (int32_t tool = 0; tool < scene->count[TC_TOOLS]; tool++) {
            tc_load *load = load_of(scene, index, tool);
            load->held_mass = load->stuck_mass = 0;
            load->stuck_lever = tc_xyz_of(0, 0, 0);
        }
    }
}
