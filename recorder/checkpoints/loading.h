// Finds, checks and loads a recording's checkpoints.
#pragma once

#include "engine/state/image.h"
#include "recorder/reader.h"

// Each sets `found` to the step of the nearest checkpoint, or to 0 if there is none. The first counts `step` itself.
tc_status tc_checkpoint_by(tc_reader *reader, int64_t step, int64_t *found, tc_error *error);
tc_status tc_checkpoint_after(tc_reader *reader, int64_t step, int64_t *found, tc_error *error);
tc_status tc_count_checkpoints(tc_reader *reader, int64_t *count, tc_error *error);

// The world's image, which need not be one that this release could load. Free it even after a failure.
tc_status tc_read_checkpoint(tc_reader *reader, int64_t step, tc_state_image *image, tc_error *error);
// Makes the world what it was then, with its snapshots. On failure nothing changes.
tc_status tc_load_checkpoint(tc_reader *reader, int64_t step, tc_sim *sim, tc_error *error);
// Whether the world is exactly what loading it would give.
tc_status tc_matches_checkpoint(tc_reader *reader, int64_t step, const tc_sim *sim, bool *matches, tc_error *error);
// Fails at the first whose seal or parts are damaged.
tc_status tc_check_checkpoints(tc_reader *reader, tc_error *error);

// One stored part, which must have that hash, as a section of the image.
tc_status tc_decode_part(const void *data, size_t size, uint64_t hash, tc_state_image *image, tc_error *error);
