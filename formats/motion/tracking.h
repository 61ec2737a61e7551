// What a motion file says: its frames' times, and for each tool the samples that are believed. In SI units.
#pragma once

#include "engine/limits.h"
#include "engine/list.h"
#include "formats/motion/times.h"
#include "trocar_motion_file.h"

enum { TC_MOTION_NOTE_SIZE = 256 };

typedef struct tc_motion_sample {
    double position[3], attitude[4], gripper;
    int32_t frame;
} tc_motion_sample;

typedef struct tc_tracked_tool {
    char name[TC_NAME_SIZE];
    char space[TC_NAME_SIZE]; // What its poses are relative to, where the file says.
    TC_LIST(tc_motion_sample) samples;
    bool has_rotation, has_gripper, is_held;
    bool can_be_all_zeros; // Its pose at the origin is written as nothing but zeros, as a lost sensor's is.
    int64_t lost, frozen, bridged, split;
    int64_t longest_bridge; // In nanoseconds: a longer interval splits its track.
    double path_length;
    int32_t frames_heard; // Up to the last frame that said anything of it.
} tc_tracked_tool;

typedef struct tc_motion_note {
    char text[TC_MOTION_NOTE_SIZE];
} tc_motion_note;

// It is empty when zeroed.
typedef struct tc_tracking {
    char format[TC_NAME_SIZE], reference[TC_NAME_SIZE];
    TC_LIST(int64_t) times; // In nanoseconds, rising from 0.
    tc_tracked_tool tools[TC_MAX_MOTION_TOOLS];
    int tool_count;
    TC_LIST(tc_motion_note) warnings;
    double max_gap, axis[3];
    int64_t rate; // Nominal.

    // While it is being read.
    tc_stamp origin;
    int64_t line, sample_count, clashes, first_clash_line;
} tc_tracking;

void tc_tracking_free(tc_tracking *tracking);
tc_status tc_tracking_warn(tc_tracking *tracking, tc_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// In any letter case, or -1.
int tc_find_tracked_tool(const tc_tracking *tracking, tc_slice name);
// As a user names it: "Probe" will do for "ProbeToTracker". The refusal lists the tools.
tc_status tc_choose_tracked_tool(const tc_tracking *tracking, tc_slice name, int *tool, tc_error *error);
tc_status tc_add_tracked_tool(tc_tracking *tracking, tc_slice name, int *tool, tc_error *error);
void tc_remove_tracked_tool(tc_tracking *tracking, int tool);

// The same time as the last frame's goes on with that frame.
tc_status tc_begin_frame(tc_tracking *tracking, tc_stamp time, int64_t line, tc_error *error);
// To the last frame. NULL is a sample that was lost.
tc_status tc_add_motion_sample(tc_tracking *tracking, int tool, const tc_motion_sample *sample, tc_error *error);
// For frames that were begun with counts in place of times: the usual step between them becomes 1 / `rate`.
tc_status tc_time_by_rate(tc_tracking *tracking, double rate, tc_error *error);
// Between a tool's samples, or with NULL between frames. It is 0 if there are fewer than two.
tc_status tc_median_interval(const tc_tracking *tracking, const tc_tracked_tool *tool, int64_t *median,
                             tc_error *error);

bool tc_is_same_sample(const tc_motion_sample *a, const tc_motion_sample *b);
double tc_sample_distance(const tc_motion_sample *a, const tc_motion_sample *b);
