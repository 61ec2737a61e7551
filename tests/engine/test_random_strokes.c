// Seeded random strokes, degenerate ones included, keep mass, keep each piece's surface closed, add no energy, and give
// one hash on every backend and in every layout. With a first seed and a count, it soaks those seeds instead.
#include <inttypes.h>
#include <stdlib.h>

#include "api/vectors.h"
#include "api/world.h"
#include "engine/materials/grains.h"
#include "engine/tissue/layout.h"
#include "engine/tissue/places.h"
#include "kernels/cpu/cpu_backend.h"
#include "tests/support/support.h"
#include "tests/support/surfaces.h"

enum { STROKES = 10 };

static const double voxel = 0.005;
static uint64_t first_seed = 0, seed_count = SEED_COUNT;

extern tc_pass_function *const tc_passes_portable_avx512[TC_PASS_COUNT];

typedef enum temper { AT_REST, FLYING, STRAINED, LAYERED, TOUGH, TEMPERS } temper;

typedef struct trial {
    uint64_t random;
    tc_world *world;
    temper temper;
    tc_vec size, drift;
    tc_scalpel_def blade;
    tc_move_def move;
} trial;

static int pick(trial *self, int count) { return (int)(next_random(&self->random) % (uint64_t)count); }

// With `on_lattice`, a whole number of voxels.
static tc_vec random_vec(trial *self, double reach, bool on_lattice) {
    double parts[3];
    for (int axis = 0; axis < 3; axis++) {
        parts[axis] = random_between(&self->random, -reach, reach);
        if (on_lattice) parts[axis] = pick(self, 2) ? 0 : round(parts[axis] / voxel) * voxel;
    }
    return (tc_vec){parts[0], parts[1], parts[2]};
}

static void make_tissue(trial *self) {
    tc_error error;
    tc_tissue_def def = tc_default_tissue_def();
    ring_mesh ring;
    const int shape = pick(self, 5);
    const tc_vec excess = random_vec(self, 0.009, false);
    def.shape = shape < 2 ? TC_TISSUE_BOX : shape == 2 ? TC_TISSUE_ELLIPSOID : TC_TISSUE_MESH;
    def.size = shape == 0 ? (tc_vec){0.05, 0.02, 0.04} : tc_vec_add((tc_vec){0.045, 0.025, 0.035}, excess);
    make_ring(0.02, 0.018, shape == 4, &ring);
    def.surface = (tc_surface){ring.vertices[0], ring.triangles[0], RING_VERTICES, ring.triangle_count};
    def.units = "m";
    def.voxel = voxel;
    if (shape != 0 && pick(self, 2))
        def.rotation = tc_rotation_of((tc_turn){excess, random_between(&self->random, 0, 180)});
    def.material.young = 1000;
    def.material.poisson = 0.3;
    def.material.stiffening = 0;
    if (self->temper == FLYING) def.velocity = self->drift = random_vec(self, 0.3, false);
    if (self->temper == STRAINED) def.material.prestrain = random_vec(self, 0.1, false);
    if (self->temper == TOUGH) def.material.toughness = 0.5;
    const tc_layer skin = {"skin", 0.004, 5000, 0.1, -1, -1};
    if (self->temper == LAYERED) {
        def.layers = &skin;
        def.layer_count = 1;
        def.material.plastic = (tc_plasticity){0.02, 20, 1, 0.2};
    }
    tc_tissue tissue;
    tc_tool holder;
    assert_ok(tc_tissue_create(self->world, &def, &tissue, &error));
    if (self->temper == FLYING) return;
    if (pick(self, 2))
        assert_ok(tc_pin_box(self->world, tissue, (tc_vec){-1, -1, -1}, (tc_vec){-0.015, 1, 1}, NULL, &holder, &error));
    if (pick(self, 2)) return;
    const tc_forceps_def forceps = {.at = {0.015, 0, 0}, .rotation = {.w = 1}, .radius = 0.012};
    assert_ok(tc_forceps_create(self->world, &forceps, &holder, &error));
    assert_ok(tc_tool_close(self->world, holder, &error));
}

