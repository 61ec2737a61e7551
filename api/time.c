// The calls that advance time.
#include <math.h>

#include "api/tasks/evidence.h"
#include "engine/fabrics/fabric.h"

enum { SETTLED_PARTS_OF_A_SECOND = 10 };

double tc_now(const tc_world *world) { return (double)world->sim->steps / (double)world->sim->settings.rate; }

tc_status tc_world_count_steps(const tc_world *world, const char *name, double seconds, int64_t *steps,
                               tc_error *error) {
    TC_TRY(tc_check_number(name, seconds, 0, 1e9, error));
    *steps = tc_max(llround(seconds * (double)world->sim->settings.rate), 1);
    return TC_OK;
}

static tc_status take_step(tc_world *world, tc_error *error) {
    const int64_t start = tc_nanoseconds();
    TC_TRY(tc_world_submit_motions(world, error));
    TC_TRY(tc_renderer_follow(&world->renderer, world->sim, error));
    tc_error cause;
    const tc_status status = tc_sim_step(world->sim, &cause);
    tc_world_follow_points(world);
    TC_TRY(tc_world_halt_on(world, status, &cause, error));
    tc_world_publish_models(world);
    const int64_t simulated = tc_nanoseconds();
    if (world->writer) tc_write_step(world->writer, &world->halt);
    if (world->writer) tc_record_tensions(world, false, &world->halt);
    TC_TRY(tc_world_flush_events(world, error));
    const int64_t end = tc_nanoseconds();
    world->stepping_nanoseconds += end - start;
    world->recording_nanoseconds += end - simulated;
    if (world->def.on_step && !world->def.on_step(world->def.context, world->sim->steps, 0)) return TC_STOP(error);
    return tc_world_deliver_events(world, error);
}

tc_status tc_world_check_time(const tc_world *world, int64_t steps, tc_error *error) {
    if (world->sim->steps + steps <= llround(world->def.max_time * (double)world->sim->settings.rate)) return TC_OK;
    return TC_REFUSE(
        error,
        "this would pass the limit of %g s of simulated time: if the scenario does end, raise it with --max-time",
        world->def.max_time);
}

tc_status tc_world_advance(tc_world *world, int64_t steps, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_world_check_time(world, steps, error));
    for (int64_t i = 0; i < steps; i++) TC_TRY(take_step(world, error));
    return TC_OK;
}

tc_status tc_step(tc_world *world, tc_error *error) { return tc_world_advance(world, 1, error); }

tc_status tc_step_timed(tc_world *world, double wall_seconds, tc_error *error) {
    TC_TRY(tc_check_number("the wall time of a step", wall_seconds, 1e-9, 1e6, error));
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_world_check_time(world, 1, error));
    if (world->writer) tc_writer_time_step(world->writer, llround(wall_seconds * 1e9));
    return take_step(world, error);
}

tc_status tc_wait(tc_world *world, double seconds, tc_error *error) {
    int64_t steps;
    TC_TRY(tc_world_count_steps(world, "the time", seconds, &steps, error));
    return tc_world_advance(world, steps, error);
}

// One slow step proves little: a swing is slow at each end.
tc_status tc_settle(tc_world *world, double speed, double timeout, bool *settled, tc_error *error) {
    const tc_sim *sim = world->sim;
    int64_t limit, steps, quiet = 0;
    TC_TRY(tc_quantise("speed", speed, 1e-7, 64, TC_VELOCITY_BITS, &limit, error));
    TC_TRY(tc_world_count_steps(world, "timeout", timeout, &steps, error));
    const int64_t needed = tc_min(tc_max(sim->settings.rate / SETTLED_PARTS_OF_A_SECOND, 2), steps);
    for (; steps > 0 && quiet < needed; steps--) {
        bool is_quiet = !tc_world_has_motion(world);
        TC_TRY(tc_step(world, error));
        for (int32_t i = 0; i < sim->body_count; i++) is_quiet &= sim->bodies[i]->top_speed < limit;
        for (const tc_tool_state *tool = sim->tools; tool < sim->tools + sim->tool_count; tool++)
            is_quiet &= !tc_is_free(tool) || tool->collider.flight.speed < limit;
        for (int32_t i = 0; i < sim->fabric_count; i++) {
            const tc_fabric *fabric = sim->fabrics[i];
            is_quiet &= fabric->is_removed || fabric->is_frozen || fabric->top_speed < limit;
        }
        quiet = is_quiet ? quiet + 1 : 0;
    }
    *settled = quiet == needed;
    return TC_OK;
}
