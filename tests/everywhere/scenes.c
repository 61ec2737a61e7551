#include "tests/everywhere/scenes.h"

#include "engine/hash.h"
#include "engine/trace.h"
#include "tests/support/support.h"

tc_backend *named_backend(const char *name, int threads) {
    tc_backend *backend = NULL;
    tc_error error;
    assert_ok(tc_backend_create(name, threads, &backend, &error));
    return backend;
}

static void observe(void *context, tc_launch launch) {
    scene_run *run = context;
    if (launch.substep > 1 && (launch.substep < run->sim->substeps || !run->traces_last_passes)) return;
    const uint64_t hash = tc_trace_hash(run->sim, launch.pass);
    run->outcome.trace = tc_hash_bytes(run->outcome.trace, &hash, sizeof hash);
    run->outcome.passes |= (uint64_t)1 << launch.pass;
}

void begin_scene(scene_run *run, tc_backend *backend, tc_solver_id solver) {
    tc_error error;
    assert_ok(tc_sim_create(backend, &run->sim, &error));
    run->sim->settings.solver = solver;
    run->sim->observer_context = run;
}

bool step_scene(scene_run *run, bool is_traced) {
    tc_sim *sim = run->sim;
    tc_error error;
    sim->observer = is_traced ? observe : NULL;
    const tc_status status = tc_sim_step(sim, &error);
    if (status != TC_OK) assert_refused(status, TC_BAD_INPUT, "pulled or blown apart");
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        run->outcome.was_cut |= body->revision > body->rebuilds;
        for (int32_t tool = 0; tool < sim->tool_count; tool++)
            run->outcome.was_probed |= sim->tools[tool].kind == TC_TOOL_PROBE && body->couplings[tool].is_loaded;
    }
    return status == TC_OK;
}

outcome end_scene(scene_run *run) {
    run->outcome.hash = run->sim->run_hash;
    tc_sim_destroy(run->sim);
    return run->outcome;
}
