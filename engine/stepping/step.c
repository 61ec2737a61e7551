// One step. Its substep count comes from the stiffness that the last step reached. If the tissue stiffens too much
// within this one, the step is taken again with more; and likewise with a coarser unit if its forces outgrow theirs.
#include <inttypes.h>
#include <string.h>

#include "engine/contact/contact.h"
#include "engine/contact/grounds.h"
#include "engine/contact/meetings.h"
#include "engine/contact/ties.h"
#include "engine/cutting/bites.h"
#include "engine/cutting/cutting.h"
#include "engine/fabrics/stepping.h"
#include "engine/hash.h"
#include "engine/solvers/solver.h"
#include "engine/stepping/backup.h"
#include "engine/stepping/sleep.h"
#include "engine/stepping/substeps.h"
#include "engine/tissue/constants.h"
#include "engine/tools/colliders.h"
#include "engine/tools/flight.h"
#include "engine/tools/jaws.h"
#include "engine/tools/wrenches.h"
#include "kernels/audit.h"

// Each retake at most doubles the substeps: an unstable attempt overstates the stiffness wildly.
enum { MAX_RETAKES = 5 };
enum { CRUSHED_STIFFNESS = 16 << TC_STIFFNESS_BITS };
// Plastic strain a second, under which a body may sleep.
enum { QUIET_FLOW = (1 << TC_PRESTRETCH_BITS) / 1000 };

static const char *const clamp_reports[TC_CLAMP_KINDS] = {
    [TC_CLAMP_STRAIN] = "was deformed past what its material can represent (several times its length)",
    [TC_CLAMP_FORCE] = "was struck harder than can be represented (about 32 m/s in one substep)",
    [TC_CLAMP_SPEED] = "was driven past the speed limit of 64 m/s",
    [TC_CLAMP_EDGE] = "reached the edge of the world, 2 m from the origin"};

static void set_clock(const tc_sim *sim, int32_t substeps) {
    tc_clock *clock = sim->scene.clock;
    clock->substeps_per_second = substeps * sim->settings.rate;
    clock->release = tc_max(sim->push_out / clock->substeps_per_second, 1);
    clock->substeps = substeps;
    clock->substep = (int32_t)tc_divide(TC_ONE(TC_SUBSTEP_BITS), clock->substeps_per_second);
    clock->drag = sim->settings.drag;
    clock->gravity = tc_xyz_scale(sim->settings.gravity, 1, TC_GRAVITY_BITS - TC_FREE_SPEED_BITS);
}

static void prepare_job(tc_sim *sim, tc_job *job) {
    tc_scene *scene = &sim->scene;
    tc_plan *plan = &job->plan;
    plan->has_movers = false;
    for (int32_t tool = 0; tool < sim->tool_count; tool++)
        plan->has_movers |= scene->tools[tool].is_free || scene->tools[tool].has_jaws;
    tc_plan_fabrics(sim, plan);
    tc_choose_substeps(sim, plan);
    set_clock(sim, plan->substeps);
    tc_start_fabrics(sim);

    int64_t tool_speed = 0;
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        tc_tool_motion *motion = &scene->tools[tool];
        const int64_t travel = tc_tool_speed(sim, tool);
        const int64_t own_accord = motion->is_free ? 2 * tc_tool_stray(sim, tool) : motion->jaws.travel;
        motion->travel = (travel + own_accord) * TC_ROUND_SUBSTEPS / plan->substeps;
        tool_speed = tc_max(tool_speed, tc_mul_shift(travel, sim->settings.rate, TC_LENGTH_BITS - TC_VELOCITY_BITS));
    }
    plan->has_bonds = scene->clock->bonds > 0;
    plan->has_contact = plan->has_damping = plan->has_flow = false;
    plan->has_bites = tc_load_bites(sim);
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        scene->bodies[i] = tc_derive_constants(sim, body, plan, tc_min(tool_speed, TC_STATE_LIMIT));
        if (!body->is_awake) continue;
        plan->has_flow |= scene->bodies[i].creep > 0 || scene->bodies[i].recovery > 0;
        plan->has_damping |= scene->bodies[i].damping > 0;
        for (int32_t tool = 0; tool < sim->tool_count; tool++) {
            scene->allowance[i * sim->tool_count + tool] =
                tc_tool_collides(&sim->tools[tool], body) ? body->couplings[tool].allowance : TC_NO_CONTACT;
            plan->has_contact |= tc_sweep_is_near(&scene->tools[tool], body, scene->bodies[i].travel * plan->rounds);
        }
    }
}

static tc_status run_job(tc_sim *sim, tc_job *job, tc_error *error) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        if (tc_arrays[array].role == TC_OUTPUT)
            memset(tc_scene_array(&sim->scene, array, 0), 0, tc_scene_array_bytes(&sim->scene, array));
    job->changed = sim->changed;
    tc_audit_scene(&sim->scene, TC_STRUCTURE | TC_STATE | TC_INPUT);
    TC_TRY(sim->backend->run(sim->backend, &sim->scene, job, error));
    tc_audit_scene(&sim->scene, TC_OUTPUT);
    sim->changed = 0;
    return TC_OK;
}

