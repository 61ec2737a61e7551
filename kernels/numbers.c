#include "kernels/numbers.h"

#include <stdio.h>
#include <stdlib.h>

void tc_format_number(double value, char text[TC_NUMBER_TEXT_SIZE]) {
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, TC_NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value) return;
    }
}
