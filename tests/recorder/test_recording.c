// What a recording holds, and what replay makes of faults in the simulation and in the file.
#include <sqlite3.h>
#include <unistd.h>

#include "api/world.h"
#include "tests/support/support.h"

enum { STEPS = 20, NO_FAULT = -1 };

static const char *const path = "recording.trocar";

// A ball presses a pinned liver. The fault flips the lowest bit of one node's velocity before the given step.
static uint64_t record(int faulty_step, bool finishes) {
    tc_world_def def = tc_default_world_def();
    def.recording = path;
    def.overwrite = true;
    def.source = "-- the source";
    tc_world *world;
    tc_error error;
    assert_ok(tc_world_create(&def, &world, &error));
    tc_tissue_def liver = tc_default_tissue_def();
    liver.shape = TC_TISSUE_LIVER;
    liver.size = (tc_vec){0.1, 0.04, 0.08};
    liver.resolution = 8;
    tc_probe_def probe = tc_default_probe_def();
    probe.name = "it's a \"ball\"; DROP TABLE poses";
    probe.shape.radius = 0.02;
    probe.shape.at = (tc_vec){-0.02, 0.04, 0};
    tc_move_def press = tc_default_move_def();
    press.by.y = -0.01;
    press.time = STEPS / 60.0;
    press.wait = false;
    tc_tissue tissue;
    tc_tool pin, ball;
    assert_ok(tc_note_number(world, "depth", -0.0, &error));
    assert_ok(tc_tissue_create(world, &liver, &tissue, &error));
    assert_ok(tc_pin_box(world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, -0.005, 1}, NULL, &pin, &error));
    assert_ok(tc_probe_create(world, &probe, &ball, &error));
    assert_ok(tc_tool_move(world, ball, &press, &error));
    for (int step = 1; step <= STEPS; step++) {
        const tc_body *body = world->sim->bodies[0];
        if (step == faulty_step)
            world->sim->scene.velocity_fraction[1][body->layout.slot_of_node.items[body->topology.nodes.count - 1]] ^=
                1;
        tc_wrench wrench;
        assert_ok(tc_step(world, &error));
        assert_ok(tc_tool_get_wrench(world, ball, &wrench, &error));
        assert_ok(tc_measure(world, "force", wrench.force.y, &error));
    }
    assert_ok(tc_tissue_wake(world, tissue, &error));
    const uint64_t hash = tc_world_get_stats(world).hash;
    if (finishes) assert_ok(tc_world_finish(world, TC_COMPLETED, &error));
    tc_world_destroy(world);
    return hash;
}

// Returns the first column of the first row, or 0.
static double run_sql(const char *sql) {
    sqlite3 *database;
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    assert_int_equal(sqlite3_prepare_v2(database, sql, -1, &statement, NULL), SQLITE_OK);
    const int result = sqlite3_step(statement);
    assert_true(result == SQLITE_ROW || result == SQLITE_DONE);
    const double value = result == SQLITE_ROW ? sqlite3_column_double(statement, 0) : 0;
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return value;
}

static tc_status replay(tc_replay_result *result, tc_error *error) {
    tc_replay_def def = tc_default_replay_def();
    def.backend = "scalar";
    return tc_replay(path, &def, result, error);
}

static void a_recording_replays_and_reads_in_si(void **state) {
    (void)state;
    const uint64_t hash = record(NO_FAULT, true);
    tc_replay_result result;
    tc_error error;
    assert_ok(replay(&result, &error));
    assert_true(result.identical && result.finished && result.hash == hash && result.steps == STEPS);
    assert_int_not_equal(access("recording.trocar-wal", F_OK), 0);
    assert_int_equal(run_sql("SELECT count(*) FROM poses"), 2 * STEPS);
    assert_near(run_sql("SELECT y FROM poses_si WHERE name LIKE 'it''s a%' AND time = 10 / 60.0"), 0.035, 1e-9);
    const double force = run_sql("SELECT value FROM measures_si ORDER BY step DESC");
    assert_true(force > 0.01);
    assert_near(run_sql("SELECT fy FROM wrenches_si WHERE tool = 1 ORDER BY step DESC"), force, 0);
    assert_int_equal(run_sql("SELECT count(*) FROM sqlite_schema WHERE type = 'trigger'"), 0);
}

