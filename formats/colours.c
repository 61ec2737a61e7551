#include "formats/colours.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int32_t tc_colour_of_text(const char *text, size_t size) {
    if (size != 7 || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6) return -1;
    return (int32_t)strtol(text + 1, NULL, 16);
}

int32_t tc_colour_of_parts(const double parts[3]) {
    int32_t colour = 0;
    for (int i = 0; i < 3; i++) {
        if (!(parts[i] >= 0 && parts[i] <= 1)) return -1;
        colour = colour << 8 | (int32_t)lround(parts[i] * 255);
    }
    return colour;
}
