// Seeded lists of commands, made in integers, so that a seed means the same list on every machine.
#pragma once

#include "engine/sim.h"

// Applies the seed's next few commands: every kind up to `last`, gentle and violent, and some that must be refused.
void apply_random_commands(tc_sim *sim, uint64_t *seed, tc_command_kind last);
// In an empty world: tough, plastic tissue with a blade in it, which random commands alone seldom give.
void start_cutting(tc_sim *sim, uint64_t *seed);
// Likewise: tissue that is attached to a grasper.
void start_holding(tc_sim *sim, uint64_t *seed);

// A bit for each of the passes that only fabrics need, which have a test of their own.
#define PASSES_FROM(first, last) (TC_ONE(TC_PASS_##last + 1) - TC_ONE(TC_PASS_##first))
#define FABRIC_PASSES (PASSES_FROM(rouse, blow) | PASSES_FROM(fold, settle))
