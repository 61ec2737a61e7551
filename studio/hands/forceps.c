#include "studio/hands/hands.h"

static const float clearance = 0.003F, lean = 0.6F;

// They come from the left, so as not to hide the place.
static studio_pose pose_over(const studio_hands *self, const studio_hit *hit, float height) {
    const tc_float3 up = studio_up_at(self, hit), right = self->pointer.right;
    return (studio_pose){hit->at + up * height, studio_rotation(right, up - tc_across(right, up) * lean)};
}

static tc_status provide(studio_hands *self, const studio_hit *hit, tc_error *error) {
    const studio_hand *hand = studio_chosen(self);
    const double radius = self->settings[STUDIO_SETTING_radius];
    if (hand->tool.id > 0 &&
        (studio_hand_is_busy(hand) ||
         fabs(tc_real(studio_tool_of(hand, self->world)->solid.radius, TC_LENGTH_BITS) - radius) < 1e-6))
        return TC_OK;
    const studio_pose pose = pose_over(self, hit, clearance);
    const tc_forceps_def def = {studio_tool_name(STUDIO_FORCEPS), studio_vec(pose.at), pose.rotation, radius};
    tc_tool tool;
    TC_TRY(studio_discard_tool(self, error));
    TC_TRY(tc_forceps_create(self->world, &def, &tool, error));
    return studio_take_tool(self, tool, error);
}

static tc_status hover(studio_hands *self, const studio_hit *hit, tc_error *error) {
    TC_TRY(provide(self, hit, error));
    return studio_follow(self, pose_over(self, hit, clearance), STUDIO_TRAVELLING, error);
}

static tc_status press(studio_hands *self, bool *is_taken, tc_error *error) {
    studio_hit hit;
    if (!self->is_holding[STUDIO_FORCEPS]) {
        if (!studio_cast(self->pane, self->pointer.ray, &hit)) return TC_OK;
        TC_TRY(provide(self, &hit, error));
        self->held[STUDIO_FORCEPS] = pose_over(self, &hit, 0);
        TC_TRY(studio_go(self, self->held[STUDIO_FORCEPS], STUDIO_TRAVELLING, STUDIO_CLOSE, error));
    }
    *is_taken = self->is_holding[STUDIO_FORCEPS] = true;
    studio_begin_carrying(self, self->held[STUDIO_FORCEPS].at);
    return TC_OK;
}

const studio_manner studio_forceps = {
    "Press to take hold, and drag to lift. Let go of the button with Shift down to keep holding.", hover, press,
    studio_carry, studio_stop_carrying};
