// From a tissue's make-up in SI units to the commands that give it.
#pragma once

#include "api/world.h"

typedef struct tc_makeup {
    tc_material_values material;
    int32_t count;
    tc_command commands[TC_MAX_REGIONS + 2]; // Those that follow the one that adds the tissue.
} tc_makeup;

// For the next tissue that is made.
tc_status tc_quantise_makeup(const tc_world *world, const tc_tissue_def *def, tc_makeup *makeup, tc_error *error);
// Refuses now what its commands would refuse, so that no tissue is left half made.
tc_status tc_check_makeup(const tc_world *world, const tc_makeup *makeup, const tc_command *tissue, tc_error *error);
