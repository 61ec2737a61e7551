// A world's life, its settings, and the path by which every command reaches the engine and the recording.
#include "api/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/tasks/evidence.h"
#include "engine/cutting/cutting.h"
#include "engine/solvers/solver.h"
#include "engine/tools/colliders.h"

const char *tc_version(void) { return TC_VERSION; }
int tc_backend_count(void) { return tc_backend_kinds(); }
const char *tc_backend_name(int index) {
    return index >= 0 && index < tc_backend_count() ? tc_backend_kind_name(index) : NULL;
}
const char *tc_backend_obstacle(int index) {
    return tc_backend_name(index) ? tc_backend_kind_obstacle(index) : "there is no such backend";
}

tc_status tc_world_check_running(const tc_world *world, tc_error *error) {
    if (error && world->halt.status != TC_OK) *error = world->halt;
    return world->halt.status;
}

tc_status tc_world_halt_on(tc_world *world, tc_status status, const tc_error *cause, tc_error *error) {
    if (status != TC_OK) world->halt = *cause;
    return tc_world_check_running(world, error);
}

tc_status tc_world_submit(tc_world *world, const tc_command *command, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_sim_apply(world->sim, command, error));
    world->command_count++;
    if (world->writer) tc_write_command(world->writer, command, &world->halt);
    return tc_world_flush_events(world, error);
}

tc_status tc_world_name_output(const tc_world *world, const char *what, const char *name, const char *extension,
                               char path[PATH_MAX], tc_error *error) {
    TC_TRY(tc_check_name(what, name, error));
    if (strpbrk(name, "/\\") || name[0] == '.')
        return TC_REFUSE(error, "the name '%s' must have no slash and no dot in front: it goes beside the recording",
                         name);
    const char *slash = strrchr(world->recording, '/'), *dot = strrchr(name, '.');
    const int folder = slash ? (int)(slash + 1 - world->recording) : 0;
    if (dot && strcmp(dot, extension) == 0) extension = "";
    if (snprintf(path, PATH_MAX, "%.*s%s%s", folder, world->recording, name, extension) >= PATH_MAX)
        return TC_REFUSE(error, "the path of '%s' is too long", name);
    return TC_OK;
}

tc_world_def tc_default_world_def(void) { return (tc_world_def){.max_time = 3600, .parent_step = TC_LAST_STEP}; }

tc_status tc_world_start_recording(tc_world *world, const tc_world_def *def, tc_error *error) {
    if (!def->recording) return TC_OK;
    snprintf(world->recording, sizeof world->recording, "%s", def->recording);
    const tc_writer_def writer = {def->recording, def->overwrite,        def->scenario_name, def->source,
                                  def->seed,      def->checkpoint_every, def->parent};
    return tc_writer_open(&writer, world->sim, &world->writer, error);
}

static tc_status start(tc_world *world, const tc_world_def *def, tc_error *error) {
    TC_TRY(tc_check_number("the time limit", def->max_time, 0, 1e9, error));
    if (def->parent) return tc_world_branch(world, def, error);
    tc_backend *backend;
    TC_TRY(tc_backend_create(def->backend, def->threads, &backend, error));
    TC_TRY(tc_sim_create(backend, &world->sim, error));
    world->sim->listener = tc_world_hold_event;
    world->sim->listener_context = world;
    TC_TRY(tc_world_start_recording(world, def, error));
    // Recorded, so that a replay does not depend on a later release's defaults.
    return tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_configure, .configure = world->sim->settings},
                           error);
}

tc_status tc_world_create(const tc_world_def *def, tc_world **result, tc_error *error) {
    tc_world *world = calloc(1, sizeof *world);
    if (!world) return TC_NO_MEMORY(error);
    world->def = *def;
    const tc_status status = start(world, def, error);
    if (status == TC_OK)
        *result = world;
    else
        tc_world_destroy(world);
    return status;
}

tc_status tc_world_commit(tc_world *world, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    if (world->writer) tc_writer_commit(world->writer, &world->halt);
    return tc_world_check_running(world, error);
}

