// How far one build moves things from where another does, at steps that are spread over the recording.
#pragma once

#include "cli/bisect/probe.h"

// A node, a particle or a free body.
typedef struct bisect_point {
    int32_t step, group, id;
    double position[3];
} bisect_point;

typedef TC_LIST(bisect_point) bisect_points;

typedef struct bisect_distance {
    double metres;
    int64_t step;
    bisect_text element;
} bisect_distance;

// Every point at each sampled step. Free the list even after a failure.
tc_status bisect_sample_points(const bisect_probe *probe, const bisect_build *build, int64_t samples,
                               bisect_points *points, tc_error *error);
// The largest distance from those points to their places in this build.
tc_status bisect_find_distance(const bisect_probe *probe, const bisect_build *build, const bisect_points *reference,
                               bisect_distance *largest, tc_error *error);
