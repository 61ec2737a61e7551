// Colours as people write them. Each function gives 0xRRGGBB, or -1 for what is not a colour.
#pragma once

#include <stddef.h>
#include <stdint.h>

// "#rrggbb". A zero follows the `size` bytes.
int32_t tc_colour_of_text(const char *text, size_t size);
// Red, green and blue, from 0 to 1.
int32_t tc_colour_of_parts(const double parts[3]);
