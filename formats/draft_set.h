// Files that are written one after another, and moved into place together once all are whole.
#pragma once

#include "engine/list.h"
#include "formats/draft.h"

// It is ready when zeroed.
typedef struct tc_draft_set {
    bool overwrite;
    tc_draft open; // Its stream is the one to write to.
    TC_LIST(struct tc_waiting_draft) waiting;
} tc_draft_set;

tc_status tc_draft_set_begin(tc_draft_set *set, const char *path, tc_error *error);
// Ends the open file. Returns the first failure, of which `status` is the earliest.
tc_status tc_draft_set_end(tc_draft_set *set, tc_status status, tc_error *error);
// Keeps the files if `status` is TC_OK, and otherwise deletes them.
tc_status tc_draft_set_close(tc_draft_set *set, tc_status status, tc_error *error);
