#include "studio/hands/hand.h"

#include "api/rotations.h"

enum { MOST_WAYPOINTS = 1 << 16 };
static const float degrees_a_second = 540, easing_seconds = 0.035F, world_edge = 1.99F;
static const float snipping_seconds = 0.14F, gripping_seconds = 0.3F;
static const float near_enough = 1e-4F; // In seconds of travel.
static const double drawing_speed = 0.01;

tc_float3 studio_turned(tc_rotation rotation, tc_float3 vector) {
    return studio_float3(tc_turned(rotation, studio_vec(vector)));
}

tc_rotation studio_rotation(tc_float3 x, tc_float3 y) {
    y = tc_direction(y);
    x = tc_length(tc_across(x, y)) > 1e-3F * tc_length(x) ? tc_across(x, y) : tc_any_across(y);
    const tc_rotation tilt = tc_rotation_of(tc_turn_of(tc_rotation_between((tc_vec){0, 1, 0}, studio_vec(y))));
    const tc_float3 tilted = studio_turned(tilt, (tc_float3){1, 0, 0});
    const float spin = atan2f(tc_dot(tc_cross(tilted, x), y), tc_dot(tilted, x));
    return tc_compose(tc_rotation_of((tc_turn){studio_vec(y), spin * 180 / TC_PI}), tilt);
}

static studio_pose pose_of(const studio_hand *hand, const tc_world *world) {
    const tc_placement *placement = &studio_tool_of(hand, world)->placement;
    return (studio_pose){tc_metres(placement->position), tc_real_rotation(placement->rotation)};
}

static int32_t count_firm(const studio_hand *hand) {
    return hand->route.count - (hand->next < hand->route.count && hand->route.items[hand->route.count - 1].is_loose);
}

studio_pose studio_hand_goal(const studio_hand *hand, const tc_world *world) {
    const int32_t count = count_firm(hand);
    return hand->next < count ? hand->route.items[count - 1].pose : pose_of(hand, world);
}

tc_status studio_hand_go(studio_hand *hand, const tc_world *world, studio_waypoint waypoint, tc_error *error) {
    TC_TRY(tc_world_check_usable(world, hand->tool, error));
    if (hand->next == hand->route.count) hand->next = hand->route.count = 0;
    hand->route.count = count_firm(hand);
    if (hand->route.count >= MOST_WAYPOINTS && waypoint.deed == STUDIO_PASS) return TC_OK;
    for (int axis = 0; axis < 3; axis++)
        waypoint.pose.at[axis] = tc_least(tc_most(waypoint.pose.at[axis], -world_edge), world_edge);
    TC_APPEND(hand->route, error, waypoint);
    return TC_OK;
}

static tc_status sew(tc_world *world, const studio_seam *seam, tc_error *error) {
    tc_thread thread = {-1, drawing_speed, seam->strength};
    tc_stitch stitch;
    tc_stitch_state state;
    TC_TRY(tc_stitch_create(world, seam->ends[0], seam->ends[1], &thread, &stitch, error));
    if (seam->tightening == 0) return TC_OK;
    TC_TRY(tc_stitch_get_state(world, stitch, &state, error));
    thread.length = fmax(state.thread.length - seam->tightening, 0);
    return tc_stitch_set(world, stitch, &thread, error);
}

static tc_status do_deed(studio_hand *hand, tc_world *world, const studio_waypoint *waypoint, tc_error *error) {
    const bool closes = waypoint->deed == STUDIO_CLOSE;
    if (waypoint->deed == STUDIO_SEW) return sew(world, &waypoint->seam, error);
    if (!closes && waypoint->deed != STUDIO_OPEN)
        return tc_tool_set_cutting(world, hand->tool, waypoint->deed == STUDIO_START_CUTTING, error);
    const tc_tool_state *tool = studio_tool_of(hand, world);
    if (tool->kind == TC_TOOL_FORCEPS) return (closes ? tc_tool_close : tc_tool_open)(world, hand->tool, error);
    if (!closes && tool->blade.closure == 0) return TC_OK;
    const float seconds = tool->kind == TC_TOOL_GRASPER ? gripping_seconds : snipping_seconds;
    hand->wait = 1.2F * seconds;
    return tc_world_work_jaws(world, hand->tool, closes, seconds, false, error);
}

// Returns the time that is left if it gets there, and otherwise a negative one.
static float approach(studio_pose *pose, const studio_waypoint *waypoint, float seconds) {
    tc_turn turn = tc_turn_of(tc_compose(waypoint->pose.rotation, tc_inverse(pose->rotation)));
    const float turning_speed = waypoint->turning_speed > 0 ? waypoint->turning_speed : degrees_a_second;
    const float needed =
        tc_most(tc_length(waypoint->pose.at - pose->at) / waypoint->speed, (float)turn.degrees / turning_speed);
    float share = needed > seconds ? seconds / needed : 1;
    if (waypoint->is_eased && needed > near_enough) share = tc_least(share, 1 - expf(-seconds / easing_seconds));
    turn.degrees *= share;
    *pose = share == 1 ? waypoint->pose
                       : (studio_pose){tc_mix(pose->at, waypoint->pose.at, share),
                                       tc_compose(tc_rotation_of(turn), pose->rotation)};
    return share == 1 ? seconds - needed : -1;
}

static tc_status advance(studio_hand *hand, tc_world *world, tc_error *error) {
    float seconds = 1 / (float)world->sim->settings.rate;
    if (hand->has_arrived) {
        hand->has_arrived = false;
        TC_TRY(do_deed(hand, world, &hand->route.items[hand->next++], error));
    }
    if (hand->wait > 0) {
        hand->wait -= seconds;
        return TC_OK;
    }
    if (hand->next == hand->route.count) return TC_OK;
    studio_pose pose = pose_of(hand, world);
    while (hand->next < hand->route.count && !hand->has_arrived) {
        const studio_waypoint *waypoint = &hand->route.items[hand->next];
        if ((seconds = approach(&pose, waypoint, seconds)) < 0) break;
        hand->has_arrived = waypoint->deed != STUDIO_PASS;
        hand->next += !hand->has_arrived;
    }
    const tc_move_def move = {
        .has_to = true, .has_rotation = true, .to = studio_vec(pose.at), .rotation = pose.rotation};
    return tc_tool_move(world, hand->tool, &move, error);
}

tc_status studio_hand_advance(studio_hand *hand, tc_world *world, tc_error *error) {
    const tc_status status = advance(hand, world, error);
    if (status != TC_OK) hand->next = hand->route.count, hand->has_arrived = false;
    return status;
}
