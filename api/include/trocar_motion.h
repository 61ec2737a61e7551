/// Instrument motion from trackers and robots: reading it, and driving tools with it. Include trocar.h for this.
#ifndef TROCAR_MOTION_H
#define TROCAR_MOTION_H

#include "trocar.h"
#include "trocar_motion_file.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// One file's motion, in memory. It belongs to no world.
typedef struct tc_trial tc_trial;

typedef struct tc_trial_facts {
    const char *format;
    const char *reference; ///< NULL if its poses are as they were stored.
    int64_t frames;
    double duration, max_gap;
    int64_t rate; ///< Its usual frames a second, to the nearest whole number and at least 1.
} tc_trial_facts;

typedef struct tc_trial_tool {
    const char *name;
    int64_t samples, lost, frozen; ///< Believed, and dropped.
    int64_t bridged, split;        ///< Gaps.
    double path_length;            ///< Across the gaps that are bridged.
    bool has_rotation, has_gripper;
    bool held; ///< The format or the definition says that it is in the trainee's hand.
} tc_trial_tool;

tc_motion_file_def tc_default_motion_file_def(void);
/// Reads a motion file, or a recording that was imported from one and so takes no options.
tc_status tc_trial_open(const char *path, const tc_motion_file_def *def, tc_trial **result, tc_error *error);
void tc_trial_close(tc_trial *trial);
/// Text lasts as long as the trial.
tc_trial_facts tc_trial_get_facts(const tc_trial *trial);
/// From 0. Returns false past the last.
bool tc_trial_get_tool(const tc_trial *trial, int index, tc_trial_tool *tool);
/// From 0. NULL past the last.
const char *tc_trial_get_warning(const tc_trial *trial, int index);
/// Makes them warnings of that world too, so that they are in its recording.
tc_status tc_trial_note_warnings(tc_world *world, const tc_trial *trial, tc_error *error);

/// Takes a point p of the file to `shift` + `scale` × `rotation` p.
typedef struct tc_registration {
    tc_rotation rotation;
    tc_vec shift;
    double scale;
    double error; ///< The root mean square of the distances that are left between the landmarks.
} tc_registration;

/// Places the trial in the world, by the least-squares fit of landmarks `from` its file, in metres, `to` the world's.
/// It needs three that are not in one line. The fit is rigid unless it `may_scale`. `fit` may be NULL.
tc_status tc_trial_register(tc_trial *trial, const tc_vec *from, const tc_vec *to, int count, bool may_scale,
                            tc_registration *fit, tc_error *error);

/// How a tool of the world follows one of the trial.
typedef struct tc_follower {
    const char *name;     ///< Of the trial's tool. It may be NULL if there is only one.
    tc_vec offset;        ///< Where the tool's origin is, in the tracked frame,
    tc_rotation rotation; ///< and how it is turned there.
    tc_tool tool;
    bool rotate;       ///< True by default. A tool keeps its own rotation if it is mounted, or the file has none.
    bool has_gripper;  ///< Its jaws follow the gripper's angle,
    double open, shut; ///< between these two.
} tc_follower;

typedef struct tc_drive_def {
    const tc_follower *followers;
    int follower_count;
    double from, to; ///< In the trial's seconds. By default `to` is -1, for its end.
    double approach; ///< The time in which tools that are elsewhere go to their first poses: 0.5 by default.
} tc_drive_def;

tc_follower tc_default_follower(void);
tc_drive_def tc_default_drive_def(void);
/// Where the follower is in the world at that time of the trial. It needs no `tool`. Either output may be NULL.
tc_status tc_trial_get_pose(const tc_trial *trial, const tc_follower *follower, double time, tc_vec *position,
                            tc_rotation *rotation, tc_error *error);
/// Steps the world through that part of the trial, with an ordinary move for each tool in each step. Blades do not cut
/// during the approach, nor across a gap that is too long to bridge.
tc_status tc_trial_drive(tc_world *world, const tc_trial *trial, const tc_drive_def *def, tc_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
