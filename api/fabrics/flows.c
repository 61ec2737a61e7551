// Flows, which the API also keeps as they were given, so that a change to one field rounds no other again.
#include <xxhash.h>

#include "api/world.h"

tc_flow_def tc_default_flow_def(void) {
    return (tc_flow_def){.rotation = {.w = 1}, .speed = 1, .density = 1.2, .frequency = 1, .noise = 0.5, .seed = -1};
}

static const tc_flow_shape shapes[] = {[TC_ZONE_EVERYWHERE] = TC_FLOW_DIRECTIONAL,
                                       [TC_ZONE_SPHERE] = TC_FLOW_SPHERE,
                                       [TC_ZONE_BOX] = TC_FLOW_BOX,
                                       [TC_ZONE_RADIAL] = TC_FLOW_RADIAL};

static tc_status quantise_zone(const tc_flow_def *def, tc_set_flow_command *to, tc_error *error) {
    if (def->zone > TC_ZONE_RADIAL) return TC_REFUSE(error, "there is no such zone");
    to->shape = shapes[def->zone];
    if (def->zone == TC_ZONE_BOX)
        TC_TRY(tc_quantise_vec("each side of box", def->size, 1e-6, 8, TC_LENGTH_BITS - 1, &to->half_size, error));
    else if (def->zone != TC_ZONE_EVERYWHERE)
        TC_TRY(tc_quantise("the radius", def->radius, 1e-6, 4, TC_LENGTH_BITS, &to->radius, error));
    TC_TRY(tc_quantise_position("at", def->at, &to->position, error));
    return tc_quantise_rotation("rotation", def->rotation, &to->rotation, error);
}

static tc_status submit_flow(tc_world *world, int32_t index, const tc_flow_def *def, tc_error *error) {
    tc_command command = {.kind = TC_COMMAND_set_flow,
                          .set_flow = {.flow = index, .tool = (int64_t)def->on.id - 1, .is_off = def->disabled}};
    tc_set_flow_command *to = &command.set_flow;
    if (def->on.id != 0) TC_TRY(tc_world_check_usable(world, def->on, error));
    TC_TRY(quantise_zone(def, to, error));
    TC_TRY(tc_quantise("speed", def->speed, -60, 60, TC_PARAMETER_BITS, &to->speed, error));
    TC_TRY(tc_quantise("the fluid's density", def->density, 1e-3, 20000, TC_PARAMETER_BITS, &to->density, error));
    TC_TRY(tc_quantise("turbulence", def->turbulence, 0, 2, TC_PARAMETER_BITS, &to->turbulence, error));
    TC_TRY(tc_quantise("frequency", def->frequency, 0, 1000, TC_PARAMETER_BITS, &to->frequency, error));
    TC_TRY(tc_quantise("noise", def->noise, 0, 1, TC_PARAMETER_BITS, &to->noise, error));
    const uint8_t number = (uint8_t)index;
    to->seed = (int64_t)(XXH3_64bits_withSeed(&number, 1, (uint64_t)world->def.seed) >> 16);
    if (def->seed != -1) TC_TRY(tc_quantise("seed", (double)def->seed, 0, 0x1p48, 0, &to->seed, error));
    TC_TRY(tc_world_submit(world, &command, error));
    world->flows[index] = *def;
    return TC_OK;
}

tc_status tc_flow_create(tc_world *world, const tc_flow_def *def, tc_flow_id *flow, tc_error *error) {
    if (world->sim->flow_count == TC_MAX_FLOWS)
        return TC_REFUSE(error, "a world may have at most %d flows", TC_MAX_FLOWS);
    TC_TRY(submit_flow(world, world->sim->flow_count, def, error));
    flow->id = world->sim->flow_count;
    return TC_OK;
}

tc_status tc_flow_get(const tc_world *world, tc_flow_id flow, tc_flow_def *def, tc_error *error) {
    if (flow.id < 1 || flow.id > world->sim->flow_count) return TC_REFUSE(error, "this world has no such flow");
    *def = world->flows[flow.id - 1];
    return TC_OK;
}

tc_status tc_flow_set(tc_world *world, tc_flow_id flow, const tc_flow_def *def, tc_error *error) {
    TC_TRY(tc_flow_get(world, flow, &(tc_flow_def){0}, error));
    return submit_flow(world, flow.id - 1, def, error);
}

void tc_world_note_flow(tc_world *world, int32_t index) {
    const tc_set_flow_command *flow = &world->sim->flows[index];
    tc_flow_def *def = &world->flows[index];
    *def = (tc_flow_def){.size = tc_real_vec(flow->half_size, TC_LENGTH_BITS - 1),
                         .radius = tc_real(flow->radius, TC_LENGTH_BITS),
                         .at = tc_real_vec(flow->position, TC_LENGTH_BITS),
                         .rotation = tc_real_rotation(flow->rotation),
                         .on = {(int32_t)flow->tool + 1},
                         .speed = tc_real(flow->speed, TC_PARAMETER_BITS),
                         .density = tc_real(flow->density, TC_PARAMETER_BITS),
                         .turbulence = tc_real(flow->turbulence, TC_PARAMETER_BITS),
                         .frequency = tc_real(flow->frequency, TC_PARAMETER_BITS),
                         .noise = tc_real(flow->noise, TC_PARAMETER_BITS),
                         .seed = flow->seed,
                         .disabled = flow->is_off};
    while (shapes[def->zone] != flow->shape) def->zone++;
}