// The room for contacts has no effect on any result, so running out of it does not count as a retake.
static tc_status attempt(tc_sim *sim, tc_job *job, tc_error *error) {
    prepare_job(sim, job);
    TC_TRY(run_job(sim, job, error));
    while (sim->scene.graze_count->excess > 0) {
        tc_restore_state(sim);
        TC_TRY(tc_make_room_for_grazes(sim, error));
        TC_TRY(run_job(sim, job, error));
    }
    return TC_OK;
}

static int64_t measured_stiffness(const tc_sim *sim, const tc_body *body) {
    return tc_max(sim->scene.reports[body->index].stiffness << tc_stiffness_exponent(body), TC_ONE(TC_STIFFNESS_BITS));
}

// Raises the stiffness of each body that outgrew the plan. Returns whether that leads to more substeps.
static bool raise_stiffness(tc_sim *sim, const tc_plan *plan) {
    int64_t before[TC_MAX_BODIES] = {0};
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        before[i] = body->stiffness;
        const int64_t measured = measured_stiffness(sim, body);
        if (!body->is_awake || !tc_too_few_substeps(sim, body, measured, plan->substeps)) continue;
        do body->stiffness = tc_min(measured, 4 * body->stiffness);
        while (body->stiffness < measured && !tc_too_few_substeps(sim, body, body->stiffness, plan->substeps));
    }
    tc_plan next = *plan;
    tc_choose_substeps(sim, &next);
    if (next.substeps > plan->substeps) return true;
    for (int32_t i = 0; i < sim->body_count; i++) sim->bodies[i]->stiffness = before[i];
    return false;
}

static bool coarsen_forces(tc_sim *sim) {
    bool has_changed = false;
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body_report *report = &sim->scene.reports[i];
        if (sim->scene.bodies[i].fine_bits == 0 ||
            (report->stress < TC_STRESS_LIMIT && report->clamps[TC_CLAMP_FORCE] == 0))
            continue;
        sim->bodies[i]->stress = INT64_MAX;
        has_changed = true;
    }
    return has_changed;
}

// Tissue that is crushed between things that cannot yield snaps from one fold to another, faster than its own waves.
// Real tissue would burst and lose that energy. Returns whether some body is newly found to be thrashing.
static bool calm_thrashing(tc_sim *sim) {
    bool has_changed = false;
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        if (!body->is_awake || body->is_thrashing || !body->contact.meets_tissue ||
            measured_stiffness(sim, body) < CRUSHED_STIFFNESS)
            continue;
        const tc_scaled wave_speed_squared =
            tc_scaled_div(tc_scaled_of(body->material.young, TC_PARAMETER_BITS), tc_inertial_density(&body->material));
        body->is_thrashing =
            sim->scene.reports[i].speed_squared > tc_scaled_fixed(wave_speed_squared, 2 * TC_VELOCITY_BITS);
        has_changed |= body->is_thrashing;
    }
    return has_changed;
}

static void warn_of_limits(const tc_sim *sim, tc_body *body) {
    const tc_body_report *report = &sim->scene.reports[body->index];
    for (int kind = 0; kind < TC_CLAMP_KINDS; kind++) {
        if (report->clamps[kind] > 0 && body->clamps[kind] == 0)
            tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                          "in step %" PRId64 ", '%s' %s, and was held to that limit", sim->steps, body->name,
                          clamp_reports[kind]);
        body->clamps[kind] += report->clamps[kind];
    }
    if (body->is_thrashing && !body->warned_of_thrashing)
        tc_sim_notify(sim, TC_EVENT_WARNING, body->index,
                      "in step %" PRId64
                      ", '%s' was crushed or struck harder than tissue could bear, and is damped while it thrashes",
                      sim->steps, body->name);
    body->warned_of_thrashing |= body->is_thrashing;
    body->is_thrashing = false;
    if (!body->warned_of_substeps) body->warned_of_substeps = tc_solver_of(&sim->settings)->warn(sim, body);
}

static void read_report(tc_sim *sim, tc_body *body) {
    const tc_body_report *report = &sim->scene.reports[body->index];
    body->stress = report->stress << (TC_MAX_FINE_BITS - tc_fine_bits(body) + tc_stiffness_exponent(body));
    body->stiffness = measured_stiffness(sim, body);
    body->is_flowing = sim->scene.fastest_flow[body->index] * sim->settings.rate > QUIET_FLOW;
    body->last_substep = sim->scene.clock->substep;
    body->top_speed = (int64_t)tc_square_root((uint64_t)report->speed_squared);
    for (int axis = 0; axis < 3; axis++) {
        body->upper.e[axis] = (report->upper[axis] - TC_ONE(31) + 1) * TC_ONE(TC_LENGTH_BITS - TC_POSITION_BITS);
        body->lower.e[axis] =
            (TC_ONE(31) - report->negated_lower[axis] - 1) * TC_ONE(TC_LENGTH_BITS - TC_POSITION_BITS);
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++)
        body->couplings[tool].allowance =
            tc_max(body->couplings[tool].allowance - sim->scene.clock->release * sim->substeps, 0);
    body->hashes_are_current = false;
}

