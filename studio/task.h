// The task of an attempt. It is recorded again when the trainee first acts, and takes up a tool that it did not list.
#pragma once

#include <cjson/cJSON.h>

#include "api/world.h"

typedef struct studio_task {
    cJSON *details;    // NULL if the world has no task.
    tc_float3 up;      // Zero likewise.
    bool has_started;  // Someone has acted, so the recording is worth keeping.
    bool is_under_way; // A script or an earlier attempt had begun it, so its start stays.
} studio_task;

void studio_task_read(studio_task *task, const tc_world *world);
void studio_task_free(studio_task *task);
bool studio_task_has_tool(const studio_task *task, tc_tool tool);
tc_status studio_task_add_tool(studio_task *task, tc_world *world, tc_tool tool, tc_error *error);
tc_status studio_task_start(studio_task *task, tc_world *world, tc_error *error);
// Its line and marks, unless the tissue has them in ink.
tc_status studio_stage_targets(const studio_task *task, const tc_sim *sim, tc_stage *stage, tc_error *error);
