// A whole file in memory.
#pragma once

#include <stddef.h>

#include "kernels/error.h"

typedef struct tc_file {
    char *block;
    char *bytes; // After any UTF-8 byte-order mark, and followed by a zero.
    size_t size;
} tc_file;

// Messages start with the path. Free `block` even after a failure.
tc_status tc_read_file(const char *path, size_t limit, tc_file *file, tc_error *error);
