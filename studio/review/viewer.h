// A recording that can be put at any step. It gets there a step at a time, so that a seek can be overtaken by the next.
#pragma once

#include "recorder/replayer.h"
#include "render/renderer.h"

// The texts must outlive it.
typedef struct studio_viewer {
    const char *path, *backend;
    int threads;
    int64_t steps, first_step; // The second is where its task starts.
    int64_t wanted;
    tc_replayer replayer;
    tc_renderer renderer;
    int64_t first_divergence;
} studio_viewer;

static inline bool studio_has_arrived(const studio_viewer *viewer) {
    return viewer->replayer.sim && viewer->replayer.sim->steps == viewer->wanted;
}
// Takes one step toward the wanted one, or jumps to a checkpoint. Messages name the file.
tc_status studio_approach(studio_viewer *viewer, tc_error *error);
void studio_close_viewer(studio_viewer *viewer);
