#include "studio/hands/hands.h"

#include <string.h>

static const float speeds[] = {[STUDIO_TRAVELLING] = 0.4F, [STUDIO_WORKING] = 0.06F};
static const float pad_size = 0.09F; // Across its corners.

static const struct {
    const studio_manner *manner;
    tc_tool_kind kind;
    const char *name;
} kit[STUDIO_INSTRUMENTS] = {
    {&studio_scalpel, TC_TOOL_SCALPEL, "hand scalpel"}, {&studio_forceps, TC_TOOL_FORCEPS, "hand forceps"},
    {&studio_grasper, TC_TOOL_GRASPER, "hand grasper"}, {&studio_scissors, TC_TOOL_SCISSORS, "hand scissors"},
    {&studio_probe, TC_TOOL_PROBE, "hand probe"},       {&studio_stitch, TC_TOOL_GRASPER, "needle driver"},
    {&studio_needle, TC_TOOL_FRAME, "needle holder"}};

const studio_manner *studio_manner_of(studio_instrument instrument) { return kit[instrument].manner; }
const char *studio_tool_name(studio_instrument instrument) { return kit[instrument].name; }

void studio_hands_init(studio_hands *self) {
    *self = (studio_hands){.chosen = STUDIO_INSTRUMENTS};
    for (int i = 0; i < STUDIO_SETTING_COUNT; i++) self->settings[i] = studio_settings[i].usual;
}

static bool suits(const studio_hands *self, int32_t index, studio_instrument instrument) {
    const tc_tool_state *tool = &self->world->sim->tools[index];
    if (tool->is_removed || tool->kind != kit[instrument].kind || tc_is_free(tool)) return false;
    if (instrument == STUDIO_NEEDLE)
        return tc_fabric_named(self->world, "hand needle").id > 0 && strcmp(tool->name, kit[instrument].name) == 0;
    if (strcmp(tool->name, kit[STUDIO_STITCH].name) == 0) return instrument == STUDIO_STITCH;
    return instrument != STUDIO_STITCH &&
           (strcmp(tool->name, kit[instrument].name) == 0 || studio_task_has_tool(self->task, (tc_tool){index + 1}));
}

static void take_up(studio_hands *self, studio_instrument instrument, int32_t index) {
    const tc_tool_state *tool = &self->world->sim->tools[index];
    studio_hand *hand = &self->hands[instrument];
    hand->tool.id = index + 1;
    if (self->world->mounts[index].is_mounted) tc_tool_unmount(self->world, hand->tool, NULL);
    self->is_holding[instrument] = tool->kind == TC_TOOL_FORCEPS ? tool->is_closed : tool->collider.grip.is_holding;
    self->held[instrument] = studio_hand_goal(hand, self->world);
    if (instrument == STUDIO_FORCEPS)
        self->settings[STUDIO_SETTING_radius] = tc_real(tool->solid.radius, TC_LENGTH_BITS);
    if (instrument == STUDIO_NEEDLE) self->needle = tc_fabric_named(self->world, "hand needle");
}

void studio_hands_begin(studio_hands *self, tc_world *world, const studio_pane *pane, studio_task *task) {
    self->world = world;
    self->pane = pane;
    self->task = task;
    self->scale = tc_least(tc_most(tc_length(pane->upper - pane->lower) / pad_size, 1), 3);
    int32_t first = TC_MAX_TOOLS;
    for (studio_instrument instrument = 0; instrument < STUDIO_INSTRUMENTS; instrument++) {
        int32_t index = world->sim->tool_count - 1;
        while (index >= 0 && !suits(self, index, instrument)) index--;
        if (index < 0) continue;
        take_up(self, instrument, index);
        if (index < first) first = index, self->chosen = instrument;
    }
    if (self->chosen == STUDIO_INSTRUMENTS) self->chosen = STUDIO_SCALPEL;
}

void studio_hands_end(studio_hands *self) {
    studio_hands rest = {.chosen = self->chosen};
    memcpy(rest.settings, self->settings, sizeof rest.settings);
    for (int i = 0; i < STUDIO_INSTRUMENTS; i++) free(self->hands[i].route.items);
    free(self->gesture.glide.corners.items);
    *self = rest;
}

bool studio_is_suggested(const studio_hands *self, studio_instrument instrument) {
    return self->world && self->hands[instrument].tool.id > 0 && !self->is_own[instrument];
}

tc_status studio_discard_tool(studio_hands *self, tc_error *error) {
    studio_hand *hand = studio_chosen(self);
    if (hand->tool.id > 0) TC_TRY(tc_tool_remove(self->world, hand->tool, error));
    *hand = (studio_hand){.route = {hand->route.items, 0, hand->route.capacity}};
    return TC_OK;
}

tc_status studio_take_tool(studio_hands *self, tc_tool tool, tc_error *error) {
    studio_chosen(self)->tool = tool;
    self->is_own[self->chosen] = true;
    return studio_task_add_tool(self->task, self->world, tool, error);
}

tc_status studio_go(studio_hands *self, studio_pose pose, studio_pace pace, studio_deed deed, tc_error *error) {
    const studio_waypoint waypoint = {.pose = pose, .speed = speeds[pace] * self->scale, .deed = deed};
    return studio_hand_go(studio_chosen(self), self->world, waypoint, error);
}

