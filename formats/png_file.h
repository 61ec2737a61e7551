// Pictures, as PNG files.
#pragma once

#include <stdint.h>

#include "kernels/error.h"

typedef struct tc_image {
    int width, height;
    uint8_t (*pixels)[3]; // sRGB, top row first.
} tc_image;

// Refuses a path that cannot be written, or that holds anything but a PNG or an empty file.
tc_status tc_check_png_path(const char *path, tc_error *error);
// The file appears whole or not at all. Messages start with the path.
tc_status tc_write_png(const char *path, const tc_image *image, tc_error *error);
// `path` may be NULL, which is refused too.
tc_status tc_check_png_name(const char *path, tc_error *error);
