// The blade crosses the surface at its anchor, which the pointer tows on a rope.
#include "api/rotations.h"
#include "studio/hands/hands.h"

static const float starting_length = 0.003F; // A press that moves less than this cuts nothing.
static const float clearance = 0.002F, shortest_edge = 0.018F, finest_move = 2e-4F, straight_stride = 0.001F;

static float radians(float degrees) { return degrees * TC_PI / 180; }

// From the tip to the heel, and the way that it faces.
static tc_axes aim(const studio_hands *self, tc_float3 normal) {
    const tc_float3 east = tc_any_across(normal);
    const float bearing = radians(STUDIO_SETTING(self, heading));
    tc_float3 heading = tc_across(self->gesture.heading, normal);
    if (STUDIO_SETTING(self, follow) == 0 || tc_length(heading) < 0.1F)
        heading = east * cosf(bearing) + tc_cross(normal, east) * sinf(bearing);
    heading = tc_direction(heading);
    const float pitch = radians(STUDIO_SETTING(self, pitch)), roll = radians(STUDIO_SETTING(self, roll));
    const tc_float3 upright = normal * cosf(roll) + tc_cross(heading, normal) * sinf(roll);
    return (tc_axes){.x = heading, .y = upright * cosf(pitch) + heading * sinf(pitch)};
}

static tc_float3 tip_at(const tc_axes *blade, tc_float3 anchor, tc_float3 normal, float depth) {
    return anchor - blade->y * (depth / tc_dot(blade->y, normal));
}

// One whose edge is too short for the depth is changed for a longer.
static tc_status provide(studio_hands *self, tc_float3 anchor, tc_float3 normal, tc_error *error) {
    const studio_hand *hand = studio_chosen(self);
    const tc_axes blade = aim(self, normal);
    const float needed = STUDIO_SETTING(self, depth) / tc_dot(blade.y, normal);
    if (hand->tool.id > 0 && (studio_hand_is_busy(hand) ||
                              tc_float_of(studio_tool_of(hand, self->world)->blade.length, TC_LENGTH_BITS) >= needed))
        return TC_OK;
    const tc_scalpel_def def = {.name = studio_tool_name(STUDIO_SCALPEL),
                                .edge[1].y = tc_most(1.4F * needed, shortest_edge * self->scale),
                                .at = studio_vec(tip_at(&blade, anchor, normal, -clearance)),
                                .rotation = studio_rotation(blade.x, blade.y)};
    tc_tool tool;
    TC_TRY(studio_discard_tool(self, error));
    TC_TRY(tc_scalpel_create(self->world, &def, &tool, error));
    return studio_take_tool(self, tool, error);
}

static studio_pose pose_at(studio_hands *self, tc_float3 anchor, tc_float3 normal, float depth) {
    const tc_axes edge = tc_axes_of_frame(&studio_tool_of(studio_chosen(self), self->world)->blade.edge);
    const tc_axes blade = aim(self, normal);
    const tc_rotation rotation =
        tc_compose(studio_rotation(blade.x, blade.y), tc_inverse(studio_rotation((tc_float3){1, 0, 0}, edge.z)));
    return (studio_pose){tip_at(&blade, anchor, normal, depth) - studio_turned(rotation, edge.origin), rotation};
}

// A task's knife comes ready to cut.
static tc_status sheathe(studio_hands *self, tc_error *error) {
    const studio_hand *hand = studio_chosen(self);
    if (studio_hand_is_busy(hand) || !studio_tool_of(hand, self->world)->blade.is_cutting) return TC_OK;
    return tc_tool_set_cutting(self->world, hand->tool, false, error);
}

static tc_status poise(studio_hands *self, tc_float3 anchor, tc_float3 normal, tc_error *error) {
    TC_TRY(provide(self, anchor, normal, error));
    TC_TRY(sheathe(self, error));
    return studio_follow(self, pose_at(self, anchor, normal, -clearance), STUDIO_TRAVELLING, error);
}

static tc_status hover(studio_hands *self, const studio_hit *hit, tc_error *error) {
    return poise(self, hit->at, studio_up_at(self, hit), error);
}

static tc_status press(studio_hands *self, bool *is_taken, tc_error *error) {
    studio_gesture *gesture = &self->gesture;
    TC_TRY(studio_begin_stroke(self, error));
    gesture->is_straight = self->pointer.shift || STUDIO_SETTING(self, straight) != 0;
    *is_taken = true;
    return poise(self, gesture->start, gesture->glide.normal, error);
}

static tc_status go(studio_hands *self, float depth, studio_pace pace, studio_deed deed, tc_error *error) {
    return studio_go(self, pose_at(self, self->gesture.anchor, self->gesture.glide.normal, depth), pace, deed, error);
}

static tc_status plunge(studio_hands *self, tc_error *error) {
    self->gesture.has_begun = true;
    TC_TRY(go(self, -clearance, STUDIO_TRAVELLING, STUDIO_START_CUTTING, error));
    return go(self, STUDIO_SETTING(self, depth), STUDIO_WORKING, STUDIO_PASS, error);
}

static tc_status cut_to(studio_hands *self, tc_float3 place, tc_error *error) {
    self->gesture.anchor = studio_settle(&self->gesture.glide, place, self->gesture.anchor);
    return go(self, STUDIO_SETTING(self, depth), STUDIO_WORKING, STUDIO_PASS, error);
}

static tc_float3 tow(tc_float3 towed, tc_float3 by, float rope) {
    return tc_length(towed - by) > rope ? by + tc_direction(towed - by) * rope : towed;
}

static tc_status drag(studio_hands *self, tc_error *error) {
    studio_gesture *gesture = &self->gesture;
    studio_glide_to(&gesture->glide, self->pointer.ray);
    const tc_float3 pointer = gesture->glide.at;
    const float rope = STUDIO_SETTING(self, rope);
    if (!gesture->has_begun && tc_length(pointer - gesture->start) < starting_length) return TC_OK;
    if (!gesture->is_straight) gesture->wake = tow(gesture->wake, pointer, tc_most(rope, starting_length));
    gesture->heading = tc_direction(pointer - gesture->wake);
    if (gesture->is_straight) return poise(self, gesture->start, gesture->glide.normal, error);
    if (!gesture->has_begun) TC_TRY(plunge(self, error));
    const tc_float3 place = tow(gesture->anchor, pointer, rope);
    return tc_length(place - gesture->anchor) < finest_move ? TC_OK : cut_to(self, place, error);
}

static tc_status cut_straight(studio_hands *self, tc_error *error) {
    const tc_float3 start = self->gesture.start, end = self->gesture.glide.at;
    if (tc_length(end - start) < starting_length) return TC_OK;
    const int strides = (int)tc_least(ceilf(tc_length(end - start) / straight_stride), 200);
    TC_TRY(plunge(self, error));
    for (int i = 1; i <= strides; i++) TC_TRY(cut_to(self, tc_mix(start, end, (float)i / (float)strides), error));
    return TC_OK;
}

static tc_status release(studio_hands *self, tc_error *error) {
    if (self->gesture.is_straight) TC_TRY(cut_straight(self, error));
    return self->gesture.has_begun ? go(self, -clearance, STUDIO_WORKING, STUDIO_STOP_CUTTING, error) : TC_OK;
}

const studio_manner studio_scalpel = {"Drag to cut: the blade trails the pointer on its rope. Hold Shift for a "
                                      "straight cut, or start beside the tissue to "
                                      "come in from the side.",
                                      hover, press, drag, release};
