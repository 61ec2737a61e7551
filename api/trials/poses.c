// Where a tool that follows a trial is, at any time.
#include "api/quantise.h"
#include "api/rotations.h"
#include "api/trials/trial.h"

tc_follower tc_default_follower(void) { return (tc_follower){.rotation = {.w = 1}, .rotate = true}; }

tc_status tc_find_followed(const tc_trial *trial, const tc_follower *follower, const tc_tracked_tool **tool,
                           tc_error *error) {
    const tc_tracking *tracking = &trial->tracking;
    int index = 0;
    if (!follower->name && tracking->tool_count > 1)
        return TC_REFUSE(error, "the motion has %d tools: give the name of one, such as '%s'", tracking->tool_count,
                         tracking->tools[0].name);
    if (follower->name) TC_TRY(tc_choose_tracked_tool(tracking, tc_slice_of(follower->name), &index, error));
    *tool = &tracking->tools[index];
    TC_TRY(tc_quantise_vec("offset", follower->offset, -2, 2, 0, &(tc_xyz){0}, error));
    TC_TRY(tc_quantise_rotation("rotation", follower->rotation, &(tc_quaternion){0}, error));
    if (!follower->has_gripper) return TC_OK;
    if (!(*tool)->has_gripper) return TC_REFUSE(error, "'%s' has no gripper angle in this file", (*tool)->name);
    const double span = follower->open - follower->shut;
    return isfinite(span) && span != 0 ? TC_OK
                                       : TC_REFUSE(error, "a gripper's open and shut must be two different angles");
}

int32_t tc_sample_by(const tc_trial *trial, const tc_tracked_tool *tool, int64_t time) {
    int32_t low = 0, high = tool->samples.count - 1;
    while (low < high) {
        const int32_t middle = high - (high - low) / 2;
        if (tc_time_of_sample(trial, tool, middle) <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static tc_vec position_of(const tc_motion_sample *sample) {
    return (tc_vec){sample->position[0], sample->position[1], sample->position[2]};
}

static tc_rotation rotation_of(const tc_motion_sample *sample) {
    return (tc_rotation){sample->attitude[0], sample->attitude[1], sample->attitude[2], sample->attitude[3]};
}

tc_followed_pose tc_follow(const tc_trial *trial, const tc_tracked_tool *tool, const tc_follower *follower,
                           int64_t time) {
    const int32_t before = tc_sample_by(trial, tool, time),
                  after = (int32_t)tc_min(before + 1, tool->samples.count - 1);
    const tc_motion_sample *from = &tool->samples.items[before], *to = &tool->samples.items[after];
    const int64_t start = tc_time_of_sample(trial, tool, before), span = tc_time_of_sample(trial, tool, after) - start;
    const double share = time > start && span > 0 ? (double)(time - start) / (double)span : 0;
    const tc_vec place =
        tc_vec_add(position_of(from), tc_vec_scale(tc_vec_sub(position_of(to), position_of(from)), share));
    tc_turn turn = tc_turn_of(tc_compose(rotation_of(to), tc_inverse(rotation_of(from))));
    turn.degrees *= share;
    const tc_rotation tracked = tc_compose(tc_rotation_of(turn), rotation_of(from));
    const tc_registration *placing = &trial->placing;
    const tc_vec origin = tc_vec_add(place, tc_turned(tracked, follower->offset));
    return (tc_followed_pose){
        tc_vec_add(placing->shift, tc_vec_scale(tc_turned(placing->rotation, origin), placing->scale)),
        tc_compose(placing->rotation, tc_compose(tracked, tc_rotation_of(tc_turn_of(follower->rotation)))),
        from->gripper + (to->gripper - from->gripper) * share};
}

tc_status tc_trial_get_pose(const tc_trial *trial, const tc_follower *follower, double time, tc_vec *position,
                            tc_rotation *rotation, tc_error *error) {
    const tc_tracked_tool *tool;
    TC_TRY(tc_find_followed(trial, follower, &tool, error));
    TC_TRY(tc_check_number("time", time, 0, tc_trial_get_facts(trial).duration, error));
    const tc_followed_pose pose = tc_follow(trial, tool, follower, llround(time * 1e9));
    if (position) *position = pose.position;
    if (rotation) *rotation = pose.rotation;
    return TC_OK;
}
