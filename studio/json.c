#include "studio/json.h"

#include <stdio.h>
#include <string.h>

#include "formats/names.h"

static const double furthest = 1e3;

tc_status studio_read_number(const cJSON *object, const char *key, double least, double most, double *value,
                             tc_error *error) {
    const double given = cJSON_GetNumberValue(tc_json_field(object, key));
    if (!(given >= least && given <= most))
        return TC_REFUSE(error, "%s must be a number from %g to %g", key, least, most);
    *value = given;
    return TC_OK;
}

tc_status studio_read_whole(const cJSON *object, const char *key, int least, int most, int *value, tc_error *error) {
    const double given = cJSON_GetNumberValue(tc_json_field(object, key));
    if (!(given >= least && given <= most) || given != floor(given))
        return TC_REFUSE(error, "%s must be a whole number from %d to %d", key, least, most);
    *value = (int)given;
    return TC_OK;
}

tc_status studio_read_switch(const cJSON *object, const char *key, bool *value, tc_error *error) {
    if (!cJSON_IsBool(tc_json_field(object, key))) return TC_REFUSE(error, "%s must be true or false", key);
    *value = cJSON_IsTrue(tc_json_field(object, key));
    return TC_OK;
}

tc_status studio_read_text(const cJSON *object, const char *key, const char **value, tc_error *error) {
    *value = cJSON_GetStringValue(tc_json_field(object, key));
    return *value ? TC_OK : TC_REFUSE(error, "%s must be text", key);
}

tc_status studio_read_numbers(const cJSON *object, const char *key, double *values, int count, tc_error *error) {
    const cJSON *list = tc_json_field(object, key);
    bool is_sound = cJSON_IsArray(list) && cJSON_GetArraySize(list) == count;
    for (int i = 0; i < count; i++) {
        values[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(list, i));
        is_sound &= isfinite(values[i]) != 0;
    }
    return is_sound ? TC_OK : TC_REFUSE(error, "%s must be a list of %d numbers", key, count);
}

tc_status studio_read_place(const cJSON *object, const char *key, tc_float3 *value, tc_error *error) {
    double parts[3];
    TC_TRY(studio_read_numbers(object, key, parts, 3, error));
    if (fmax(fabs(parts[0]), fmax(fabs(parts[1]), fabs(parts[2]))) > furthest)
        return TC_REFUSE(error, "each part of %s must be within %g", key, furthest);
    *value = (tc_float3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return TC_OK;
}

tc_status studio_read_direction(const cJSON *object, const char *key, tc_float3 *value, tc_error *error) {
    TC_TRY(studio_read_place(object, key, value, error));
    if (tc_length(*value) < 1e-6F) return TC_REFUSE(error, "%s must be a direction", key);
    *value = tc_direction(*value);
    return TC_OK;
}

tc_status studio_choose(const cJSON *item, const char *key, const char *const *names, int *value, tc_error *error) {
    const char *given = cJSON_GetStringValue(item);
    if (!given) return TC_REFUSE(error, "%s must be text", key);
    int index = 0;
    while (names[index] && strcmp(names[index], given) != 0) index++;
    if (!names[index])
        return TC_REFUSE(error, "there is no %s '%.40s': did you mean '%s'?", key, given,
                         tc_nearest_name(given, names, index, NULL));
    *value = index;
    return TC_OK;
}

tc_status studio_read_choice(const cJSON *object, const char *key, const char *const *names, int *value,
                             tc_error *error) {
    return studio_choose(tc_json_field(object, key), key, names, value, error);
}

cJSON *studio_message(const char *type) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", type);
    return message;
}

cJSON *studio_notice(const char *level, const char *text) {
    cJSON *message = studio_message("notice");
    cJSON_AddStringToObject(message, "level", level);
    cJSON_AddStringToObject(message, "text", text);
    return message;
}

cJSON *studio_number(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.7g", value);
    return isfinite(value) ? cJSON_CreateRaw(text) : cJSON_CreateNull();
}

void studio_add_number(cJSON *object, const char *key, double value) {
    if (object) cJSON_AddItemToObject(object, key, studio_number(value));
}

void studio_add_place(cJSON *object, const char *key, tc_float3 value) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (int axis = 0; list && axis < 3; axis++) cJSON_AddItemToArray(list, studio_number(value[axis]));
}
