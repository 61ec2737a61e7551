// Pins and forceps claim nodes, and the scene's holds are made from their claims.
#pragma once

#include "engine/sim.h"

// For a new pin, which it moves to the centre of its nodes.
tc_status tc_claim_region(tc_sim *sim, const tc_body *body, int32_t tool, tc_error *error);
tc_status tc_claim_grasp(tc_sim *sim, int32_t tool, tc_error *error);
tc_status tc_drop_claims(tc_sim *sim, int32_t tool, tc_error *error);

// After a cut beside those cells, which added a clone of each node in `sources`. Clones are held as their sources are,
// and then each tool that holds something there lets go of what it may no longer hold.
tc_status tc_follow_cut(tc_sim *sim, const tc_body *body, const tc_indices *cells, const tc_indices *sources,
                        tc_error *error);
// Before a body is rebuilt, and after.
tc_status tc_release_body(tc_sim *sim, const tc_body *body, tc_error *error);
tc_status tc_pin_again(tc_sim *sim, const tc_body *body, tc_error *error);
// After nodes have changed slots.
void tc_assign_holders(tc_sim *sim);
// Makes room for the holds too, in a world whose claims have just been loaded.
tc_status tc_renew_holds(tc_sim *sim, tc_error *error);
