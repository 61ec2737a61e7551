#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/file.h"
#include "formats/json_text.h"
#include "formats/names.h"
#include "formats/rubric/rubric.h"

enum { LARGEST_FILE = 1 << 20, DEFAULT_PASS = 70 };
static const double largest = 1e12;

#define DEFAULT(name, unit, value) .name = (value),
tc_metric_parameters tc_default_metric_parameters(void) {
    return (tc_metric_parameters){TC_METRIC_PARAMETERS(DEFAULT)};
}

// Keys are looked up in any letter case.
static tc_status check_keys(const cJSON *object, const char *const *keys, int count, tc_error *error) {
    if (!cJSON_IsObject(object)) return TC_REFUSE(error, "it must be an object, as {\"%s\": ...}", keys[0]);
    for (const cJSON *item = object->child; item; item = item->next) {
        const char *nearest = tc_nearest_name(item->string, keys, count, NULL);
        if (strcasecmp(nearest, item->string) != 0)
            return TC_REFUSE(error, "there is no key '%.60s' here: did you mean '%s'?", item->string, nearest);
        if (cJSON_GetObjectItem(object, nearest) != item) return TC_REFUSE(error, "%s is given twice", nearest);
    }
    return TC_OK;
}

static const cJSON *find(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}

static tc_status read_number(const cJSON *object, const char *key, double least, double most, double *value,
                             tc_error *error) {
    const cJSON *item = find(object, key);
    if (!item) return TC_OK;
    if (!cJSON_IsNumber(item)) return TC_REFUSE(error, "%s must be a number in SI units, with no quotes", key);
    *value = item->valuedouble;
    if (*value >= least && *value <= most) return TC_OK;
    return TC_REFUSE(error, "%s must be from %g to %g, not %g", key, least, most, *value);
}

static tc_status read_text(const cJSON *object, const char *key, char *text, size_t size, tc_error *error) {
    const cJSON *item = find(object, key);
    if (!item) return TC_OK;
    if (!cJSON_IsString(item)) return TC_REFUSE(error, "%s must be text, in quotes", key);
    if (strlen(item->valuestring) >= size) return TC_REFUSE(error, "%s may have at most %zu bytes", key, size - 1);
    snprintf(text, size, "%s", item->valuestring);
    return TC_OK;
}

static tc_status read_criterion(const cJSON *object, tc_criterion *criterion, tc_error *error) {
    static const char *const keys[] = {"metric", "min", "max", "label", "advice", "weight", "slack"};
    if (criterion->is_critical && (find(object, "weight") || find(object, "slack")))
        return TC_REFUSE(error, "a critical error has no weight or slack: it fails the attempt");
    TC_TRY(check_keys(object, keys, TC_COUNT_OF(keys), error));
    char metric[TC_LABEL_SIZE] = "";
    TC_TRY(read_text(object, "metric", metric, sizeof metric, error));
    if (!metric[0]) return TC_REFUSE(error, "it needs a metric, as \"metric\": \"time\"");
    TC_TRY(tc_parse_metric(metric, &criterion->key, error));
    TC_TRY(read_number(object, "min", -largest, largest, &criterion->min, error));
    TC_TRY(read_number(object, "max", -largest, largest, &criterion->max, error));
    if (isinf(criterion->min) && isinf(criterion->max)) return TC_REFUSE(error, "%s needs a min or a max", metric);
    if (criterion->min > criterion->max) return TC_REFUSE(error, "the min of %s is over its max", metric);
    TC_TRY(read_number(object, "weight", 1e-6, 1e6, &criterion->weight, error));
    TC_TRY(read_number(object, "slack", 0, largest, &criterion->slack, error));
    TC_TRY(read_text(object, "label", criterion->label, sizeof criterion->label, error));
    if (!criterion->label[0]) tc_title_metric(&criterion->key, criterion->label);
    return read_text(object, "advice", criterion->advice, sizeof criterion->advice, error);
}

