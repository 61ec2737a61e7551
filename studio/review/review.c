// One recording, or two side by side, played and scrubbed.
#include <inttypes.h>

#include "studio/json.h"
#include "studio/review/summary.h"
#include "studio/session.h"

void studio_seek(studio_session *self, int64_t step) {
    const studio_viewer *first = &self->viewers[0];
    step = tc_clamp(step, 1, first->steps);
    for (studio_viewer *viewer = self->viewers; viewer < self->viewers + self->viewer_count; viewer++)
        viewer->wanted = tc_clamp(step - first->first_step + viewer->first_step, 1, viewer->steps);
    // At the end of one, the ends of both are compared.
    if (step == first->steps) self->viewers[1].wanted = self->viewers[1].steps;
}

bool studio_is_seeking(const studio_session *self) {
    for (int i = 0; i < self->viewer_count; i++)
        if (!studio_has_arrived(&self->viewers[i])) return true;
    return false;
}

bool studio_can_compare(const studio_session *self) {
    if (self->viewer_count < 2) return false;
    const tc_sim *first = self->viewers[0].replayer.sim, *second = self->viewers[1].replayer.sim;
    if (!first || !second || first->body_count == 0 || second->body_count == 0) return false;
    return tc_xyz_peak(tc_xyz_sub(first->bodies[0]->shape.size, second->bodies[0]->shape.size)) == 0;
}

static tc_status approach(studio_session *self, tc_error *error) {
    const int64_t start = tc_nanoseconds();
    for (studio_viewer *viewer = self->viewers; viewer < self->viewers + self->viewer_count; viewer++) {
        const bool was_identical = viewer->first_divergence == 0;
        TC_TRY(studio_approach(viewer, error));
        if (!was_identical || viewer->first_divergence == 0) continue;
        tc_describe(error, TC_OK,
                    "%s: its replay diverges at step %" PRId64
                    ", so what is shown from there may not be what was recorded",
                    viewer->path, viewer->first_divergence);
        studio_tell(self, "error", error->message);
    }
    if (!self->pacer.is_paused) studio_note_step(&self->pacer, (double)(tc_nanoseconds() - start) / 1e9);
    self->has_new_frame = true;
    return TC_OK;
}

static tc_status open_viewers(studio_session *self, tc_error *error) {
    self->review = studio_message("review");
    cJSON *list = cJSON_AddArrayToObject(self->review, "recordings");
    for (int i = 0; i < 2 && self->current.recordings[i][0]; i++) {
        studio_viewer *viewer = &self->viewers[self->viewer_count++];
        *viewer = (studio_viewer){
            .path = self->current.recordings[i], .backend = self->def->backend, .threads = self->def->threads};
        TC_TRY(studio_summarise(viewer, tc_append_object(list), error));
    }
    studio_seek(self, self->current.step > 0 ? self->current.step : INT32_MAX);
    TC_TRY(approach(self, error));
    if (studio_can_compare(self)) self->look.colour = STUDIO_COLOUR_DISTANCE;
    if (!self->current.scenario.path[0])
        studio_match_scenario(&self->gallery, tc_reader_header(self->viewers[0].replayer.reader)->scenario,
                              &self->current.scenario);
    return TC_OK;
}

static tc_status play(studio_session *self, tc_error *error) {
    const studio_viewer *first = &self->viewers[0];
    studio_set_mode(self, STUDIO_REVIEWING);
    studio_link_send_json(self->link, cJSON_Duplicate(self->review, true));
    while (self->order.kind == STUDIO_CARRY_ON) {
        if (studio_is_seeking(self)) {
            TC_TRY(approach(self, error));
            studio_attend(self);
            studio_resume_pace(&self->pacer, tc_nanoseconds());
        } else if (studio_await_turn(self, (int)first->replayer.sim->settings.rate, &(double){0})) {
            studio_seek(self, first->wanted + 1);
            TC_TRY(approach(self, error));
            if (first->wanted == first->steps) self->pacer.is_paused = self->has_new_state = true;
        }
    }
    return TC_OK;
}

tc_status studio_run_review(studio_session *self, tc_error *error) {
    self->pacer = (studio_pacer){.is_paused = true, .speed = self->pacer.speed};
    studio_set_mode(self, STUDIO_LOADING);
    tc_status status = open_viewers(self, error);
    if (status == TC_OK) status = play(self, error);
    while (self->viewer_count > 0) studio_close_viewer(&self->viewers[--self->viewer_count]);
    cJSON_Delete(self->review);
    self->review = NULL;
    return status;
}
