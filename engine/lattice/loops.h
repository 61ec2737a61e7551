// Directed edges between numbered vertices, and the closed loops that they make.
#pragma once

#include "engine/list.h"

typedef struct tc_arc {
    int32_t from, to;
} tc_arc;
typedef TC_LIST(tc_arc) tc_arcs;

// The visitor may change the loop's vertices.
typedef tc_status tc_loop_visitor(void *context, int32_t *vertices, int32_t count, tc_error *error);

// Opposite arcs cancel. As many must arrive at each vertex as leave it. It uses the arcs up.
tc_status tc_visit_loops(tc_arcs *arcs, tc_loop_visitor *visit, void *context, tc_error *error);
