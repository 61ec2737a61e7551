// Replays a recording, and stops at each step that a job asks for.
#pragma once

#include "api/exports/job.h"
#include "render/renderer.h"

typedef struct tc_replay_moment {
    const tc_sim *sim;
    tc_renderer *renderer; // Has followed the blades up to here.
} tc_replay_moment;

typedef tc_status tc_moment_visitor(void *context, const tc_replay_moment *moment, tc_error *error);

tc_status tc_play_frames(tc_export_job *job, tc_moment_visitor *visit, void *context, tc_error *error);

static inline int64_t tc_step_of_frame(const tc_export_result *range, int64_t frame) {
    return frame + 1 < range->frames ? range->first + frame * range->every : range->last;
}
