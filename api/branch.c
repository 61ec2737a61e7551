// Starts a world from a step of a recording.
#include <inttypes.h>
#include <string.h>

#include "api/tasks/keeping.h"
#include "api/trails.h"
#include "api/world.h"
#include "engine/state/snapshots.h"
#include "recorder/command_codec.h"
#include "recorder/output_file.h"
#include "recorder/replayer.h"

typedef struct branching {
    tc_world *world;
    tc_replayer replayer;
} branching;

static tc_status inherit_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    tc_world *world = context;
    world->command_count += table == TC_TABLE_COMMANDS;
    world->recorded_strokes += table == TC_TABLE_STROKES;
    if (table == TC_TABLE_EVENTS && strcmp(tc_cell_text(&row->cells[1]), "task") == 0)
        return tc_record_task_text(world, tc_cell_text(&row->cells[3]), error);
    return table == TC_TABLE_MEASURES ? tc_measure(world, tc_cell_text(&row->cells[1]), row->cells[2].real, error)
                                      : TC_OK;
}

// The events of the last step come after its link, so they are not copied: they are recorded afresh.
static tc_status before_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    tc_world *world = context;
    if (table != TC_TABLE_STEPS) return inherit_row(world, table, row, error);
    world->unrecorded.count = 0;
    return tc_renderer_follow(&world->renderer, world->sim, error);
}

static tc_status reach(branching *self, int64_t step, tc_error *error) {
    tc_replayer *replayer = &self->replayer;
    const tc_world_def *def = &self->world->def;
    replayer->skipped_row = inherit_row;
    replayer->before_row = before_row;
    replayer->context = self->world;
    TC_TRY(tc_seek_with_trails(replayer, &self->world->renderer, step - 1, error));
    if (replayer->passed_over.status != TC_OK) return TC_FAIL(error, TC_DAMAGED, "%s", replayer->passed_over.message);
    while (replayer->sim->steps < step) {
        TC_TRY(tc_replayer_step(replayer, error));
        if (!replayer->is_intact) return tc_report_broken_link(replayer->reader, error);
        if (replayer->difference)
            return TC_REFUSE(error,
                             "its replay diverges at step %" PRId64 ", so a run can only branch from before that",
                             replayer->sim->steps);
        if (def->on_step && !def->on_step(def->context, replayer->sim->steps, step)) return TC_STOP(error);
    }
    return TC_OK;
}

// Those that only say where something goes in the next step are the new run's to give.
static bool is_motion(tc_command_kind kind) {
    return kind == TC_COMMAND_move || kind == TC_COMMAND_set_jaws || kind == TC_COMMAND_pose_fabric;
}

static tc_status submit_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    if (table == TC_TABLE_MEASURES || table == TC_TABLE_EVENTS) return inherit_row(context, table, row, error);
    if (table != TC_TABLE_COMMANDS) return TC_OK;
    tc_command command;
    tc_mesh mesh;
    tc_status status = tc_decode_command(row, &command, &mesh, error);
    if (status == TC_OK && !is_motion(command.kind)) status = tc_world_submit(context, &command, error);
    tc_mesh_free(&mesh);
    return status;
}

// What the parent did before its first step, or after its last, is in no link that is copied, so it is done again.
static tc_status follow_parent(branching *self, const tc_world_def *def, tc_error *error) {
    tc_reader *reader = self->replayer.reader;
    const tc_header *header = tc_reader_header(reader);
    const int64_t step = def->parent_step == TC_LAST_STEP ? header->steps : def->parent_step;
    tc_status status = tc_check_step(header, step, error);
    if (status == TC_OK) status = reach(self, step, error);
    if (status == TC_OK) TC_TRY(tc_world_start_recording(self->world, def, error));
    if (status == TC_OK && (step == 0 || (def->parent_step == TC_LAST_STEP && header->is_finished)))
        status = tc_read_links(reader, step + 1, submit_row, self->world, error);
    if (status != TC_OK) tc_locate(error, def->parent);
    return status;
}

static tc_status check_paths(const tc_world_def *def, tc_error *error) {
    if (!def->recording) return TC_OK;
    if (tc_would_replace(def->recording, def->parent))
        return TC_REFUSE(error, "%s: a run cannot replace the recording that it branches from", def->recording);
    return tc_check_output(def->recording, def->overwrite, error);
}

tc_status tc_world_branch(tc_world *world, const tc_world_def *def, tc_error *error) {
    TC_TRY(check_paths(def, error));
    branching self = {.world = world};
    tc_status status = tc_replayer_open(&self.replayer, def->parent, def->backend, def->threads, error);
    tc_sim *sim = world->sim = self.replayer.sim;
    if (status == TC_OK) {
        sim->listener = tc_world_hold_event;
        sim->listener_context = world;
        status = follow_parent(&self, def, error);
    }
    self.replayer.sim = NULL;
    tc_replayer_close(&self.replayer);
    TC_TRY(status);
    TC_TRY(tc_world_flush_events(world, error));
    // Nothing here has the ids of the parent's snapshots, nor what the API kept with them.
    while (sim->snapshots.count > 0)
        TC_TRY(tc_world_submit(
            world, &(tc_command){.kind = TC_COMMAND_discard, .discard = {sim->snapshots.items[0].id}}, error));
    for (int32_t i = 0; i < sim->flow_count; i++) tc_world_note_flow(world, i);
    return tc_world_note_fabrics(world, error);
}