static void a_one_bit_fault_is_caught_at_its_step(void **state) {
    (void)state;
    for (int step = 1; step <= STEPS; step += 6) {
        record(step, true);
        tc_replay_result result;
        tc_error error;
        assert_ok(replay(&result, &error));
        assert_false(result.identical || result.first_divergence.altered);
        assert_int_equal(result.first_divergence.step, step);
    }
}

static void an_edit_that_the_simulation_can_see_is_a_divergence(void **state) {
    (void)state;
    static const struct {
        const char *sql, *what;
        int step;
    } edits[] = {
        {"UPDATE steps SET state_hash = position_hash WHERE step = 7", "state_hash", 7},
        {"UPDATE poses SET x = x + 1 WHERE step = 9", "poses", 9},
        {"DELETE FROM wrenches WHERE step = 20 AND tool = 0", "wrenches", 20},
        {"DELETE FROM commands WHERE step = 2", "position_hash", 2},
    };
    for (size_t i = 0; i < TC_COUNT_OF(edits); i++) {
        record(NO_FAULT, true);
        run_sql(edits[i].sql);
        tc_replay_result result;
        tc_error error;
        assert_ok(replay(&result, &error));
        assert_true(!result.identical && result.first_divergence.altered);
        assert_int_equal(result.first_divergence.step, edits[i].step);
        assert_string_equal(result.first_divergence.what, edits[i].what);
    }
}

static void any_other_edit_is_damage(void **state) {
    (void)state;
    static const char *const edits[][2] = {
        {"UPDATE measures SET value = 1 WHERE step = 5", "breaks at step 6"},
        {"UPDATE scenario SET source = ''", "breaks at step 1"},
        {"INSERT INTO events VALUES (99, 'warning', NULL, '')", "breaks at step 20"},
        {"DELETE FROM steps WHERE step = 4", "step 4 is missing"},
        {"DELETE FROM steps WHERE step = 20", "step 20 is missing"},
        {"UPDATE commands SET kind = 'dance' WHERE kind = 'wake'", "does not know"},
        {"UPDATE commands SET fields = '{\"tool\":1e99}' WHERE step = 3", "cannot read the fields"},
        {"UPDATE commands SET fields = json_set(fields, '$.voxel', 0) WHERE mesh NOTNULL", "out of range"},
        {"UPDATE commands SET mesh = substr(mesh, 1, 999) WHERE mesh NOTNULL", "not the size"},
        {"DROP TABLE events", "damaged"},
        {"PRAGMA user_version = 999", "newer Trocar"},
        {"PRAGMA application_id = 7", "not a Trocar recording"},
    };
    for (size_t i = 0; i < TC_COUNT_OF(edits); i++) {
        record(NO_FAULT, true);
        run_sql(edits[i][0]);
        tc_replay_result result;
        tc_error error;
        assert_refused(replay(&result, &error), TC_DAMAGED, edits[i][1]);
    }
}

static void a_view_in_place_of_a_table_is_not_run(void **state) {
    (void)state;
    record(NO_FAULT, true);
    run_sql("DROP TABLE steps");
    run_sql(
        "CREATE VIEW steps AS WITH RECURSIVE n(step) AS (SELECT 1 UNION ALL SELECT step + 1 FROM n) SELECT * FROM n");
    tc_replay_result result;
    tc_error error;
    assert_refused(replay(&result, &error), TC_DAMAGED, "damaged");
}

static void an_unfinished_or_older_recording_still_replays(void **state) {
    (void)state;
    record(NO_FAULT, false);
    run_sql("UPDATE meta SET value = 0 WHERE key = 'physics'");
    tc_replay_result result;
    tc_error error;
    assert_ok(replay(&result, &error));
    assert_true(result.identical && !result.finished && result.steps >= 1);
    assert_true(result.recorded_physics == 0 && result.physics == TC_PHYSICS_REVISION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_replays_and_reads_in_si),
        cmocka_unit_test(a_one_bit_fault_is_caught_at_its_step),
        cmocka_unit_test(an_edit_that_the_simulation_can_see_is_a_divergence),
        cmocka_unit_test(any_other_edit_is_damage),
        cmocka_unit_test(a_view_in_place_of_a_table_is_not_run),
        cmocka_unit_test(an_unfinished_or_older_recording_still_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
