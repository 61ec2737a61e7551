// The commands that make and change tissue.
#pragma once

#include "engine/sim.h"

tc_status tc_add_tissue(tc_sim *sim, const tc_command *command, tc_error *error);
tc_status tc_set_material(tc_sim *sim, const tc_set_material_command *command, tc_error *error);
tc_status tc_find_body(const tc_sim *sim, int64_t index, tc_body **body, tc_error *error);
void tc_body_destroy(tc_body *body);
