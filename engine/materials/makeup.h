// The commands that say what a body is made of.
#pragma once

#include "engine/sim.h"

tc_status tc_set_material(tc_sim *sim, const tc_set_material_command *command, tc_error *error);
tc_status tc_set_yielding(tc_sim *sim, const tc_set_yielding_command *command, tc_error *error);
tc_status tc_set_prestrain(tc_sim *sim, const tc_set_prestrain_command *command, tc_error *error);
tc_status tc_set_colour(tc_sim *sim, const tc_set_colour_command *command, tc_error *error);
tc_status tc_add_layer(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_add_inclusion(tc_sim *sim, const tc_command *command, tc_error *error);

// What those commands check, for a caller that must know before it makes the body.
// Refuses layers that are thicker in all than the body. `facing` is zero for all round.
tc_status tc_check_layers(const tc_add_tissue_command *tissue, const tc_mesh *mesh, tc_xyz facing, int64_t thickness,
                          tc_error *error);
// Refuses a body whose regions' moduli run from `softest` to `stiffest`, if it could not be stepped.
tc_status tc_check_moduli(const tc_sim *sim, tc_material_values material, int64_t voxel, int64_t softest,
                          int64_t stiffest, tc_error *error);
// Sets the body's `depths` for its layers, without freeing those that it had.
tc_status tc_derive_depths(tc_body *body, tc_error *error);
