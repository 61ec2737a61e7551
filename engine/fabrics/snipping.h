// Blades cut fabrics at the particles nearest to where they pass, each of which becomes one for each side.
#pragma once

#include "engine/fabrics/weave.h"

// After a step, with the tools' placements still those of its start.
tc_status tc_snip_fabric(tc_sim *sim, tc_fabric *fabric, tc_error *error);
