// Forceps and graspers take hold of the particles that they close on. A grasper slips past 2μN.
#pragma once

#include "engine/fabrics/fabric.h"

// For forceps that are closing. Returns whether they took anything.
bool tc_grasp_fabrics(tc_sim *sim, int32_t tool);
// Another tool that is shut on the same place takes over.
void tc_ungrasp(tc_sim *sim, tc_fabric *fabric, int64_t tool, tc_fabric_change why);
// Before a step, with the tools' motions in the scene.
void tc_work_graspers(tc_sim *sim, tc_fabric *fabric);
