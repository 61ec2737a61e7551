// The inside of a tc_trial.
#pragma once

#include "formats/motion/tracking.h"
#include "recorder/tables.h"
#include "trocar.h"

struct tc_trial {
    tc_tracking tracking;
    tc_registration placing;
};

bool tc_has_motion_options(const tc_motion_file_def *def);

// record.c: fills the empty file at `path`. `source` names the motion file. Messages name neither.
tc_status tc_record_tracking(const tc_tracking *tracking, const char *source, const char *path,
                             const tc_watcher *watcher, tc_import_result *result, tc_error *error);
// recall.c: the reverse, into an empty tracking.
tc_status tc_recall_tracking(const char *path, tc_tracking *tracking, tc_error *error);

// poses.c
typedef struct tc_followed_pose {
    tc_vec position;
    tc_rotation rotation;
    double gripper;
} tc_followed_pose;

// It also checks the follower's numbers.
tc_status tc_find_followed(const tc_trial *trial, const tc_follower *follower, const tc_tracked_tool **tool,
                           tc_error *error);
// The last sample that is no later than `time`, or else the first.
int32_t tc_sample_by(const tc_trial *trial, const tc_tracked_tool *tool, int64_t time);
static inline int64_t tc_time_of_sample(const tc_trial *trial, const tc_tracked_tool *tool, int32_t sample) {
    return trial->tracking.times.items[tool->samples.items[sample].frame];
}
// Straight between samples, and at rest before the first and after the last.
tc_followed_pose tc_follow(const tc_trial *trial, const tc_tracked_tool *tool, const tc_follower *follower,
                           int64_t time);
