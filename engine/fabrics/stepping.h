// The part that fabrics take in a step, in the order in which it is called.
#pragma once

#include "engine/sim.h"

// With the tools' motions in the scene, and before the islands wake.
tc_status tc_prepare_fabrics(tc_sim *sim, tc_error *error);
// Before the bonds are loaded, and then after.
tc_status tc_draft_for_fabrics(tc_sim *sim, tc_error *error);
tc_status tc_load_fabrics(tc_sim *sim, tc_error *error);

// For each attempt: before its substeps are chosen, and then once the clock is set.
void tc_plan_fabrics(tc_sim *sim, tc_plan *plan);
void tc_start_fabrics(const tc_sim *sim);
// After an attempt that found more contacts than there was room for.
tc_status tc_make_room_for_grazes(tc_sim *sim, tc_error *error);
// Returns whether some fabric was too light for its tension, or too quick for its contacts, so that the step must be
// retaken.
bool tc_steady_fabrics(tc_sim *sim);

// After a step that ran the passes.
tc_status tc_read_fabrics(tc_sim *sim, tc_error *error);
// After any step, once tissue has been cut.
tc_status tc_finish_fabrics(tc_sim *sim, tc_error *error);
