// Scissors snip along a drag, each snip a little longer than its share so that they join.
#include "studio/hands/hands.h"

static const float usual_length = 0.014F, stride = 0.6F, least_drag = 0.001F;

static float reach_of(studio_hands *self) {
    return tc_float_of(studio_tool_of(studio_chosen(self), self->world)->blade.reach, TC_LENGTH_BITS);
}

// With the middle of the blades at `place`.
static studio_pose pose_at(const studio_hands *self, tc_float3 place, tc_float3 up, float reach) {
    const tc_float3 last = tc_across(self->gesture.heading, up);
    const tc_rotation rotation = studio_rotation(tc_length(last) > 0.1F ? last : -self->pointer.right, up);
    return (studio_pose){place - studio_turned(rotation, (tc_float3){reach / 2, 0, 0}), rotation};
}

static tc_status poise(studio_hands *self, tc_float3 place, tc_float3 up, tc_error *error) {
    if (studio_chosen(self)->tool.id == 0) {
        tc_scissors_def def = tc_default_scissors_def();
        def.name = studio_tool_name(STUDIO_SCISSORS);
        def.length = usual_length * self->scale;
        const studio_pose pose = pose_at(self, place + up * (float)def.length / 2, up, (float)def.length);
        def.at = studio_vec(pose.at);
        def.rotation = pose.rotation;
        tc_tool tool;
        TC_TRY(tc_scissors_create(self->world, &def, &tool, error));
        TC_TRY(studio_take_tool(self, tool, error));
    }
    return studio_follow(self, pose_at(self, place + up * (reach_of(self) / 2), up, reach_of(self)), STUDIO_TRAVELLING,
                         error);
}

static tc_status hover(studio_hands *self, const studio_hit *hit, tc_error *error) {
    return poise(self, hit->at, studio_up_at(self, hit), error);
}

static tc_status press(studio_hands *self, bool *is_taken, tc_error *error) {
    TC_TRY(studio_begin_stroke(self, error));
    *is_taken = true;
    return poise(self, self->gesture.start, self->gesture.glide.normal, error);
}

// The pivot goes under the surface, so that one blade is beneath a thin sheet.
static tc_status snip_to(studio_hands *self, tc_float3 end, tc_error *error) {
    studio_gesture *gesture = &self->gesture;
    const float gape = tc_float_of(studio_tool_of(studio_chosen(self), self->world)->blade.length, TC_LENGTH_BITS);
    if (tc_length(end - gesture->anchor) > least_drag) gesture->heading = tc_direction(end - gesture->anchor);
    const tc_float3 middle = studio_settle(&gesture->glide, (gesture->anchor + end) / 2, gesture->anchor);
    const tc_float3 up = gesture->glide.normal;
    const studio_pose pose = pose_at(self, middle - up * (gape / 8), up, reach_of(self));
    gesture->anchor = end;
    gesture->has_begun = true;
    TC_TRY(studio_go(self, pose, STUDIO_TRAVELLING, STUDIO_CLOSE, error));
    return studio_go(self, pose, STUDIO_TRAVELLING, STUDIO_OPEN, error);
}

static tc_status drag(studio_hands *self, tc_error *error) {
    enum { MOST_SNIPS = 64 };
    studio_gesture *gesture = &self->gesture;
    studio_glide_to(&gesture->glide, self->pointer.ray);
    const float length = stride * reach_of(self);
    for (int i = 0; i < MOST_SNIPS && tc_length(gesture->glide.at - gesture->anchor) >= length; i++)
        TC_TRY(snip_to(self, gesture->anchor + tc_direction(gesture->glide.at - gesture->anchor) * length, error));
    return TC_OK;
}

static tc_status release(studio_hands *self, tc_error *error) {
    const studio_gesture *gesture = &self->gesture;
    const bool has_more = !gesture->has_begun || tc_length(gesture->glide.at - gesture->anchor) > least_drag;
    if (has_more) TC_TRY(snip_to(self, gesture->glide.at, error));
    return poise(self, gesture->anchor, gesture->glide.normal, error);
}

const studio_manner studio_scissors = {"Drag along the line to snip along it, or click for one snip.", hover, press,
                                       drag, release};
