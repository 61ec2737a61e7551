// A taut link swings its particles sideways faster than a substep can follow, unless they are heavy enough. So those
// that need it are given ballast: inertia with no weight. Substeps are then chosen to keep it a small share.
#pragma once

#include "engine/fabrics/weave.h"

// Sets the sim's `fabric_substeps` and `fabric_rounds`.
void tc_pace_fabrics(tc_sim *sim);
int64_t tc_substeps_for_folds(const tc_sim *sim, const tc_fabric *fabric);
// With ballast, in TC_PARTICLE_MASS_BITS. `squared_rate` is that of its substeps.
int64_t tc_laden_mass(int64_t own_mass, int64_t strain, int64_t squared_rate);
// In its own time.
int64_t tc_squared_rate(const tc_fabric *fabric, int64_t substeps_per_second);
// From the tensions of the step that has just run.
void tc_read_strains(const tc_sim *sim, tc_fabric *fabric);