static tc_status read_criteria(const cJSON *object, bool are_critical, tc_rubric *rubric, tc_error *error) {
    const char *key = are_critical ? "critical" : "items";
    const cJSON *list = find(object, key);
    if (list && !cJSON_IsArray(list)) return TC_REFUSE(error, "%s must be a list, as [{\"metric\": ...}]", key);
    int number = 0;
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (rubric->count == TC_MAX_CRITERIA)
            return TC_REFUSE(error, "a rubric may have %d items and critical errors in all", TC_MAX_CRITERIA);
        tc_criterion *criterion = &rubric->criteria[rubric->count++];
        *criterion = (tc_criterion){.is_critical = are_critical, .weight = !are_critical, -INFINITY, INFINITY};
        char place[TC_VALUE_TEXT_SIZE];
        snprintf(place, sizeof place, "%s %d", are_critical ? "critical error" : "item", ++number);
        const tc_status status = read_criterion(item, criterion, error);
        if (status != TC_OK) tc_locate(error, place);
        TC_TRY(status);
    }
    return TC_OK;
}

#define PARAMETER_KEY(name, unit, value) #name,
#define PARAMETER_PLACE(name, unit, value) &parameters->name,
static tc_status read_parameters(const cJSON *object, tc_metric_parameters *parameters, tc_error *error) {
    static const char *const keys[] = {TC_METRIC_PARAMETERS(PARAMETER_KEY)};
    double *const places[] = {TC_METRIC_PARAMETERS(PARAMETER_PLACE)};
    TC_TRY(check_keys(object, keys, TC_COUNT_OF(keys), error));
    for (size_t i = 0; i < TC_COUNT_OF(keys); i++)
        TC_TRY(read_number(object, keys[i], 0, places[i] == &parameters->sparc_threshold ? 1 : 1e6, places[i], error));
    return TC_OK;
}

static tc_status read_object(const cJSON *object, tc_rubric *rubric, tc_error *error) {
    static const char *const keys[] = {"items", "critical", "name", "pass", "parameters"};
    memset(rubric, 0, sizeof *rubric);
    rubric->pass = DEFAULT_PASS;
    rubric->parameters = tc_default_metric_parameters();
    TC_TRY(check_keys(object, keys, TC_COUNT_OF(keys), error));
    TC_TRY(read_text(object, "name", rubric->name, sizeof rubric->name, error));
    TC_TRY(read_number(object, "pass", 0, 100, &rubric->pass, error));
    const cJSON *parameters = find(object, "parameters");
    const tc_status status = parameters ? read_parameters(parameters, &rubric->parameters, error) : TC_OK;
    if (status != TC_OK) tc_locate(error, "parameters");
    TC_TRY(status);
    TC_TRY(read_criteria(object, false, rubric, error));
    TC_TRY(read_criteria(object, true, rubric, error));
    if (rubric->count == 0) return TC_REFUSE(error, "a rubric needs at least one of \"items\" or \"critical\" errors");
    return tc_hash_rubric(rubric, error);
}

static tc_status parse(const char *text, size_t size, tc_rubric *rubric, tc_error *error) {
    cJSON *object;
    TC_TRY(tc_parse_json(text, size, &object, error));
    const tc_status status = read_object(object, rubric, error);
    cJSON_Delete(object);
    return status;
}

tc_status tc_parse_rubric(const char *text, tc_rubric *rubric, tc_error *error) {
    return parse(text, strlen(text), rubric, error);
}

tc_status tc_read_rubric(const char *path, tc_rubric *rubric, tc_error *error) {
    tc_file file;
    tc_status status = tc_read_file(path, LARGEST_FILE, &file, error);
    if (status == TC_OK) {
        status = parse(file.bytes, file.size, rubric, error);
        if (status != TC_OK) tc_locate(error, path);
    }
    free(file.block);
    return status;
}
