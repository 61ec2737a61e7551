#include "engine/cutting/blades.h"

#include <string.h>

#include "engine/cutting/cutting.h"
#include "engine/tissue/bodies.h"
#include "engine/tools/tools.h"

bool tc_has_blade(const tc_tool_state *tool) { return tool->kind == TC_TOOL_SCALPEL || tool->kind == TC_TOOL_SCISSORS; }

bool tc_is_cutting(const tc_tool_state *tool) {
    return tool->blade.is_cutting &&
           (tool->kind == TC_TOOL_SCALPEL || tool->blade.target_closure > tool->blade.closure);
}

bool tc_blade_moves(const tc_tool_state *tool) {
    return memcmp(&tool->placement, &tool->target, sizeof tool->target) != 0 ||
           tool->blade.closure != tool->blade.target_closure;
}

// A frame at `start` whose z runs along `direction`.
static tc_frame edge_frame(tc_xyz start, tc_xyz direction) {
    int least = 0;
    for (int axis = 1; axis < 3; axis++)
        if (tc_abs(direction.e[axis]) < tc_abs(direction.e[least])) least = axis;
    tc_xyz axes[3] = {[2] = direction};
    tc_xyz_split(tc_xyz_cross(tc_corner_offset(1 << least), direction, 0), &axes[0]);
    axes[1] = tc_xyz_cross(direction, axes[0], TC_UNIT_BITS);
    tc_frame frame = {.origin = start};
    for (int i = 0; i < 9; i++) frame.rotation.row[i / 3].e[i % 3] = axes[i % 3].e[i / 3];
    return frame;
}

// The shells are built now, so that the first step that cuts is no slower than the rest.
static tc_status add_blade(tc_sim *sim, const char *name, tc_tool_kind kind, tc_placement placement, tc_blade blade,
                           tc_error *error) {
    TC_TRY(tc_prepare_tool(sim, name, kind, (tc_solid){0}, placement, error));
    for (int32_t i = 0; i < sim->body_count; i++) TC_TRY(tc_need_shell(sim->bodies[i], error));
    sim->tools[sim->tool_count].blade = blade;
    return tc_count_tool(sim, error);
}

tc_status tc_add_scalpel(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_scalpel_command *scalpel = &command->add_scalpel;
    tc_xyz direction;
    const int64_t length = tc_xyz_split(tc_xyz_sub(scalpel->heel, scalpel->tip), &direction);
    if (length < TC_MIN_VOXEL)
        return TC_REFUSE(error, "the blade has zero length: the two ends of its edge must be at least 0.01 mm apart");
    const tc_blade blade = {
        .edge = edge_frame(scalpel->tip, direction), .length = length, .is_cutting = scalpel->cutting};
    return add_blade(sim, command->name, TC_TOOL_SCALPEL, (tc_placement){scalpel->position, scalpel->rotation}, blade,
                     error);
}

tc_status tc_add_scissors(tc_sim *sim, const tc_command *command, tc_error *error) {
    const tc_add_scissors_command *scissors = &command->add_scissors;
    const tc_blade blade = {.edge =
                                edge_frame(tc_xyz_of(0, -scissors->gape / 2, 0), tc_xyz_of(0, TC_ONE(TC_UNIT_BITS), 0)),
                            .length = scissors->gape,
                            .is_cutting = true,
                            .reach = scissors->reach};
    return add_blade(sim, command->name, TC_TOOL_SCISSORS, (tc_placement){scissors->position, scissors->rotation},
                     blade, error);
}

tc_status tc_set_cutting(tc_sim *sim, const tc_set_cutting_command *command, tc_error *error) {
    TC_TRY(tc_check_tool(sim, command->tool, error));
    tc_tool_state *tool = &sim->tools[command->tool];
    if (!tc_has_blade(tool)) return TC_REFUSE(error, "'%s' cannot cut: only scalpels and scissors can", tool->name);
    tool->blade.is_cutting = command->cutting;
    if (!command->cutting) tc_end_strokes(sim, -1, (int32_t)command->tool);
    return TC_OK;
}

tc_status tc_set_jaws(tc_sim *sim, const tc_set_jaws_command *command, tc_error *error) {
    TC_TRY(tc_check_tool(sim, command->tool, error));
    tc_tool_state *tool = &sim->tools[command->tool];
    if (tool->kind != TC_TOOL_SCISSORS && tool->kind != TC_TOOL_GRASPER)
        return TC_REFUSE(error, "'%s' has no jaws", tool->name);
    tool->blade.target_closure = command->closure;
    return TC_OK;
}

tc_frame tc_blade_frame(const tc_tool_state *tool, int64_t part, int64_t whole) {
    const tc_blade *blade = &tool->blade;
    const tc_frame held = tc_frame_between(&tool->placement, &tool->target, part, whole);
    const int64_t closure = blade->closure * (whole - part) + blade->target_closure * part;
    tc_xyz start = blade->edge.origin;
    start.e[0] += tc_mul_div(blade->reach, closure, TC_Q16(whole));
    tc_frame frame = {.origin = tc_to_world(&held, start)};
    for (int i = 0; i < 3; i++) frame.rotation.row[i] = tc_rotate_back(&blade->edge.rotation, held.rotation.row[i]);
    return frame;
}

void tc_blade_ends(const tc_tool_state *tool, tc_xyz ends[2]) {
    const tc_frame frame = tc_blade_frame(tool, 0, 1);
    ends[0] = frame.origin;
    ends[1] = tc_to_world(&frame, tc_xyz_of(0, 0, tool->blade.length));
}

// Which side of the thread the edge is on.
static int64_t side_of_thread(const tc_xyz ends[2]) { return tc_xyz_cross(ends[0], ends[1], TC_LENGTH_BITS - 16).e[2]; }

int tc_end_nearest_crossing(const tc_blade *blade, const tc_xyz start[2], const tc_xyz end[2]) {
    const int64_t before = side_of_thread(start), after = side_of_thread(end);
    if ((before < 0) == (after < 0)) return -1;
    tc_xyz at[2];
    for (int i = 0; i < 2; i++)
        at[i] = tc_xyz_add(start[i],
                           tc_xyz_ratio(tc_xyz_sub(end[i], start[i]), tc_abs(before), tc_abs(before) + tc_abs(after)));
    const int axis = tc_abs(at[1].e[1] - at[0].e[1]) > tc_abs(at[1].e[0] - at[0].e[0]);
    if ((at[0].e[axis] < 0) == (at[1].e[axis] < 0)) return -1;
    const int64_t along =
        at[0].e[2] + tc_mul_div(at[1].e[2] - at[0].e[2], tc_abs(at[0].e[axis]), tc_abs(at[1].e[axis] - at[0].e[axis]));
    return along < 0 || along > blade->length ? -1 : tc_abs(at[1].e[axis]) < tc_abs(at[0].e[axis]);
}
