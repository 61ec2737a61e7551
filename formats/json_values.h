// Short ways to read and add JSON's values. Each takes NULL for an object or a list, as cJSON's own do.
#pragma once

#include <cjson/cJSON.h>

static inline const cJSON *tc_json_field(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// "" unless it is text.
static inline const char *tc_json_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(tc_json_field(object, key));
    return text ? text : "";
}

// NULL if there is no memory.
static inline cJSON *tc_append_object(cJSON *list) {
    cJSON *object = list ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(list, object);
    return object;
}

// Empty text is null.
static inline void tc_add_text_or_null(cJSON *object, const char *key, const char *text) {
    if (text[0])
        cJSON_AddStringToObject(object, key, text);
    else
        cJSON_AddNullToObject(object, key);
}
