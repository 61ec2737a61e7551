// Puts checkpoints into a recording that is being written. These return SQLite's result codes.
#pragma once

#include <sqlite3.h>

#include "engine/sim.h"

// `link` is that of the step that the world has just taken.
int tc_save_checkpoint(sqlite3 *database, const tc_sim *sim, const char *link);
// Those up to `step`, from a recording whose steps have been copied that far.
int tc_copy_checkpoints(sqlite3 *from, sqlite3 *to, int64_t step);
