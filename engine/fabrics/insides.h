// Which parts of a fabric are inside tissue.
#pragma once

#include "engine/fabrics/weave.h"

tc_status tc_need_shells_near(const tc_sim *sim, const tc_fabric *fabric, tc_error *error);
// The material that is now at a position, in a body that the fabric might touch and whose shell is built.
bool tc_locate_material(const tc_sim *sim, const tc_fabric *fabric, tc_xyz position, tc_tie_end *found);
// Before a step. A thread that starts deep in tissue could only tear its way out, so it passes freely until it is
// clear.
tc_status tc_check_if_sunken(const tc_sim *sim, tc_fabric *fabric, tc_error *error);
