// Seeded lists of commands, made in integers, so that a seed means the same list on every machine.
#pragma once

#include "engine/sim.h"

// Applies the seed's next few commands: every kind, gentle and violent, and some that must be refused.
void apply_random_commands(tc_sim *sim, uint64_t *seed, tc_command_kind last);