// A stroke through nodes, one that repeats the last or nearly does, one along its own edge, or any at all.
static void plan_stroke(trial *self, int number) {
    const int kind = pick(self, 8);
    if (number > 0 && kind < 2) {
        self->blade.at = tc_vec_add(self->blade.at, random_vec(self, kind * voxel / 3, false));
        return;
    }
    const bool on_lattice = kind < 5;
    const tc_vec middle = random_vec(self, 0.015, on_lattice), half_edge = random_vec(self, 0.05, on_lattice);
    self->blade = tc_default_scalpel_def();
    self->blade.edge[0] = pick(self, 3) ? tc_vec_scale(half_edge, -1) : (tc_vec){0};
    self->blade.edge[1] = tc_vec_length(half_edge) > 0 ? half_edge : (tc_vec){0, 0.05, 0};
    self->move = tc_default_move_def();
    self->move.by = pick(self, 12) ? random_vec(self, 0.1, on_lattice) : half_edge;
    self->move.time = (1 + pick(self, 4)) / 60.0;
    self->blade.at = tc_vec_sub(middle, tc_vec_scale(self->move.by, pick(self, 4) ? 0.5 : 1));
    const tc_vec axis = random_vec(self, 1, false);
    if (kind == 7) self->move.turn = (tc_turn){axis, random_between(&self->random, -120, 120)};
}

static void make_stroke(trial *self) {
    tc_error error;
    tc_tool tool;
    tc_scalpel_def blade = self->blade;
    blade.at = tc_vec_add(blade.at, tc_vec_scale(self->drift, tc_now(self->world)));
    if (pick(self, 10) == 0) {
        const tc_scissors_def scissors = {NULL, blade.at,
                                          tc_rotation_of((tc_turn){blade.edge[1], 90.0 * pick(self, 4)}), 0.06, 50};
        assert_ok(tc_scissors_create(self->world, &scissors, &tool, &error));
        assert_ok(tc_scissors_move(self->world, tool, 1, self->move.time, true, &error));
        return;
    }
    assert_ok(tc_scalpel_create(self->world, &blade, &tool, &error));
    assert_ok(tc_tool_move(self->world, tool, &self->move, &error));
    assert_ok(tc_tool_set_cutting(self->world, tool, false, &error));
}

// Of a whole voxel, in pascals: the formula of docs/physics.md, with no stiffening.
static double strain_energy(const tc_sim *sim, const tc_body *body, int32_t copy) {
    const double poisson = tc_real(body->material.poisson, TC_UNIT_BITS);
    const double shear = tc_real(tc_copy_young(body, copy), TC_PARAMETER_BITS) / 2 / (1 + poisson);
    const tc_matrix prestretch = tc_copy_prestretch(sim, body, copy);
    tc_xyz corners[8];
    tc_vec modes[8] = {{0}};
    tc_copy_corners(sim, body, copy, corners);
    for (unsigned mode = 1; mode < 8; mode++)
        for (unsigned corner = 0; corner < 8; corner++)
            modes[mode] =
                tc_vec_add(modes[mode], tc_vec_scale(tc_real_vec(corners[corner], TC_LENGTH_BITS),
                                                     (__builtin_parity(mode & ~corner) ? -1 : 1) / (4 * voxel)));
    double squares = 0, swelling = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double stretch = tc_real(prestretch.row[axis].e[axis], TC_UNIT_BITS);
        const tc_vec bend = modes[7 ^ 1 << axis];
        swelling *= stretch;
        modes[1 << axis] = tc_vec_scale(modes[1 << axis], stretch);
        squares += tc_vec_dot(modes[1 << axis], modes[1 << axis]) +
                   2 * (1 + poisson) * (tc_vec_dot(bend, bend) / 3 + tc_vec_dot(modes[7], modes[7]) / 27);
    }
    const double volume = tc_vec_dot(modes[1], tc_vec_cross(modes[2], modes[4]));
    return (shear / 2 * (squares - 2 * volume - 1) + shear / (1 - 2 * poisson) / 2 * (volume - 1) * (volume - 1)) /
           swelling;
}

// In joules. The kinetic part is taken in the frame in which the tissue was made still.
static double energy(const trial *self) {
    const tc_sim *sim = self->world->sim;
    const tc_body *body = sim->bodies[0];
    double total = 0;
    for (int32_t copy = 0; copy < body->topology.copies.count; copy++) {
        const tc_copy *record = &body->topology.copies.items[copy];
        if (!record->real) continue;
        double density = strain_energy(sim, body, copy);
        for (int corner = 0; corner < 8; corner++) {
            const int32_t slot = body->layout.slot_of_node.items[record->node[corner]];
            const tc_xyz fixed =
                tc_xyz_of(sim->scene.velocity[0][slot], sim->scene.velocity[1][slot], sim->scene.velocity[2][slot]);
            const tc_vec velocity = tc_vec_sub(tc_real_vec(fixed, TC_VELOCITY_BITS), self->drift);
            density += tc_real(body->material.density, TC_PARAMETER_BITS) * tc_vec_dot(velocity, velocity) / 16;
        }
        total += density * tc_real(record->fill, TC_FILL_BITS) * voxel * voxel * voxel;
    }
    return total;
}

