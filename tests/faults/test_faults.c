// Fails each allocation and each write in turn. The work must then either say so or give the right result, and what
// it leaves on disk must replay. The sanitisers find what it leaks.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/world.h"
#include "formats/file.h"
#include "tests/faults/injection.h"
#include "tests/support/support.h"

enum { STEPS = 6, CHECKPOINT_STEPS = 2, FLIPS = 300 };

static const char *const sound = "sound.trocar", *const other = "other.trocar", *const output = "output.trocar";

static tc_status set_scene(tc_world *world, double height, tc_error *error) {
    tc_settings settings = tc_world_settings(world);
    settings.rate = 1000;
    TC_TRY(tc_world_configure(world, &settings, error));
    tc_tissue_def block = tc_default_tissue_def();
    block.size = (tc_vec){0.04, 0.02, 0.02};
    block.resolution = 4;
    tc_tissue tissue;
    tc_tool tool;
    TC_TRY(tc_tissue_create(world, &block, &tissue, error));
    TC_TRY(tc_pin_box(world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){1, -0.009, 1}, NULL, &tool, error));
    tc_probe_def ball = tc_default_probe_def();
    ball.shape.radius = 0.005;
    ball.shape.at = (tc_vec){-0.01, height, 0};
    TC_TRY(tc_probe_create(world, &ball, &tool, error));
    tc_sheet_def cloth = tc_default_sheet_def();
    cloth.particles[0] = cloth.particles[1] = 3;
    cloth.size[0] = cloth.size[1] = 0.01;
    cloth.at = (tc_vec){0.004, 0.011, 0};
    TC_TRY(tc_sheet_create(world, &cloth, &(tc_fabric_id){0}, error));
    tc_scalpel_def blade = tc_default_scalpel_def();
    blade.edge[0].y = -0.02;
    blade.edge[1].y = 0.02;
    blade.at = (tc_vec){0.005, 0, -0.015};
    TC_TRY(tc_scalpel_create(world, &blade, &tool, error));
    tc_move_def cut = tc_default_move_def();
    cut.by.z = 0.03;
    cut.time = 0.003;
    cut.wait = false;
    return tc_tool_move(world, tool, &cut, error);
}

static tc_status operate(tc_world *world, double height, tc_error *error) {
    if (tc_world_get_stats(world).steps == 0) TC_TRY(set_scene(world, height, error));
    tc_snapshot snapshot;
    TC_TRY(tc_snapshot_take(world, &snapshot, error));
    for (int step = 0; step < STEPS; step++) {
        if (step == STEPS - 2) TC_TRY(tc_snapshot_restore(world, snapshot, error));
        TC_TRY(tc_step(world, error));
        TC_TRY(tc_measure(world, "step", step, error));
    }
    return tc_world_finish(world, TC_COMPLETED, error);
}

static tc_status run(const char *path, const char *parent, double height, uint64_t *hash, tc_error *error) {
    tc_world_def def = tc_default_world_def();
    def.recording = path;
    def.threads = 1;
    def.checkpoint_every = CHECKPOINT_STEPS;
    def.parent = parent;
    def.parent_step = 3;
    tc_world *world = NULL;
    TC_TRY(tc_world_create(&def, &world, error));
    const tc_status status = operate(world, height, error);
    *hash = tc_world_get_stats(world).hash;
    tc_world_destroy(world);
    return status;
}

static tc_status replay_from(const char *path, int64_t from, uint64_t *hash, tc_error *error) {
    tc_replay_def def = tc_default_replay_def();
    def.threads = 1;
    def.from = from;
    tc_replay_result result;
    TC_TRY(tc_replay(path, &def, &result, error));
    *hash = result.identical ? result.hash : 0;
    return TC_OK;
}

// Each gives a number that stands for its result.
typedef tc_status work(uint64_t *result, tc_error *error);

static tc_status record(uint64_t *hash, tc_error *error) { return run(output, NULL, 0.014, hash, error); }
static tc_status branch(uint64_t *hash, tc_error *error) { return run(output, sound, 0, hash, error); }
static tc_status seek(uint64_t *hash, tc_error *error) { return replay_from(sound, 3, hash, error); }

