// A tracker's devices move the tools that they are named after, and are told the forces on them.
#pragma once

#include "studio/hands/hand.h"
#include "studio/task.h"
#include "studio/tracker/tracker.h"

typedef struct studio_tracked {
    studio_device last; // As it was when it was last followed.
    studio_hand hand;
    bool is_refused; // That has been said.
} studio_tracked;

typedef struct studio_tracking {
    studio_tracker *tracker; // NULL if there is none, and then these calls do nothing.
    studio_tracked devices[STUDIO_MOST_DEVICES];
    char status[STUDIO_TRACKER_STATUS_SIZE];
} studio_tracking;

// Before a step. A device that names no tool is refused once.
tc_status studio_follow_tracker(studio_tracking *self, tc_world *world, studio_task *task, tc_error *error);
void studio_return_forces(studio_tracking *self, const tc_world *world);
// When the world goes.
void studio_forget_tracked(studio_tracking *self);
