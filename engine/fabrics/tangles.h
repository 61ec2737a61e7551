// Links that pass through a triangle divide a fabric. The lesser side of each is astray, and is drawn back through,
// a particle at a time.
#pragma once

#include "engine/fabrics/weave.h"

// After a step that sought crossings.
tc_status tc_find_strays(const tc_sim *sim, tc_fabric *fabric, tc_error *error);
