// What a world keeps for haptics. Until a tool's model is asked for, that is nothing.
#pragma once

#include "trocar.h"

// After each step.
void tc_world_publish_models(tc_world *world);
// After a restore. A tool that is gone feels nothing.
void tc_world_restart_models(tc_world *world);
void tc_world_free_models(tc_world *world);
