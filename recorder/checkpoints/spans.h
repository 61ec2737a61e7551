// Replays the spans between checkpoints side by side. A span passes if its steps match and it ends in exactly the next
// checkpoint's state, so a run of spans that pass proves as much as one replay through them all.
#pragma once

#include "kernels/error.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct tc_spans_def {
    const char *path, *backend;
    int threads;
    int64_t first; // 0, or the step of a checkpoint.
    // Called on the caller's thread, with about how many steps are done. Returning false stops it. May be NULL.
    bool (*on_step)(void *context, int64_t steps, int64_t total);
    void *context;
} tc_spans_def;

// `proved` is the step at which the spans that passed end. A replay from there shows what is wrong, if anything is.
tc_status tc_check_spans(const tc_spans_def *def, int64_t *proved, tc_error *error);
