// An operation on a liver at resolution 40: ten incisions, whose walls touch, and then forceps lift it and sway.
#pragma once

#include "cli/bench/baseline/subjects.h"
#include "cli/bench/cases.h"

typedef struct bench_liver_cost {
    double cutting, grasping; // Simulated time over time taken, in each phase.
    int32_t voxels, substeps; // At the end.
} bench_liver_cost;

// Each cut takes `steps`, and the grasp ten times as many. It is recorded to a temporary file.
tc_status bench_liver(const bench_case *which, const bench_subject *liver, int steps, bench_liver_cost *cost,
                      tc_error *error);
