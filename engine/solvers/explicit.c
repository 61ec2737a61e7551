// The default solver: one hexahedral element a voxel, which is stable while 4 h² K / (ρ dx²) ≤ 3.
#include <inttypes.h>

#include "engine/solvers/solver.h"
#include "engine/stepping/substeps.h"
#include "engine/tissue/constants.h"

static int64_t substeps_needed(const tc_configure_command *settings, const tc_material_values *material, int64_t voxel,
                               int64_t stiffness) {
    const tc_scaled modulus =
        tc_scaled_mul(tc_rest_stiffness(material), tc_scaled_of((tc_i128)4 * stiffness, TC_STIFFNESS_BITS));
    const tc_scaled speed =
        tc_scaled_root(tc_scaled_div(modulus, tc_scaled_mul(tc_inertial_density(material), tc_scaled_of(3, 0))));
    return tc_substeps_to_follow(settings, speed, voxel);
}

static tc_scaled derive(const tc_sim *sim, const tc_body *body, tc_body_constants *constants) {
    (void)sim;
    tc_derive_moduli(body, constants);
    return tc_stiffness_scale(body);
}

static bool warn(const tc_sim *sim, const tc_body *body) {
    if (!tc_too_few_substeps(sim, body, body->stiffness, sim->substeps)) return false;
    tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                  "in step %" PRId64 ", '%s' needed %" PRId64 " substeps and had %d, so it may be unstable", sim->steps,
                  body->name, substeps_needed(&sim->settings, &body->stiffest, body->voxel, body->stiffness),
                  sim->substeps);
    return true;
}

const tc_solver tc_explicit_solver = {
    .name = "explicit", .substeps_needed = substeps_needed, .derive = derive, .warn = warn};
