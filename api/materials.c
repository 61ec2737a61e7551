#include "api/materials.h"

#include <math.h>
#include <string.h>

#include "api/vectors.h"
#include "engine/materials/makeup.h"

// The sources of these are in docs/materials.md.
static const tc_preset presets[] = {
    {.name = "liver", .young = 4.7e3, .density = 1060, .toughness = 200},
    {.name = "fat", .young = 2.3e3, .density = 950},
    {.name = "muscle", .young = 16e3, .density = 1050, .toughness = 550},
    {.name = "skin", .young = 1.18e6, .density = 1100, .toughness = 1700, .prestrain = 0.13},
};

const tc_preset *tc_get_preset(int index) {
    return index >= 0 && index < (int)TC_COUNT_OF(presets) ? &presets[index] : NULL;
}

tc_plasticity tc_default_plasticity(void) { return (tc_plasticity){.yield = 0.05, .creep = 10, .cap = 0.5}; }
tc_layer tc_default_layer(void) { return (tc_layer){.toughness = -1, .colour = -1}; }
tc_inclusion tc_default_inclusion(void) {
    return (tc_inclusion){.shape = tc_default_shape(), .toughness = -1, .colour = -1};
}

static tc_status quantise_elastic(const tc_material *material, tc_material_values *values, tc_error *error) {
    if (material->poisson > 0.499)
        return TC_REFUSE(error,
                         "poisson must be from 0 to 0.499, not %g: at 0.5 tissue is incompressible and needs endless "
                         "substeps, so try 0.45 to 0.49",
                         material->poisson);
    TC_TRY(tc_quantise("young", material->young, 1, 1e9, TC_PARAMETER_BITS, &values->young, error));
    TC_TRY(tc_quantise("poisson", material->poisson, 0, 0.499, TC_UNIT_BITS, &values->poisson, error));
    TC_TRY(tc_quantise("density", material->density, 1, 1e5, TC_PARAMETER_BITS, &values->density, error));
    TC_TRY(tc_quantise("stiffening", material->stiffening, 0, 50, TC_PARAMETER_BITS, &values->stiffening, error));
    TC_TRY(tc_quantise("damping", material->damping, 0, 1000, TC_PARAMETER_BITS, &values->damping, error));
    TC_TRY(tc_quantise("mass_scale", material->mass_scale, 1, 1e6, TC_PARAMETER_BITS, &values->mass_scale, error));
    values->may_sleep = material->sleep;
    return TC_OK;
}

static tc_status quantise_toughness(double toughness, int64_t *result, tc_error *error) {
    return tc_quantise("toughness", toughness, 0, 1e5, TC_PARAMETER_BITS, result, error);
}

// Adds the commands for what differs from `body`, which may be a blank one.
static tc_status quantise_changes(const tc_material *material, const tc_body *body, tc_makeup *makeup,
                                  tc_error *error) {
    const tc_plasticity *plastic = &material->plastic;
    tc_yielding_values yielding;
    tc_xyz prestrain;
    TC_TRY(quantise_elastic(material, &makeup->material, error));
    TC_TRY(quantise_toughness(material->toughness, &yielding.toughness, error));
    TC_TRY(tc_quantise("plastic: yield", plastic->yield, 0, 1, TC_PRESTRETCH_BITS, &yielding.yield, error));
    TC_TRY(tc_quantise("plastic: creep", plastic->creep, 0, 1e4, TC_PARAMETER_BITS, &yielding.creep, error));
    TC_TRY(tc_quantise("plastic: recovery", plastic->recovery, 0, 1e4, TC_PARAMETER_BITS, &yielding.recovery, error));
    TC_TRY(tc_quantise("plastic: cap", plastic->cap, 0, 1, TC_PRESTRETCH_BITS, &yielding.cap, error));
    TC_TRY(tc_quantise_vec("prestrain", material->prestrain, -0.3, 0.5, TC_PRESTRETCH_BITS, &prestrain, error));
    makeup->count = 0;
    if (memcmp(&yielding, &body->yielding, sizeof yielding) != 0) {
        tc_command *command = &makeup->commands[makeup->count++];
        *command = (tc_command){.kind = TC_COMMAND_set_yielding, .set_yielding = {.body = body->index}};
        tc_set_yielding_command *to = &command->set_yielding;
        TC_YIELDING_FIELDS(TC_COPY_FIELD, &yielding)
    }
    if (memcmp(&prestrain, &body->prestrain, sizeof prestrain) != 0)
        makeup->commands[makeup->count++] =
            (tc_command){.kind = TC_COMMAND_set_prestrain, .set_prestrain = {body->index, prestrain}};
    return TC_OK;
}

