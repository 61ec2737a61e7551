// What the page shows of the hands: the rope or the line of a gesture, and a few words.
#include "api/vectors.h"
#include "studio/frames/guides.h"
#include "studio/hands/hands.h"
#include "studio/json.h"

static const float ring_radius = 0.0008F;

tc_status studio_stage_gesture(const studio_hands *self, tc_stage *stage, tc_error *error) {
    const studio_gesture *gesture = &self->gesture;
    const tc_line style = {.colour = tc_colour(0x7FF0E0), .opacity = 1, .hidden_opacity = 0.6F};
    const float radius = ring_radius * self->scale;
    tc_vec end;
    if (self->first_end.id > 0 && tc_point_get_position(self->world, self->first_end, &end, NULL) == TC_OK)
        TC_TRY(studio_add_circle(stage, style, studio_float3(end), -self->pointer.ray.along, radius, error));
    const bool has_line = self->chosen == STUDIO_SCALPEL || self->chosen == STUDIO_SCISSORS || gesture->is_straight;
    if (!gesture->is_down || !has_line) return TC_OK;
    TC_TRY(tc_add_line(stage, style, gesture->anchor, gesture->glide.at, error));
    TC_TRY(studio_add_circle(stage, style, gesture->anchor, gesture->glide.normal, radius, error));
    return studio_add_circle(stage, style, gesture->glide.at, gesture->glide.normal, radius / 2, error);
}

static const char *state_of(const studio_hands *self) {
    const studio_hand *hand = &self->hands[self->chosen];
    if (hand->tool.id == 0) return "Ready";
    const tc_tool_state *tool = studio_tool_of(hand, self->world);
    const bool is_busy = studio_hand_is_busy(hand) || hand->wait > 0;
    if (self->is_holding[self->chosen]) return is_busy ? "Taking hold" : "Holding";
    if (self->chosen == STUDIO_SCALPEL && tool->blade.is_cutting && (is_busy || self->gesture.is_down))
        return "Cutting";
    if (self->chosen == STUDIO_PROBE && tc_xyz_peak(tool->wrench.force) > 0) return "Pressing";
    if (self->first_end.id > 0) return "Waiting for the other side";
    if (is_busy && self->chosen == STUDIO_SCISSORS) return "Snipping";
    if (is_busy) return self->chosen >= STUDIO_STITCH ? "Sewing" : "Moving";
    return self->gesture.is_down ? "Aiming" : "Ready";
}

// A stitch's and a needle's is the tension of the latest thread.
static double force_of(const studio_hands *self) {
    const tc_sim *sim = self->world->sim;
    tc_stitch_state stitch;
    tc_fabric_stats thread;
    tc_wrench wrench;
    if (self->chosen == STUDIO_STITCH)
        return tc_stitch_get_state(self->world, (tc_stitch){sim->ties.count}, &stitch, NULL) == TC_OK && stitch.holding
                   ? stitch.tension
                   : 0;
    if (self->chosen == STUDIO_NEEDLE)
        return tc_fabric_get_stats(self->world, self->needle, &thread, NULL) == TC_OK ? thread.max_tension : 0;
    return tc_tool_get_wrench(self->world, self->hands[self->chosen].tool, &wrench, NULL) == TC_OK
               ? tc_vec_length(wrench.force)
               : 0;
}

void studio_describe_hands(const studio_hands *self, cJSON *object) {
    const bool has_one = self->chosen < STUDIO_INSTRUMENTS;
    const char *hint = has_one ? studio_manner_of(self->chosen)->hint : "";
    if (has_one && self->is_holding[self->chosen] && !self->gesture.is_down)
        hint = "It keeps holding while you use another instrument. Drag to move it, or let go.";
    cJSON_AddStringToObject(object, "state", has_one ? state_of(self) : "");
    cJSON_AddStringToObject(object, "hint", hint);
    studio_add_number(object, "force", has_one ? force_of(self) : 0);
    cJSON *holding = cJSON_AddArrayToObject(object, "holding");
    for (int i = 0; holding && i < STUDIO_INSTRUMENTS; i++)
        if (self->is_holding[i]) cJSON_AddItemToArray(holding, cJSON_CreateString(studio_instrument_names[i]));
}
