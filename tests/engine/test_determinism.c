// Seeded lists of commands give one hash on every backend and thread count, and that hash does not drift.
// With two arguments, a first seed and a count, it soaks those seeds instead.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/hash.h"
#include "engine/materials/grains.h"
#include "engine/trace.h"
#include "kernels/cpu/cpu_backend.h"
#include "tests/support/random_commands.h"
#include "tests/support/support.h"

enum { STEPS = 12, TRACED_STEP = 5 };
// It takes this many seeds to run every pass. The sanitised build is slow, and has fewer.
enum { COVERING_SEEDS = 5 };

// Changing one of these on purpose raises TC_PHYSICS_REVISION, with the reason in the commit.
static const uint64_t golden_hashes[] = {
    0x1783fb814358d15e, 0x97c03c6848147436, 0xbce447ae1268cd95, 0xddb251f0f15e7200,
    0x77154f8e04a9da47, 0x0422367813c9046c, 0x21dc0d5bc2f07657, 0xe5592a084f14cc0f,
};

static const uint64_t golden_xpbd_hashes[] = {0xf61b11515d9997f2, 0x576481fa8c120147, 0x5391c37bfedfb0ee};

extern tc_pass_function *const tc_passes_portable_avx512[TC_PASS_COUNT];

static uint64_t first_seed = 103, seed_count = SEED_COUNT;

typedef struct outcome {
    const tc_sim *sim;
    tc_solver_id solver;
    uint64_t hash, trace;
    uint64_t passes; // A bit for each that was traced.
} outcome;

static void observe(void *context, tc_launch launch) {
    outcome *result = context;
    if (launch.substep > 1 && launch.substep < result->sim->substeps) return;
    const uint64_t hash = tc_trace_hash(result->sim, launch.pass);
    result->trace = tc_hash_bytes(result->trace, &hash, sizeof hash);
    result->passes |= (uint64_t)1 << launch.pass;
}

static outcome run_seed(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced) {
    tc_sim *sim;
    tc_error error;
    assert_ok(tc_sim_create(backend, &sim, &error));
    sim->settings.solver = solver;
    outcome result = {.sim = sim, .solver = solver};
    // The seeds with golden hashes draw on the commands that there were when those were fixed.
    const tc_command_kind last = seed < TC_COUNT_OF(golden_hashes) ? TC_COMMAND_open : TC_COMMAND_release;
    sim->observer_context = &result;
    if (last != TC_COMMAND_open) (seed % 2 == 0 ? start_cutting : start_holding)(sim, &seed);
    for (tc_status status = TC_OK; status == TC_OK && sim->steps < STEPS;) {
        apply_random_commands(sim, &seed, last);
        const bool is_bitten = sim->bodies[0]->bites.count > 0 && !(result.passes >> TC_PASS_bite & 1);
        sim->observer = is_traced && (sim->steps == TRACED_STEP || is_bitten) ? observe : NULL;
        status = tc_sim_step(sim, &error);
        if (status != TC_OK) assert_refused(status, TC_BAD_INPUT, "pulled or blown apart");
    }
    result.hash = sim->run_hash;
    tc_sim_destroy(sim);
    return result;
}

static tc_backend *named_backend(const char *name, int threads) {
    tc_backend *backend = NULL;
    tc_error error;
    assert_ok(tc_backend_create(name, threads, &backend, &error));
    return backend;
}

static void expect_same(tc_backend *backend, uint64_t seed, outcome expected) {
    const char *name = backend->name;
    const int threads = tc_pool_threads(backend->pool);
    const outcome actual = run_seed(backend, seed, expected.solver, true);
    if (actual.hash != expected.hash || actual.trace != expected.trace)
        fail_msg("%s on %d threads differs from scalar: repeat it with the arguments %" PRIu64 " 1", name, threads,
                 seed);
}

static void every_backend_and_thread_count_agrees(void **state) {
    (void)state;
    uint64_t passes = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        const outcome reference = run_seed(named_backend("scalar", 1), seed, TC_SOLVER_explicit, true);
        passes |= reference.passes;
        for (int kind = 0; kind < tc_backend_kinds(); kind++)
            if (!tc_backend_kind_obstacle(kind))
                expect_same(named_backend(tc_backend_kind_name(kind), (int)(seed % 3) + 2), seed, reference);
        for (int threads = 1; threads <= 4; threads++) expect_same(named_backend(NULL, threads), seed, reference);
        tc_backend *portable = NULL;
        tc_error error;
        assert_ok(tc_cpu_backend_create("portable AVX-512", tc_passes_portable_avx512, 2, &portable, &error));
        expect_same(portable, seed, reference);
        assert_int_equal(run_seed(named_backend(NULL, 1), seed, TC_SOLVER_explicit, false).hash, reference.hash);
    }
    for (uint64_t seed = first_seed; seed < first_seed + (seed_count + 2) / 3; seed++) {
        const outcome reference = run_seed(named_backend("scalar", 1), seed, TC_SOLVER_xpbd, true);
        passes |= reference.passes;
        for (int kind = 1; kind < tc_backend_kinds(); kind++)
            if (!tc_backend_kind_obstacle(kind))
                expect_same(named_backend(tc_backend_kind_name(kind), kind % 3 + 1), seed, reference);
    }
    if (seed_count >= COVERING_SEEDS) assert_int_equal(passes, TC_ONE(TC_PASS_COUNT) - 1 - FABRIC_PASSES);
}

static void the_golden_hashes_hold(void **state) {
    (void)state;
    int changed = 0;
    for (uint64_t seed = 0; seed < TC_COUNT_OF(golden_hashes); seed++) {
        const uint64_t hash = run_seed(named_backend(NULL, 0), seed, TC_SOLVER_explicit, false).hash;
        if (hash != golden_hashes[seed]) print_error("seed %" PRIu64 " now gives 0x%016" PRIx64 "\n", seed, hash);
        changed += hash != golden_hashes[seed];
    }
    for (uint64_t seed = 0; seed < TC_COUNT_OF(golden_xpbd_hashes); seed++) {
        const uint64_t hash = run_seed(named_backend(NULL, 0), seed, TC_SOLVER_xpbd, false).hash;
        if (hash != golden_xpbd_hashes[seed])
            print_error("with XPBD, seed %" PRIu64 " now gives 0x%016" PRIx64 "\n", seed, hash);
        changed += hash != golden_xpbd_hashes[seed];
    }
    assert_int_equal(changed, 0);
    assert_int_equal(TC_PHYSICS_REVISION, 1);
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_golden_hashes_hold),
                                       cmocka_unit_test(every_state_array_is_hashed),
                                       cmocka_unit_test(every_backend_and_thread_count_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
