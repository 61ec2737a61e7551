// A mounted tool's pose is a function of its four joints, so no move can take its shaft off the port. The joints count
// from the shaft's direction when it was mounted, which puts their poles a right angle away from where it works.
#include "api/rotations.h"
#include "api/world.h"

static const double most_insertion = 4, most_roll = 1e6;
// Nearer to the port than this, the tip says too little about the shaft's direction.
static const double port_clearance = 1e-4;
// A shaft that passes this near to the port needs no swing.
static const double in_line = 1e-7;
// A longer swing means that the tool was pointing at the port from outside.
static const double most_swing_degrees = 135;

static double degrees_of(double radians) { return radians * (180 / M_PI); }
static double between(double from, double to, double share) { return from * (1 - share) + to * share; }

static double degrees_between(tc_vec a, tc_vec b) {
    return degrees_of(atan2(tc_vec_length(tc_vec_cross(a, b)), tc_vec_dot(a, b)));
}

static tc_status find_direction(const char *name, tc_vec value, tc_vec *direction, tc_error *error) {
    const double length = tc_vec_length(value);
    if (!isnormal(length))
        return TC_REFUSE(error, "%s is no direction: it has NaN or infinity in it, or its length is zero", name);
    *direction = tc_vec_scale(value, 1 / length);
    return TC_OK;
}

static tc_rotation gimbal(const tc_mount *mount, tc_joints joints) {
    return tc_compose(tc_rotation_of((tc_turn){mount->up, joints.yaw}),
                      tc_rotation_of((tc_turn){tc_vec_cross(mount->forward, mount->up), joints.pitch}));
}

static tc_vec reach_of(const tc_mount *mount) {
    return tc_vec_scale(tc_turned(gimbal(mount, mount->joints), mount->forward), mount->joints.insertion);
}

// An angle that the reach leaves undecided stays as it is.
static void aim(tc_mount *mount, tc_vec reach) {
    const double ahead = tc_vec_dot(reach, mount->forward),
                 aside = tc_vec_dot(reach, tc_vec_cross(mount->up, mount->forward)),
                 level = sqrt(ahead * ahead + aside * aside);
    tc_joints *joints = &mount->joints;
    joints->insertion = tc_vec_length(reach);
    if (level > in_line) joints->yaw = degrees_of(atan2(aside, ahead));
    if (joints->insertion > in_line) joints->pitch = degrees_of(atan2(tc_vec_dot(reach, mount->up), level));
}

tc_status tc_mount_advance(tc_mount *mount, double share, tc_move_command *pose, tc_error *error) {
    const tc_joints from = mount->from, to = mount->to;
    if (mount->follows_line)
        aim(mount, tc_vec_add(tc_vec_scale(mount->from_reach, 1 - share), tc_vec_scale(mount->to_reach, share)));
    else
        mount->joints = (tc_joints){.yaw = between(from.yaw, to.yaw, share),
                                    .pitch = between(from.pitch, to.pitch, share),
                                    .insertion = between(from.insertion, to.insertion, share)};
    mount->joints.roll = between(from.roll, to.roll, share);
    const tc_rotation rolled = tc_compose(tc_rotation_of((tc_turn){mount->forward, mount->joints.roll}), mount->home);
    const tc_rotation rotation = tc_compose(gimbal(mount, mount->joints), rolled);
    const tc_vec origin = tc_vec_sub(tc_vec_add(mount->port, reach_of(mount)), tc_turned(rotation, mount->tip));
    TC_TRY(tc_quantise_rotation("the steer", rotation, &pose->rotation, error));
    return tc_quantise_position("the move to", origin, &pose->position, error);
}

tc_mount_def tc_default_mount_def(void) { return (tc_mount_def){0}; }
tc_steer_def tc_default_steer_def(void) { return (tc_steer_def){.wait = true}; }

