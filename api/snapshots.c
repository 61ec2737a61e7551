// The engine keeps a snapshot's physics. This keeps what the API had beside it, and puts that back too.
#include "api/fabrics/fabrics.h"
#include "api/haptics.h"
#include "engine/cutting/cutting.h"

typedef struct tool_notes {
    tc_motion motion;
    tc_jaw_motion jaw_motion;
    tc_mount mount;
} tool_notes;

typedef struct tc_snapshot_notes {
    int32_t id;
    int64_t rate, followed_revisions;
    TC_LIST(tool_notes) tools;
    TC_LIST(tc_material_point) points;
    tc_fabric_notes_list fabrics;
    TC_LIST(tc_flow_def) flows;
    TC_LIST(tc_stroke) strokes;
} notes;

static void free_notes(notes *self) {
    TC_EACH(tc_fabric_notes, fabric, self->fabrics) tc_fabric_notes_free(fabric);
    void *blocks[] = {self->tools.items, self->points.items, self->fabrics.items, self->flows.items,
                      self->strokes.items};
    for (size_t i = 0; i < TC_COUNT_OF(blocks); i++) free(blocks[i]);
}

void tc_world_free_snapshots(tc_world *world) {
    TC_EACH(notes, each, world->snapshots) free_notes(each);
    free(world->snapshots.items);
}

static tc_status copy_fabrics(const tc_fabric_notes *fabrics, int32_t count, notes *to, tc_error *error) {
    TC_TRY(TC_RESERVE(to->fabrics, count, error));
    for (int32_t i = 0; i < count; i++)
        TC_TRY(tc_fabric_notes_copy(&fabrics[i], &to->fabrics.items[to->fabrics.count++], error));
    return TC_OK;
}

static tc_status take_notes(const tc_world *world, notes *self, tc_error *error) {
    for (int32_t i = 0; i < world->sim->tool_count; i++)
        TC_APPEND(self->tools, error, (tool_notes){world->motions[i], world->jaw_motions[i], world->mounts[i]});
    for (int32_t i = 0; i < world->sim->flow_count; i++) TC_APPEND(self->flows, error, world->flows[i]);
    TC_EACH(const tc_material_point, point, world->points) TC_APPEND(self->points, error, *point);
    TC_EACH(const tc_stroke, stroke, world->strokes) TC_APPEND(self->strokes, error, *stroke);
    return copy_fabrics(world->fabrics.items, world->fabrics.count, self, error);
}

tc_status tc_snapshot_take(tc_world *world, tc_snapshot *snapshot, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(TC_RESERVE(world->snapshots, 1, error));
    const tc_command command = {.kind = TC_COMMAND_snapshot, .snapshot = {(int64_t)world->last_snapshot + 1}};
    notes taken = {(int32_t)command.snapshot.id, world->sim->settings.rate,
                   .followed_revisions = world->followed_revisions};
    tc_status status = take_notes(world, &taken, error);
    if (status == TC_OK) status = tc_world_submit(world, &command, error);
    if (status != TC_OK) free_notes(&taken);
    TC_TRY(status);
    world->snapshots.items[world->snapshots.count++] = taken;
    snapshot->id = ++world->last_snapshot;
    return TC_OK;
}

static tc_status find(const tc_world *world, tc_snapshot snapshot, notes **found, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_EACH(notes, each, world->snapshots) {
        *found = each;
        if (each->id == snapshot.id) return TC_OK;
    }
    const bool was_taken = snapshot.id >= 1 && snapshot.id <= world->last_snapshot;
    return TC_REFUSE(error, was_taken ? "that snapshot has been discarded" : "this world has no such snapshot");
}

// It swaps the world's fabric notes with those of `spare`. The world has room for the rest.
static void put_back(tc_world *world, const notes *kept, notes *spare) {
    for (int32_t i = 0; i < TC_MAX_TOOLS; i++) {
        const tool_notes tool = i < kept->tools.count ? kept->tools.items[i] : (tool_notes){0};
        world->motions[i] = tool.motion;
        world->jaw_motions[i] = tool.jaw_motion;
        world->mounts[i] = tool.mount;
    }
    for (int32_t i = 0; i < kept->flows.count; i++) world->flows[i] = kept->flows.items[i];
    for (int32_t i = 0; i < world->points.count; i++)
        world->points.items[i] = i < kept->points.count ? kept->points.items[i] : (tc_material_point){.body = -1};
    world->followed_revisions = kept->followed_revisions;
    world->strokes.count = 0;
    TC_EACH(const tc_stroke, stroke, kept->strokes) world->strokes.items[world->strokes.count++] = *stroke;
    const tc_fabric_notes_list old = world->fabrics;
    world->fabrics = spare->fabrics;
    spare->fabrics = old;
    // These are about things that may be gone.
    world->undelivered.count = world->delivered;
    tc_world_restart_models(world);
}

tc_status tc_snapshot_restore(tc_world *world, tc_snapshot snapshot, tc_error *error) {
    notes *kept, spare = {0};
    TC_TRY(find(world, snapshot, &kept, error));
    if (world->sim->steps > 0 && kept->rate != world->sim->settings.rate)
        return TC_REFUSE(error, "that snapshot has another rate, which cannot change after the first step");
    TC_TRY(TC_RESERVE(world->strokes, kept->strokes.count, error));
    tc_status status = copy_fabrics(kept->fabrics.items, kept->fabrics.count, &spare, error);
    if (status == TC_OK) {
        tc_report_open_strokes(world->sim);
        status = tc_world_flush_events(world, error);
    }
    const int64_t restores = world->sim->restores;
    if (status == TC_OK)
        status = tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_restore, .restore = {snapshot.id}}, error);
    // Even if it could not be recorded, the world can still be read.
    if (world->sim->restores != restores) put_back(world, kept, &spare);
    free_notes(&spare);
    return status;
}

tc_status tc_snapshot_discard(tc_world *world, tc_snapshot snapshot, tc_error *error) {
    notes *kept;
    TC_TRY(find(world, snapshot, &kept, error));
    TC_TRY(tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_discard, .discard = {snapshot.id}}, error));
    free_notes(kept);
    *kept = world->snapshots.items[--world->snapshots.count];
    return TC_OK;
}