static tc_status compare(uint64_t *result, tc_error *error) {
    tc_diff_def def = tc_default_diff_def();
    def.recordings[0] = sound;
    def.recordings[1] = other;
    def.threads = 1;
    tc_diff_result found;
    TC_TRY(tc_diff(&def, &found, error));
    *result = (uint64_t)(found.last.largest * 1e12) + (uint64_t)found.result.words[1][1] + (uint64_t)found.input.id;
    return TC_OK;
}

static tc_status export_to(const char *path, int64_t every, tc_error *error) {
    tc_export_def def = tc_default_export_def();
    def.output = path;
    def.every = every;
    def.overwrite = true;
    def.threads = 1;
    return tc_export(sound, &def, &(tc_export_result){0}, error);
}

static tc_status try_export(const char *path, int64_t every, uint64_t *hash, tc_error *error) {
    const tc_status status = export_to(path, every, error);
    disarm_fault(); // Reading the files back allocates too.
    *hash = empty_folder("exports");
    assert_int_equal(*hash != 0, status == TC_OK);
    return status;
}

static tc_status to_json(uint64_t *hash, tc_error *error) { return try_export("exports/a.json", -1, hash, error); }
static tc_status to_csv(uint64_t *hash, tc_error *error) { return try_export("exports/a.csv", 1, hash, error); }
static tc_status to_lua(uint64_t *hash, tc_error *error) { return try_export("exports/a.lua", -1, hash, error); }
static tc_status to_vtk(uint64_t *hash, tc_error *error) { return try_export("exports/a.pvd", STEPS, hash, error); }
static tc_status to_gltf(uint64_t *hash, tc_error *error) { return try_export("exports/a.glb", 2, hash, error); }

static tc_status import_file(const char *path, uint64_t *hash, tc_error *error) {
    tc_import_def def = tc_default_import_def();
    def.output = output;
    tc_import_result result;
    TC_TRY(tc_import(path, &def, &result, error));
    *hash = result.hash;
    return TC_OK;
}

static tc_status import(uint64_t *hash, tc_error *error) { return import_file("sound.json", hash, error); }
static tc_status import_motion(uint64_t *hash, tc_error *error) { return import_file("motion.csv", hash, error); }

static void remove_output(void) {
    static const char *const files[] = {"output.trocar", "output.trocar-wal", "output.trocar-shm",
                                        "output.trocar-journal"};
    for (size_t i = 0; i < TC_COUNT_OF(files); i++) unlink(files[i]);
}

static void expect_replay(int64_t index) {
    tc_replay_def def = tc_default_replay_def();
    def.threads = 1;
    tc_replay_result result;
    tc_error error;
    if (tc_replay(output, &def, &result, &error) != TC_OK) fail_msg("fault %" PRId64 ": %s", index, error.message);
    assert_true(result.identical);
}

static void fail_each(work *task, fault_kind kind) {
    static const char *const causes[] = {
        [FAULT_ALLOCATION] = "out of memory", [FAULT_WRITE] = "cannot write", [FAULT_FULL_DISK] = "cannot write"};
    uint64_t expected = 0, found = 0;
    tc_error error;
    remove_output();
    assert_ok(task(&expected, &error));
    int64_t failures = 0;
    for (int64_t index = 0, is_reached = true; is_reached; index += 1 + (kind == FAULT_ALLOCATION) * (STRIDE - 1)) {
        remove_output();
        arm_fault(kind, index);
        const tc_status status = task(&found, &error);
        is_reached = disarm_fault();
        failures += status != TC_OK;
        if (status == TC_OK ? found != expected : status == TC_DAMAGED || !strstr(error.message, causes[kind]))
            fail_msg("fault %" PRId64 ": %s", index, status == TC_OK ? "a wrong result" : error.message);
        if (access(output, F_OK) == 0) expect_replay(index);
    }
    assert_true(failures > 10);
}

