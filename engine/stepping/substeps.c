#include "engine/stepping/substeps.h"

#include <inttypes.h>

#include "engine/solvers/solver.h"

// However far it is strained, a body takes at most this many times its substeps at rest.
enum { MAX_GROWTH = 16 };
// Substeps in a second, for free bodies and jaws.
enum { MOVER_RATE = 1000 };

static int64_t divide_up(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }

int64_t tc_substeps_to_follow(const tc_configure_command *settings, tc_scaled speed, int64_t voxel) {
    const tc_scaled count = tc_scaled_div(speed, tc_scaled_of((tc_i128)voxel * settings->rate, TC_LENGTH_BITS));
    return divide_up(tc_scaled_fixed(count, 8), 256);
}

int64_t tc_substeps_needed(const tc_configure_command *settings, const tc_material_values *material, int64_t voxel,
                           int64_t stiffness) {
    return tc_solver_of(settings)->substeps_needed(settings, material, voxel, stiffness);
}

// A round may take at most a quarter of the velocity.
static int64_t rounds_for_damping(const tc_configure_command *settings, const tc_material_values *material) {
    return divide_up(4 * material->damping, TC_Q16(settings->rate));
}

// What the number formats ask for, whatever the stiffness. Drag may take an eighth of the velocity in a substep.
static int64_t fewest_substeps(const tc_configure_command *settings, const tc_material_values *material) {
    const int64_t for_drag = divide_up(8 * settings->drag, TC_Q16(settings->rate));
    return tc_max(tc_max(divide_up(TC_MIN_SUBSTEP_RATE, settings->rate), for_drag),
                  rounds_for_damping(settings, material));
}

static int64_t most_substeps(const tc_configure_command *settings) {
    return tc_min(TC_MAX_SUBSTEPS, TC_MAX_SUBSTEP_RATE / settings->rate);
}

tc_status tc_check_substeps(const tc_configure_command *settings, const tc_material_values *material, int64_t voxel,
                            tc_error *error) {
    const bool may_go_soft = settings->substeps != 0 && tc_solver_of(settings)->is_always_stable;
    const int64_t elastic = may_go_soft ? 0 : tc_substeps_needed(settings, material, voxel, TC_ONE(TC_STIFFNESS_BITS));
    const int64_t fewest = fewest_substeps(settings, material), needed = tc_max(elastic, fewest);
    const int64_t limit = most_substeps(settings) / (TC_MAX_SUBSTEPS / TC_MAX_REST_SUBSTEPS);
    if (needed > limit)
        return TC_REFUSE(error,
                         "this material needs %" PRId64
                         " substeps a step on voxels of this size, and the limit is %" PRId64
                         ": lower young or poisson, or raise mass_scale or the voxel size",
                         needed, limit);
    // The bound is cautious, but not by more than this.
    const int64_t lowest = tc_max(elastic * 2 / 3, fewest);
    if (settings->substeps != 0 && settings->substeps < lowest && !may_go_soft)
        return TC_REFUSE(error,
                         "substeps = %" PRId64 " would be unstable: this material needs %" PRId64 " (use \"auto\")",
                         settings->substeps, needed);
    return TC_OK;
}

static int64_t next_rung(int64_t substeps) {
    const int64_t spacing = TC_ONE(tc_max(tc_bit_length((uint64_t)substeps) - 4, 0));
    return divide_up(substeps, spacing) * spacing;
}

void tc_choose_substeps(const tc_sim *sim, tc_plan *plan) {
    const tc_configure_command *settings = &sim->settings;
    const int64_t for_movers =
        plan->has_movers || plan->has_fabrics ? fewest_substeps(settings, &(tc_material_values){0}) : 1;
    int64_t substeps = tc_max(tc_max(sim->least_substeps, sim->fabric_substeps),
                              plan->has_movers ? tc_max(for_movers, divide_up(MOVER_RATE, settings->rate)) : 1),
            fewest = for_movers, rounds = 1;
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        if (!body->is_awake) continue;
        const int64_t stiffness = tc_min(body->stiffness, (int64_t)MAX_GROWTH * MAX_GROWTH << TC_STIFFNESS_BITS);
        substeps = tc_max(substeps, tc_substeps_needed(settings, &body->stiffest, body->voxel, stiffness));
        fewest = tc_max(fewest, fewest_substeps(settings, &body->material));
        rounds = tc_max(rounds, rounds_for_damping(settings, &body->material));
    }
    plan->substeps =
        (int32_t)(settings->substeps != 0 ? tc_max(settings->substeps, fewest)
                                          : tc_min(next_rung(tc_max(substeps, fewest)), most_substeps(settings)));
    rounds = tc_max(rounds, tc_min(tc_max(sim->least_rounds, sim->fabric_rounds), plan->substeps));
    plan->rounds = (int32_t)tc_max(rounds, divide_up(plan->substeps, TC_ROUND_SUBSTEPS));
}

// The bound is that of a lone voxel, and neighbours steady each other, so a quarter more stiffness is let pass.
bool tc_too_few_substeps(const tc_sim *sim, const tc_body *body, int64_t stiffness, int32_t substeps) {
    return tc_substeps_needed(&sim->settings, &body->stiffest, body->voxel, stiffness * 4 / 5) > substeps;
}
