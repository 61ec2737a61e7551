#include "api/exports/playback.h"

#include <inttypes.h>

#include "api/trails.h"
#include "recorder/replayer.h"

typedef struct playback {
    tc_export_job *job;
    tc_moment_visitor *visit;
    void *context;
    tc_replayer replayer;
    tc_renderer renderer;
    int64_t frame;
} playback;

static tc_status visit_if_due(playback *self, tc_error *error) {
    const tc_sim *sim = self->replayer.sim;
    if (self->frame == self->job->result->frames || sim->steps != tc_step_of_frame(self->job->result, self->frame))
        return TC_OK;
    self->frame++;
    tc_renderer_catch_up(&self->renderer, sim);
    return self->visit(self->context, &(tc_replay_moment){sim, &self->renderer}, error);
}

// Step 0 is the world once the commands of the first step are in.
static tc_status before_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)row;
    playback *self = context;
    if (table != TC_TABLE_STEPS && table != TC_TABLE_ENDING) return TC_OK;
    TC_TRY(visit_if_due(self, error));
    return tc_renderer_follow(&self->renderer, self->replayer.sim, error);
}

static void note_divergence(const playback *self) {
    const tc_export_job *job = self->job;
    if (!self->replayer.difference || job->result->first_divergence > 0) return;
    job->result->first_divergence = self->replayer.sim->steps;
    tc_warn_of_export(job,
                      "the replay diverges at step %" PRId64 ", so frames from there on may not show what was "
                      "recorded. The recording has physics revision %" PRId64 ", and this release has %d",
                      job->result->first_divergence, job->recording.header.physics, TC_PHYSICS_REVISION);
}

static tc_status play(playback *self, tc_error *error) {
    const tc_export_job *job = self->job;
    tc_replayer *replayer = &self->replayer;
    replayer->before_row = before_row;
    replayer->context = self;
    TC_TRY(tc_seek_with_trails(replayer, &self->renderer, job->result->first, error));
    if (replayer->passed_over.status != TC_OK) tc_warn_of_export(job, "%s", replayer->passed_over.message);
    job->result->from = replayer->sim->steps;
    if (job->result->from > 0) TC_TRY(visit_if_due(self, error));
    while (self->frame < job->result->frames) {
        // A recording that was killed before its first step has no link to read.
        if (job->result->steps > 0 || job->recording.header.is_finished) TC_TRY(tc_replayer_step(replayer, error));
        note_divergence(self);
        TC_TRY(visit_if_due(self, error));
        TC_TRY(tc_tell_watcher(&job->watcher, replayer->sim->steps, tc_max(job->result->last, 1), error));
    }
    return TC_OK;
}

tc_status tc_play_frames(tc_export_job *job, tc_moment_visitor *visit, void *context, tc_error *error) {
    playback self = {.job = job, .visit = visit, .context = context};
    tc_status status =
        tc_replayer_open(&self.replayer, job->recording.path, job->def->backend, job->def->threads, error);
    if (status == TC_OK) {
        status = play(&self, error);
        if (status == TC_DAMAGED) tc_locate(error, job->recording.path);
    }
    tc_renderer_free(&self.renderer);
    tc_replayer_close(&self.replayer);
    return status;
}