tc_status studio_follow(studio_hands *self, studio_pose pose, studio_pace pace, tc_error *error) {
    const studio_waypoint waypoint = {
        .pose = pose, .speed = speeds[pace] * self->scale, .is_loose = true, .is_eased = true};
    return studio_hand_go(studio_chosen(self), self->world, waypoint, error);
}

tc_float3 studio_up_at(const studio_hands *self, const studio_hit *hit) {
    return tc_length(self->task->up) > 0 ? self->task->up : hit->normal;
}

tc_float3 studio_overhead(const studio_hands *self, tc_float3 place, float clearance) {
    const tc_float3 up = studio_up_at(self, &(studio_hit){.normal = {0, 1, 0}});
    return tc_across(place, up) + up * tc_most(studio_reach(self->pane, up) + clearance, tc_dot(place, up));
}

tc_status studio_begin_stroke(studio_hands *self, tc_error *error) {
    studio_gesture *gesture = &self->gesture;
    TC_TRY(studio_begin_glide(&gesture->glide, self->pane, self->pointer.ray, self->task->up, error));
    gesture->start = gesture->anchor = gesture->wake = gesture->glide.at;
    return TC_OK;
}

tc_status studio_hands_release(studio_hands *self, tc_error *error) {
    if (!self->gesture.is_down) return TC_OK;
    self->gesture.is_down = false;
    return kit[self->chosen].manner->release(self, error);
}

// A tool would otherwise hang in the way. A task's own only rises, since its path is scored.
static tc_status put_aside(studio_hands *self, tc_error *error) {
    const studio_instrument chosen = self->chosen;
    if (chosen >= STUDIO_NEEDLE || self->is_holding[chosen] || !studio_chosen(self)->tool.id) return TC_OK;
    studio_pose pose = studio_hand_goal(studio_chosen(self), self->world);
    const tc_float3 lower = self->pane->lower, upper = self->pane->upper;
    const float clearance = 0.015F * self->scale;
    pose.at = studio_overhead(self, pose.at, clearance);
    TC_TRY(studio_go(self, pose, STUDIO_TRAVELLING, STUDIO_PASS, error));
    if (!self->is_own[chosen]) return TC_OK;
    const tc_float3 rack = {tc_mix(lower, upper, (float)chosen / STUDIO_STITCH)[0], 0, lower[2] - clearance};
    pose.at = studio_overhead(self, rack + (tc_float3){0, lower[1], 0}, clearance);
    return studio_follow(self, pose, STUDIO_TRAVELLING, error);
}

tc_status studio_hands_choose(studio_hands *self, studio_instrument instrument, tc_error *error) {
    if (instrument == self->chosen) return TC_OK;
    self->pointer.shift = true; // What is held stays held.
    tc_status status = studio_hands_release(self, error);
    if (status == TC_OK && self->world) status = put_aside(self, error);
    self->chosen = instrument;
    self->first_end.id = 0;
    self->is_hover_due = false;
    return status;
}

tc_status studio_hands_point(studio_hands *self, studio_phase phase, const studio_pointer *pointer, tc_error *error) {
    if (self->chosen == STUDIO_INSTRUMENTS) return TC_OK;
    const studio_manner *manner = kit[self->chosen].manner;
    if (phase == STUDIO_DOWN) TC_TRY(studio_hands_release(self, error));
    self->pointer = *pointer;
    self->is_hover_due = phase == STUDIO_MOVE && !self->gesture.is_down;
    if (phase == STUDIO_DOWN) {
        self->gesture.has_begun = self->gesture.is_straight = false;
        self->gesture.was_holding = self->is_holding[self->chosen];
        bool is_taken = false;
        TC_TRY(manner->press(self, &is_taken, error));
        self->gesture.is_down = is_taken;
        return is_taken ? studio_task_start(self->task, self->world, error) : TC_OK;
    }
    if (self->gesture.is_down && manner->drag) TC_TRY(manner->drag(self, error));
    return phase == STUDIO_UP ? studio_hands_release(self, error) : TC_OK;
}

static tc_status hover(studio_hands *self, tc_error *error) {
    const studio_manner *manner = kit[self->chosen].manner;
    studio_hit hit;
    self->is_hover_due = false;
    if (!manner->hover || self->is_holding[self->chosen] || !studio_cast(self->pane, self->pointer.ray, &hit))
        return TC_OK;
    return manner->hover(self, &hit, error);
}

tc_status studio_hands_advance(studio_hands *self, tc_error *error) {
    if (self->is_hover_due) TC_TRY(hover(self, error));
    studio_spare_thread(self);
    for (int i = 0; i < STUDIO_INSTRUMENTS; i++) TC_TRY(studio_hand_advance(&self->hands[i], self->world, error));
    return studio_notice_slips(self, error);
}

bool studio_hands_are_busy(const studio_hands *self) {
    for (int i = 0; i < STUDIO_INSTRUMENTS; i++)
        if (studio_hand_is_busy(&self->hands[i]) || self->hands[i].wait > 0) return true;
    return false;
}
