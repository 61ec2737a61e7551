// Seeded lists of commands give one hash on every backend and thread count.
// With two arguments, a first seed and a count, it soaks those seeds instead.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/hash.h"
#include "engine/materials/grains.h"
#include "kernels/cpu/cpu_backend.h"
#include "tests/everywhere/scenes.h"
#include "tests/support/random_commands.h"
#include "tests/support/support.h"

// It takes this many seeds to run every pass. The sanitised build is slow, and has fewer.
enum { COVERING_SEEDS = 5 };

extern tc_pass_function *const tc_passes_portable_avx512[TC_PASS_COUNT];

static uint64_t first_seed = 103, seed_count = SEED_COUNT;

static void expect_same(tc_backend *backend, uint64_t seed, tc_solver_id solver, outcome expected) {
    const char *name = backend->name;
    const int threads = tc_pool_threads(backend->pool);
    const outcome actual = tissue_scene(backend, seed, solver, true);
    if (actual.hash != expected.hash || actual.trace != expected.trace)
        fail_msg("%s on %d threads differs from scalar: repeat it with the arguments %" PRIu64 " 1", name, threads,
                 seed);
}

static void every_backend_and_thread_count_agrees(void **state) {
    (void)state;
    uint64_t passes = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        const outcome reference = tissue_scene(named_backend("scalar", 1), seed, TC_SOLVER_explicit, true);
        passes |= reference.passes;
        for (int kind = 0; kind < tc_backend_kinds(); kind++)
            if (!tc_backend_kind_obstacle(kind))
                expect_same(named_backend(tc_backend_kind_name(kind), (int)(seed % 3) + 2), seed, TC_SOLVER_explicit,
                            reference);
        for (int threads = 1; threads <= 4; threads++)
            expect_same(named_backend(NULL, threads), seed, TC_SOLVER_explicit, reference);
        tc_backend *portable = NULL;
        tc_error error;
        assert_ok(tc_cpu_backend_create("portable AVX-512", tc_passes_portable_avx512, 2, &portable, &error));
        expect_same(portable, seed, TC_SOLVER_explicit, reference);
        assert_int_equal(tissue_scene(named_backend(NULL, 1), seed, TC_SOLVER_explicit, false).hash, reference.hash);
    }
    for (uint64_t seed = first_seed; seed < first_seed + (seed_count + 2) / 3; seed++) {
        const outcome reference = tissue_scene(named_backend("scalar", 1), seed, TC_SOLVER_xpbd, true);
        passes |= reference.passes;
        for (int kind = 1; kind < tc_backend_kinds(); kind++)
            if (!tc_backend_kind_obstacle(kind))
                expect_same(named_backend(tc_backend_kind_name(kind), kind % 3 + 1), seed, TC_SOLVER_xpbd, reference);
    }
    if (seed_count >= COVERING_SEEDS) assert_int_equal(passes, TC_ONE(TC_PASS_COUNT) - 1 - FABRIC_PASSES);
}

// The lowest bit of any state array, in the body's last element, must show in the next state hash.
static void every_state_array_is_hashed(void **state) {
    (void)state;
    uint64_t seed = 1;
    tc_sim *sim;
    tc_error error;
    assert_ok(tc_sim_create(named_backend(NULL, 1), &sim, &error));
    apply_random_commands(sim, &seed, TC_COMMAND_open);
    assert_ok(
        tc_sim_apply(sim, &(tc_command){.kind = TC_COMMAND_set_prestrain, .set_prestrain = {0, {{1, 2, 3}}}}, &error));
    tc_body *body = sim->bodies[0];
    tc_hash_step(sim);
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        for (int component = 0; tc_arrays[array].role == TC_STATE && component < tc_arrays[array].components;
             component++) {
            const uint64_t position = sim->position_hash, before = sim->state_hash;
            const tc_domain domain = tc_arrays[array].domain;
            const int32_t last = domain == TC_NODES    ? body->layout.slot_of_node.items[body->topology.nodes.count - 1]
                                 : domain == TC_GRAINS ? tc_grain_of(&body->layout, body->topology.copies.count - 1)
                                                       : tc_body_range(body, domain).end - 1;
            ((char *)tc_scene_array(&sim->scene, array, component))[(size_t)last * tc_arrays[array].element_size] ^= 1;
            body->hashes_are_current = false;
            tc_hash_step(sim);
            assert_int_not_equal(sim->state_hash, before);
            assert_int_equal(sim->position_hash != position, strncmp(tc_arrays[array].name, "position", 8) == 0);
        }
    tc_sim_destroy(sim);
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_state_array_is_hashed),
                                       cmocka_unit_test(every_backend_and_thread_count_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
