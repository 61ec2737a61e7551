// rewind RECORDING: from each of its checkpoints, saves, steps, restores and steps again. Both times the steps must
// have the hashes that were recorded by a run which did neither, and both must leave the same state.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/state/state.h"
#include "recorder/checkpoints/loading.h"
#include "recorder/command_codec.h"
#include "recorder/replayer.h"
#include "tests/support/support.h"

enum { STEPS = 3, CHECKPOINT_STEPS = 40 };

// A command, or with `is_step` a step and the hash that it must have.
typedef struct deed {
    tc_command command;
    tc_mesh mesh;
    char name[TC_NAME_SIZE];
    bool is_step;
    uint64_t hash;
} deed;

typedef TC_LIST(deed) deeds;

static const char *recording;

static tc_status note_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    deed next = {.is_step = table == TC_TABLE_STEPS};
    if (next.is_step) next.hash = strtoull(tc_cell_text(&row->cells[2]), NULL, 16);
    if (table == TC_TABLE_COMMANDS) TC_TRY(tc_decode_command(row, &next.command, &next.mesh, error));
    if (next.command.name) snprintf(next.name, sizeof next.name, "%s", next.command.name);
    if (next.is_step || table == TC_TABLE_COMMANDS) TC_APPEND(*(deeds *)context, error, next);
    return TC_OK;
}

static void redo(tc_sim *sim, deed *what) {
    tc_error error;
    if (what->command.mesh) what->command.mesh = &what->mesh;
    if (what->command.name) what->command.name = what->name;
    assert_ok(what->is_step ? tc_sim_step(sim, &error) : tc_sim_apply(sim, &what->command, &error));
    if (what->is_step) assert_int_equal(sim->state_hash, what->hash);
}

// Those that count steps must differ.
static void compare_states(const tc_state_image *first, const tc_state_image *second) {
    assert_int_equal(first->sections.count, second->sections.count);
    for (int32_t i = 0; i < first->sections.count; i++) {
        const char *name = first->sections.items[i].header->name;
        if (strcmp(name, "history") == 0 || strcmp(name, "strokes") == 0 || strcmp(name, "meetings") == 0) continue;
        if (first->sections.items[i].hash != second->sections.items[i].hash) fail_msg("%s differs", name);
    }
}

static void rewind_from(int64_t step) {
    tc_error error;
    tc_replayer replayer;
    deeds done = {0};
    assert_ok(tc_replayer_open(&replayer, recording, NULL, 1, &error));
    assert_ok(tc_replayer_seek(&replayer, step, &error));
    if (replayer.passed_over.status != TC_OK) fail_msg("%s", replayer.passed_over.message);
    tc_sim *sim = replayer.sim;
    bool matches;
    assert_ok(tc_matches_checkpoint(replayer.reader, step, sim, &matches, &error));
    assert_true(matches);
    assert_ok(tc_sim_apply(sim, &(tc_command){.kind = TC_COMMAND_snapshot, .snapshot = {INT32_MAX}}, &error));
    replayer.before_row = note_row;
    replayer.context = &done;
    while (sim->steps < tc_min(step + STEPS, tc_reader_header(replayer.reader)->steps)) {
        assert_ok(tc_replayer_step(&replayer, &error));
        if (replayer.difference) fail_msg("%s differs in step %" PRId64, replayer.difference, sim->steps);
    }
    tc_state_image images[2];
    assert_ok(tc_save_state(sim, &images[0], &error));
    assert_ok(tc_sim_apply(sim, &(tc_command){.kind = TC_COMMAND_restore, .restore = {INT32_MAX}}, &error));
    // The scenario's own snapshots outlive a restore, so those commands cannot be given twice.
    bool can_redo = true;
    TC_EACH(deed, each, done) {
        can_redo &= each->command.kind != TC_COMMAND_snapshot && each->command.kind != TC_COMMAND_discard &&
                    each->command.kind != TC_COMMAND_restore;
        if (can_redo) redo(sim, each);
        tc_mesh_free(&each->mesh);
    }
    assert_ok(tc_save_state(sim, &images[1], &error));
    if (can_redo) compare_states(&images[0], &images[1]);
    for (int i = 0; i < 2; i++) tc_state_image_free(&images[i]);
    free(done.items);
    tc_replayer_close(&replayer);
}

static void every_checkpoint_rewinds(void **state) {
    (void)state;
    tc_error error;
    tc_reader *reader = NULL;
    assert_ok(tc_reader_open(recording, &reader, &error));
    int64_t step = 0, count = 0;
    for (;; count++) {
        assert_ok(tc_checkpoint_after(reader, step, &step, &error));
        if (step == 0) break;
        rewind_from(step);
    }
    assert_true(count >= tc_reader_header(reader)->steps / CHECKPOINT_STEPS);
    tc_reader_close(reader);
}

int main(int count, char **arguments) {
    if (count != 2) return EXIT_FAILURE;
    recording = arguments[1];
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_checkpoint_rewinds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
