#include "studio/tracker/tracking.h"

#include <ctype.h>
#include <string.h>

// Faster than a hand, so that only a jump is slowed.
static const float fastest = 2, fastest_turning = 2000, returning_speed = 0.2F;

// PLUS names a transform for its two frames, as in "StylusToReference".
static bool names(const char *device, const char *tool) {
    const size_t length = strlen(tool);
    const char *rest = device + length;
    return strncasecmp(device, tool, length) == 0 &&
           (!rest[0] || (strncmp(rest, "To", 2) == 0 && isupper((unsigned char)rest[2])));
}

static tc_status find_tool(const tc_sim *sim, const char *device, tc_tool *found, tc_error *error) {
    for (int32_t i = sim->tool_count - 1; i >= 0; i--)
        if (!sim->tools[i].is_removed && names(device, sim->tools[i].name)) {
            found->id = i + 1;
            return TC_OK;
        }
    return TC_REFUSE(error, "The tracker sends '%s', which is ignored: no tool has that name", device);
}

// A blade cuts nothing on its way to where a tracker first finds it, or finds it again.
static tc_status bring_back(studio_hand *hand, const tc_world *world, studio_pose pose, tc_error *error) {
    const bool is_scalpel = studio_tool_of(hand, world)->kind == TC_TOOL_SCALPEL;
    studio_waypoint waypoint = {
        .pose = studio_hand_goal(hand, world), .speed = returning_speed, .deed = STUDIO_STOP_CUTTING};
    if (is_scalpel) TC_TRY(studio_hand_go(hand, world, waypoint, error));
    waypoint.pose = pose;
    waypoint.deed = is_scalpel ? STUDIO_START_CUTTING : STUDIO_PASS;
    return studio_hand_go(hand, world, waypoint, error);
}

static tc_status work_jaws(tc_world *world, tc_tool tool, bool closes, tc_error *error) {
    if (world->sim->tools[tool.id - 1].kind == TC_TOOL_FORCEPS)
        return (closes ? tc_tool_close : tc_tool_open)(world, tool, error);
    if (tc_is_scissors(world, tool) || tc_is_grasper(world, tool))
        return tc_world_work_jaws(world, tool, closes, 0.15, false, error);
    return TC_OK;
}

static tc_status follow(studio_tracked *self, const studio_device *device, tc_world *world, studio_task *task,
                        tc_error *error) {
    studio_hand *hand = &self->hand;
    if (hand->tool.id == 0) {
        TC_TRY(find_tool(world->sim, device->name, &hand->tool, error));
        if (world->mounts[hand->tool.id - 1].is_mounted) TC_TRY(tc_tool_unmount(world, hand->tool, error));
        TC_TRY(studio_task_add_tool(task, world, hand->tool, error));
    }
    const studio_pose pose = {studio_float3(device->at), device->rotation};
    const studio_waypoint waypoint = {
        .pose = pose, .speed = fastest, .turning_speed = fastest_turning, .is_loose = true};
    if (device->returns != self->last.returns) {
        TC_TRY(bring_back(hand, world, pose, error));
    } else if (device->poses != self->last.poses) {
        TC_TRY(studio_hand_go(hand, world, waypoint, error));
        if (!studio_hand_is_busy(hand)) TC_TRY(studio_task_start(task, world, error));
    }
    if (device->jaw_changes != self->last.jaw_changes) TC_TRY(work_jaws(world, hand->tool, device->is_closed, error));
    self->last = *device;
    return studio_hand_advance(hand, world, error);
}

tc_status studio_follow_tracker(studio_tracking *self, tc_world *world, studio_task *task, tc_error *error) {
    studio_device devices[STUDIO_MOST_DEVICES];
    const int count = self->tracker ? studio_tracker_read(self->tracker, devices, self->status) : 0;
    for (int i = 0; i < count; i++) {
        studio_tracked *tracked = &self->devices[i];
        const tc_status status = follow(tracked, &devices[i], world, task, tracked->is_refused ? NULL : error);
        if (status == TC_OK || tracked->is_refused) continue;
        tracked->is_refused = true;
        return status;
    }
    return TC_OK;
}

void studio_return_forces(studio_tracking *self, const tc_world *world) {
    for (const studio_tracked *tracked = self->devices; tracked < self->devices + STUDIO_MOST_DEVICES; tracked++) {
        tc_wrench wrench;
        if (tracked->hand.tool.id > 0 && tc_tool_get_wrench(world, tracked->hand.tool, &wrench, NULL) == TC_OK)
            studio_tracker_send_force(self->tracker, tracked->last.name, wrench.force);
    }
}

void studio_forget_tracked(studio_tracking *self) {
    for (int i = 0; i < STUDIO_MOST_DEVICES; i++) free(self->devices[i].hand.route.items);
    memset(self->devices, 0, sizeof self->devices);
}
