#include "cli/grading/cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int cli_width_of(const char *text) {
    int width = 0;
    for (; *text; text++) width += (*text & 0xC0) != 0x80;
    return width;
}

void cli_put_cell(const char *text, int width) {
    const int padding = (int)tc_max(abs(width) - cli_width_of(text), 0);
    printf("%*s", width > 0 ? padding : 0, "");
    for (; *text; text++) putchar((unsigned char)*text < ' ' ? ' ' : *text);
    printf("%*s", width < 0 ? padding : 0, "");
}

void cli_put_value(double value, tc_metric_unit unit, int width) {
    char text[TC_VALUE_TEXT_SIZE] = "-";
    if (!isnan(value) || width == 0) tc_format_value(value, unit, text);
    cli_put_cell(text, width);
}