static tc_status simulate(tc_sim *sim, tc_error *error) {
    TC_TRY(tc_back_up_state(sim, error));
    tc_job job = {.plan.solver = (int32_t)sim->settings.solver};
    const tc_solver *solver = tc_solver_of(&sim->settings);
    if (solver->prepare) TC_TRY(solver->prepare(sim, &job.plan, error));
    for (int retakes = 0;; retakes++) {
        TC_TRY(attempt(sim, &job, error));
        if (retakes == MAX_RETAKES) break;
        const bool is_coarser = coarsen_forces(sim), is_stiffer = raise_stiffness(sim, &job.plan);
        // An unstable attempt thrashes too, so more substeps are tried first.
        const bool is_calmer = (!is_stiffer || retakes + 1 == MAX_RETAKES) && calm_thrashing(sim);
        const bool is_steadier = tc_steady_fabrics(sim);
        if (!is_stiffer && !is_coarser && !is_calmer && !is_steadier) break;
        tc_restore_state(sim);
    }
    for (int32_t i = 0; i < sim->body_count; i++) {
        if (sim->scene.reports[i].torn == 0) continue;
        tc_restore_state(sim);
        return TC_REFUSE(error,
                         "in step %" PRId64
                         ", '%s' was pulled or blown apart: a voxel passed the limit of 32 times its length",
                         sim->steps + 1, sim->bodies[i]->name);
    }
    sim->substeps = job.plan.substeps;
    if (!sim->observer) return TC_OK;
    tc_restore_state(sim);
    job.observer = sim->observer;
    job.observer_context = sim->observer_context;
    return run_job(sim, &job, error);
}

static void plan_tools(tc_sim *sim) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++) sim->scene.tools[tool] = tc_tool_motion_of(sim, tool);
}

static tc_status prepare_step(tc_sim *sim, tc_error *error) {
    plan_tools(sim);
    TC_TRY(tc_prepare_bites(sim, error));
    tc_wake_disturbed(sim);
    TC_TRY(tc_prepare_fabrics(sim, error));
    TC_TRY(tc_find_neighbours(sim, error));
    tc_wake_islands(sim);
    plan_tools(sim); // What a mover does depends on what is awake.
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        body->last_lower = body->lower;
        body->last_upper = body->upper;
        for (int32_t tool = 0; tool < sim->tool_count; tool++)
            if (tc_tool_collides(&sim->tools[tool], body) && tc_sweep_is_near(&sim->scene.tools[tool], body, 0))
                tc_warn_if_thin(sim, body, tool);
    }
    TC_TRY(tc_draft_for_fabrics(sim, error));
    TC_TRY(tc_load_bonds(sim, error));
    return tc_load_fabrics(sim, error);
}

static tc_status read_results(tc_sim *sim, tc_error *error) {
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        if (!body->is_awake) continue;
        read_report(sim, body);
        warn_of_limits(sim, body);
        tc_read_loads(sim, body);
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++)
        if (tc_is_free(&sim->tools[tool])) tc_read_flight(sim, tool);
    TC_TRY(tc_read_fabrics(sim, error));
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        sim->tools[tool].wrench = tc_total_wrench(sim, tool);
        if (sim->scene.tools[tool].has_jaws) tc_read_jaws(sim, tool);
    }
    tc_find_grounds(sim);
    TC_TRY(tc_find_meetings(sim, error));
    return tc_read_bonds(sim, error);
}

tc_status tc_sim_step(tc_sim *sim, tc_error *error) {
    TC_TRY(prepare_step(sim, error));
    sim->substeps = 0;
    if (tc_is_anything_awake(sim)) TC_TRY(simulate(sim, error));
    sim->steps++;
    sim->has_moved = true;
    tc_status status = sim->substeps > 0 ? read_results(sim, error) : TC_OK;
    if (status == TC_OK) tc_cut_stitches(sim);
    if (status == TC_OK) status = tc_cut(sim, error);
    if (status == TC_OK) status = tc_finish_fabrics(sim, error);
    sim->has_moved = false;
    sim->steps -= status != TC_OK;
    TC_TRY(status);
    sim->age++;
    tc_sleep_if_quiet(sim);
    for (int32_t index = 0; index < sim->tool_count; index++) {
        tc_tool_state *tool = &sim->tools[index];
        tool->wrench = tc_total_wrench(sim, index);
        tool->placement = tool->target;
        tool->blade.closure = tool->blade.target_closure;
        tool->collider.is_carried = false;
    }
    tc_hash_step(sim);
    return TC_OK;
}
