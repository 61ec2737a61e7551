#include "engine/tissue/constants.h"

#include "engine/solvers/solver.h"

enum { MAX_STIFFNESS_EXPONENT = 10, POISSON_BITS = 30 };

static tc_scaled parameter(int64_t value) { return tc_scaled_of(value, TC_PARAMETER_BITS); }

// 5 − 4ν, which is K over λ + μ.
static int64_t stiffness_over_bulk(const tc_material_values *material) {
    return 5 * TC_ONE(POISSON_BITS) - 4 * material->poisson;
}

tc_scaled tc_rest_stiffness(const tc_material_values *material) {
    const int64_t one = TC_ONE(POISSON_BITS);
    const tc_scaled divisor =
        tc_scaled_of((tc_i128)2 * (one + material->poisson) * (one - 2 * material->poisson), 2 * POISSON_BITS);
    return tc_scaled_mul(tc_scaled_div(parameter(material->young), divisor),
                         tc_scaled_of(stiffness_over_bulk(material), POISSON_BITS));
}

tc_scaled tc_inertial_density(const tc_material_values *material) {
    return tc_scaled_mul(parameter(material->density), parameter(material->mass_scale));
}

tc_scaled tc_scale_by_mass(const tc_body *body, const tc_piece_info *piece, tc_scaled factor) {
    const tc_scaled volume = tc_scaled_of((tc_i128)body->voxel * body->voxel * body->voxel, 3 * TC_LENGTH_BITS);
    const tc_scaled true_share = tc_scaled_div(tc_scaled_of(piece->fill, 0), tc_scaled_of(piece->dynamic_fill, 0));
    return tc_scaled_mul(tc_scaled_mul(tc_scaled_mul(tc_inertial_density(&body->material), volume), factor),
                         true_share);
}

int tc_stiffness_exponent(const tc_body *body) {
    return (int)tc_clamp(tc_bit_length((uint64_t)body->stiffness) - TC_STIFFNESS_BITS - 1, 0, MAX_STIFFNESS_EXPONENT);
}

int tc_fine_bits(const tc_body *body) {
    const int room =
        tc_bit_length(TC_STRESS_LIMIT / 2 - 1) - tc_bit_length((uint64_t)body->stress >> tc_stiffness_exponent(body));
    return (int)tc_clamp(TC_MAX_FINE_BITS + room, 0, TC_MAX_FINE_BITS);
}

tc_scaled tc_stiffness_scale(const tc_body *body) {
    return tc_scaled_mul(tc_rest_stiffness(&body->stiffest), tc_scaled_of(1, -tc_stiffness_exponent(body)));
}

void tc_derive_moduli(const tc_body *body, tc_body_constants *constants) {
    const tc_material_values *material = &body->material;
    const int64_t divisor = stiffness_over_bulk(material) << tc_stiffness_exponent(body);
    const int64_t shear_over_bulk = TC_ONE(POISSON_BITS) - 2 * material->poisson;
    constants->bulk = (int32_t)tc_mul_div(TC_ONE(POISSON_BITS), TC_ONE(TC_MODULUS_BITS), divisor);
    constants->shear = (int32_t)tc_mul_div(shear_over_bulk, TC_ONE(TC_MODULUS_BITS), divisor);
    constants->stiffening =
        (int32_t)tc_mul_div(shear_over_bulk, material->stiffening * TC_ONE(26 - TC_PARAMETER_BITS), divisor);
    // The shear modulus stops at 4, and the product of energy and stiffening has 16 more bits than it.
    const int64_t room = (4 * TC_ONE(TC_MODULUS_BITS) - constants->shear) * TC_ONE(16);
    constants->energy_limit = (int32_t)tc_min(room / tc_max(constants->stiffening, 1), INT32_MAX);
    constants->hourglass =
        (int32_t)tc_mul_div(TC_ONE(POISSON_BITS) + material->poisson, 2, 3 * TC_ONE(POISSON_BITS - 28));
}

// `gain` is the velocity (TC_KICK_BITS) that a unit of force gives a full node in a second.
static tc_kick derive_kick(const tc_sim *sim, const tc_body *body, tc_scaled gain, int gain_shift, int64_t duration) {
    tc_kick kick = {
        .gain = (int32_t)tc_scaled_fixed(tc_scaled_mul(gain, tc_scaled_of(duration, TC_SUBSTEP_BITS)), -gain_shift),
        .drag = (int32_t)tc_mul_shift(sim->settings.drag, duration, TC_PARAMETER_BITS + TC_SUBSTEP_BITS - 32)};
    for (int axis = 0; axis < 3; axis++)
        kick.gravity[axis] =
            tc_mul_div(sim->settings.gravity.e[axis],
                       duration * TC_ONE(TC_KICK_BITS + TC_PARAMETER_BITS - TC_GRAVITY_BITS - TC_SUBSTEP_BITS),
                       body->material.mass_scale);
    return kick;
}