#define FAULT_TEST(name, task, kind)   \
    static void name(void **state) {   \
        (void)state;                   \
        fail_each(task, FAULT_##kind); \
    }
FAULT_TEST(a_run_survives_each_allocation, record, ALLOCATION)
FAULT_TEST(a_branch_survives_each_allocation, branch, ALLOCATION)
FAULT_TEST(a_seek_survives_each_allocation, seek, ALLOCATION)
FAULT_TEST(a_diff_survives_each_allocation, compare, ALLOCATION)
FAULT_TEST(json_survives_each_allocation, to_json, ALLOCATION)
FAULT_TEST(csv_survives_each_allocation, to_csv, ALLOCATION)
FAULT_TEST(lua_survives_each_allocation, to_lua, ALLOCATION)
FAULT_TEST(vtk_survives_each_allocation, to_vtk, ALLOCATION)
FAULT_TEST(gltf_survives_each_allocation, to_gltf, ALLOCATION)
FAULT_TEST(an_import_survives_each_allocation, import, ALLOCATION)
FAULT_TEST(an_import_survives_each_write, import, WRITE)
FAULT_TEST(motion_survives_each_allocation, import_motion, ALLOCATION)
FAULT_TEST(motion_survives_each_write, import_motion, WRITE)
FAULT_TEST(a_run_survives_each_write, record, WRITE)
FAULT_TEST(a_branch_survives_each_write, branch, WRITE)
FAULT_TEST(a_run_survives_a_full_disk, record, FULL_DISK)

// Much of a file is free space or is outside the chain, so many flips are harmless. None may change the result unseen.
static void a_flipped_bit_is_found_or_harmless(void **state) {
    (void)state;
    uint64_t seed = 1, expected = 0, found = 0;
    tc_error error;
    tc_file file;
    assert_ok(tc_read_file(sound, 1 << 20, &file, &error));
    assert_ok(seek(&expected, &error));
    int noticed = 0;
    for (int flip = 0; flip < FLIPS;) {
        const size_t at = next_random(&seed) % file.size;
        const char kept = file.bytes[at];
        if (kept == 0) continue;
        file.bytes[at] = (char)(kept ^ 1 << flip++ % 8);
        remove_output();
        write_file(output, file.bytes, file.size);
        file.bytes[at] = kept;
        const tc_status status = replay_from(output, flip % 2 ? 3 : 0, &found, &error);
        noticed += status != TC_OK || found == 0;
        if (status == TC_OK ? found != 0 && found != expected : status != TC_DAMAGED)
            fail_msg("byte %zu: %s", at, status == TC_OK ? "a wrong result" : error.message);
    }
    free(file.block);
    assert_true(noticed > FLIPS / 3);
}

static int make_inputs(void **state) {
    (void)state;
    unlink(sound);
    unlink(other);
    mkdir("exports", 0777);
    empty_folder("exports");
    static const char motion[] = "t,x_m,y_m,z_m\n0,1,1,1\n0.1,,,\n0.2,1,1,2\n";
    write_file("motion.csv", motion, sizeof motion - 1);
    uint64_t hash;
    return run(sound, NULL, 0.014, &hash, NULL) != TC_OK || run(other, NULL, 0.013, &hash, NULL) != TC_OK ||
           export_to("sound.json", -1, NULL) != TC_OK;
}

int main(void) {
    install_faults();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_survives_each_allocation),    cmocka_unit_test(a_branch_survives_each_allocation),
        cmocka_unit_test(a_seek_survives_each_allocation),   cmocka_unit_test(a_diff_survives_each_allocation),
        cmocka_unit_test(json_survives_each_allocation),     cmocka_unit_test(csv_survives_each_allocation),
        cmocka_unit_test(lua_survives_each_allocation),      cmocka_unit_test(vtk_survives_each_allocation),
        cmocka_unit_test(gltf_survives_each_allocation),     cmocka_unit_test(an_import_survives_each_allocation),
        cmocka_unit_test(an_import_survives_each_write),     cmocka_unit_test(motion_survives_each_allocation),
        cmocka_unit_test(motion_survives_each_write),        cmocka_unit_test(a_run_survives_each_write),
        cmocka_unit_test(a_branch_survives_each_write),      cmocka_unit_test(a_run_survives_a_full_disk),
        cmocka_unit_test(a_flipped_bit_is_found_or_harmless)};
    return cmocka_run_group_tests(tests, make_inputs, NULL);
}
