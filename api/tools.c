// Making, working and reading tools.
#include "engine/tools/tools.h"
#include "api/vectors.h"
#include "api/world.h"

tc_shape tc_default_shape(void) { return (tc_shape){.rotation = {.w = 1}}; }
tc_probe_def tc_default_probe_def(void) { return (tc_probe_def){.shape = tc_default_shape(), .friction = 0.3}; }
tc_forceps_def tc_default_forceps_def(void) { return (tc_forceps_def){.rotation = {.w = 1}, .radius = 0.005}; }

tc_status tc_world_check_tool(const tc_world *world, tc_tool tool, tc_error *error) {
    return tool.id >= 1 && tool.id <= world->sim->tool_count ? TC_OK : TC_REFUSE(error, "this world has no such tool");
}

tc_status tc_world_check_usable(const tc_world *world, tc_tool tool, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_world_check_tool(world, tool, error));
    return tc_check_tool(world->sim, tool.id - 1, error);
}

tc_status tc_world_add_tool(tc_world *world, const tc_command *command, tc_tool *tool, tc_error *error) {
    if (command->name) TC_TRY(tc_check_name("name", command->name, error));
    TC_TRY(tc_world_submit(world, command, error));
    tool->id = world->sim->tool_count;
    return TC_OK;
}

static tc_status submit_pin(tc_world *world, tc_tissue tissue, tc_solid solid, tc_placement placement, const char *name,
                            tc_tool *pin, tc_error *error) {
    const tc_body *body;
    TC_TRY(tc_world_find_tissue(world, tissue, &body, error));
    const tc_command command = {
        .kind = TC_COMMAND_add_pin,
        .name = name,
        .add_pin = {body->index, solid.kind, solid.half_size, solid.radius, placement.position, placement.rotation}};
    return tc_world_add_tool(world, &command, pin, error);
}

tc_status tc_pin_shape(tc_world *world, tc_tissue tissue, const tc_shape *region, const char *name, tc_tool *pin,
                       tc_error *error) {
    tc_solid solid;
    tc_placement placement;
    TC_TRY(tc_quantise_shape(region, &solid, &placement, error));
    return submit_pin(world, tissue, solid, placement, name, pin, error);
}

// A region may reach past the world, even to infinity, to mean "all the way".
tc_status tc_pin_box(tc_world *world, tc_tissue tissue, tc_vec min, tc_vec max, const char *name, tc_tool *pin,
                     tc_error *error) {
    const double lower[] = {min.x, min.y, min.z}, upper[] = {max.x, max.y, max.z},
                 edge = tc_real(TC_WORLD_EDGE, TC_LENGTH_BITS);
    tc_solid solid = {.kind = TC_SOLID_BOX};
    tc_placement placement = {.rotation = {{TC_ONE(TC_UNIT_BITS)}}};
    for (int axis = 0; axis < 3; axis++) {
        TC_TRY(tc_check_number("min", lower[axis], -INFINITY, INFINITY, error));
        TC_TRY(tc_check_number("max", upper[axis], -INFINITY, INFINITY, error));
        if (lower[axis] > upper[axis]) return TC_REFUSE(error, "min is above max along %c", "xyz"[axis]);
        if (lower[axis] > edge || upper[axis] < -edge)
            return TC_REFUSE(error, "the region is outside the world, which ends %g m from the origin along each axis",
                             edge);
        const int64_t from = llround(ldexp(fmax(lower[axis], -edge), TC_LENGTH_BITS - 1)),
                      to = llround(ldexp(fmin(upper[axis], edge), TC_LENGTH_BITS - 1));
        placement.position.e[axis] = from + to;
        solid.half_size.e[axis] = to - from;
    }
    return submit_pin(world, tissue, solid, placement, name, pin, error);
}

tc_status tc_forceps_create(tc_world *world, const tc_forceps_def *def, tc_tool *forceps, tc_error *error) {
    const tc_shape reach = {.kind = TC_SPHERE, .radius = def->radius, .at = def->at, .rotation = def->rotation};
    tc_solid solid;
    tc_placement placement;
    TC_TRY(tc_quantise_shape(&reach, &solid, &placement, error));
    const tc_command command = {.kind = TC_COMMAND_add_forceps,
                                .name = def->name,
                                .add_forceps = {placement.position, placement.rotation, solid.radius}};
    return tc_world_add_tool(world, &command, forceps, error);
}

tc_status tc_frame_create(tc_world *world, tc_vec at, tc_rotation rotation, const char *name, tc_tool *frame,
                          tc_error *error) {
    tc_command command = {.kind = TC_COMMAND_add_frame, .name = name};
    TC_TRY(tc_quantise_position("at", at, &command.add_frame.position, error));
    TC_TRY(tc_quantise_rotation("rotation", rotation, &command.add_frame.rotation, error));
    return tc_world_add_tool(world, &command, frame, error);
}

tc_status tc_tool_close(tc_world *world, tc_tool tool, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    if (tc_is_scissors(world, tool) || tc_is_grasper(world, tool))
        return tc_world_work_jaws(world, tool, 1, 0, false, error);
    return tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_close, .close = {tool.id - 1}}, error);
}

tc_status tc_tool_open(tc_world *world, tc_tool tool, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    if (tc_is_scissors(world, tool) || tc_is_grasper(world, tool))
        return tc_world_work_jaws(world, tool, 0, 0, false, error);
    TC_TRY(tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_open, .open = {tool.id - 1}}, error));
    return tc_world_deliver_events(world, error);
}

tc_status tc_tool_remove(tc_world *world, tc_tool tool, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    TC_TRY(tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_remove, .remove = {tool.id - 1}}, error));
    world->motions[tool.id - 1] = (tc_motion){0};
    world->jaw_motions[tool.id - 1] = (tc_jaw_motion){0};
    world->mounts[tool.id - 1] = (tc_mount){0};
    return tc_world_deliver_events(world, error);
}

tc_status tc_tool_get_pose(const tc_world *world, tc_tool tool, tc_vec *position, tc_rotation *rotation,
                           tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    const tc_placement *placement = &world->sim->tools[tool.id - 1].placement;
    if (position) *position = tc_real_vec(placement->position, TC_LENGTH_BITS);
    if (rotation) *rotation = tc_real_rotation(placement->rotation);
    return TC_OK;
}

tc_status tc_tool_get_velocity(const tc_world *world, tc_tool tool, tc_vec *velocity, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    *velocity = tc_real_vec(world->sim->tools[tool.id - 1].collider.flight.state.velocity, TC_FREE_SPEED_BITS);
    return TC_OK;
}
