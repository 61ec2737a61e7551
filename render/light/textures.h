// What tissue looks like at a place in its rest shape. The patterns are solid and measured in metres, so they move with
// the material, run on across a cut, and do not depend on the resolution.
#pragma once

#include "render/colours.h"

typedef struct tc_coat {
    tc_float3 colour;
    tc_float3 bump; // To add to the normal.
    float wetness;  // From 0 to 1.
} tc_coat;

// Detail that is finer than `pixel` is left out, as it would only flicker.
tc_coat tc_tissue_coat(const tc_look *look, bool is_wall, tc_float3 rest, float pixel);
