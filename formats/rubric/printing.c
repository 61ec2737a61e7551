// A rubric's hash is that of this text. What is at its default is left out, so a later key changes no hash.
#include <cjson/cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/hash.h"
#include "formats/json_values.h"
#include "formats/rubric/rubric.h"
#include "kernels/numbers.h"

static bool add_number(cJSON *object, const char *key, double value, double unsaid) {
    char text[TC_NUMBER_TEXT_SIZE];
    tc_format_number(value == 0 ? 0 : value, text);
    return value == unsaid || cJSON_AddRawToObject(object, key, text);
}

static bool add_text(cJSON *object, const char *key, const char *text, const char *unsaid) {
    return strcmp(text, unsaid) == 0 || cJSON_AddStringToObject(object, key, text);
}

static bool add_criterion(cJSON *list, const tc_criterion *criterion) {
    cJSON *object = tc_append_object(list);
    char name[TC_METRIC_NAME_SIZE], title[TC_METRIC_NAME_SIZE];
    tc_name_metric(&criterion->key, name);
    tc_title_metric(&criterion->key, title);
    return object && add_text(object, "metric", name, "") && add_number(object, "weight", criterion->weight, 0) &&
           add_number(object, "min", criterion->min, -INFINITY) &&
           add_number(object, "max", criterion->max, INFINITY) && add_number(object, "slack", criterion->slack, 0) &&
           add_text(object, "label", criterion->label, title) && add_text(object, "advice", criterion->advice, "");
}

#define ADD_PARAMETER(name, unit, value) &&add_number(parameters, #name, rubric->parameters.name, value)

static cJSON *describe(const tc_rubric *rubric) {
    cJSON *object = cJSON_CreateObject();
    bool is_whole =
        object && add_text(object, "name", rubric->name, "") && add_number(object, "pass", rubric->pass, NAN);
    cJSON *parameters = cJSON_AddObjectToObject(object, "parameters");
    cJSON *items = cJSON_AddArrayToObject(object, "items"), *critical = cJSON_AddArrayToObject(object, "critical");
    is_whole = is_whole && parameters && items && critical TC_METRIC_PARAMETERS(ADD_PARAMETER);
    for (const tc_criterion *each = rubric->criteria; is_whole && each < rubric->criteria + rubric->count; each++)
        is_whole = add_criterion(each->is_critical ? critical : items, each);
    if (!is_whole) cJSON_Delete(object);
    return is_whole ? object : NULL;
}

char *tc_print_rubric(const tc_rubric *rubric) {
    cJSON *object = describe(rubric);
    char *text = cJSON_Print(object);
    cJSON_Delete(object);
    return text;
}

tc_status tc_hash_rubric(tc_rubric *rubric, tc_error *error) {
    cJSON *object = describe(rubric);
    char *text = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    if (!text) return TC_NO_MEMORY(error);
    rubric->hash = tc_hash_text(0, text);
    cJSON_free(text);
    return TC_OK;
}
