// Makes a tool's force model after each step, from its patch and from how the last few steps went.
#pragma once

#include "api/patches.h"

typedef struct tc_pose {
    tc_vec position;
    tc_rotation rotation;
} tc_pose;

typedef struct tc_estimator {
    tc_force_model model;
    tc_contact_patch patch;
    tc_pose middle; // Halfway through the last step.
    double along_gain, across_gain;
    bool is_loaded;
} tc_estimator;

void tc_estimator_start(tc_estimator *self, const tc_sim *sim, int32_t tool);
// After each step.
void tc_estimator_follow(tc_estimator *self, const tc_sim *sim, int32_t tool);
