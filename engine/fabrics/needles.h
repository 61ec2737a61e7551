// A needle's tip goes into tissue when it bears enough, and leaves an eyelet for about each voxel that it passes.
#pragma once

#include "engine/fabrics/weave.h"

// After a step, in which the tip came from `start`.
tc_status tc_drive_needle(tc_sim *sim, tc_fabric *fabric, tc_xyz start, tc_error *error);
