#include "golden/random_commands.h"

#include <string.h>

#define MILLIMETRE (TC_ONE(TC_LENGTH_BITS) / 1000)

enum { MOST_BODIES = 3, MOST_TOOLS = 7 };

uint64_t golden_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    const uint64_t mixed = (*seed ^ *seed >> 32) * 0xD6E8FEB86659FD93u;
    return mixed ^ mixed >> 32;
}

int64_t golden_between(uint64_t *seed, int64_t least, int64_t most) {
    return least + (int64_t)(golden_random(seed) % (uint64_t)(most - least + 1));
}

static tc_xyz xyz_between(uint64_t *seed, int64_t least, int64_t most) {
    tc_xyz value;
    for (int axis = 0; axis < 3; axis++) value.e[axis] = golden_between(seed, least, most);
    return value;
}

static tc_quaternion perturbed(uint64_t *seed, tc_quaternion rotation, int64_t amount) {
    for (int i = 0; i < 4; i++) rotation.e[i] = (rotation.e[i] + golden_between(seed, -amount, amount)) / 2;
    const int64_t length = (int64_t)tc_square_root((uint64_t)tc_quaternion_dot(rotation, rotation)) + 1;
    for (int i = 0; i < 4; i++) rotation.e[i] = tc_mul_div(rotation.e[i], TC_ONE(TC_UNIT_BITS), length);
    return rotation;
}

static const struct {
    const char *name;
    int64_t least, most;
} ranges[] = {
    {"position", -20 * MILLIMETRE, 20 * MILLIMETRE},
    {"size", 9 * MILLIMETRE, 80 * MILLIMETRE},
    {"voxel", 4 * MILLIMETRE, 6 * MILLIMETRE},
    {"half_size", 0, 12 * MILLIMETRE},
    {"radius", 3 * MILLIMETRE, 14 * MILLIMETRE},
    {"velocity", -TC_ONE(TC_VELOCITY_BITS - 2), TC_ONE(TC_VELOCITY_BITS - 2)},
    {"young", TC_Q16(1000), TC_Q16(8000)},
    {"poisson", 0, TC_ONE(30) / 100 * 45},
    {"density", TC_Q16(900), TC_Q16(1200)},
    {"stiffening", 0, TC_Q16(2)},
    {"damping", -TC_Q16(10), TC_Q16(40)},
    {"mass_scale", TC_Q16(1), TC_Q16(4)},
    {"friction", -TC_Q16(1) / 4, TC_Q16(1)},
    {"gravity", -8 * TC_ONE(TC_GRAVITY_BITS), 8 * TC_ONE(TC_GRAVITY_BITS)},
    {"drag", -TC_Q16(20), TC_Q16(20)},
    {"rate", 90, 90},
    {"substeps", 0, 0},
    {"tip", -30 * MILLIMETRE, 30 * MILLIMETRE},
    {"heel", -30 * MILLIMETRE, 30 * MILLIMETRE},
    {"reach", 10 * MILLIMETRE, 50 * MILLIMETRE},
    {"gape", 10 * MILLIMETRE, 50 * MILLIMETRE},
    {"most", 10000, TC_MAX_COPIES},
    {"toughness", -TC_Q16(1), TC_Q16(3)},
    {"yield", 0, TC_WHOLE_STRAIN / 20},
    {"creep", -TC_Q16(10), TC_Q16(100)},
    {"recovery", -TC_Q16(10), TC_Q16(10)},
    {"prestrain", -TC_WHOLE_STRAIN / 10, TC_WHOLE_STRAIN / 8},
    {"thickness", 0, 8 * MILLIMETRE},
    {"margin", -MILLIMETRE, MILLIMETRE / 2},
    {"layer", 0, 1},
    {"passes", -8, 2},
    {"meets_tissue", 1, 1},
    {"stickiness", -TC_Q16(500), TC_Q16(500)},
    {"release_distance", 0, 2 * MILLIMETRE},
    {"mass", -TC_ONE(TC_KILOGRAM_BITS - 5), TC_ONE(TC_KILOGRAM_BITS - 5)},
    {"force", 1, TC_ONE(TC_NEWTON_BITS - 1)},
    {"is_off", -4, 1},
    {"dents", 1, 1},
    {"taper", 0, 0},
    {"resolution", 0, 0},
    {"opening", MILLIMETRE, 30 * MILLIMETRE},
    {"speed", MILLIMETRE, 100 * MILLIMETRE},
    {"length", 0, 40 * MILLIMETRE},
    {"strength", -TC_ONE(TC_NEWTON_BITS), TC_ONE(TC_NEWTON_BITS)},
    {"compliance", -TC_ONE(TC_COMPLIANCE_BITS - 4), TC_ONE(TC_COMPLIANCE_BITS - 4)},
    {"from_copy", 0, 20},
    {"to_copy", 0, 40},
    {"point_copy", 0, 30},
    {"shape", TC_BODY_BOX, TC_BODY_ELLIPSOID},
};

// How many fields the commands had that have since gained some for contact.
static int fields_without_contact(tc_command_kind kind) {
    if (kind == TC_COMMAND_add_tissue) return 13;
    return kind == TC_COMMAND_add_probe ? 6 : tc_command_kinds[kind].field_count;
}

