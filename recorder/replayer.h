// Feeds a recording's commands back to a new world, and compares each step with what was recorded.
#pragma once

#include "recorder/reader.h"

typedef struct tc_replayer {
    tc_reader *reader;
    tc_sim *sim;
    tc_row_visitor *before_row;  // Sees each row before it takes effect. May be NULL.
    tc_row_visitor *skipped_row; // Sees each row that a seek passes over. Likewise.
    void *context;
    tc_error passed_over; // Why a seek last could not use a checkpoint, if that has happened.
    // About the step just taken.
    const char *difference; // What first differs ("position_hash", "state_hash", "poses", "wrenches"), or NULL.
    char recorded[TC_HASH_TEXT_SIZE],
        replayed[TC_HASH_TEXT_SIZE]; // The two hashes, or digests of the two sets of rows.
    bool is_intact;                  // Whether its rows match their link.
    uint64_t digests[TC_DIGESTED_TABLES];
} tc_replayer;

// Close it even after a failure.
tc_status tc_replayer_open(tc_replayer *replayer, const char *path, const char *backend, int threads, tc_error *error);
void tc_replayer_close(tc_replayer *replayer);
// Takes the next step, of which there are as many as the header says. A difference is not a failure.
tc_status tc_replayer_step(tc_replayer *replayer, tc_error *error);
// Skips to the last sound checkpoint that is ahead and no later than `step`, if there is one, and checks the hash chain
// on the way. Stepping then reaches `step`.
tc_status tc_replayer_seek(tc_replayer *replayer, int64_t step, tc_error *error);
// After the last step, checks the end marker if there is one.
tc_status tc_replayer_finish(tc_replayer *replayer, tc_error *error);
