// What probes, graspers and tissue share in saying how they make contact.
#pragma once

#include "api/world.h"

tc_status tc_quantise_contact(const tc_tissue_contact *contact, tc_contact_values *values, tc_error *error);
tc_status tc_quantise_collider(double friction, const tc_collider_def *def, bool is_grasper, tc_collider_values *values,
                               tc_error *error);
