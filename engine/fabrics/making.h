// The commands that make a fabric and give it a pose.
#pragma once

#include "engine/fabrics/fabric.h"

tc_status tc_add_fabric(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_pose_fabric(tc_sim *sim, const tc_command *command, tc_error *error);
// How many more particles the world can have.
int32_t tc_room_for_particles(const tc_sim *sim);
