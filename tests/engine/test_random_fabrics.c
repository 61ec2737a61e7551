// Seeded commands for fabrics, with any values that their fields allow, give one hash and one trace on every backend.
// With two arguments, a first seed and a count, it soaks those seeds instead.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/fabrics/fabric.h"
#include "engine/hash.h"
#include "engine/trace.h"
#include "tests/support/random_commands.h"
#include "tests/support/support.h"

#define MILLIMETRE (TC_ONE(TC_LENGTH_BITS) / 1000)

enum { STEPS = 14, COMMANDS_A_STEP = 3, SIDE = 6, WIDE = 23, TOOLS = 5, FABRICS = 5, RIGID = 5 };

// Changing one of these on purpose raises TC_PHYSICS_REVISION, with the reason in the commit.
static const uint64_t golden_hashes[] = {0x4e6714925413e73b, 0x1ca3baf19ab41a9f, 0x83c41c1ca3d26a60};

static uint64_t first_seed = 0, seed_count = SEED_COUNT;

typedef struct trial {
    tc_sim *sim;
    uint64_t random, hash, trace, passes;
} trial;

static int64_t between(trial *self, int64_t least, int64_t most) {
    return least + (int64_t)(next_random(&self->random) % (uint64_t)(most - least + 1));
}

// Each order of magnitude is as likely as another.
static int64_t any_size(trial *self, int64_t least, int64_t most) {
    const int64_t value = between(self, least, most);
    return tc_clamp(value / TC_ONE(between(self, 0, 16)), least, most);
}

static void apply(trial *self, tc_command command) {
    tc_error error;
    assert_ok(tc_sim_apply(self->sim, &command, &error));
}

// A grid of 3 mm squares that is rumpled, or with one row, a chain.
static void add_fabric(trial *self, tc_fabric_kind kind, int32_t rows, int32_t columns) {
    int32_t vertices[WIDE * WIDE][3], triangles[3 * WIDE * WIDE][3];
    tc_mesh mesh = {vertices, triangles, rows * columns, 0};
    const int64_t height = between(self, 0, 6000);
    for (int32_t i = 0; i < rows * columns; i++) {
        const int32_t row = i / columns, column = i % columns, next = i + columns;
        const int64_t micrometres[3] = {3000 * column - 1500 * columns, height + between(self, 0, 1500),
                                        3000 * row - 1500 * rows + 97 * column * column};
        for (int axis = 0; axis < 3; axis++)
            vertices[i][axis] = (int32_t)(micrometres[axis] * TC_ONE(TC_MESH_BITS) / 1000000);
        if (column + 1 == columns) continue;
        const int32_t parts[3][3] = {{i, next, i + 1}, {i + 1, next, next + 1}, {i, i + 1, i + 1}};
        for (int part = row + 1 < rows ? 0 : 2; part < (kind == TC_FABRIC_MESH ? 2 : 3); part++)
            memcpy(triangles[mesh.triangle_count++], parts[part], sizeof parts[part]);
    }
    apply(self, (tc_command){.kind = TC_COMMAND_add_fabric,
                             .mesh = &mesh,
                             .add_fabric = {kind, kind == TC_FABRIC_NEEDLE ? RIGID : 0}});
}

