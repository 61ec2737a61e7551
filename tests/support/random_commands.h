// The calls of golden/random_commands.h, which fail the test if they fail.
#pragma once

#include "engine/sim.h"

void apply_random_commands(tc_sim *sim, uint64_t *seed, tc_command_kind last);
void start_cutting(tc_sim *sim, uint64_t *seed);
void start_holding(tc_sim *sim, uint64_t *seed);

// A bit for each of the passes that only fabrics need, which have a test of their own.
#define PASSES_FROM(first, last) (TC_ONE(TC_PASS_##last + 1) - TC_ONE(TC_PASS_##first))
#define FABRIC_PASSES (PASSES_FROM(rouse, blow) | PASSES_FROM(fold, settle))