static void derive_kicks(const tc_sim *sim, const tc_body *body, tc_scaled unit, tc_body_constants *constants) {
    const int64_t substep = sim->scene.clock->substep;
    // A force is stress × dx² / 4, and a full node's mass is ρ dx³.
    const tc_scaled quarter_inverse_voxel =
        tc_scaled_div(tc_scaled_of(1, 2 + TC_FORCE_BITS + constants->fine_bits - TC_KICK_BITS),
                      tc_scaled_of(body->voxel, TC_LENGTH_BITS));
    const tc_scaled gain =
        tc_scaled_mul(tc_scaled_div(unit, tc_inertial_density(&body->material)), quarter_inverse_voxel);
    const int64_t whole_gain =
        tc_max(tc_scaled_fixed(tc_scaled_mul(gain, tc_scaled_of(substep, TC_SUBSTEP_BITS)), 0), 1);
    constants->gain_shift = (int32_t)tc_max(tc_bit_length((uint64_t)whole_gain) - 30, 0);
    constants->kick = derive_kick(sim, body, gain, constants->gain_shift, substep);
    // At most one and a half substeps, which the gain and the force limit leave room for.
    constants->first_kick =
        derive_kick(sim, body, gain, constants->gain_shift, (substep + tc_min(body->last_substep, 2 * substep)) / 2);
    constants->force_limit = (int32_t)tc_min(TC_ONE(62) / 3 / whole_gain, TC_STATE_LIMIT);
}

// 1 − e^−x, for x up to a quarter, both in Q32.
static int32_t decay(int64_t x) {
    int64_t sum = 0;
    for (int term = 6; term >= 1; term--) sum = tc_mul_shift(x, TC_ONE(32) - sum, 32) / term;
    return (int32_t)sum;
}

// The share that a rate takes in one step, in Q30. A fast one is halved into range, and its result squared back.
static int32_t share_of_step(const tc_sim *sim, int64_t rate) {
    const int64_t x = tc_mul_div(rate, TC_ONE(32 - TC_PARAMETER_BITS), sim->settings.rate);
    const int halvings = (int)tc_max(tc_bit_length((uint64_t)x) - 30, 0);
    int64_t left = TC_ONE(32) - decay(x >> halvings);
    for (int i = 0; i < halvings; i++) left = tc_mul_shift(left, left, 32);
    return (int32_t)tc_shift(TC_ONE(32) - left, 2);
}

static void derive_flow(const tc_sim *sim, const tc_body *body, tc_body_constants *constants) {
    constants->has_grains = true;
    constants->grain_offset = body->layout.grains.first - body->layout.voxels.first;
    constants->yield = (int32_t)body->yielding.yield;
    constants->cap = (int32_t)body->yielding.cap;
    constants->creep = share_of_step(sim, body->yielding.creep);
    constants->recovery = share_of_step(sim, body->yielding.recovery);
}

tc_body_constants tc_derive_constants(const tc_sim *sim, const tc_body *body, const tc_plan *plan, int64_t tool_speed) {
    tc_body_constants constants = {.awake = body->is_awake != 0,
                                   .voxel = body->voxel,
                                   .margin = body->contact.margin,
                                   .friction = body->contact.friction};
    if (!body->is_awake) return constants;
    constants.fine_bits = tc_fine_bits(body);
    derive_kicks(sim, body, tc_solver_of(&sim->settings)->derive(sim, body, &constants), &constants);
    if (body->grains) derive_flow(sim, body, &constants);
    // A point that stands for a voxel's face has half a voxel's mass.
    const int64_t substep = sim->scene.clock->substep;
    const tc_scaled slab =
        tc_scaled_mul(tc_inertial_density(&body->material), tc_scaled_of(body->voxel, TC_LENGTH_BITS + 1));
    constants.adhesion = tc_scaled_fixed(tc_scaled_div(tc_scaled_of(substep * substep, 2 * TC_SUBSTEP_BITS), slab), 56);
    const int64_t rounds_per_second = sim->settings.rate * plan->rounds;
    constants.damping = decay(
        body->is_thrashing ? TC_ONE(30)
                           : tc_mul_div(body->material.damping, TC_ONE(32 - TC_PARAMETER_BITS), rounds_per_second));

    // A voxel is 2^22 in a sample, and `wide_scale` leaves a position in TC_POSITION_BITS times the scale.
    constants.sample_shift = (int32_t)tc_min(tc_bit_length((uint64_t)body->voxel) - 4, 31);
    constants.sample_scale = (int32_t)tc_divide(
        (tc_i128)1 << (constants.sample_shift + 22 + TC_LENGTH_BITS - TC_POSITION_BITS), body->voxel);

    const int64_t gained =
        tc_xyz_length(sim->settings.gravity) / sim->settings.rate >> (TC_GRAVITY_BITS - TC_VELOCITY_BITS);
    const int64_t speed = 2 * (body->top_speed + tool_speed + gained);
    constants.travel =
        body->voxel / 4 + tc_mul_div(speed, TC_ONE(TC_LENGTH_BITS - TC_VELOCITY_BITS), rounds_per_second);
    return constants;
}
