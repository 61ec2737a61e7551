// Builds revisions one after another in a single tree, so that each compiles only what differs from the last. The
// programs are kept, by the tree and the settings that they were built from.
#pragma once

#include "cli/bisect/history.h"

typedef struct bisect_builder {
    const bisect_history *history;
    bisect_text folder;  // For these settings.
    const char *backend; // That the programs are to be run on.
    int builds;          // Not counting those that were in the cache.
} bisect_builder;

typedef struct bisect_build {
    bisect_commit commit;
    bisect_text program;
} bisect_build;

bisect_builder bisect_make_builder(const bisect_history *history, const char *backend);
// The build's commit is filled in even if it does not build.
tc_status bisect_get_build(bisect_builder *builder, const bisect_id *id, bisect_build *build, tc_error *error);
