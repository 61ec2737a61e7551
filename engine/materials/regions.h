// What a body is made of at each place. Region 0 is its own material; the rest are its layers, outermost first, and its
// inclusions, of which the last made wins.
#pragma once

#include "engine/sim.h"

// An index into the body's `regions`. `rest` is in lattice coordinates.
int32_t tc_region_at(const tc_body *body, tc_xyz rest);
// The share of a cell's material that each region has, in Q16.
void tc_region_shares(const tc_body *body, tc_xyz cell, int64_t shares[TC_MAX_REGIONS]);
