// Saves a whole world as an image, and loads one back, between any two commands or steps.
#pragma once

#include "engine/sim.h"
#include "engine/state/image.h"

// Free the image even after a failure.
tc_status tc_save_state(const tc_sim *sim, tc_state_image *image, tc_error *error);

// Both keep the world's backend, listeners and snapshots, and change nothing on failure.
// This one makes it the world that was saved at the end of a step, and refuses a state without that step's hash.
tc_status tc_load_state(tc_sim *sim, const tc_state_image *image, int64_t step, uint64_t state_hash, tc_error *error);
// This one lets its steps and its run's hash go on from where they are.
tc_status tc_rewind_state(tc_sim *sim, const tc_state_image *image, tc_error *error);