tc_status tc_world_finish(tc_world *world, tc_outcome outcome, tc_error *error) {
    static const char *const names[] = {
        [TC_COMPLETED] = "completed", [TC_INTERRUPTED] = "interrupted", [TC_ABORTED] = "aborted"};
    if (outcome > TC_ABORTED) return TC_REFUSE(error, "there is no such outcome");
    const bool is_between_steps = world->halt.status == TC_OK;
    if (!world->is_finished) {
        world->is_finished = true;
        world->unrecorded.count = 0; // Those of a step that failed.
        tc_report_open_strokes(world->sim);
        tc_world_flush_events(world, NULL);
    }
    tc_status status = TC_OK;
    if (world->writer && is_between_steps) status = tc_record_tensions(world, true, error);
    if (world->writer && is_between_steps && status == TC_OK) status = tc_record_wounds(world, error);
    if (world->writer && status == TC_OK && (outcome == TC_COMPLETED || world->sim->steps > 0))
        status = tc_writer_finish(world->writer, names[outcome], is_between_steps, error);
    tc_writer_close(world->writer);
    world->writer = NULL;
    tc_describe(&world->halt, TC_BAD_INPUT, "the world is finished");
    return status;
}

void tc_world_destroy(tc_world *world) {
    if (!world) return;
    tc_writer_close(world->writer);
    tc_sim_destroy(world->sim);
    tc_renderer_free(&world->renderer);
    tc_world_free_models(world);
    tc_world_free_fabrics(world);
    tc_world_free_snapshots(world);
    free(world->points.items);
    free(world->measures.items);
    free(world->task);
    free(world->strokes.items);
    free(world->tensions.items);
    free(world->unrecorded.items);
    free(world->undelivered.items);
    free(world);
}

tc_settings tc_world_settings(const tc_world *world) {
    const tc_configure_command *settings = &world->sim->settings;
    return (tc_settings){tc_real_vec(settings->gravity, TC_GRAVITY_BITS),
                         (int)settings->rate,
                         tc_real(settings->drag, TC_PARAMETER_BITS),
                         tc_solver_of(settings)->name,
                         (int)settings->substeps,
                         (int)world->sim->copy_limit,
                         tc_real(world->sim->push_out, TC_LENGTH_BITS)};
}

tc_status tc_world_configure(tc_world *world, const tc_settings *settings, tc_error *error) {
    tc_command command = {.kind = TC_COMMAND_configure};
    tc_configure_command *configure = &command.configure;
    TC_TRY(tc_find_solver(settings->solver, &configure->solver, error));
    TC_TRY(tc_quantise("rate", settings->rate, 1, TC_MAX_RATE, 0, &configure->rate, error));
    TC_TRY(tc_quantise_vec("gravity", settings->gravity, -100, 100, TC_GRAVITY_BITS, &configure->gravity, error));
    TC_TRY(tc_quantise("drag", settings->drag, 0, 10000, TC_PARAMETER_BITS, &configure->drag, error));
    TC_TRY(tc_quantise("substeps", settings->substeps, 0, TC_MAX_SUBSTEPS, 0, &configure->substeps, error));
    if (configure->rate != world->sim->settings.rate && tc_world_has_motion(world))
        return TC_REFUSE(error, "the rate cannot change while a tool is moving");
    tc_command limit = {.kind = TC_COMMAND_limit_copies, .limit_copies = {TC_MAX_COPIES}};
    if (settings->max_copies != 0)
        TC_TRY(tc_quantise("max_copies", settings->max_copies, 1, TC_MAX_COPIES, 0, &limit.limit_copies.most, error));
    tc_command push_out = {.kind = TC_COMMAND_set_push_out, .set_push_out = {TC_DEFAULT_PUSH_OUT}};
    if (settings->push_out != 0)
        TC_TRY(
            tc_quantise("push_out", settings->push_out, 1e-4, 10, TC_LENGTH_BITS, &push_out.set_push_out.speed, error));
    TC_TRY(tc_world_submit(world, &command, error));
    if (push_out.set_push_out.speed != world->sim->push_out) TC_TRY(tc_world_submit(world, &push_out, error));
    return limit.limit_copies.most == world->sim->copy_limit ? TC_OK : tc_world_submit(world, &limit, error);
}

tc_world_stats tc_world_get_stats(const tc_world *world) {
    const tc_sim *sim = world->sim;
    return (tc_world_stats){.steps = sim->steps,
                            .substeps = sim->substeps,
                            .hash = sim->run_hash,
                            .backend = sim->backend->name,
                            .threads = tc_pool_threads(sim->backend->pool),
                            .failed_expectations = world->failed_expectations,
                            .seconds = (double)world->stepping_nanoseconds / 1e9,
                            .recording_seconds =
                                (double)(world->recording_nanoseconds + sim->hashing_nanoseconds) / 1e9,
                            .tissues = sim->body_count,
                            .tools = sim->tool_count,
                            .ties = sim->ties.count,
                            .fabrics = sim->fabric_count,
                            .flows = sim->flow_count};
}
