// Giving a command its blueprint, from a file or by baking one.
#pragma once

#include "api/world.h"

// Submits a command that adds a tissue or shapes a probe. Either path may be NULL. A message starts with that of the
// file at fault.
tc_status tc_world_submit_shape(tc_world *world, tc_command command, const char *mesh_path, const char *blueprint_path,
                                tc_error *error);
