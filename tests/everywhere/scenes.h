// Short seeded scenes, made in integers, so that a seed means the same scene on every machine.
#pragma once

#include "engine/sim.h"

typedef struct outcome {
    uint64_t hash, trace;
    uint64_t passes; // A bit for each that was traced.
    bool was_cut, was_probed;
} outcome;

// It destroys the backend. A traced scene also hashes what each pass wrote, in a step or two.
typedef outcome seeded_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced);

// Tissue and every tool. From seed 8, the even ones start with a cut and the odd ones with a hold.
outcome tissue_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced);
// Strands, sheets and a needle among tissue and tools, with any values that their commands' fields allow.
outcome fabric_scene(tc_backend *backend, uint64_t seed, tc_solver_id solver, bool is_traced);

// NULL is the fastest.
tc_backend *named_backend(const char *name, int threads);

// What the scenes have in common.
typedef struct scene_run {
    tc_sim *sim;
    bool traces_last_passes; // Those that close a step, as well as its first two substeps.
    outcome outcome;
} scene_run;

void begin_scene(scene_run *run, tc_backend *backend, tc_solver_id solver);
// Returns false if random commands have torn the world apart, which ends it.
bool step_scene(scene_run *run, bool is_traced);
outcome end_scene(scene_run *run);
