#include "studio/review/viewer.h"

#include "api/trails.h"
#include "recorder/checkpoints/loading.h"

enum { STEPS_WORTH_A_JUMP = 20 };

static tc_status before_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)row;
    studio_viewer *self = context;
    return table == TC_TABLE_STEPS ? tc_renderer_follow(&self->renderer, self->replayer.sim, error) : TC_OK;
}

void studio_close_viewer(studio_viewer *viewer) {
    tc_renderer_free(&viewer->renderer);
    tc_replayer_close(&viewer->replayer);
    viewer->replayer = (tc_replayer){0};
}

static tc_status jump(studio_viewer *self, tc_error *error) {
    tc_replayer *replayer = &self->replayer;
    studio_close_viewer(self);
    TC_TRY(tc_replayer_open(replayer, self->path, self->backend, self->threads, error));
    replayer->before_row = before_row;
    replayer->context = self;
    const tc_status status = tc_seek_with_trails(replayer, &self->renderer, self->wanted, error);
    if (status != TC_OK) tc_locate(error, self->path);
    return status;
}

// Where a seek passed a checkpoint over, jumping again would only land in the same place.
static bool should_jump(const studio_viewer *self) {
    const tc_replayer *replayer = &self->replayer;
    int64_t checkpoint;
    if (!replayer->sim || replayer->sim->steps > self->wanted) return true;
    return self->wanted - replayer->sim->steps > STEPS_WORTH_A_JUMP && replayer->passed_over.status == TC_OK &&
           tc_reader_header(replayer->reader)->physics == TC_PHYSICS_REVISION &&
           tc_checkpoint_by(replayer->reader, self->wanted, &checkpoint, NULL) == TC_OK &&
           checkpoint - replayer->sim->steps > STEPS_WORTH_A_JUMP;
}

tc_status studio_approach(studio_viewer *viewer, tc_error *error) {
    tc_replayer *replayer = &viewer->replayer;
    if (should_jump(viewer)) TC_TRY(jump(viewer, error));
    if (studio_has_arrived(viewer)) return TC_OK;
    tc_status status = tc_replayer_step(replayer, error);
    if (status == TC_OK && !replayer->is_intact) status = tc_report_broken_link(replayer->reader, error);
    if (status != TC_OK) tc_locate(error, viewer->path);
    if (replayer->difference && viewer->first_divergence == 0) viewer->first_divergence = replayer->sim->steps;
    return status;
}
