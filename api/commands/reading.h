// From a command in SI units to its integers.
#pragma once

#include "api/world.h"

// The command points to `mesh`, which the caller frees even after a failure.
tc_status tc_read_command(const tc_world *world, const tc_command_def *def, tc_command *command, tc_mesh *mesh,
                          tc_error *error);
