// Which tool holds which node. Each call closes or opens the tool, and changes nothing if it fails.
#pragma once

#include "engine/sim.h"

// For a new pin: takes the unpinned nodes in its solid, moves its origin to their centre, and gives it room in the
// scene.
tc_status tc_claim_region(tc_sim *sim, const tc_body *body, int32_t tool, tc_error *error);
// For forceps: takes the tissue of every body within their radius.
tc_status tc_claim_grasp(tc_sim *sim, int32_t tool, tc_error *error);
tc_status tc_drop_claims(tc_sim *sim, int32_t tool, tc_error *error);
