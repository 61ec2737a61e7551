// A task's event as the call that records it again, marked as synthetic.
#include <cjson/cJSON.h>
#include <errno.h>
#include <string.h>

#include "api/exports/lua/calls.h"

enum { MOST_GROWTH = 7, FULL_LINE = 40 };

// A line for each key, and for each point or structure of a list. `result` has room for MOST_GROWTH times `json`.
static void lay_out(const char *json, char *result) {
    const char *line = result;
    int depth = 0;
    bool is_in_string = false;
    for (const char *at = json; *at; at++) {
        *result++ = *at;
        if (is_in_string && *at == '\\' && at[1])
            *result++ = *++at;
        else if (*at == '"')
            is_in_string = !is_in_string;
        if (is_in_string) continue;
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        const bool opens = *at == ',' || *at == '[' || *at == '{';
        if (opens && depth == 1)
            result = stpcpy(result, "\n  ");
        else if (opens && depth == 2 && (at[1] == '[' || at[1] == '{'))
            line = result = stpcpy(result, "\n    ");
        else if (*at == ',' && depth == 3 && at[1] == '"' && result - line > FULL_LINE)
            line = result = stpcpy(result, "\n     ");
        else if (*at == ',' || *at == ':')
            *result++ = ' ';
        else if (depth == 1 && at[1] == '}')
            *result++ = '\n';
    }
    *result = '\0';
}

static tc_status put_call(tc_lua_text *text, cJSON *task, const char *rubric, tc_error *error) {
    cJSON_DeleteItemFromObjectCaseSensitive(task, "synthetic");
    char *json = cJSON_AddTrueToObject(task, "synthetic") ? cJSON_PrintUnformatted(task) : NULL;
    char *lines = json ? malloc(MOST_GROWTH * strlen(json) + 1) : NULL;
    if (lines) lay_out(json, lines);
    cJSON_free(json);
    if (!lines) return TC_NO_MEMORY(error);
    tc_lua_put(text, "recorded_task(");
    tc_lua_put_string(text, lines, true);
    free(lines);
    if (rubric) {
        tc_lua_put(text, ", ");
        tc_lua_put_string(text, rubric, true);
    }
    tc_lua_put(text, ")\n");
    return TC_OK;
}

tc_status tc_lua_put_task(tc_lua_text *text, const char *event, tc_error *error) {
    errno = 0; // Only it tells a parser that ran out of memory from one that was given bad text.
    cJSON *task = cJSON_Parse(event);
    if (!task && errno == ENOMEM) return TC_NO_MEMORY(error);
    if (!cJSON_IsObject(task)) {
        cJSON_Delete(task);
        return TC_FAIL(error, TC_DAMAGED, "the recording is damaged: its task cannot be read");
    }
    cJSON *rubric = cJSON_DetachItemFromObjectCaseSensitive(task, "rubric");
    const tc_status status = put_call(text, task, cJSON_GetStringValue(rubric), error);
    cJSON_Delete(rubric);
    cJSON_Delete(task);
    return status;
}
