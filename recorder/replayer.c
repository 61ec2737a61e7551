#include "recorder/replayer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "recorder/checkpoints/loading.h"
#include "recorder/command_codec.h"

tc_status tc_replayer_open(tc_replayer *replayer, const char *path, const char *backend_name, int threads,
                           tc_error *error) {
    *replayer = (tc_replayer){0};
    const tc_status status = tc_reader_open_simulated(path, &replayer->reader, error);
    if (status != TC_OK) {
        tc_locate(error, path);
        return status;
    }
    tc_backend *backend;
    TC_TRY(tc_backend_create(backend_name, threads, &backend, error));
    return tc_sim_create(backend, &replayer->sim, error);
}

void tc_replayer_close(tc_replayer *replayer) {
    tc_sim_destroy(replayer->sim);
    tc_reader_close(replayer->reader);
}

static tc_status apply_row(tc_sim *sim, const tc_row *row, tc_error *error) {
    tc_command command;
    tc_mesh mesh;
    tc_status status = tc_decode_command(row, &command, &mesh, error);
    if (status == TC_OK) status = tc_sim_apply(sim, &command, error);
    tc_mesh_free(&mesh);
    return tc_blame_command(status, sim->steps + 1, "replayed", error);
}

static void compare(tc_replayer *replayer, const char *what, const char *recorded, uint64_t replayed) {
    if (replayer->difference) return;
    snprintf(replayer->recorded, sizeof replayer->recorded, "%s", recorded);
    tc_format_hash(replayed, replayer->replayed);
    if (strcmp(recorded, replayer->replayed) != 0) replayer->difference = what;
}

static void compare_step(tc_replayer *replayer, const tc_row *row) {
    const tc_sim *sim = replayer->sim;
    compare(replayer, "position_hash", tc_cell_text(&row->cells[1]), sim->position_hash);
    compare(replayer, "state_hash", tc_cell_text(&row->cells[2]), sim->state_hash);
    for (tc_table table = TC_TABLE_POSES; table <= TC_TABLE_WRENCHES; table++) {
        uint64_t digest = 0;
        for (int32_t tool = 0; tool < sim->tool_count; tool++) {
            const tc_row replayed = tc_tool_row(sim, table, tool);
            digest = tc_digest_row(digest, table, &replayed);
        }
        char recorded[TC_HASH_TEXT_SIZE];
        tc_format_hash(replayer->digests[table], recorded);
        compare(replayer, tc_tables[table].name, recorded, digest);
    }
}

static tc_status visit_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    tc_replayer *replayer = context;
    if (replayer->before_row) TC_TRY(replayer->before_row(replayer->context, table, row, error));
    if (table == TC_TABLE_COMMANDS) return apply_row(replayer->sim, row, error);
    if (table == TC_TABLE_POSES || table == TC_TABLE_WRENCHES)
        replayer->digests[table] = tc_digest_row(replayer->digests[table], table, row);
    if (table != TC_TABLE_STEPS) return TC_OK;
    TC_TRY(tc_sim_step(replayer->sim, error));
    compare_step(replayer, row);
    return TC_OK;
}

tc_status tc_replayer_step(tc_replayer *replayer, tc_error *error) {
    replayer->difference = NULL;
    memset(replayer->digests, 0, sizeof replayer->digests);
    return tc_read_link(replayer->reader, visit_row, replayer, &replayer->is_intact, error);
}

typedef struct skipping {
    const tc_replayer *replayer;
    uint64_t run_hash;
} skipping;

static tc_status skip_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    skipping *self = context;
    const tc_replayer *replayer = self->replayer;
    if (table == TC_TABLE_STEPS) self->run_hash = tc_continue_run_hash(self->run_hash, row);
    return replayer->skipped_row ? replayer->skipped_row(replayer->context, table, row, error) : TC_OK;
}

tc_status tc_replayer_seek(tc_replayer *replayer, int64_t step, tc_error *error) {
    tc_sim *sim = replayer->sim;
    skipping self = {replayer, sim->run_hash};
    const bool is_native = tc_reader_header(replayer->reader)->physics == TC_PHYSICS_REVISION;
    for (;; step--) {
        tc_error cause;
        tc_status status = tc_checkpoint_by(replayer->reader, step, &step, &cause);
        const bool was_found = status == TC_OK;
        if (was_found && step <= sim->steps) return TC_OK;
        if (was_found) status = tc_load_checkpoint(replayer->reader, step, sim, &cause);
        if (status == TC_OK) break;
        if (status != TC_DAMAGED) return TC_FAIL(error, status, "%s", cause.message);
        // Other physics may well hash its state in another way.
        if (is_native) replayer->passed_over = cause;
        if (!is_native || !was_found) return TC_OK;
    }
    TC_TRY(tc_read_links(replayer->reader, step, skip_row, &self, error));
    sim->run_hash = self.run_hash;
    replayer->difference = NULL;
    replayer->is_intact = true;
    return TC_OK;
}

tc_status tc_replayer_finish(tc_replayer *replayer, tc_error *error) {
    return tc_read_all(replayer->reader, visit_row, replayer, error);
}
