// How many substeps a step takes: what the solver needs for the stiffest awake voxel, on a ladder of eight rungs an
// octave.
#pragma once

#include "engine/sim.h"

// Refuses a material that the settings cannot step.
tc_status tc_check_substeps(const tc_configure_command *settings, const tc_material_values *material, int64_t voxel,
                            tc_error *error);
// Fills in the counts of substeps and rounds, from each awake body's `stiffness` and the plan's `has_movers`.
void tc_choose_substeps(const tc_sim *sim, tc_plan *plan);
// Whether `substeps` were too few for tissue that reached `stiffness`, which is relative as in tc_body.
bool tc_too_few_substeps(const tc_sim *sim, const tc_body *body, int64_t stiffness, int32_t substeps);
// So that something at `speed` crosses at most one voxel in each.
int64_t tc_substeps_to_follow(const tc_configure_command *settings, tc_scaled speed, int64_t voxel);
int64_t tc_substeps_needed(const tc_configure_command *settings, const tc_material_values *material, int64_t voxel,
                           int64_t stiffness);