static void set_scene(trial *self, bool is_wide) {
    const tc_quaternion upright = {{TC_ONE(TC_UNIT_BITS)}};
    const int64_t friction = TC_Q16(1) / 2;
    apply(self, (tc_command){.kind = TC_COMMAND_add_tissue,
                             .add_tissue = {.size = {{30 * MILLIMETRE, 10 * MILLIMETRE, 30 * MILLIMETRE}},
                                            .voxel = 5 * MILLIMETRE,
                                            .position = {{0, -5 * MILLIMETRE, 0}},
                                            .rotation = upright,
                                            .young = TC_Q16(5000),
                                            .density = TC_Q16(1000),
                                            .mass_scale = TC_Q16(4),
                                            .friction = friction,
                                            .meets_tissue = 1}});
    apply(self, (tc_command){.kind = TC_COMMAND_add_probe,
                             .add_probe = {.radius = 4 * MILLIMETRE,
                                           .position = {{0, 12 * MILLIMETRE, 0}},
                                           .rotation = upright,
                                           .friction = friction,
                                           .mass = TC_ONE(TC_KILOGRAM_BITS) / 2000}});
    apply(self, (tc_command){.kind = TC_COMMAND_add_frame, .add_frame = {.rotation = upright}});
    apply(self,
          (tc_command){.kind = TC_COMMAND_add_forceps, .add_forceps = {.rotation = upright, .radius = 4 * MILLIMETRE}});
    apply(self, (tc_command){.kind = TC_COMMAND_add_grasper,
                             .add_grasper = {.position = {{6 * MILLIMETRE, 4 * MILLIMETRE, 0}},
                                             .rotation = upright,
                                             .half_size = {{3 * MILLIMETRE, MILLIMETRE / 2, 2 * MILLIMETRE}},
                                             .opening = 5 * MILLIMETRE,
                                             .friction = friction,
                                             .force = TC_ONE(TC_NEWTON_BITS) / 10}});
    apply(self, (tc_command){.kind = TC_COMMAND_add_scalpel,
                             .add_scalpel = {.rotation = upright,
                                             .tip = {{0, 2 * MILLIMETRE, 0}},
                                             .heel = {{0, 20 * MILLIMETRE, 0}},
                                             .cutting = 1}});
    apply(self, (tc_command){.kind = TC_COMMAND_add_probe,
                             .add_probe = {.solid = TC_SOLID_PLANE,
                                           .position = {{0, -10 * MILLIMETRE, 0}},
                                           .rotation = upright,
                                           .friction = friction}});
    add_fabric(self, TC_FABRIC_SHEET, is_wide ? WIDE : SIDE, is_wide ? WIDE : SIDE);
    add_fabric(self, TC_FABRIC_STRAND, 1, 2 * SIDE);
    add_fabric(self, TC_FABRIC_STRAND, 1, SIDE);
    add_fabric(self, TC_FABRIC_NEEDLE, 1, 2 * SIDE);
    add_fabric(self, TC_FABRIC_MESH, 2, 3);
    tc_command folding = {.kind = TC_COMMAND_set_trait, .set_trait = {0, TC_TRAIT_folding, -1, {{0}}}};
    for (int i = 0; i < TC_CURVE_SAMPLES; i++) folding.set_trait.curve.e[i] = 1000 * TC_ONE(8);
    apply(self, folding);
}

static int64_t random_value(trial *self, const tc_command *command, const tc_field_info *field) {
    const tc_trait_info *trait = &tc_trait_kinds[command->kind == TC_COMMAND_set_trait ? command->set_trait.trait : 0];
    if (strcmp(field->name, "curve") == 0)
        return any_size(self, trait->least, trait == tc_trait_kinds ? 2 * MILLIMETRE : trait->most);
    if (strcmp(field->name, "tool") == 0 || strcmp(field->name, "anchor") == 0)
        return between(self, field->least, TOOLS - 1);
    if (strcmp(field->name, "fabric") == 0) return between(self, 0, FABRICS - 1);
    if (strcmp(field->name, "particle") == 0) return tc_max(between(self, -6, SIDE), field->least);
    if (strcmp(field->name, "position") == 0) return between(self, -8 * MILLIMETRE, 8 * MILLIMETRE);
    if (strcmp(field->name, "flow") == 0 || strcmp(field->name, "point_body") == 0 ||
        strcmp(field->name, "passes") == 0)
        return 0;
    if (strcmp(field->name, "point_copy") == 0) return between(self, 0, 70);
    if (strcmp(field->name, "is_paused") == 0 || strcmp(field->name, "pause_distance") == 0)
        return between(self, 0, 9) / 9;
    return field->most < 64 ? between(self, field->least, field->most) : any_size(self, field->least, field->most);
}

