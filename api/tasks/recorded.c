// A task as a recording has it, so that an exported scenario is scored as its recording was.
#include <string.h>

#include "api/tasks/keeping.h"
#include "formats/json_text.h"
#include "formats/rubric/rubric.h"

static tc_status add_rubric(const char *text, cJSON *task, tc_error *error) {
    tc_rubric *rubric = malloc(sizeof *rubric);
    const tc_status status = rubric ? tc_parse_rubric(text, rubric, error) : TC_NO_MEMORY(error);
    free(rubric);
    if (status == TC_BAD_INPUT) tc_locate(error, "the rubric");
    TC_TRY(status);
    return cJSON_AddStringToObject(task, "rubric", text) ? TC_OK : TC_NO_MEMORY(error);
}

// Scoring reads the rest as it does any recording's, and so trusts none of it.
static tc_status check_task(const cJSON *task, tc_error *error) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(task, "name"));
    if (!cJSON_IsObject(task) || !name || !name[0] || strlen(name) >= TC_LABEL_SIZE)
        return TC_REFUSE(error, "a task must be an object with a name of 1 to %d bytes", TC_LABEL_SIZE - 1);
    if (cJSON_GetObjectItemCaseSensitive(task, "rubric"))
        return TC_REFUSE(error, "the rubric goes after the task, and not in it");
    const cJSON *start = cJSON_GetObjectItemCaseSensitive(task, "start");
    return start ? tc_check_number("start", cJSON_GetNumberValue(start), 0, 1e9, error) : TC_OK;
}

tc_status tc_task_set_recorded(tc_world *world, const char *task, const char *rubric, tc_error *error) {
    TC_TRY(tc_world_check_running(world, error));
    if (!task) return TC_REFUSE(error, "the task is missing");
    cJSON *object = NULL;
    tc_status status = tc_parse_json(task, strlen(task), &object, error);
    if (status == TC_OK) status = check_task(object, error);
    if (status == TC_OK && rubric) status = add_rubric(rubric, object, error);
    if (status == TC_OK) status = tc_record_task(world, object, error);
    cJSON_Delete(object);
    return status;
}
