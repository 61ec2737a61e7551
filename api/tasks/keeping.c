#include "api/tasks/keeping.h"

#include <stdlib.h>
#include <string.h>

tc_status tc_record_task_text(tc_world *world, const char *text, tc_error *error) {
    free(world->task);
    world->task = text ? strdup(text) : NULL;
    if (!world->task)
        tc_describe(&world->halt, TC_OUT_OF_MEMORY, "out of memory");
    else if (world->writer)
        tc_write_event(world->writer, "task", -1, text, &world->halt);
    return tc_world_check_running(world, error);
}

tc_status tc_record_task(tc_world *world, const cJSON *task, tc_error *error) {
    char *text = cJSON_PrintUnformatted(task);
    const tc_status status = tc_record_task_text(world, text, error);
    cJSON_free(text);
    return status;
}
