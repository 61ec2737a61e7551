// What each pass does to each array. The build refuses a pass that does anything else, and the order in which passes
// may run is derived from this.
#pragma once

#include "kernels/schedule.h"

typedef struct tc_array_set {
    const uint8_t *arrays;
    size_t count;
} tc_array_set;

typedef struct tc_access {
    tc_array_set reads, writes;
    tc_array_set accumulates; // In ways that commute, so two passes may do it at once.
    tc_array_set makes;       // Scratch that it reads and writes, without relying on what an earlier step left.
} tc_access;

extern const tc_access tc_accesses[TC_PASS_COUNT];

// An array that says what is near what. It holds for one round.
typedef struct tc_spatial_index {
    tc_array_id array;
    int count;
    tc_pass_id refreshers[3]; // In order.
} tc_spatial_index;

enum { TC_SPATIAL_INDICES = 8 };
extern const tc_spatial_index tc_spatial_indices[TC_SPATIAL_INDICES];

bool tc_set_has(tc_array_set set, int array);
// False for scratch that belongs to something which is not in the plan, and which the passes then leave alone.
bool tc_plan_uses(const tc_plan *plan, tc_array_id array);
