// Reading wrenches, and what is touching what.
#include "api/vectors.h"
#include "api/world.h"

static tc_wrench real_wrench(const tc_tool_state *tool, const tc_tool_wrench *wrench) {
    return (tc_wrench){tc_real_vec(wrench->force, TC_NEWTON_BITS), tc_real_vec(wrench->torque, TC_TORQUE_BITS),
                       tc_real_vec(tc_xyz_add(tool->placement.position, wrench->lever), TC_LENGTH_BITS)};
}

tc_status tc_tool_get_wrench(const tc_world *world, tc_tool tool, tc_wrench *wrench, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    *wrench = real_wrench(&world->sim->tools[tool.id - 1], &world->sim->tools[tool.id - 1].wrench);
    return TC_OK;
}

tc_status tc_tool_get_wrench_from(const tc_world *world, tc_tool tool, tc_tissue tissue, tc_wrench *wrench,
                                  tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_check_tool(world, tool, error));
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    *wrench = real_wrench(&world->sim->tools[tool.id - 1], &body->couplings[tool.id - 1].wrench);
    return TC_OK;
}

// The centres are averaged by the size of their forces.
tc_status tc_tissue_get_wrench(const tc_world *world, tc_tissue tissue, tc_wrench *wrench, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    *wrench = (tc_wrench){0};
    double total = 0;
    for (int32_t index = 0; index < world->sim->tool_count; index++) {
        const tc_tool_state *tool = &world->sim->tools[index];
        const tc_wrench own = real_wrench(tool, &body->couplings[index].wrench);
        const tc_vec origin = tc_real_vec(tool->placement.position, TC_LENGTH_BITS);
        const double weight = body->couplings[index].is_loaded ? tc_vec_length(own.force) : 0;
        wrench->force = tc_vec_add(wrench->force, own.force);
        wrench->torque = tc_vec_add(wrench->torque, tc_vec_add(own.torque, tc_vec_cross(origin, own.force)));
        wrench->centre = tc_vec_add(wrench->centre, tc_vec_scale(own.centre, weight));
        total += weight;
    }
    if (total > 0) wrench->centre = tc_vec_scale(wrench->centre, 1 / total);
    return TC_OK;
}

tc_contact tc_real_contact(const tc_meeting *meeting) {
    tc_contact contact = {.force = tc_real_vec(meeting->force, TC_NEWTON_BITS),
                          .centre = tc_real_vec(meeting->centre, TC_LENGTH_BITS),
                          .peak = tc_real(meeting->peak, TC_NEWTON_BITS),
                          .first_step = meeting->first_step};
    const int32_t first = meeting->parties[0], second = meeting->parties[1];
    *(first < TC_MAX_BODIES ? &contact.other_tissue.id : &contact.tool.id) = first % TC_MAX_BODIES + 1;
    *(second < TC_MAX_BODIES ? &contact.tissue.id : &contact.other_tool.id) = second % TC_MAX_BODIES + 1;
    return contact;
}

bool tc_get_contact(const tc_world *world, int index, tc_contact *contact) {
    if (index < 0 || index >= world->sim->meetings.count) return false;
    *contact = tc_real_contact(&world->sim->meetings.items[index]);
    return true;
}
