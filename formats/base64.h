// Bytes to a stream as base64, however they are divided between calls.
#pragma once

#include <stdio.h>

enum { TC_BASE64_BLOCK = 3 * 4096 };

// It is ready once it has its stream.
typedef struct tc_base64 {
    FILE *stream;
    size_t held;
    unsigned char block[TC_BASE64_BLOCK];
} tc_base64;

void tc_base64_write(tc_base64 *coder, const void *bytes, size_t size);
void tc_base64_finish(tc_base64 *coder);
