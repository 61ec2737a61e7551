// The commands that keep a world's state, go back to it, and let it go.
#pragma once

#include "engine/sim.h"
#include "engine/state/image.h"

typedef struct tc_kept_state {
    int64_t id;
    tc_state_image image;
} tc_kept_state;

tc_status tc_take_snapshot(tc_sim *sim, int64_t id, tc_error *error);
tc_status tc_restore_snapshot(tc_sim *sim, int64_t id, tc_error *error);
tc_status tc_discard_snapshot(tc_sim *sim, int64_t id, tc_error *error);

// Takes over the image, even on failure.
tc_status tc_keep_snapshot(tc_snapshots *snapshots, int64_t id, tc_state_image *image, tc_error *error);
void tc_snapshots_free(tc_snapshots *snapshots);
