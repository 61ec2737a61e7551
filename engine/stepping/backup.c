#include "engine/stepping/backup.h"

#include <stdlib.h>
#include <string.h>

typedef enum transfer { MEASURE, SAVE, RESTORE } transfer;

static size_t transfer_state(tc_sim *sim, transfer direction) {
    size_t used = 0;
    for (int32_t i = 0; i < sim->body_count; i++)
        for (int array = 0; array < TC_ARRAY_COUNT && sim->bodies[i]->is_awake; array++) {
            const tc_array_info *info = &tc_arrays[array];
            if (info->role != TC_STATE) continue;
            const tc_range range = tc_body_range(sim->bodies[i], info->domain);
            const size_t bytes = (size_t)(range.end - range.first) * info->element_size;
            for (int component = 0; component < info->components; component++, used += bytes) {
                char *live =
                    (char *)tc_scene_array(&sim->scene, array, component) + (size_t)range.first * info->element_size;
                if (direction == SAVE && array == TC_ARRAY_position) sim->bodies[i]->saved_positions[component] = used;
                if (direction == SAVE) memcpy((char *)sim->backup + used, live, bytes);
                if (direction == RESTORE) memcpy(live, (char *)sim->backup + used, bytes);
            }
        }
    return used;
}

tc_status tc_back_up_state(tc_sim *sim, tc_error *error) {
    const size_t size = transfer_state(sim, MEASURE);
    if (size > sim->backup_size) {
        free(sim->backup);
        sim->backup = malloc(size);
        sim->backup_size = sim->backup ? size : 0;
        if (!sim->backup) return TC_NO_MEMORY(error);
    }
    transfer_state(sim, SAVE);
    return TC_OK;
}

void tc_restore_state(tc_sim *sim) {
    transfer_state(sim, RESTORE);
    sim->changed |= TC_STATE;
}

void tc_starting_positions(const tc_sim *sim, const tc_body *body, const int32_t *start[3]) {
    for (int axis = 0; axis < 3; axis++)
        start[axis] = body->is_awake ? (const int32_t *)sim->backup + body->saved_positions[axis] / sizeof(int32_t)
                                     : sim->scene.position[axis] + tc_body_range(body, TC_NODES).first;
}
