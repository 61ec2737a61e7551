#include <string.h>

#include "engine/fabrics/fabric.h"
#include "golden/random_commands.h"
#include "golden/scenes.h"

#define MILLIMETRE (TC_ONE(TC_LENGTH_BITS) / 1000)

enum { STEPS = 14, COMMANDS_A_STEP = 3, SIDE = 6, WIDE = 23, TOOLS = 5, FABRICS = 5, RIGID = 5 };

typedef struct trial {
    tc_sim *sim;
    uint64_t random;
    tc_status status; // The first failure in setting the scene.
    tc_error *error;
} trial;

static int64_t between(trial *self, int64_t least, int64_t most) { return golden_between(&self->random, least, most); }

// Each order of magnitude is as likely as another.
static int64_t any_size(trial *self, int64_t least, int64_t most) {
    const int64_t value = between(self, least, most);
    return tc_clamp(value / TC_ONE(between(self, 0, 16)), least, most);
}

static void apply(trial *self, tc_command command) {
    if (self->status == TC_OK) self->status = tc_sim_apply(self->sim, &command, self->error);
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

static tc_status apply_random(trial *self) {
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
    return golden_offer(self->sim, &command, self->error);
}

tc_status golden_fabric_scene(golden_run *run, tc_error *error) {
    trial self = {run->sim, run->seed, TC_OK, error};
    const bool is_wide = run->seed % 4 == 3; // Enough to be shared among threads.
    set_scene(&self, is_wide);
    TC_TRY(self.status);
    while (run->sim->steps < (is_wide ? STEPS / 3 : STEPS) && !run->is_torn) {
        for (int i = 0; i < COMMANDS_A_STEP; i++) TC_TRY(apply_random(&self));
        TC_TRY(golden_step(run, !is_wide && run->sim->steps == STEPS / 2, error));
    }
    return TC_OK;
}