static void apply_random(trial *self) {
    static const tc_command_kind kinds[] = {
        TC_COMMAND_set_trait,     TC_COMMAND_set_trait,    TC_COMMAND_set_trait,  TC_COMMAND_set_fabric,
        TC_COMMAND_root_fabric,   TC_COMMAND_move,         TC_COMMAND_move,       TC_COMMAND_root_in_tissue,
        TC_COMMAND_hold_particle, TC_COMMAND_tie_particle, TC_COMMAND_set_flow,   TC_COMMAND_reset_fabric,
        TC_COMMAND_close,         TC_COMMAND_set_jaws,     TC_COMMAND_lock_thread};
    static const tc_command_kind rare[] = {TC_COMMAND_remove, TC_COMMAND_remove_fabric, TC_COMMAND_open};
    tc_command command = {.kind = between(self, 0, 30) == 0 ? rare[between(self, 0, 2)]
                                                            : kinds[between(self, 0, TC_COUNT_OF(kinds) - 1)]};
    const tc_command_info *kind = &tc_command_kinds[command.kind];
    for (const tc_field_info *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        const int64_t turns = field->count == 4 ? between(self, 0, TC_ONE(27)) : 0;
        const int64_t rotation[4] = {tc_sine(turns + TC_ONE(30)), 0, tc_sine(turns), 0};
        for (int i = 0; i < field->count; i++)
            tc_command_set_value(&command, field, i,
                                 field->count == 4 ? rotation[i] : random_value(self, &command, field));
    }
    tc_error error;
    const tc_status status = tc_sim_apply(self->sim, &command, &error);
    if (status != TC_OK) assert_int_equal(status, TC_BAD_INPUT);
}

static void observe(void *context, tc_launch launch) {
    trial *self = context;
    if (launch.substep > 1) return;
    const uint64_t hash = tc_trace_hash(self->sim, launch.pass);
    self->trace = tc_hash_bytes(self->trace, &hash, sizeof hash);
    self->passes |= (uint64_t)1 << launch.pass;
}

static trial run_seed(uint64_t seed, const char *backend_name, int threads) {
    trial self = {.random = seed};
    tc_backend *backend = NULL;
    tc_error error;
    assert_ok(tc_backend_create(backend_name, threads, &backend, &error));
    assert_ok(tc_sim_create(backend, &self.sim, &error));
    self.sim->observer_context = &self;
    self.sim->settings.solver = seed % 3 == 2 ? TC_SOLVER_xpbd : TC_SOLVER_explicit;
    const bool is_wide = seed % 4 == 3; // Enough to be shared among threads.
    set_scene(&self, is_wide);
    for (tc_status status = TC_OK; status == TC_OK && self.sim->steps < (is_wide ? STEPS / 3 : STEPS);) {
        for (int i = 0; i < COMMANDS_A_STEP; i++) apply_random(&self);
        self.sim->observer = !is_wide && self.sim->steps == STEPS / 2 ? observe : NULL;
        status = tc_sim_step(self.sim, &error);
        if (status != TC_OK) assert_refused(status, TC_BAD_INPUT, "pulled or blown apart");
    }
    self.hash = self.sim->run_hash;
    tc_sim_destroy(self.sim);
    return self;
}

static void every_backend_agrees(void **state) {
    (void)state;
    uint64_t passes = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        const trial expected = run_seed(seed, NULL, 1);
        passes |= expected.passes;
        if (seed < TC_COUNT_OF(golden_hashes) && expected.hash != golden_hashes[seed])
            fail_msg("seed %" PRIu64 " now gives 0x%016" PRIx64, seed, expected.hash);
        for (int kind = 0; kind < tc_backend_kinds(); kind++) {
            if (tc_backend_kind_obstacle(kind)) continue;
            const trial actual = run_seed(seed, tc_backend_kind_name(kind), kind % 2 + 2);
            if (actual.hash != expected.hash || actual.trace != expected.trace)
                fail_msg("%s differs: repeat it with the arguments %" PRIu64 " 1", tc_backend_kind_name(kind), seed);
        }
    }
    if (seed_count >= SEED_COUNT) assert_int_equal(passes & FABRIC_PASSES, FABRIC_PASSES);
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_backend_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
