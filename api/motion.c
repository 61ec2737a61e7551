// Turns a move into one quantised pose for each of its steps.
#include "api/rotations.h"
#include "api/world.h"

// Within a step a tool turns by the shorter way, which for more than this is not the way that was asked for.
static const double most_degrees_a_step = 180;

tc_rotation tc_rotation_of(tc_turn turn) {
    if (turn.degrees == 0) return (tc_rotation){.w = 1};
    const double half = turn.degrees * (M_PI / 360), length = tc_vec_length(turn.axis);
    if (!(length > 0)) return (tc_rotation){0};
    const tc_vec part = tc_vec_scale(turn.axis, sin(half) / length);
    return (tc_rotation){cos(half), part.x, part.y, part.z};
}

tc_turn tc_turn_of(tc_rotation rotation) {
    const tc_vec axis = tc_vec_scale(tc_vector_part(rotation), rotation.w < 0 ? -1 : 1);
    if (rotation.w == 0 && tc_vec_length(axis) == 0) return (tc_turn){.degrees = NAN};
    return (tc_turn){axis, atan2(tc_vec_length(axis), fabs(rotation.w)) * (360 / M_PI)};
}

double tc_motion_share(const tc_motion *motion, int64_t step) {
    const double time = (double)step / (double)motion->steps;
    return motion->ease ? time * time * (3 - 2 * time) : time;
}

tc_status tc_motion_check_turn(const tc_motion *motion, double degrees, tc_error *error) {
    if (fabs(degrees) * (motion->ease && motion->steps > 1 ? 1.5 : 1) <= most_degrees_a_step * (double)motion->steps)
        return TC_OK;
    return TC_REFUSE(error, "a tool may turn at most %g degrees in a step: give the move more time",
                     most_degrees_a_step);
}

static tc_status pose_at(const tc_motion *motion, int64_t step, tc_move_command *pose, tc_error *error) {
    const double share = tc_motion_share(motion, step);
    const tc_rotation turned = tc_rotation_of((tc_turn){motion->turn.axis, motion->turn.degrees * share});
    const tc_vec start = tc_real_vec(motion->start.position, TC_LENGTH_BITS);
    const tc_vec way =
        tc_vec_add(tc_swing(turned, tc_vec_sub(start, motion->pivot)), tc_vec_scale(motion->shift, share));
    pose->rotation = motion->start.rotation;
    if (motion->turn.degrees != 0)
        TC_TRY(tc_quantise_rotation("turn", tc_compose(turned, tc_real_rotation(motion->start.rotation)),
                                    &pose->rotation, error));
    return tc_quantise_position("the move to", tc_vec_add(start, way), &pose->position, error);
}

tc_move_def tc_default_move_def(void) { return (tc_move_def){.rotation = {.w = 1}, .wait = true}; }

static tc_status plan_motion(const tc_move_def *move, tc_motion *motion, tc_error *error) {
    const tc_vec start = tc_real_vec(motion->start.position, TC_LENGTH_BITS);
    tc_xyz position;
    tc_quaternion rotation;
    motion->turn = move->turn;
    if (move->has_rotation) {
        TC_TRY(tc_quantise_rotation("rotation", move->rotation, &rotation, error));
        const tc_rotation from = tc_real_rotation(motion->start.rotation);
        motion->turn = tc_turn_of(tc_compose(tc_real_rotation(rotation), tc_inverse(from)));
    }
    TC_TRY(tc_quantise_rotation("turn", tc_rotation_of(motion->turn), &rotation, error));
    TC_TRY(tc_motion_check_turn(motion, motion->turn.degrees, error));
    motion->pivot = move->has_about ? move->about : start;
    TC_TRY(tc_quantise_position("about", motion->pivot, &position, error));
    TC_TRY(move->has_to ? tc_quantise_position("to", move->to, &position, error)
                        : tc_quantise_vec("by", move->by, -1e6, 1e6, 0, &position, error));
    const tc_vec swung = tc_vec_add(start, tc_swing(tc_rotation_of(motion->turn), tc_vec_sub(start, motion->pivot)));
    motion->shift = move->has_to ? tc_vec_sub(move->to, swung) : move->by;
    // Only an arc can leave the world and come back.
    tc_move_command pose;
    for (int64_t step = motion->steps; step >= (move->has_about ? 1 : motion->steps); step--)
        TC_TRY(pose_at(motion, step, &pose, error));
    return TC_OK;
}

tc_status tc_world_plan_move(const tc_world *world, tc_tool tool, const tc_move_def *move, tc_motion *motion,
                             tc_error *error) {
    *motion = (tc_motion){.start = world->sim->tools[tool.id - 1].placement, .ease = move->ease};
    TC_TRY(tc_world_count_steps(world, "time", move->time, &motion->steps, error));
    TC_TRY(tc_world_check_time(world, motion->steps, error));
    return plan_motion(move, motion, error);
}

tc_status tc_tool_move(tc_world *world, tc_tool tool, const tc_move_def *move, tc_error *error) {
    TC_TRY(tc_world_check_usable(world, tool, error));
    if (world->mounts[tool.id - 1].is_mounted) return tc_move_tip(world, tool, move, error);
    tc_motion motion;
    TC_TRY(tc_world_plan_move(world, tool, move, &motion, error));
    world->motions[tool.id - 1] = motion;
    return move->wait ? tc_world_advance(world, motion.steps, error) : TC_OK;
}

tc_status tc_world_work_jaws(tc_world *world, tc_tool tool, double closure, double time, bool wait, tc_error *error) {
    TC_TRY(tc_world_check_usable(world, tool, error));
    tc_jaw_motion motion = {.from = world->sim->tools[tool.id - 1].blade.closure};
    TC_TRY(tc_quantise("the closure", closure, 0, 1, TC_PARAMETER_BITS, &motion.to, error));
    TC_TRY(tc_world_count_steps(world, "time", time, &motion.steps, error));
    TC_TRY(tc_world_check_time(world, motion.steps, error));
    world->jaw_motions[tool.id - 1] = motion;
    return wait ? tc_world_advance(world, motion.steps, error) : TC_OK;
}

tc_status tc_world_submit_motions(tc_world *world, tc_error *error) {
    for (int32_t tool = 0; tool < world->sim->tool_count; tool++) {
        tc_jaw_motion *jaws = &world->jaw_motions[tool];
        if (jaws->steps_done < jaws->steps) {
            const int64_t closure = jaws->from + tc_mul_div(jaws->to - jaws->from, ++jaws->steps_done, jaws->steps);
            TC_TRY(
                tc_world_submit(world, &(tc_command){.kind = TC_COMMAND_set_jaws, .set_jaws = {tool, closure}}, error));
        }
        tc_motion *motion = &world->motions[tool];
        if (motion->steps_done == motion->steps) continue;
        tc_command command = {.kind = TC_COMMAND_move, .move = {.tool = tool}};
        const int64_t step = ++motion->steps_done;
        TC_TRY(motion->is_steered
                   ? tc_mount_advance(&world->mounts[tool], tc_motion_share(motion, step), &command.move, error)
                   : pose_at(motion, step, &command.move, error));
        TC_TRY(tc_world_submit(world, &command, error));
    }
    return tc_world_submit_poses(world, error);
}

bool tc_world_has_motion(const tc_world *world) {
    for (int32_t tool = 0; tool < world->sim->tool_count; tool++)
        if (world->motions[tool].steps_done < world->motions[tool].steps ||
            world->jaw_motions[tool].steps_done < world->jaw_motions[tool].steps)
            return true;
    return tc_world_is_posing(world);
}
