// Small-steps XPBD. It is stable with any substep h, but softer than it should be, by an amount that goes with
// s = h² E / (ρ dx²).
#include <inttypes.h>

#include "engine/solvers/colours.h"
#include "engine/solvers/solver.h"
#include "engine/stepping/substeps.h"
#include "engine/tissue/constants.h"

// The extra deflection in thousandths for each unit of s, as measured on blocks, columns and beams; and the most of it
// that is let pass.
enum { SOFTENING = 400, TOLERATED = 35 };
enum { POISSON_BITS = 30, MOST_EXCESS = TC_FIRMNESS_BITS - 1 };

static tc_scaled whole(int64_t value) { return tc_scaled_of(value, 0); }

// h² / (ρ dx²), in 1/Pa.
static tc_scaled substep_compliance(const tc_sim *sim, const tc_body *body) {
    const tc_scaled slowness = tc_scaled_div(tc_scaled_of(sim->scene.clock->substep, TC_SUBSTEP_BITS),
                                             tc_scaled_of(body->voxel, TC_LENGTH_BITS));
    return tc_scaled_div(tc_scaled_mul(slowness, slowness), tc_inertial_density(&body->material));
}

static int64_t substeps_needed(const tc_configure_command *settings, const tc_material_values *material, int64_t voxel,
                               int64_t stiffness) {
    (void)stiffness;
    const tc_scaled modulus = tc_scaled_of((tc_i128)material->young * SOFTENING, TC_PARAMETER_BITS);
    const tc_scaled speed =
        tc_scaled_root(tc_scaled_div(modulus, tc_scaled_mul(tc_inertial_density(material), whole(TOLERATED))));
    return tc_substeps_to_follow(settings, speed, voxel);
}

static tc_status prepare(tc_sim *sim, tc_plan *plan, tc_error *error) {
    if (sim->changed & TC_STRUCTURE) TC_TRY(tc_colour_voxels(sim, error));
    plan->colours = tc_count_colours(&sim->scene);
    return TC_OK;
}

static tc_long_modulus lengthen(tc_scaled modulus) {
    const int64_t value = tc_min(tc_scaled_fixed(modulus, TC_MODULUS_BITS), TC_ONE(30 + MOST_EXCESS) - 1);
    const int excess = (int)tc_max(tc_bit_length((uint64_t)value) - 30, 0);
    return (tc_long_modulus){(int32_t)(value >> excess), excess};
}

// With a long substep, stiff tissue cannot build up its true stress, so its forces are counted in a smaller unit.
static tc_scaled derive(const tc_sim *sim, const tc_body *body, tc_body_constants *constants) {
    const int64_t one = TC_ONE(POISSON_BITS), poisson = body->material.poisson;
    const int64_t most = (int64_t)TC_MOST_MOBILITY << TC_FULL_MOBILITY_BITS;
    const tc_scaled per_pascal = tc_scaled_div(substep_compliance(sim, body), whole(4));
    const int64_t mobility =
        tc_scaled_fixed(tc_scaled_mul(tc_stiffness_scale(body), per_pascal), TC_FULL_MOBILITY_BITS);
    const tc_scaled unit =
        mobility < most ? tc_stiffness_scale(body) : tc_scaled_div(whole(TC_MOST_MOBILITY), per_pascal);
    const tc_scaled shear =
        tc_scaled_div(tc_scaled_of((tc_i128)2 * body->stiffest.young, TC_PARAMETER_BITS),
                      tc_scaled_mul(unit, tc_scaled_of((tc_i128)3 * (one + poisson), POISSON_BITS)));
    constants->xpbd = (tc_xpbd_constants){
        .shear = lengthen(shear),
        .lame = lengthen(tc_scaled_mul(shear, tc_scaled_div(whole(poisson), whole(one - 2 * poisson)))),
        .stiffening = (int32_t)(2 * body->material.stiffening),
        .full_mobility = (int32_t)tc_min(mobility, most)};
    return unit;
}

static bool warn(const tc_sim *sim, const tc_body *body) {
    const int64_t needed = substeps_needed(&sim->settings, &body->stiffest, body->voxel, body->stiffness);
    if (sim->substeps >= needed) return false;
    const tc_scaled softening = tc_scaled_mul(
        substep_compliance(sim, body), tc_scaled_of((tc_i128)body->stiffest.young * SOFTENING, TC_PARAMETER_BITS));
    tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                  "in step %" PRId64 ", '%s' had %d substeps and needs %" PRId64 ", so it is about %" PRId64
                  "%% too soft, and more under a small tool",
                  sim->steps, body->name, sim->substeps, needed,
                  tc_scaled_fixed(tc_scaled_div(softening, whole(10)), 0));
    return true;
}

const tc_solver tc_xpbd_solver = {.name = "xpbd",
                                  .is_always_stable = true,
                                  .substeps_needed = substeps_needed,
                                  .prepare = prepare,
                                  .derive = derive,
                                  .warn = warn};
