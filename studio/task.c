#include "studio/task.h"

#include <string.h>

#include "api/tasks/keeping.h"
#include "studio/frames/guides.h"
#include "studio/json.h"

static const float mark_radius = 0.0007F;

static tc_float3 place_of(const cJSON *list) {
    tc_float3 place = {0};
    for (int axis = 0; axis < 3; axis++) {
        const double part = cJSON_GetNumberValue(cJSON_GetArrayItem(list, axis));
        place[axis] = fabs(part) < 1e3 ? (float)part : 0;
    }
    return place;
}

void studio_task_read(studio_task *task, const tc_world *world) {
    task->details = cJSON_Parse(world->task);
    task->up = tc_direction(place_of(tc_json_field(task->details, "up")));
    task->is_under_way = tc_now(world) > cJSON_GetNumberValue(tc_json_field(task->details, "start")) &&
                         (cJSON_IsTrue(tc_json_field(task->details, "synthetic")) ||
                          cJSON_IsTrue(tc_json_field(task->details, "begun")));
}

void studio_task_free(studio_task *task) {
    cJSON_Delete(task->details);
    *task = (studio_task){0};
}

bool studio_task_has_tool(const studio_task *task, tc_tool tool) {
    const cJSON *item;
    cJSON_ArrayForEach(item, tc_json_field(task->details, "tools")) {
        if (item->valuedouble == tool.id - 1) return true;
    }
    return false;
}

tc_status studio_task_add_tool(studio_task *task, tc_world *world, tc_tool tool, tc_error *error) {
    cJSON *tools = cJSON_GetObjectItemCaseSensitive(task->details, "tools");
    // With none listed, every tool that moves counts already.
    if (cJSON_GetArraySize(tools) == 0 || studio_task_has_tool(task, tool)) return TC_OK;
    if (!cJSON_AddItemToArray(tools, cJSON_CreateNumber(tool.id - 1))) return TC_NO_MEMORY(error);
    return tc_record_task(world, task->details, error);
}

tc_status studio_task_start(studio_task *task, tc_world *world, tc_error *error) {
    cJSON *start = cJSON_GetObjectItemCaseSensitive(task->details, "start");
    const bool is_first = !task->has_started;
    task->has_started = true;
    if (!is_first || task->is_under_way || !cJSON_IsNumber(start)) return TC_OK;
    cJSON_SetNumberValue(start, tc_now(world));
    if (!tc_json_field(task->details, "begun") && !cJSON_AddTrueToObject(task->details, "begun"))
        return TC_NO_MEMORY(error);
    return tc_record_task(world, task->details, error);
}

static bool has_ink(const tc_sim *sim) {
    for (int32_t i = 0; i < sim->body_count; i++)
        TC_EACH(const tc_region, region, sim->bodies[i]->regions) {
            if (strcmp(region->name, "ink") == 0) return true;
        }
    return false;
}

tc_status studio_stage_targets(const studio_task *task, const tc_sim *sim, tc_stage *stage, tc_error *error) {
    if (!task->details || has_ink(sim)) return TC_OK;
    const tc_line style = {.colour = tc_colour(0xB48CF2), .opacity = 1, .hidden_opacity = 0.7F};
    const cJSON *point;
    cJSON_ArrayForEach(point, tc_json_field(task->details, "line")) {
        if (point->next) TC_TRY(tc_add_line(stage, style, place_of(point), place_of(point->next), error));
    }
    cJSON_ArrayForEach(point, tc_json_field(task->details, "marks")) {
        TC_TRY(studio_add_circle(stage, style, place_of(point), task->up, mark_radius, error));
    }
    return TC_OK;
}
