// JSON that a person wrote.
#pragma once

#include <cjson/cJSON.h>

#include "kernels/error.h"

// A message names the line of a mistake. The text has a zero after `size` bytes.
tc_status tc_parse_json(const char *text, size_t size, cJSON **value, tc_error *error);