static int64_t total_fill(const tc_topology *topology) {
    int64_t of_copies = 0, of_pieces = 0;
    TC_EACH(const tc_copy, copy, topology->copies) of_copies += copy->real ? copy->fill : 0;
    TC_EACH(const tc_piece_info, piece, topology->pieces) {
        assert_true(piece->fill >= TC_ONE(TC_FILL_BITS) / 8);
        of_pieces += piece->fill;
    }
    assert_int_equal(of_copies, of_pieces);
    return of_copies;
}

static bool lay_out_afresh(void *context, int64_t steps, int64_t total) {
    (void)steps, (void)total;
    return tc_lay_out(((trial *)context)->world->sim, 0, NULL) == TC_OK;
}

typedef enum treatment { CHECKED, PLAIN, LAID_OUT_AFRESH, PORTABLE_AVX512 } treatment;

static uint64_t run_seed(uint64_t seed, const char *backend, int threads, treatment how, int *pieces) {
    tc_error error;
    trial self = {.random = seed, .world = new_world(backend, threads), .temper = (temper)(seed % TEMPERS)};
    tc_sim *sim = self.world->sim;
    self.world->def.context = &self;
    self.world->def.on_step = how == LAID_OUT_AFRESH ? lay_out_afresh : NULL;
    if (how == PORTABLE_AVX512) {
        tc_backend_destroy(sim->backend);
        assert_ok(tc_cpu_backend_create("portable AVX-512", tc_passes_portable_avx512, threads, &sim->backend, &error));
    }
    assert_ok(tc_world_configure(self.world, &(tc_settings){.rate = 60, .solver = "explicit"}, &error));
    make_tissue(&self);
    const tc_body *body = sim->bodies[0];
    const int64_t fill = total_fill(&body->topology);
    const double volume = how == CHECKED ? check_surface(sim, body).volume : 0;
    for (int stroke = 0; stroke < STROKES; stroke++) {
        const double before = energy(&self);
        plan_stroke(&self, stroke);
        make_stroke(&self);
        if (how != CHECKED) continue;
        assert_int_equal(total_fill(&body->topology), fill);
        // A nanojoule is what a speed of 0.3 mm/s has. Tough tissue is pushed, and plastic tissue can recover.
        if (self.temper < LAYERED && energy(&self) > before + 1e-9)
            fail_msg("seed %" PRIu64 ", stroke %d: the energy rose from %g to %g", seed, stroke, before, energy(&self));
        const surface_facts facts = check_surface(sim, body);
        assert_true(facts.volume < volume * 1.0001);
        for (int32_t piece = 0; piece < body->topology.pieces.count; piece++) assert_true(facts.volumes[piece] > 0);
        // Unstrained tissue has no stretched faces, so one would be a stray.
        if (self.temper < STRAINED) assert_true(facts.longest_gain < 0.01);
    }
    *pieces = body->topology.pieces.count;
    const uint64_t hash = sim->run_hash;
    tc_world_destroy(self.world);
    return hash;
}

static void random_strokes_keep_every_promise(void **state) {
    (void)state;
    int pieces, all_pieces = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        const uint64_t hash = run_seed(seed, "scalar", 1, CHECKED, &pieces);
        all_pieces += pieces;
        bool agrees = run_seed(seed, NULL, 1, LAID_OUT_AFRESH, &pieces) == hash;
        agrees &= seed % 4 != 3 || run_seed(seed, NULL, 1, PORTABLE_AVX512, &pieces) == hash;
        for (int kind = 0; kind < tc_backend_kinds(); kind++)
            if (kind > 0 && !tc_backend_kind_obstacle(kind))
                agrees &= run_seed(seed, tc_backend_kind_name(kind), 2, PLAIN, &pieces) == hash;
        if (!agrees) fail_msg("the hashes differ: repeat it with the arguments %" PRIu64 " 1", seed);
    }
    print_message("%" PRIu64 " strokes left %d pieces\n", seed_count * STROKES, all_pieces);
    if (seed_count >= SEED_COUNT) assert_true((uint64_t)all_pieces > 2 * seed_count);
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_strokes_keep_every_promise)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
