// What is sent to the page, and when.
#include <stdio.h>
#include <string.h>

#include "studio/json.h"
#include "studio/session.h"

enum {
    MILLISECOND = 1000000,
    FRAME_GAP = 12 * MILLISECOND,
    LONGEST_FRAME_GAP = 100 * MILLISECOND,
    STATE_GAP = 250 * MILLISECOND,
    NOTICE_GAP = 1500 * MILLISECOND,
    // When steps are late, they get this many times what a frame takes, or the second if the frame answers an input.
    STEPPING_FOR_A_FRAME = 7,
    STEPPING_FOR_AN_ANSWER = 3
};

void studio_tell(studio_session *self, const char *level, const char *text) {
    const int64_t now = tc_nanoseconds();
    if (strcmp(text, self->notice) == 0 && now - self->notice_time < NOTICE_GAP) return;
    snprintf(self->notice, sizeof self->notice, "%s", text);
    self->notice_time = now;
    studio_link_send_json(self->link, studio_notice(level, text));
}

void studio_report(studio_session *self, tc_status status, const tc_error *error) {
    if (status != TC_OK) studio_tell(self, status == TC_BAD_INPUT ? "warning" : "error", error->message);
}

static int list_subjects(studio_session *self, studio_subject subjects[2]) {
    if (self->world) subjects[0] = (studio_subject){self->world->sim, NULL, &self->world->renderer};
    for (int i = 0; i < self->viewer_count; i++)
        subjects[i] = (studio_subject){self->viewers[i].replayer.sim,
                                       self->viewer_count > 1 ? self->viewers[1 - i].replayer.sim : NULL,
                                       &self->viewers[i].renderer};
    return self->world ? 1 : self->viewer_count;
}

tc_status studio_stage_world(studio_session *self, tc_error *error) {
    studio_subject subjects[2];
    const int count = list_subjects(self, subjects);
    for (int i = 0; i < count; i++) TC_TRY(studio_stage_pane(&self->panes[i], &subjects[i], &self->look, error));
    if (self->mode != STUDIO_OPERATING) return TC_OK;
    TC_TRY(studio_stage_targets(&self->task, self->world->sim, &self->panes[0].stage, error));
    return studio_stage_gesture(&self->hands, &self->panes[0].stage, error);
}

static void describe_frame(const studio_session *self, cJSON *header) {
    cJSON_AddNumberToObject(header, "serial", self->serial);
    cJSON_AddNumberToObject(header, "input", self->input_taken);
    studio_add_number(header, "pace", studio_pace_of(&self->pacer));
    cJSON_AddBoolToObject(header, "behind", studio_is_behind(&self->pacer));
    studio_add_number(header, "step_seconds", self->pacer.spent);
    studio_add_legend(&self->look, header);
    if (self->mode == STUDIO_REVIEWING) cJSON_AddBoolToObject(header, "seeking", studio_is_seeking(self));
    if (self->mode != STUDIO_OPERATING) return;
    studio_describe_hands(&self->hands, cJSON_AddObjectToObject(header, "hand"));
    studio_add_number(header, "clock", self->clock);
}

static tc_status pack_frame(studio_session *self, tc_error *error) {
    studio_subject subjects[2];
    const int count = list_subjects(self, subjects);
    TC_TRY(studio_stage_world(self, error));
    studio_begin_packet(&self->packet);
    describe_frame(self, self->packet.header);
    cJSON *panes = cJSON_AddArrayToObject(self->packet.header, "panes");
    for (int i = 0; i < count; i++)
        TC_TRY(studio_pack_pane(&self->panes[i], &subjects[i], &self->look, panes, &self->packet, error));
    return studio_end_packet(&self->packet, error);
}

static bool is_time_for_frame(const studio_session *self, int64_t now) {
    const bool has_world = self->mode >= STUDIO_WATCHING && self->mode <= STUDIO_REVIEWING;
    if (!self->has_new_frame || !has_world) return false;
    if (studio_is_seeking(self)) return now - self->frame_time > STATE_GAP;
    if (self->pacer.is_paused) return true;
    if (now + self->frame_cost < self->pacer.due) return now - self->frame_time > FRAME_GAP / 2;
    const int stepping = self->input_taken != self->input_shown ? STEPPING_FOR_AN_ANSWER : STEPPING_FOR_A_FRAME;
    return now - self->frame_time > tc_clamp(stepping * self->frame_cost, FRAME_GAP, LONGEST_FRAME_GAP);
}

static void show_state(studio_session *self) {
    cJSON *state = studio_describe_state(self);
    char *text = cJSON_PrintUnformatted(state);
    cJSON_Delete(state);
    const bool is_known = text && self->state && strcmp(text, self->state) == 0;
    self->has_new_state = !is_known && !(text && studio_link_send(self->link, text));
    cJSON_free(self->has_new_state ? text : self->state);
    if (!self->has_new_state) self->state = text;
}

void studio_show(studio_session *self) {
    const int64_t now = tc_nanoseconds();
    if (!self->has_tab) return;
    if (self->has_new_state || now - self->state_time > STATE_GAP) {
        self->state_time = now;
        show_state(self);
    }
    if (!is_time_for_frame(self, now) || !studio_link_wants_frame(self->link)) return;
    tc_error error;
    const tc_status status = pack_frame(self, &error);
    studio_report(self, status, &error);
    self->has_new_frame = false;
    self->input_shown = self->input_taken;
    if (status != TC_OK ||
        !studio_link_send_frame(self->link, self->packet.whole.items, (size_t)self->packet.whole.count))
        studio_packet_forget(&self->packet);
    self->frame_time = tc_nanoseconds();
    self->frame_cost = self->frame_time - now;
}

void studio_greet(studio_session *self) {
    studio_packet_forget(&self->packet);
    cJSON_free(self->state);
    self->state = NULL;
    self->notice[0] = '\0';
    self->input = self->input_taken = 0;
    self->has_new_frame = true;
    studio_link_send_json(self->link, studio_describe_gallery(&self->gallery, self->def->folder));
    show_state(self);
    if (self->review) studio_link_send_json(self->link, cJSON_Duplicate(self->review, true));
    if (self->has_left)
        studio_tell(self, "info",
                    "The attempt was paused when its last tab left it. Nothing is lost: resume to go on.");
    self->has_left = false;
}
