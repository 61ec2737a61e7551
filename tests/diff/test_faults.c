// A backend with one wrong bit must be tracked down to that bit.
#include <string.h>

#include "api/world.h"
#include "kernels/cpu/cpu_backend.h"
#include "tests/support/support.h"

enum { FAULTY_STEP = 7, FAULTY_SUBSTEP = 3, FAULTY_NODE = 40, STEPS = 20, CHECKPOINT_STEPS = 10 };

static struct {
    tc_pass_function *passes[TC_PASS_COUNT];
    tc_status (*run)(tc_backend *, tc_scene *, const tc_job *, tc_error *);
    int32_t slot;
    int jobs, faulty_job;
} fault;

static void integrate_wrongly(const tc_scene *scene, tc_launch launch, tc_span span) {
    tc_passes_scalar[TC_PASS_integrate](scene, launch, span);
    const int32_t tile = fault.slot / TC_TILE;
    if (fault.jobs >= fault.faulty_job && launch.substep == FAULTY_SUBSTEP && span.first <= tile && tile < span.end)
        scene->position_fraction[1][fault.slot] += 1;
}

static tc_status count_job(tc_backend *backend, tc_scene *scene, const tc_job *job, tc_error *error) {
    fault.jobs += !job->observer;
    return fault.run(backend, scene, job, error);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for a function and its stand-in.
tc_status __real_tc_backend_create(const char *name, int threads, tc_backend **backend, tc_error *error);
tc_status __wrap_tc_backend_create(const char *name, int threads, tc_backend **backend, tc_error *error);

tc_status __wrap_tc_backend_create(const char *name, int threads, tc_backend **backend, tc_error *error) {
    if (!name || strcmp(name, "faulty") != 0) return __real_tc_backend_create(name, threads, backend, error);
    memcpy(fault.passes, tc_passes_scalar, sizeof fault.passes);
    fault.passes[TC_PASS_integrate] = integrate_wrongly;
    TC_TRY(tc_cpu_backend_create("faulty", fault.passes, 1, backend, error));
    fault.run = (*backend)->run;
    (*backend)->run = count_job;
    fault.jobs = 0;
    return TC_OK;
}
// NOLINTEND(bugprone-reserved-identifier)

static void record(const char *path, const char *backend, int64_t checkpoint_every) {
    tc_world_def def = tc_default_world_def();
    def.recording = path;
    def.overwrite = true;
    def.backend = backend;
    def.checkpoint_every = checkpoint_every;
    tc_tissue_def block = tc_default_tissue_def();
    block.name = "block";
    block.size = (tc_vec){0.04, 0.02, 0.04};
    block.resolution = 6;
    tc_world *world;
    tc_tissue tissue;
    tc_error error;
    assert_ok(tc_world_create(&def, &world, &error));
    assert_ok(tc_tissue_create(world, &block, &tissue, &error));
    fault.slot = world->sim->bodies[0]->layout.slot_of_node.items[FAULTY_NODE];
    fault.faulty_job = FAULTY_STEP;
    for (int step = 0; step < STEPS; step++) assert_ok(tc_step(world, &error));
    assert_ok(tc_world_finish(world, TC_COMPLETED, &error));
    tc_world_destroy(world);
}

static tc_diff_result compare(const char *first, const char *second) {
    tc_diff_def def = tc_default_diff_def();
    def.recordings[0] = first;
    def.recordings[1] = second;
    def.backends[1] = second ? NULL : "faulty";
    tc_diff_result result;
    tc_error error;
    assert_ok(tc_diff(&def, &result, &error));
    assert_int_equal(result.first, TC_PARTED_RESULTS);
    assert_int_equal(result.step, FAULTY_STEP);
    assert_int_equal(result.input.step, 0);
    return result;
}

static void two_backends_part_at_the_faulty_bit(void **state) {
    (void)state;
    record("sound.trocar", NULL, 0);
    const tc_diff_result result = compare("sound.trocar", NULL);
    assert_string_equal(result.pass, "integrate");
    assert_int_equal(result.substep, FAULTY_SUBSTEP);
    const tc_difference *output = &result.output;
    assert_string_equal(output->name, "block");
    assert_string_equal(output->array, "position_fraction");
    assert_true(output->id == FAULTY_NODE && output->elements == 1);
    assert_int_equal(output->words[1][1] - output->words[0][1], 1);
    assert_true(result.leaves_recording[0] == 0 && result.leaves_recording[1] == FAULTY_STEP);
    assert_true(result.result.step == FAULTY_STEP && result.result.id == FAULTY_NODE);
    assert_true(result.last.step == STEPS && result.largest.largest < 1e-9);
}

static void a_run_that_cannot_be_reproduced_is_compared_at_its_checkpoints(void **state) {
    (void)state;
    record("sound.trocar", NULL, 0);
    record("faulty.trocar", "faulty", CHECKPOINT_STEPS);
    for (int side = 0; side < 2; side++) {
        const tc_diff_result result =
            side ? compare("sound.trocar", "faulty.trocar") : compare("faulty.trocar", "sound.trocar");
        assert_true(result.leaves_recording[side] == FAULTY_STEP && result.leaves_recording[!side] == 0);
        assert_true(result.result.step == CHECKPOINT_STEPS && result.result.id == FAULTY_NODE);
        assert_string_equal(result.result.array, "position");
        assert_int_equal(result.result.words[side][1] - result.result.words[!side][1],
                         CHECKPOINT_STEPS - FAULTY_STEP + 1);
        assert_int_equal(result.last.step, STEPS);
    }
    record("faulty.trocar", "faulty", TC_NO_CHECKPOINTS);
    const tc_diff_result result = compare("sound.trocar", "faulty.trocar");
    assert_true(result.result.step == 0 && result.last.step == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_backends_part_at_the_faulty_bit),
        cmocka_unit_test(a_run_that_cannot_be_reproduced_is_compared_at_its_checkpoints)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