static tc_status check_colour(int32_t colour, tc_error *error) {
    return colour >= -1 && colour <= 0xFFFFFF ? TC_OK : TC_REFUSE(error, "a colour must be 0xRRGGBB, or -1 for none");
}

// `values` are the modulus and the toughness, of which 0 and -1 stand for the body's own.
static tc_status quantise_region(const char *name, int32_t colour, double young, double toughness, int64_t values[2],
                                 tc_error *error) {
    values[0] = 0;
    values[1] = -1;
    if (name) TC_TRY(tc_check_name("name", name, error));
    if (young != 0) TC_TRY(tc_quantise("young", young, 1, 1e9, TC_PARAMETER_BITS, &values[0], error));
    if (toughness != -1) TC_TRY(quantise_toughness(toughness, &values[1], error));
    return check_colour(colour, error);
}

static tc_status quantise_layer(const tc_layer *layer, bool is_last, tc_add_layer_command *command, tc_error *error) {
    int64_t values[2];
    TC_TRY(quantise_region(layer->name, layer->colour, layer->young, layer->toughness, values, error));
    command->colour = layer->colour;
    command->young = values[0];
    command->toughness = values[1];
    if (layer->thickness == 0 && !is_last) return TC_REFUSE(error, "only the last layer may go without a thickness");
    if (layer->thickness != 0)
        TC_TRY(tc_quantise("thickness", layer->thickness, 1e-6, 2, TC_LENGTH_BITS, &command->thickness, error));
    return tc_quantise("prestrain", layer->prestrain, 0, 0.5, TC_PRESTRETCH_BITS, &command->prestrain, error);
}

static tc_status quantise_inclusion(const tc_inclusion *inclusion, int64_t body, tc_add_inclusion_command *command,
                                    tc_error *error) {
    int64_t values[2];
    tc_solid solid;
    tc_placement placement;
    TC_TRY(quantise_region(inclusion->name, inclusion->colour, inclusion->young, inclusion->toughness, values, error));
    TC_TRY(tc_quantise_shape(&inclusion->shape, &solid, &placement, error));
    *command = (tc_add_inclusion_command){body,
                                          inclusion->colour,
                                          values[0],
                                          values[1],
                                          solid.kind,
                                          solid.half_size,
                                          solid.radius,
                                          placement.position,
                                          placement.rotation,
                                          inclusion->is_ellipsoid};
    return TC_OK;
}

static tc_status name_culprit(tc_status status, const char *name, const char *otherwise, tc_error *error) {
    if (status != TC_OK) tc_locate(error, name && name[0] && strlen(name) < TC_NAME_SIZE ? name : otherwise);
    return status;
}

tc_status tc_quantise_makeup(const tc_world *world, const tc_tissue_def *def, tc_makeup *makeup, tc_error *error) {
    const tc_body blank = {.index = world->sim->body_count};
    TC_TRY(quantise_changes(&def->material, &blank, makeup, error));
    TC_TRY(check_colour(def->colour, error));
    if (def->colour >= 0)
        makeup->commands[makeup->count++] =
            (tc_command){.kind = TC_COMMAND_set_colour, .set_colour = {blank.index, def->colour}};
    if (def->layer_count < 0 || def->inclusion_count < 0 ||
        (int64_t)def->layer_count + def->inclusion_count >= TC_MAX_REGIONS)
        return TC_REFUSE(error, "a tissue may have at most %d layers and inclusions", TC_MAX_REGIONS - 1);
    const double length = tc_vec_length(def->facing);
    tc_xyz facing;
    TC_TRY(tc_quantise_vec("facing", tc_vec_scale(def->facing, length == 0 ? 0 : 1 / length), -1.5, 1.5, TC_UNIT_BITS,
                           &facing, error));
    for (int i = 0; i < def->layer_count; i++) {
        tc_command *command = &makeup->commands[makeup->count++];
        *command = (tc_command){.kind = TC_COMMAND_add_layer,
                                .name = def->layers[i].name,
                                .add_layer = {.body = blank.index, .facing = facing}};
        TC_TRY(name_culprit(quantise_layer(&def->layers[i], i + 1 == def->layer_count, &command->add_layer, error),
                            command->name, "a layer", error));
    }
    for (int i = 0; i < def->inclusion_count; i++) {
        tc_command *command = &makeup->commands[makeup->count++];
        *command = (tc_command){.kind = TC_COMMAND_add_inclusion, .name = def->inclusions[i].name};
        TC_TRY(name_culprit(quantise_inclusion(&def->inclusions[i], blank.index, &command->add_inclusion, error),
                            command->name, "an inclusion", error));
    }
    return TC_OK;
}

