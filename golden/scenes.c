#include "golden/scenes.h"

#include <string.h>

#include "engine/hash.h"
#include "engine/trace.h"

static void observe(void *context, tc_launch launch) {
    golden_run *run = context;
    if (launch.substep > 1 && (launch.substep < run->sim->substeps || !run->traces_last_passes)) return;
    const uint64_t hash = tc_trace_hash(run->sim, launch.pass);
    run->outcome.trace = tc_hash_bytes(run->outcome.trace, &hash, sizeof hash);
    run->outcome.passes |= (uint64_t)1 << launch.pass;
}

tc_status golden_step(golden_run *run, bool may_trace, tc_error *error) {
    tc_sim *sim = run->sim;
    sim->observer = run->is_traced && may_trace ? observe : NULL;
    tc_error trouble;
    const tc_status status = tc_sim_step(sim, &trouble);
    run->is_torn = status == TC_BAD_INPUT && strstr(trouble.message, "pulled or blown apart");
    if (status != TC_OK && !run->is_torn) return TC_FAIL(error, status, "%s", trouble.message);
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        run->outcome.was_cut |= body->revision > body->rebuilds;
        for (int32_t tool = 0; tool < sim->tool_count; tool++)
            run->outcome.was_probed |= sim->tools[tool].kind == TC_TOOL_PROBE && body->couplings[tool].is_loaded;
    }
    return TC_OK;
}

tc_status golden_play(golden_setting setting, tc_backend *backend, bool is_traced, golden_outcome *outcome,
                      tc_error *error) {
    golden_run run = {.seed = setting.seed, .is_traced = is_traced};
    TC_TRY(tc_sim_create(backend, &run.sim, error));
    run.sim->settings.solver = setting.solver;
    run.sim->observer_context = &run;
    const tc_status status = setting.scene(&run, error);
    *outcome = run.outcome;
    outcome->hash = run.sim->run_hash;
    tc_sim_destroy(run.sim);
    return status;
}
