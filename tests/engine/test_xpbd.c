// With XPBD, layered and plastic tissue is pressed, pulled, landed on and cut. No colour ever has a node twice, and
// the hash is the same on every backend, thread count and layout.
#include <stdlib.h>

#include "api/world.h"
#include "engine/tissue/layout.h"
#include "kernels/cpu/cpu_backend.h"
#include "tests/support/support.h"

extern tc_pass_function *const tc_passes_portable_avx512[TC_PASS_COUNT];

typedef enum treatment { PLAIN, CHECKED, LAID_OUT_AFRESH, PORTABLE_AVX512 } treatment;

typedef struct trial {
    tc_world *world;
    treatment how;
    int32_t most_colours, most_bonds;
} trial;

static void check_colours(trial *self) {
    const tc_scene *scene = &self->world->sim->scene;
    int32_t *last_colour = calloc((size_t)scene->count[TC_NODES], sizeof *last_colour);
    assert_non_null(last_colour);
    for (int32_t index = 0; index < scene->count[TC_COLOURED]; index++) {
        const tc_colour_tile *tile = &scene->colour_tiles[index];
        for (int i = 0; i < 8 * tile->count; i++) {
            int32_t *seen = &last_colour[tile->slot[i % 8][i / 8]];
            assert_true(*seen <= tile->colour);
            *seen = tile->colour + 1;
            self->most_colours = (int32_t)tc_max(self->most_colours, *seen);
        }
    }
    free(last_colour);
    self->most_bonds = (int32_t)tc_max(self->most_bonds, scene->clock->bonds);
}

// After a cut, the tiles are out of date until the next step.
static bool after_step(void *context, int64_t steps, int64_t total) {
    (void)steps, (void)total;
    trial *self = context;
    tc_sim *sim = self->world->sim;
    if (self->how == CHECKED && !(sim->changed & TC_STRUCTURE)) check_colours(self);
    return self->how != LAID_OUT_AFRESH || tc_lay_out(sim, 0, NULL) == TC_OK;
}

static void use_solver(tc_world *world, const char *solver, int substeps) {
    tc_error error;
    tc_settings settings = tc_world_settings(world);
    settings.solver = solver;
    settings.substeps = substeps;
    assert_ok(tc_world_configure(world, &settings, &error));
    assert_string_equal(tc_world_settings(world).solver, solver);
}

static void move_by(tc_world *world, tc_tool tool, tc_vec way, int steps, bool wait) {
    tc_error error;
    tc_move_def move = tc_default_move_def();
    move.by = way;
    move.time = steps / 60.0;
    move.wait = wait;
    assert_ok(tc_tool_move(world, tool, &move, &error));
}

static void cut(tc_world *world, tc_vec at, tc_vec edge, tc_vec way) {
    tc_error error;
    tc_tool knife;
    tc_scalpel_def blade = tc_default_scalpel_def();
    blade.at = at;
    blade.edge[0] = (tc_vec){0};
    blade.edge[1] = edge;
    assert_ok(tc_scalpel_create(world, &blade, &knife, &error));
    move_by(world, knife, way, 2, true);
    assert_ok(tc_tool_remove(world, knife, &error));
    assert_ok(tc_step(world, &error));
}

// The pad has enough nodes to be shared among threads.
static tc_tissue make_scene(tc_world *world) {
    tc_error error;
    tc_tissue pad, lump;
    tc_tool tool;
    tc_tissue_def def = tc_default_tissue_def();
    def.voxel = 0.005;
    def.size = (tc_vec){0.06, 0.018, 0.045};
    def.material.young = 1000;
    def.material.plastic = (tc_plasticity){0.1, 20, 1, 0.2};
    def.layers = &(tc_layer){"skin", 0.004, 3000, 0.1, -1, -1};
    def.layer_count = 1;
    assert_ok(tc_tissue_create(world, &def, &pad, &error));
    assert_ok(tc_pin_box(world, pad, (tc_vec){-1, -1, -1}, (tc_vec){1, -0.008, 1}, NULL, &tool, &error));
    def = tc_default_tissue_def();
    def.voxel = 0.005;
    def.shape = TC_TISSUE_ELLIPSOID;
    def.size = (tc_vec){0.02, 0.015, 0.017};
    def.at = (tc_vec){-0.015, 0.018, 0.01};
    assert_ok(tc_tissue_create(world, &def, &lump, &error));
    tc_probe_def probe = tc_default_probe_def();
    probe.shape.radius = 0.008;
    probe.shape.at = (tc_vec){0.02, 0.017, 0.012};
    assert_ok(tc_probe_create(world, &probe, &tool, &error));
    move_by(world, tool, (tc_vec){0, -0.009, 0}, 8, false);
    assert_ok(tc_forceps_create(world, &(tc_forceps_def){NULL, {0.025, 0.009, -0.02}, {.w = 1}, 0.006}, &tool, &error));
    assert_ok(tc_tool_close(world, tool, &error));
    move_by(world, tool, (tc_vec){0.01, 0.02, 0}, 8, false);
    return pad;
}

static uint64_t run(const char *backend, int threads, treatment how) {
    tc_error error;
    trial self = {.world = new_world(backend, threads), .how = how};
    tc_world *world = self.world;
    world->def.context = &self;
    world->def.on_step = after_step;
    if (how == PORTABLE_AVX512) {
        tc_backend_destroy(world->sim->backend);
        assert_ok(tc_cpu_backend_create("portable AVX-512", tc_passes_portable_avx512, threads, &world->sim->backend,
                                        &error));
    }
    use_solver(world, "xpbd", 0);
    const tc_tissue pad = make_scene(world);
    cut(world, (tc_vec){-0.02, -0.003, -0.012}, (tc_vec){0.004, 0.015, 0.007}, (tc_vec){0.03, 0.002, 0.009});
    use_solver(world, "explicit", 0);
    cut(world, (tc_vec){0.001, -0.005, -0.03}, (tc_vec){-0.006, 0.016, 0}, (tc_vec){-0.004, 0.003, 0.027});
    use_solver(world, "xpbd", 6);
    cut(world, (tc_vec){-0.04, 0.003, -0.03}, (tc_vec){0.025, 0.009, 0}, (tc_vec){0, 0, 0.022});
    if (how == CHECKED) {
        tc_tissue_stats stats;
        assert_ok(tc_tissue_get_stats(world, pad, &stats, &error));
        assert_true(stats.copies > 0 && self.most_bonds > 0);
        assert_true(self.most_colours > TC_PARITIES); // Some copies of one cell shared a node.
    }
    const uint64_t hash = world->sim->run_hash;
    tc_world_destroy(world);
    return hash;
}

static void every_backend_and_layout_agrees(void **state) {
    (void)state;
    const uint64_t hash = run("scalar", 1, CHECKED);
    for (int kind = 1; kind < tc_backend_kinds(); kind++)
        if (!tc_backend_kind_obstacle(kind)) assert_int_equal(run(tc_backend_kind_name(kind), 2, PLAIN), hash);
    for (int threads = 1; threads <= 4; threads += 3) assert_int_equal(run(NULL, threads, LAID_OUT_AFRESH), hash);
    assert_int_equal(run(NULL, 1, PORTABLE_AVX512), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_backend_and_layout_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
