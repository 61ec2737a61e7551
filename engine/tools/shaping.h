// The commands that make and change colliders.
#pragma once

#include "engine/sim.h"

tc_status tc_add_probe(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_add_grasper(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_set_collider(tc_sim *sim, const tc_set_collider_command *command, tc_error *error);
tc_status tc_reshape(tc_sim *sim, const tc_command *command, tc_error *error);
// Puts every form in the scene, in a world whose tools have just been loaded.
tc_status tc_lay_out_colliders(tc_sim *sim, tc_error *error);
// Before a collider changes or goes: wakes what it touches, and makes tissue forget where it stuck.
void tc_unsettle_collider(tc_sim *sim, int32_t tool);
void tc_collider_free(tc_collider *collider);

// Those for tissue with voxels of that size. They last until the next call.
tc_status tc_find_beads(tc_tool_state *tool, int64_t voxel, const tc_beads **beads, tc_error *error);
