// Seeded lists of commands, made in integers, so that a seed means the same list on every machine.
// The golden hashes depend on every number that is drawn here.
#pragma once

#include "engine/sim.h"

uint64_t golden_random(uint64_t *seed);
int64_t golden_between(uint64_t *seed, int64_t least, int64_t most);
// A refusal is no failure.
tc_status golden_offer(tc_sim *sim, const tc_command *command, tc_error *error);

// Applies the seed's next few commands: every kind up to `last`, gentle and violent, and some that must be refused.
tc_status golden_apply_commands(tc_sim *sim, uint64_t *seed, tc_command_kind last, tc_error *error);
// In an empty world: tough, plastic tissue with a blade in it, which random commands alone seldom give.
tc_status golden_start_cutting(tc_sim *sim, uint64_t *seed, tc_error *error);
// Likewise: tissue that is attached to a grasper.
tc_status golden_start_holding(tc_sim *sim, uint64_t *seed, tc_error *error);
