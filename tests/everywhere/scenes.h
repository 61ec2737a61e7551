// The scenes of golden/scenes.h, which fail the test if they fail.
#pragma once

#include "golden/scenes.h"

typedef golden_outcome outcome;

outcome play_scene(golden_setting setting, tc_backend *backend, bool is_traced);
outcome tissue_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced);
outcome fabric_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced);

// NULL is the fastest.
tc_backend *named_backend(const char *name, int threads);
