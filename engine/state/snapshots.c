#include "engine/state/snapshots.h"

#include <inttypes.h>
#include <string.h>

#include "engine/state/state.h"

static tc_status check_room(tc_snapshots *snapshots, int64_t id, int64_t bytes, tc_error *error) {
    TC_EACH(const tc_kept_state, kept, *snapshots) {
        if (kept->id == id) return TC_REFUSE(error, "there is a snapshot %" PRId64 " already", id);
        bytes += kept->image.bytes;
    }
    if (snapshots->count == TC_MAX_SNAPSHOTS || bytes > TC_MAX_IMAGE_BYTES)
        return TC_REFUSE(error, "a world may keep %d snapshots, of 8 GiB in all: discard those that you are done with",
                         TC_MAX_SNAPSHOTS);
    return TC_RESERVE(*snapshots, 1, error);
}

tc_status tc_keep_snapshot(tc_snapshots *snapshots, int64_t id, tc_state_image *image, tc_error *error) {
    const tc_status status = check_room(snapshots, id, image->bytes, error);
    if (status == TC_OK)
        snapshots->items[snapshots->count++] = (tc_kept_state){id, *image};
    else
        tc_state_image_free(image);
    return status;
}

tc_status tc_take_snapshot(tc_sim *sim, int64_t id, tc_error *error) {
    tc_state_image image;
    const tc_status status = tc_save_state(sim, &image, error);
    if (status != TC_OK) tc_state_image_free(&image);
    TC_TRY(status);
    return tc_keep_snapshot(&sim->snapshots, id, &image, error);
}

static tc_status find(const tc_sim *sim, int64_t id, tc_kept_state **found, tc_error *error) {
    TC_EACH(tc_kept_state, kept, sim->snapshots) {
        *found = kept;
        if (kept->id == id) return TC_OK;
    }
    return TC_REFUSE(error, "there is no snapshot %" PRId64 ": it may have been discarded", id);
}

tc_status tc_restore_snapshot(tc_sim *sim, int64_t id, tc_error *error) {
    tc_kept_state *kept;
    TC_TRY(find(sim, id, &kept, error));
    return tc_rewind_state(sim, &kept->image, error);
}

tc_status tc_discard_snapshot(tc_sim *sim, int64_t id, tc_error *error) {
    tc_kept_state *kept;
    TC_TRY(find(sim, id, &kept, error));
    tc_state_image_free(&kept->image);
    const tc_kept_state *last = &sim->snapshots.items[--sim->snapshots.count];
    memmove(kept, kept + 1, (size_t)(last - kept) * sizeof *kept);
    return TC_OK;
}

void tc_snapshots_free(tc_snapshots *snapshots) {
    TC_EACH(tc_kept_state, kept, *snapshots) tc_state_image_free(&kept->image);
    free(snapshots->items);
    *snapshots = (tc_snapshots){0};
}
