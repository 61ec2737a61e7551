// A file that is written beside its place and moved there once it is whole, so that a failure leaves what was there.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

#include "kernels/error.h"

typedef struct tc_draft {
    FILE *stream;
    char path[PATH_MAX], temporary[PATH_MAX];
} tc_draft;

// Says early whether tc_draft_open is going to refuse. Messages start with the path.
tc_status tc_check_draft(const char *path, bool overwrite, tc_error *error);
tc_status tc_draft_open(tc_draft *draft, const char *path, bool overwrite, tc_error *error);
// Reports a failed write, for a writer that wants to stop before it closes.
tc_status tc_draft_check(const tc_draft *draft, tc_error *error);
// Keeps the file if `status` is TC_OK and every write succeeded, and otherwise deletes it. Returns the first failure.
tc_status tc_draft_close(tc_draft *draft, tc_status status, tc_error *error);
// Opens, writes and closes one, for what is in memory already.
tc_status tc_write_file(const char *path, bool overwrite, const void *bytes, size_t size, tc_error *error);
// The failure that errno describes.
tc_status tc_cannot_write(const char *path, tc_error *error);
