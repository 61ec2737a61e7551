// Claims the path of a new recording without harming what is there.
#pragma once

#include <stdbool.h>

#include "kernels/error.h"

// A recording that is replaced is kept under its name and this, until a run in its place completes.
#define TC_REPLACED_SUFFIX "-replaced"

// By its name, whatever it holds, or else by its first bytes.
bool tc_is_recording_file(const char *path);
// Says early whether tc_create_output is going to refuse.
tc_status tc_check_output(const char *path, bool overwrite, tc_error *error);
// Leaves an empty file, with none of SQLite's side files from an earlier one.
tc_status tc_create_output(const char *path, bool overwrite, tc_error *error);
// Keeps other runs from replacing that file until `lock` is closed. It is -1 if there is nothing to close.
tc_status tc_lock_output(const char *path, int *lock, tc_error *error);
// Removes a file that could not be started, and puts back what it replaced.
void tc_withdraw_output(const char *path, bool overwrite);
// Whether a run that is recorded to `path` could end the file `other`.
bool tc_would_replace(const char *path, const char *other);
void tc_discard_replaced(const char *path);
// The same path in a form that SQLite cannot take for a URI or for ":memory:". Free it with sqlite3_free.
char *tc_plain_path(const char *path);