// Every field at random within its stated range, or for a place or a size, within the scene.
static tc_command random_fields(const tc_sim *sim, uint64_t *seed, tc_command_kind kind, bool has_contact) {
    tc_command command;
    memset(&command, 0, sizeof command);
    command.kind = kind;
    const tc_command_info *info = &tc_command_kinds[kind];
    for (const tc_field_info *field = info->fields;
         field < info->fields + (has_contact ? info->field_count : fields_without_contact(kind)); field++) {
        if (strcmp(field->name, "solver") == 0) {
            command.configure.solver = sim->settings.solver;
            continue;
        }
        int64_t least = field->least, most = field->most;
        for (size_t i = 0; i < TC_COUNT_OF(ranges); i++) {
            if (strcmp(ranges[i].name, field->name) != 0) continue;
            least = ranges[i].least;
            most = ranges[i].most;
        }
        if (strstr(field->name, "body")) most = sim->body_count;
        if (strcmp(field->name, "tie") == 0) most = sim->ties.count;
        if (strcmp(field->name, "force") == 0 && kind != TC_COMMAND_add_grasper) least = most = 0;
        if (strcmp(field->name, "mass") == 0 && kind == TC_COMMAND_add_grasper) least = most = 0;
        if (strcmp(field->name, "tool") == 0) most = sim->tool_count;
        const tc_quaternion rotation = perturbed(seed, (tc_quaternion){{0}}, TC_ONE(TC_UNIT_BITS));
        for (int i = 0; i < field->count; i++)
            tc_command_set_value(&command, field, i,
                                 field->count == 4 ? rotation.e[i]
                                                   : tc_max(golden_between(seed, least, most), field->least));
    }
    return command;
}

tc_status golden_offer(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_status status = tc_sim_apply(sim, command, error);
    return status == TC_BAD_INPUT ? TC_OK : status;
}

tc_status golden_apply_commands(tc_sim *sim, uint64_t *seed, tc_command_kind last, tc_error *error) {
    for (int count = sim->steps == 0 ? 3 + (int)last : (int)golden_between(seed, 0, 3); count > 0; count--) {
        const tc_command_kind kind =
            sim->body_count == 0 ? TC_COMMAND_add_tissue : (tc_command_kind)golden_between(seed, 0, last);
        const bool adds_tool = kind == TC_COMMAND_add_pin || kind == TC_COMMAND_add_probe ||
                               kind == TC_COMMAND_add_forceps || kind == TC_COMMAND_add_scalpel ||
                               kind == TC_COMMAND_add_scissors || kind == TC_COMMAND_add_grasper;
        if (kind == TC_COMMAND_move || (kind == TC_COMMAND_add_tissue && sim->body_count == MOST_BODIES) ||
            (adds_tool && sim->tool_count == MOST_TOOLS))
            continue;
        const tc_command command = random_fields(sim, seed, kind, last > TC_COMMAND_open);
        TC_TRY(golden_offer(sim, &command, error));
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        const tc_placement *placement = &sim->tools[tool].placement;
        const int64_t vigour = golden_between(seed, 0, 15), reach = (vigour == 15 ? 8 : 1) * MILLIMETRE;
        tc_command command = {
            .kind = TC_COMMAND_move,
            .move = {.tool = tool, .position = tc_xyz_add(placement->position, xyz_between(seed, -reach, reach))}};
        command.move.rotation =
            vigour % 2 ? perturbed(seed, placement->rotation, TC_ONE(TC_UNIT_BITS - 5)) : placement->rotation;
        if (vigour > 4) TC_TRY(golden_offer(sim, &command, error));
    }
    return TC_OK;
}

tc_status golden_start_cutting(tc_sim *sim, uint64_t *seed, tc_error *error) {
    tc_command tissue = random_fields(sim, seed, TC_COMMAND_add_tissue, true),
               blade = random_fields(sim, seed, TC_COMMAND_add_scalpel, true);
    blade.add_scalpel.position = tissue.add_tissue.position;
    blade.add_scalpel.heel = tc_xyz_scale(blade.add_scalpel.tip, -1, 0);
    blade.add_scalpel.cutting = true;
    TC_TRY(golden_offer(sim, &tissue, error));
    TC_TRY(golden_offer(sim, &blade, error));
    return golden_offer(sim,
                        &(tc_command){.kind = TC_COMMAND_set_yielding,
                                      .set_yielding = {0, TC_Q16(1), 0, TC_Q16(5), 0, TC_WHOLE_STRAIN / 4}},
                        error);
}

tc_status golden_start_holding(tc_sim *sim, uint64_t *seed, tc_error *error) {
    const tc_command tissue = random_fields(sim, seed, TC_COMMAND_add_tissue, true),
                     grasper = random_fields(sim, seed, TC_COMMAND_add_grasper, true);
    TC_TRY(golden_offer(sim, &tissue, error));
    TC_TRY(golden_offer(sim, &grasper, error));
    return golden_offer(sim,
                        &(tc_command){.kind = TC_COMMAND_add_attachment,
                                      .add_attachment = {.compliance = TC_ONE(TC_COMPLIANCE_BITS - 4)}},
                        error);
}
