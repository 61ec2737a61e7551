// What a pass has just written, by stable id, for a tc_pass_observer. Sleeping bodies are left out.
#pragma once

#include "engine/sim.h"

enum { TC_MAX_TRACE_WORDS = 48 };

typedef struct tc_trace_entry {
    const char *array;
    const char *element; // "node", "point", "piece", "tool", "body", "bond", "particle", "eyelet" or "load"
    int32_t body;        // -1 for what is not part of one.
    int32_t id;          // A load's is piece × tools + tool.
    int32_t count;
    int64_t words[TC_MAX_TRACE_WORDS];
} tc_trace_entry;

typedef void tc_trace_visitor(void *context, const tc_trace_entry *entry);
void tc_trace_visit(const tc_sim *sim, tc_pass_id pass, tc_trace_visitor *visit, void *context);
uint64_t tc_trace_hash(const tc_sim *sim, tc_pass_id pass);
