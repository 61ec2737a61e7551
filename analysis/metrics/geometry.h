// Distances between what was done and what a task asked for.
#pragma once

#include "analysis/attempt/attempt.h"

// The part of a vector that is across `up`.
tc_vec tc_flatten(tc_vec vector, tc_vec up);
double tc_distance_across(tc_vec a, tc_vec b, tc_vec up);
// `share` is how far along the segment the nearest point is, from 0 to 1.
double tc_distance_to_segment(tc_vec point, tc_vec from, tc_vec to, double *share);

typedef struct tc_foot {
    double distance; // NaN if the task has no line.
    double along;    // From the line's start.
} tc_foot;

// The nearest place on the task's line, across its `up`.
tc_foot tc_foot_on_line(const tc_targets *task, tc_vec point);
// Negative within it.
double tc_distance_to_shape(const tc_structure *shape, tc_vec point);
// The least of that along a segment, or anything from `enough` up if it is no less than that.
double tc_segment_to_shape(const tc_structure *shape, tc_vec from, tc_vec to, double enough);
