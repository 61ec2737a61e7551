// From a fabric's curves to the traits and the mass of each particle.
#pragma once

#include "engine/fabrics/fabric.h"

tc_status tc_set_trait(tc_sim *sim, const tc_set_trait_command *command, tc_error *error);
// After its depths or its weave have changed.
void tc_sample_curves(tc_fabric *fabric);
// Without ballast, in TC_PARTICLE_MASS_BITS.
int64_t tc_own_mass(const tc_fabric *fabric, int32_t particle);
// Along each chain, or in a sheet that has none, over the sheet from what its root holds.
tc_status tc_find_particle_depths(tc_fabric *fabric, tc_error *error);

#define TC_PI_Q30 ((int64_t)3373259426)
