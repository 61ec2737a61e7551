// Making, working and reading graspers.
#include "api/colliders.h"

tc_grasper_def tc_default_grasper_def(void) {
    return (tc_grasper_def){.rotation = {.w = 1},
                            .length = 0.016,
                            .width = 0.005,
                            .opening = 0.012,
                            .friction = 0.3,
                            .collider = {.force = 1}};
}

tc_status tc_grasper_create(tc_world *world, const tc_grasper_def *def, tc_tool *grasper, tc_error *error) {
    static const double least = 1e-5, most = 1;
    tc_command command = {.kind = TC_COMMAND_add_grasper, .name = def->name, .add_grasper = {.opening = 0}};
    tc_add_grasper_command *to = &command.add_grasper;
    tc_collider_values values;
    TC_TRY(tc_quantise_position("at", def->at, &to->position, error));
    TC_TRY(tc_quantise_rotation("rotation", def->rotation, &to->rotation, error));
    TC_TRY(tc_quantise("a jaw's length", def->length, least, most, TC_LENGTH_BITS - 1, &to->half_size.e[0], error));
    TC_TRY(tc_quantise("a jaw's width", def->width, least, most, TC_LENGTH_BITS - 1, &to->half_size.e[2], error));
    to->half_size.e[1] = to->half_size.e[2] / 3;
    if (def->thickness != 0)
        TC_TRY(tc_quantise("a jaw's thickness", def->thickness, least, most, TC_LENGTH_BITS - 1, &to->half_size.e[1],
                           error));
    TC_TRY(tc_quantise("opening", def->opening, least, most, TC_LENGTH_BITS, &to->opening, error));
    TC_TRY(tc_quantise_collider(def->friction, &def->collider, true, &values, error));
    TC_COPY_COLLIDER(&values)
    return tc_world_add_tool(world, &command, grasper, error);
}

bool tc_is_grasper(const tc_world *world, tc_tool tool) {
    return tc_world_check_tool(world, tool, NULL) == TC_OK && world->sim->tools[tool.id - 1].kind == TC_TOOL_GRASPER;
}

static tc_status check_grasper(const tc_world *world, tc_tool tool, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    return tc_is_grasper(world, tool) ? TC_OK
                                      : TC_REFUSE(error, "'%s' is not a grasper", world->sim->tools[tool.id - 1].name);
}

tc_status tc_grasper_move(tc_world *world, tc_tool grasper, double closure, double time, bool wait, tc_error *error) {
    TC_TRY(check_grasper(world, grasper, error));
    return tc_world_work_jaws(world, grasper, closure, time, wait, error);
}

tc_status tc_grasper_get_state(const tc_world *world, tc_tool grasper, tc_grasper_state *state, tc_error *error) {
    TC_TRY(check_grasper(world, grasper, error));
    const tc_tool_state *tool = &world->sim->tools[grasper.id - 1];
    *state = (tc_grasper_state){tc_real(tool->collider.grip.offset - tool->solid.half_size.e[1], TC_LENGTH_BITS - 1),
                                tool->collider.grip.is_holding || tc_is_grasping_fabric(world, grasper)};
    return TC_OK;
}
