// The fields of messages. Readers refuse a field that is absent or out of range, by its name.
#pragma once

#include <cjson/cJSON.h>

#include "formats/json_values.h"
#include "kernels/error.h"
#include "render/vector.h"
#include "trocar.h"

tc_status studio_read_number(const cJSON *object, const char *key, double least, double most, double *value,
                             tc_error *error);
tc_status studio_read_whole(const cJSON *object, const char *key, int least, int most, int *value, tc_error *error);
tc_status studio_read_switch(const cJSON *object, const char *key, bool *value, tc_error *error);
tc_status studio_read_text(const cJSON *object, const char *key, const char **value, tc_error *error);
tc_status studio_read_numbers(const cJSON *object, const char *key, double *values, int count, tc_error *error);
tc_status studio_read_place(const cJSON *object, const char *key, tc_float3 *value, tc_error *error);
// Of unit length.
tc_status studio_read_direction(const cJSON *object, const char *key, tc_float3 *value, tc_error *error);
// The index of one of `names`, which ends with NULL. `key` names the item in a message.
tc_status studio_choose(const cJSON *item, const char *key, const char *const *names, int *value, tc_error *error);
tc_status studio_read_choice(const cJSON *object, const char *key, const char *const *names, int *value,
                             tc_error *error);

cJSON *studio_message(const char *type);
cJSON *studio_notice(const char *level, const char *text);
// These have the digits of a float, which print much faster than those of a double.
cJSON *studio_number(double value);
void studio_add_number(cJSON *object, const char *key, double value);
void studio_add_place(cJSON *object, const char *key, tc_float3 value);
