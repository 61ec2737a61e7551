// Numbers as text, for the layers that write files.
#pragma once

enum { TC_NUMBER_TEXT_SIZE = 32 };

// With the fewest digits that read back as the same number, which cJSON's own printing does not promise.
void tc_format_number(double value, char text[TC_NUMBER_TEXT_SIZE]);
