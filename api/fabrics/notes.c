// The life of what the API keeps beside each fabric.
#include "api/fabrics/fabrics.h"

void tc_fabric_notes_free(tc_fabric_notes *notes) {
    tc_mesh_free(&notes->first_pose);
    tc_mesh_free(&notes->from);
    tc_mesh_free(&notes->to);
}

void tc_world_free_fabrics(tc_world *world) {
    TC_EACH(tc_fabric_notes, notes, world->fabrics) tc_fabric_notes_free(notes);
    free(world->fabrics.items);
}

tc_status tc_fabric_notes_copy(const tc_fabric_notes *notes, tc_fabric_notes *copy, tc_error *error) {
    *copy = (tc_fabric_notes){.earlier_turn = notes->earlier_turn, .motion = notes->motion};
    TC_TRY(tc_mesh_copy(&notes->first_pose, &copy->first_pose, error));
    if (!notes->from.vertices) return TC_OK;
    TC_TRY(tc_mesh_copy(&notes->from, &copy->from, error));
    return tc_mesh_copy(&notes->to, &copy->to, error);
}

tc_status tc_world_note_fabrics(tc_world *world, tc_error *error) {
    while (world->fabrics.count < world->sim->fabric_count) {
        const tc_fabric *fabric = world->sim->fabrics[world->fabrics.count];
        TC_APPEND(world->fabrics, error, (tc_fabric_notes){.earlier_turn = {.w = 1}});
        tc_mesh *pose = &world->fabrics.items[fabric->index].first_pose;
        TC_TRY(tc_mesh_allocate(pose, (int32_t)fabric->first_particles, 0, error));
        for (int32_t i = 0; i < pose->vertex_count; i++)
            for (int axis = 0; axis < 3; axis++)
                pose->vertices[i][axis] =
                    (int32_t)tc_shift(fabric->particles.items[i].made.e[axis], TC_LENGTH_BITS - TC_MESH_BITS);
    }
    return TC_OK;
}
