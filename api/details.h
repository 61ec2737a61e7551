// The JSON that is the text of a recorded event.
#pragma once

#include <cjson/cJSON.h>

#include "api/world.h"

// These return false if there is no memory.
bool tc_add_vec(cJSON *object, const char *key, tc_vec value);
bool tc_append_vec(cJSON *list, tc_vec value);
// Frees the object. One that is not whole fails for lack of memory. `body` is -1 for none.
tc_status tc_record_details(const tc_world *world, const char *kind, int32_t body, cJSON *object, bool is_whole,
                            tc_error *error);
