#include "formats/json_text.h"

#include <stdbool.h>
#include <string.h>

tc_status tc_parse_json(const char *text, size_t size, cJSON **value, tc_error *error) {
    if (strlen(text) != size) return TC_REFUSE(error, "it is not text in UTF-8: if it is in UTF-16, save it again");
    const char *end = text;
    *value = cJSON_ParseWithOpts(text, &end, true);
    if (*value) return TC_OK;
    int line = 1;
    for (const char *at = text; at < end; at++) line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return TC_REFUSE(error, "it is not valid JSON, at line %d", line);
}