// The tool's shaft and tip in its own frame, as given or as its shape suggests.
static tc_status find_shaft(const tc_tool_state *tool, const tc_mount_def *def, tc_vec *axis, tc_vec *tip,
                            tc_error *error) {
    *axis = (tc_vec){0, -1, 0};
    *tip = (tc_vec){0, 0, 0};
    if (tool->kind == TC_TOOL_SCISSORS) {
        *axis = (tc_vec){1, 0, 0};
        tip->x = tc_real(tool->blade.reach, TC_LENGTH_BITS);
    } else if (tool->kind == TC_TOOL_GRASPER) {
        *axis = (tc_vec){1, 0, 0};
        tip->x = tc_real(tool->solid.half_size.e[0], TC_LENGTH_BITS);
    } else if (tool->kind == TC_TOOL_SCALPEL) {
        const tc_xyz to_tip = tc_rotate(&tool->blade.edge.rotation, tc_xyz_of(0, 0, -TC_ONE(TC_UNIT_BITS)));
        *axis = tc_real_vec(to_tip, TC_UNIT_BITS);
        *tip = tc_real_vec(tool->blade.edge.origin, TC_LENGTH_BITS);
    }
    TC_TRY(find_direction("axis", def->has_axis ? def->axis : *axis, axis, error));
    if (tool->kind == TC_TOOL_PROBE && tool->solid.kind == TC_SOLID_CAPSULE && axis->x == 0 && axis->z == 0)
        *tip = tc_vec_scale(
            *axis, tc_real(axis->y < 0 ? -tool->collider.form.form.lower.e[1] : tool->collider.form.form.upper.e[1],
                           TC_LENGTH_BITS));
    if (def->has_tip) *tip = def->tip;
    tc_xyz unused;
    return tc_quantise_vec("tip", *tip, -most_insertion, most_insertion, 0, &unused, error);
}

static tc_status find_up(const tc_mount_def *def, tc_mount *mount, tc_error *error) {
    const bool is_upright = fabs(mount->forward.y) > cos(10 * M_PI / 180);
    tc_vec up = is_upright ? (tc_vec){0, 0, -1} : (tc_vec){0, 1, 0};
    if (def->has_up) TC_TRY(find_direction("up", def->up, &up, error));
    up = tc_vec_sub(up, tc_vec_scale(mount->forward, tc_vec_dot(up, mount->forward)));
    if (tc_vec_length(up) < 1e-3)
        return TC_REFUSE(error, "up lies along the shaft: give a direction across it, or leave it out");
    return find_direction("up", up, &mount->up, error);
}

// `swing` turns the tool about its tip until its shaft passes through the port.
static tc_status plan_mount(const tc_tool_state *tool, const tc_mount_def *def, tc_mount *mount, tc_move_def *swing,
                            tc_error *error) {
    tc_xyz unused;
    tc_vec axis;
    TC_TRY(tc_quantise_position("port", def->port, &unused, error));
    TC_TRY(find_shaft(tool, def, &axis, &mount->tip, error));
    const tc_rotation rotation = tc_real_rotation(tool->placement.rotation);
    swing->about = tc_vec_add(tc_real_vec(tool->placement.position, TC_LENGTH_BITS), tc_turned(rotation, mount->tip));
    const tc_vec shaft = tc_turned(rotation, axis), reach = tc_vec_sub(swing->about, def->port);
    mount->joints.insertion = tc_vec_length(reach);
    if (mount->joints.insertion > in_line && degrees_between(shaft, reach) > most_swing_degrees)
        return TC_REFUSE(error, "the tip is short of the port: move it through first, or give the axis toward the tip");
    if (tc_vec_length(tc_vec_cross(shaft, reach)) > in_line)
        swing->turn = (tc_turn){tc_vec_cross(shaft, reach), degrees_between(shaft, reach)};
    mount->home = tc_compose(tc_rotation_of(swing->turn), rotation);
    TC_TRY(find_direction("axis", tc_turned(mount->home, axis), &mount->forward, error));
    return find_up(def, mount, error);
}

tc_status tc_tool_mount(tc_world *world, tc_tool tool, const tc_mount_def *def, tc_error *error) {
    TC_TRY(tc_world_check_usable(world, tool, error));
    if (tc_is_free(&world->sim->tools[tool.id - 1])) return TC_REFUSE(error, "a tool with a mass cannot be mounted");
    tc_mount mount = {.is_mounted = true, .port = def->port};
    tc_move_def swing = {.has_about = true, .time = def->time};
    tc_motion motion = {0};
    TC_TRY(tc_check_number("time", def->time, 0, 1e9, error));
    TC_TRY(plan_mount(&world->sim->tools[tool.id - 1], def, &mount, &swing, error));
    if (swing.turn.degrees != 0) TC_TRY(tc_world_plan_move(world, tool, &swing, &motion, error));
    world->mounts[tool.id - 1] = mount;
    world->motions[tool.id - 1] = motion;
    return tc_world_advance(world, motion.steps, error);
}

static tc_status check_mounted(const tc_world *world, tc_tool tool, tc_error *error) {
    TC_TRY(tc_world_check_tool(world, tool, error));
    if (world->mounts[tool.id - 1].is_mounted) return TC_OK;
    return TC_REFUSE(error, "'%s' is not mounted", world->sim->tools[tool.id - 1].name);
}

tc_status tc_tool_unmount(tc_world *world, tc_tool tool, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(check_mounted(world, tool, error));
    world->mounts[tool.id - 1] = (tc_mount){0};
    world->motions[tool.id - 1] = (tc_motion){0};
    return TC_OK;
}

