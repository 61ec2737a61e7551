// A world keeps the last task that it recorded, for a front end to read and amend. A failure halts the world.
#pragma once

#include <cjson/cJSON.h>

#include "api/world.h"

tc_status tc_record_task(tc_world *world, const cJSON *task, tc_error *error);
// NULL stands for a text that there was no memory to make.
tc_status tc_record_task_text(tc_world *world, const char *text, tc_error *error);
