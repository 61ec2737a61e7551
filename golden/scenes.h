// Short seeded scenes, made in integers, so that a seed means the same scene on every machine.
#pragma once

#include "engine/sim.h"

typedef struct golden_outcome {
    uint64_t hash, trace;
    uint64_t passes; // A bit for each that was traced.
    bool was_cut, was_probed;
} golden_outcome;

typedef struct golden_run {
    tc_sim *sim;
    uint64_t seed;
    bool is_traced;
    bool traces_last_passes; // Those that close a step, as well as its first two substeps.
    bool is_torn;            // Random commands have torn the world apart, which ends it.
    golden_outcome outcome;
} golden_run;

typedef tc_status golden_scene(golden_run *run, tc_error *error);
// Tissue and every tool. From seed 8, the even ones start with a cut and the odd ones with a hold.
tc_status golden_tissue_scene(golden_run *run, tc_error *error);
// Strands, sheets and a needle among tissue and tools, with any values that their commands' fields allow.
tc_status golden_fabric_scene(golden_run *run, tc_error *error);

typedef struct golden_setting {
    golden_scene *scene;
    tc_solver_id solver;
    uint64_t seed;
} golden_setting;

// It destroys the backend. A traced scene also hashes what each pass wrote, in a step or two.
tc_status golden_play(golden_setting setting, tc_backend *backend, bool is_traced, golden_outcome *outcome,
                      tc_error *error);
// For the scenes. The step is traced only if the run is.
tc_status golden_step(golden_run *run, bool may_trace, tc_error *error);
