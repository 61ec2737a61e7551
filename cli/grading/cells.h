// The cells of a table on standard output.
#pragma once

#include "cli/grading/scores.h"

enum { CLI_VALUE_WIDTH = 12 };

// In characters.
int cli_width_of(const char *text);
// To the left if `width` is negative. A name cannot move the cursor.
void cli_put_cell(const char *text, int width);
void cli_put_value(double value, tc_metric_unit unit, int width);
