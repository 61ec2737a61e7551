// A baseline on disk: JSON with a row for each phase of each benchmark. A row has a `benchmark`, a `resolution` and a
// `phase`, which name it, and then its values.
#pragma once

#include <cjson/cJSON.h>
#include <limits.h>

#include "kernels/error.h"

// Of the one among the shipped experiments. If those are missing, it returns only a name for messages.
const char *tc_baseline_path(char path[PATH_MAX]);
// With no `path`, it reads the committed one as it was when this was built. Messages start with the path.
tc_status tc_read_baseline(const char *path, cJSON **rows, tc_error *error);
// A row a line, so that a change is easy to review.
tc_status tc_write_baseline(const char *path, const cJSON *rows, tc_error *error);
