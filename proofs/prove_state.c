// The build's check that every state array is hashed and checkpointed. It changes one bit of each in a small world,
// and sees the state hash change, and the bit come back from a checkpoint.
#include <stdio.h>

#include "engine/hash.h"
#include "engine/materials/grains.h"
#include "engine/state/state.h"

// It has nodes, surface points, grains, and a tool for a point to touch.
static tc_status make_world(tc_sim **sim, tc_error *error) {
    const int64_t voxel = TC_METRES(1) / 128;
    const tc_quaternion upright = {{TC_ONE(TC_UNIT_BITS), 0, 0, 0}};
    const tc_command commands[] = {
        {.kind = TC_COMMAND_add_tissue,
         .add_tissue = {.size = tc_xyz_all(2 * voxel),
                        .voxel = voxel,
                        .rotation = upright,
                        .young = TC_Q16(1000),
                        .density = TC_Q16(1000),
                        .mass_scale = TC_Q16(1)}},
        {.kind = TC_COMMAND_set_prestrain, .set_prestrain = {.prestrain = tc_xyz_all(TC_WHOLE_STRAIN / 16)}},
        {.kind = TC_COMMAND_add_forceps, .add_forceps = {.rotation = upright, .radius = voxel}}};
    tc_backend *backend;
    TC_TRY(tc_backend_create("scalar", 1, &backend, error));
    TC_TRY(tc_sim_create(backend, sim, error));
    for (size_t i = 0; i < TC_COUNT_OF(commands); i++) TC_TRY(tc_sim_apply(*sim, &commands[i], error));
    return TC_OK;
}

// The lowest byte of the body's first element.
static uint8_t *first_byte(const tc_sim *sim, int array, int component) {
    const tc_layout *layout = &sim->bodies[0]->layout;
    const tc_domain domain = tc_arrays[array].domain;
    const int32_t place = domain == TC_NODES    ? layout->slot_of_node.items[0]
                          : domain == TC_POINTS ? layout->points.first
                                                : tc_grain_of(layout, 0);
    return (uint8_t *)tc_scene_array(&sim->scene, array, component) + (size_t)place * tc_arrays[array].element_size;
}

static uint64_t flip_and_hash(tc_sim *sim, int array, int component) {
    *first_byte(sim, array, component) ^= 1;
    sim->bodies[0]->hashes_are_current = false;
    tc_hash_state(sim);
    return sim->state_hash;
}

static tc_status check_component(tc_sim *sim, int array, int component, tc_error *error) {
    const char *name = tc_arrays[array].name;
    const uint64_t changed = flip_and_hash(sim, array, component);
    const uint8_t saved = *first_byte(sim, array, component);
    tc_state_image image;
    tc_status status = tc_save_state(sim, &image, error);
    if (status == TC_OK && flip_and_hash(sim, array, component) == changed)
        status = TC_REFUSE(error, "the state array %s is not hashed", name);
    if (status == TC_OK) status = tc_rewind_state(sim, &image, error);
    tc_state_image_free(&image);
    TC_TRY(status);
    if (*first_byte(sim, array, component) != saved)
        return TC_REFUSE(error, "the state array %s is not checkpointed", name);
    return TC_OK;
}

// Hashes and checkpoints go by the stable ids of these three.
static tc_status check_domains(tc_error *error) {
    for (const tc_array_info *info = tc_arrays; info < tc_arrays + TC_ARRAY_COUNT; info++)
        if (info->role == TC_STATE && info->domain != TC_NODES && info->domain != TC_POINTS &&
            info->domain != TC_GRAINS)
            return TC_REFUSE(error, "the state array %s is not hashed or checkpointed: its elements have no stable ids",
                             info->name);
    return TC_OK;
}

static tc_status check_state(tc_sim **sim, tc_error *error) {
    TC_TRY(check_domains(error));
    TC_TRY(make_world(sim, error));
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        for (int component = 0; tc_arrays[array].role == TC_STATE && component < tc_arrays[array].components;
             component++)
            TC_TRY(check_component(*sim, array, component, error));
    return TC_OK;
}

int main(void) {
    tc_sim *sim = NULL;
    tc_error error;
    const tc_status status = check_state(&sim, &error);
    tc_sim_destroy(sim);
    if (status != TC_OK) fprintf(stderr, "error: %s\n", error.message);
    return status != TC_OK;
}
