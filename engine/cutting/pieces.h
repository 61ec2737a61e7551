// Which pieces a body is in after a cut.
#pragma once

#include "engine/cutting/split.h"

// Gives each part that has come away a piece of its own, or if it is a crumb, gives its mass to the tissue that it was
// cut from. It refuses to add more than `room` pieces. `has_parted` says whether anything came away.
tc_status tc_find_new_pieces(tc_topology *topology, const tc_split *split, int32_t room, bool *has_parted,
                             tc_error *error);