tc_status tc_check_makeup(const tc_world *world, const tc_makeup *makeup, const tc_command *tissue, tc_error *error) {
    int64_t softest = makeup->material.young, stiffest = softest, thickness = 0;
    tc_xyz facing = {0};
    for (const tc_command *command = makeup->commands; command < makeup->commands + makeup->count; command++) {
        const bool is_layer = command->kind == TC_COMMAND_add_layer;
        const int64_t young = is_layer                                    ? command->add_layer.young
                              : command->kind == TC_COMMAND_add_inclusion ? command->add_inclusion.young
                                                                          : 0;
        if (young > 0) softest = tc_min(softest, young);
        stiffest = tc_max(stiffest, young);
        thickness += is_layer ? command->add_layer.thickness : 0;
        if (is_layer) facing = command->add_layer.facing;
    }
    TC_TRY(tc_check_layers(&tissue->add_tissue, tissue->mesh, facing, thickness, error));
    return tc_check_moduli(world->sim, makeup->material, tissue->add_tissue.voxel, softest, stiffest, error);
}

tc_status tc_tissue_get_material(const tc_world *world, tc_tissue tissue, tc_material *material, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    const tc_material_values *values = &body->material;
    const tc_yielding_values *yielding = &body->yielding;
    const tc_vec prestrain = tc_real_vec(body->prestrain, TC_PRESTRETCH_BITS);
    *material = (tc_material){
        .young = tc_real(values->young, TC_PARAMETER_BITS),
        .poisson = fmin(tc_real(values->poisson, TC_UNIT_BITS), 0.499),
        .density = tc_real(values->density, TC_PARAMETER_BITS),
        .stiffening = tc_real(values->stiffening, TC_PARAMETER_BITS),
        .damping = tc_real(values->damping, TC_PARAMETER_BITS),
        .mass_scale = tc_real(values->mass_scale, TC_PARAMETER_BITS),
        .sleep = values->may_sleep != 0,
        .toughness = tc_real(yielding->toughness, TC_PARAMETER_BITS),
        .prestrain = {fmax(prestrain.x, -0.3), fmax(prestrain.y, -0.3), fmax(prestrain.z, -0.3)},
        .plastic = {tc_real(yielding->yield, TC_PRESTRETCH_BITS), tc_real(yielding->creep, TC_PARAMETER_BITS),
                    tc_real(yielding->recovery, TC_PARAMETER_BITS), tc_real(yielding->cap, TC_PRESTRETCH_BITS)}};
    return TC_OK;
}

tc_status tc_tissue_set_material(tc_world *world, tc_tissue tissue, const tc_material *material, tc_error *error) {
    const tc_body *body;
    tc_makeup makeup;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    TC_TRY(quantise_changes(material, body, &makeup, error));
    tc_command command = {.kind = TC_COMMAND_set_material, .set_material = {.body = body->index}};
    tc_set_material_command *to = &command.set_material;
    TC_COPY_MATERIAL(&makeup.material)
    TC_TRY(tc_world_submit(world, &command, error));
    for (int32_t i = 0; i < makeup.count; i++) TC_TRY(tc_world_submit(world, &makeup.commands[i], error));
    return TC_OK;
}
