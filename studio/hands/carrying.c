// What forceps, a grasper and a needle do once they have hold.
#include "api/rotations.h"
#include "studio/hands/hands.h"

void studio_begin_carrying(studio_hands *self, tc_float3 place) {
    studio_gesture *gesture = &self->gesture;
    gesture->facing = -self->pointer.ray.along;
    gesture->start = gesture->anchor = place;
    studio_cast_on_plane(self->pointer.ray, place, gesture->facing, &gesture->anchor);
    gesture->offset = self->held[self->chosen].at - gesture->anchor;
    gesture->has_begun = true;
}

tc_status studio_carry(studio_hands *self, tc_error *error) {
    studio_gesture *gesture = &self->gesture;
    if (!self->is_holding[self->chosen] && self->chosen != STUDIO_NEEDLE) return TC_OK;
    studio_cast_on_plane(self->pointer.ray, gesture->start, gesture->facing, &gesture->anchor);
    self->held[self->chosen].at = gesture->anchor + gesture->offset;
    return studio_follow(self, self->held[self->chosen], STUDIO_WORKING, error);
}

tc_status studio_turn_held(studio_hands *self, tc_turn turn, tc_error *error) {
    if (self->chosen == STUDIO_INSTRUMENTS || !self->is_holding[self->chosen]) return TC_OK;
    studio_pose *held = &self->held[self->chosen];
    held->rotation = tc_compose(tc_rotation_of(turn), held->rotation);
    return studio_follow(self, *held, STUDIO_WORKING, error);
}

// It opens where it was being taken, and backs away before it rises.
static tc_status open_and_leave(studio_hands *self, tc_error *error) {
    studio_pose pose = self->held[self->chosen];
    const tc_tool_state *tool = studio_tool_of(studio_chosen(self), self->world);
    self->is_holding[self->chosen] = false;
    TC_TRY(studio_go(self, pose, STUDIO_WORKING, STUDIO_OPEN, error));
    const float jaw = 2 * tc_metres(tool->solid.half_size)[0];
    if (self->chosen == STUDIO_FORCEPS) {
        pose.at += studio_turned(pose.rotation, (tc_float3){0, 0.004F * self->scale, 0});
        return studio_go(self, pose, STUDIO_WORKING, STUDIO_PASS, error);
    }
    pose.at -= studio_turned(pose.rotation, (tc_float3){1.2F * jaw, 0, 0});
    TC_TRY(studio_go(self, pose, STUDIO_WORKING, STUDIO_PASS, error));
    pose.at = studio_overhead(self, pose.at, jaw);
    return studio_go(self, pose, STUDIO_TRAVELLING, STUDIO_PASS, error);
}

tc_status studio_let_go(studio_hands *self, tc_error *error) {
    return self->chosen < STUDIO_INSTRUMENTS && self->is_holding[self->chosen] ? open_and_leave(self, error) : TC_OK;
}

tc_status studio_stop_carrying(studio_hands *self, tc_error *error) {
    const float keeps =
        self->chosen == STUDIO_FORCEPS ? STUDIO_SETTING(self, forceps_keep) : STUDIO_SETTING(self, grasper_keep);
    // A press on something that was already held only moves it.
    return self->pointer.shift || keeps != 0 || self->gesture.was_holding ? TC_OK : studio_let_go(self, error);
}

// Jaws that stayed shut would catch and lose the edge over and over.
tc_status studio_notice_slips(studio_hands *self, tc_error *error) {
    const studio_hand *hand = &self->hands[STUDIO_GRASPER];
    tc_grasper_state state;
    if (!self->is_holding[STUDIO_GRASPER] || studio_hand_is_busy(hand) || hand->wait > 0) return TC_OK;
    TC_TRY(tc_grasper_get_state(self->world, hand->tool, &state, error));
    if (state.holding) return TC_OK;
    const studio_instrument chosen = self->chosen;
    self->held[STUDIO_GRASPER] = studio_hand_goal(hand, self->world);
    self->chosen = STUDIO_GRASPER;
    const tc_status status = open_and_leave(self, error);
    self->chosen = chosen;
    return status == TC_OK ? TC_REFUSE(error, "The grasper lost its hold: pull less, or grip harder") : status;
}
