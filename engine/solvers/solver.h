// A tissue solver is whatever puts the elastic forces on the nodes, once a substep. This is the host's side of one,
// and kernels/schedule.c orders its passes. Everything else in a step is shared.
#pragma once

#include "engine/sim.h"

typedef struct tc_solver {
    const char *name;
    // Whether too few substeps only cost it accuracy. If not, they are refused.
    bool is_always_stable;
    // For tissue that reached `stiffness`, which is relative as in tc_body.
    int64_t (*substeps_needed)(const tc_configure_command *settings, const tc_material_values *material, int64_t voxel,
                               int64_t stiffness);
    // Before a step, brings any arrays of its own up to date. It may be NULL.
    tc_status (*prepare)(tc_sim *sim, tc_plan *plan, tc_error *error);
    // Fills in its constants for an awake body, and returns the stress in pascals that its forces are counted in.
    tc_scaled (*derive)(const tc_sim *sim, const tc_body *body, tc_body_constants *constants);
    // After a step, warns if it had too few substeps for the body, and returns whether it did.
    bool (*warn)(const tc_sim *sim, const tc_body *body);
} tc_solver;

#define TC_DECLARE_SOLVER(name) extern const tc_solver tc_##name##_solver;
TC_SOLVERS(TC_DECLARE_SOLVER)

const tc_solver *tc_solver_of(const tc_configure_command *settings);
// Writes the id of the solver with that name, which may be NULL.
tc_status tc_find_solver(const char *name, int64_t *id, tc_error *error);
