// A probe keeps above all the tissue until a press brings it down.
#include "studio/hands/hands.h"

static const float usual_radius = 0.006F, clearance = 0.002F;

// From its origin to its lowest point.
static float reach_of(studio_hands *self) {
    return -tc_metres(studio_tool_of(studio_chosen(self), self->world)->collider.form.form.lower)[1];
}

static studio_pose pose_at(studio_hands *self, tc_float3 place) {
    return (studio_pose){place, studio_hand_goal(studio_chosen(self), self->world).rotation};
}

static tc_status provide(studio_hands *self, tc_float3 place, tc_error *error) {
    if (studio_chosen(self)->tool.id > 0) return TC_OK;
    tc_probe_def def = tc_default_probe_def();
    def.name = studio_tool_name(STUDIO_PROBE);
    def.friction = 0.1;
    def.shape.radius = usual_radius * self->scale;
    def.shape.at = studio_vec(studio_overhead(self, place, (float)def.shape.radius + clearance));
    tc_tool tool;
    TC_TRY(tc_probe_create(self->world, &def, &tool, error));
    return studio_take_tool(self, tool, error);
}

static tc_status hover(studio_hands *self, const studio_hit *hit, tc_error *error) {
    TC_TRY(provide(self, hit->at, error));
    return studio_follow(self, pose_at(self, studio_overhead(self, hit->at, reach_of(self) + clearance)),
                         STUDIO_TRAVELLING, error);
}

static studio_pose pose_at_depth(studio_hands *self, float depth) {
    return pose_at(self, self->gesture.anchor + self->gesture.glide.normal * (reach_of(self) - depth));
}

static tc_status pass_over(studio_hands *self, tc_error *error) {
    studio_pose pose = pose_at_depth(self, -clearance);
    pose.at = studio_overhead(self, pose.at, reach_of(self) + clearance);
    return studio_go(self, pose, STUDIO_TRAVELLING, STUDIO_PASS, error);
}

static tc_status press(studio_hands *self, bool *is_taken, tc_error *error) {
    studio_hit hit;
    if (!studio_cast(self->pane, self->pointer.ray, &hit)) return TC_OK;
    TC_TRY(provide(self, hit.at, error));
    TC_TRY(studio_begin_stroke(self, error));
    *is_taken = true;
    TC_TRY(pass_over(self, error));
    TC_TRY(studio_go(self, pose_at_depth(self, -clearance), STUDIO_TRAVELLING, STUDIO_PASS, error));
    return studio_go(self, pose_at_depth(self, STUDIO_SETTING(self, press)), STUDIO_WORKING, STUDIO_PASS, error);
}

static tc_status drag(studio_hands *self, tc_error *error) {
    studio_gesture *gesture = &self->gesture;
    studio_glide_to(&gesture->glide, self->pointer.ray);
    gesture->anchor = studio_settle(&gesture->glide, gesture->glide.at, gesture->anchor);
    return studio_follow(self, pose_at_depth(self, STUDIO_SETTING(self, press)), STUDIO_WORKING, error);
}

static tc_status release(studio_hands *self, tc_error *error) {
    TC_TRY(studio_go(self, pose_at_depth(self, STUDIO_SETTING(self, press)), STUDIO_WORKING, STUDIO_PASS, error));
    TC_TRY(studio_go(self, pose_at_depth(self, -clearance), STUDIO_WORKING, STUDIO_PASS, error));
    return pass_over(self, error);
}

const studio_manner studio_probe = {"Press to feel the tissue, and watch the force. Drag to slide over it.", hover,
                                    press, drag, release};