static tc_status plan_line(tc_mount *mount, tc_vec tip, tc_error *error) {
    tc_xyz unused;
    TC_TRY(tc_quantise_position("the tip's goal", tip, &unused, error));
    mount->from_reach = reach_of(mount);
    mount->to_reach = tc_vec_sub(tip, mount->port);
    // A tip that starts at the port may leave it, though not backward.
    const tc_vec way = tc_vec_sub(mount->to_reach, mount->from_reach);
    const double approach = -tc_vec_dot(tc_turned(gimbal(mount, mount->joints), mount->forward), way);
    if (approach <= 0) return TC_OK;
    const double share = fmin(approach * mount->joints.insertion / tc_vec_dot(way, way), 1);
    if (tc_vec_length(tc_vec_add(mount->from_reach, tc_vec_scale(way, share))) >= port_clearance) return TC_OK;
    return TC_REFUSE(error, "the tip would pass through the port, where the shaft has no direction: steer by insertion "
                            "to draw it back that far");
}

static tc_status set_joint(const char *name, double value, double least, double most, double *joint, tc_error *error) {
    *joint = value;
    return tc_check_number(name, value, least, most, error);
}

static tc_status plan_steer(tc_mount *mount, const tc_steer_def *def, tc_error *error) {
    if (def->has_tip && (def->has_yaw || def->has_pitch || def->has_insertion))
        return TC_REFUSE(error, "give tip, or yaw, pitch and insertion, not both");
    tc_joints *to = &mount->to;
    *to = mount->from = mount->joints;
    if (def->has_yaw) TC_TRY(set_joint("yaw", def->joints.yaw, -180, 180, &to->yaw, error));
    if (def->has_pitch) TC_TRY(set_joint("pitch", def->joints.pitch, -90, 90, &to->pitch, error));
    if (def->has_roll) TC_TRY(set_joint("roll", def->joints.roll, -most_roll, most_roll, &to->roll, error));
    if (def->has_insertion)
        TC_TRY(set_joint("insertion", def->joints.insertion, 0, most_insertion, &to->insertion, error));
    mount->follows_line = def->has_tip;
    return def->has_tip ? plan_line(mount, def->tip, error) : TC_OK;
}

// On a copy of the mount, since an arc can leave the world and come back.
static tc_status rehearse(tc_mount mount, const tc_motion *motion, tc_error *error) {
    const double degrees = fabs(mount.to.yaw - mount.from.yaw) + fabs(mount.to.pitch - mount.from.pitch) +
                           fabs(mount.to.roll - mount.from.roll);
    TC_TRY(tc_motion_check_turn(motion, degrees, error));
    tc_move_command pose;
    for (int64_t step = 1; step <= motion->steps; step++)
        TC_TRY(tc_mount_advance(&mount, tc_motion_share(motion, step), &pose, error));
    return TC_OK;
}

tc_status tc_tool_steer(tc_world *world, tc_tool tool, const tc_steer_def *def, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(check_mounted(world, tool, error));
    tc_mount mount = world->mounts[tool.id - 1];
    tc_motion motion = {.is_steered = true, .ease = def->ease};
    TC_TRY(tc_world_count_steps(world, "time", def->time, &motion.steps, error));
    TC_TRY(tc_world_check_time(world, motion.steps, error));
    TC_TRY(plan_steer(&mount, def, error));
    TC_TRY(rehearse(mount, &motion, error));
    world->mounts[tool.id - 1] = mount;
    world->motions[tool.id - 1] = motion;
    return def->wait ? tc_world_advance(world, motion.steps, error) : TC_OK;
}

tc_status tc_move_tip(tc_world *world, tc_tool tool, const tc_move_def *move, tc_error *error) {
    if (move->has_rotation || move->has_about || move->turn.degrees != 0)
        return TC_REFUSE(error, "'%s' is mounted, so it turns only about its port: steer it, or unmount it",
                         world->sim->tools[tool.id - 1].name);
    const tc_mount *mount = &world->mounts[tool.id - 1];
    const tc_vec tip = move->has_to ? move->to : tc_vec_add(tc_vec_add(mount->port, reach_of(mount)), move->by);
    const tc_steer_def steer = {
        .has_tip = true, .tip = tip, .time = move->time, .ease = move->ease, .wait = move->wait};
    return tc_tool_steer(world, tool, &steer, error);
}

tc_status tc_tool_get_joints(const tc_world *world, tc_tool tool, tc_joints *joints, tc_vec *tip, tc_error *error) {
    TC_TRY(check_mounted(world, tool, error));
    const tc_mount *mount = &world->mounts[tool.id - 1];
    if (joints) *joints = mount->joints;
    if (tip) *tip = tc_vec_add(mount->port, reach_of(mount));
    return TC_OK;
}
