// What contact costs. Each figure compares two worlds that take steps in turn.
#pragma once

#include "cli/bench/cases.h"

typedef struct bench_contact_cost {
    double substep;      // With a tool pressed in and two pieces in contact, against the same pieces with neither.
    double bodies, area; // A step with ten times the bodies in contact, or ten times the surface, against one without.
} bench_contact_cost;

tc_status bench_contact(const bench_case *which, int steps, bench_contact_cost *cost, tc_error *error);
