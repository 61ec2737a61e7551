#include "api/details.h"

static cJSON *list_of(tc_vec value) { return cJSON_CreateDoubleArray((double[]){value.x, value.y, value.z}, 3); }

bool tc_add_vec(cJSON *object, const char *key, tc_vec value) {
    return object && cJSON_AddItemToObjectCS(object, key, list_of(value));
}

bool tc_append_vec(cJSON *list, tc_vec value) { return list && cJSON_AddItemToArray(list, list_of(value)); }

tc_status tc_record_details(const tc_world *world, const char *kind, int32_t body, cJSON *object, bool is_whole,
                            tc_error *error) {
    char *text = is_whole ? cJSON_PrintUnformatted(object) : NULL;
    const tc_status status = text ? tc_write_event(world->writer, kind, body, text, error) : TC_NO_MEMORY(error);
    cJSON_free(text);
    cJSON_Delete(object);
    return status;
}
