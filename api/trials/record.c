// Motion as a recording: a step for each frame, and a pose for each sample that is believed.
#include <cjson/cJSON.h>
#include <math.h>

#include "api/trials/trial.h"
#include "engine/hash.h"
#include "formats/json_values.h"
#include "kernels/numbers.h"
#include "recorder/bulk.h"

enum { POSE_NUMBERS = 7, STEPS_BETWEEN_NEWS = 4096 };

static bool add_number(cJSON *parent, const char *key, double value) {
    char text[TC_NUMBER_TEXT_SIZE];
    tc_format_number(value, text);
    return key ? cJSON_AddRawToObject(parent, key, text) != NULL : cJSON_AddItemToArray(parent, cJSON_CreateRaw(text));
}

static bool describe_tool(const tc_tracked_tool *tool, cJSON *tools) {
    cJSON *entry = tc_append_object(tools);
    return cJSON_AddStringToObject(entry, "name", tool->name) && add_number(entry, "samples", tool->samples.count) &&
           add_number(entry, "lost", (double)tool->lost) && add_number(entry, "frozen", (double)tool->frozen) &&
           add_number(entry, "bridged", (double)tool->bridged) && add_number(entry, "split", (double)tool->split) &&
           cJSON_AddBoolToObject(entry, "has_rotation", tool->has_rotation) &&
           add_number(entry, "path_length", tool->path_length);
}

static bool describe(const tc_tracking *tracking, cJSON *root) {
    if (!cJSON_AddStringToObject(root, "format", tracking->format) || !add_number(root, "max_gap", tracking->max_gap))
        return false;
    if (tracking->reference[0] && !cJSON_AddStringToObject(root, "reference", tracking->reference)) return false;
    cJSON *axis = cJSON_AddArrayToObject(root, "axis"), *tools = cJSON_AddArrayToObject(root, "tools"), *held = NULL;
    bool is_whole = axis && tools;
    for (int i = 0; i < 3 && is_whole; i++) is_whole = add_number(axis, NULL, tracking->axis[i]);
    for (const tc_tracked_tool *tool = tracking->tools; tool < tracking->tools + tracking->tool_count; tool++) {
        is_whole = is_whole && describe_tool(tool, tools);
        if (!is_whole || !tool->is_held) continue;
        if (!held) held = cJSON_AddArrayToObject(root, "held");
        is_whole = held && cJSON_AddItemToArray(held, cJSON_CreateString(tool->name));
    }
    return is_whole;
}

static tc_status write_event(tc_bulk *bulk, const char *kind, const char *text, tc_error *error) {
    const tc_row row = {{tc_integer_cell(0), tc_text_cell(kind), tc_text_cell(NULL), tc_text_cell(text)}};
    return tc_bulk_append(bulk, TC_TABLE_EVENTS, &row, error);
}

static void quantise(const tc_motion_sample *sample, int64_t numbers[POSE_NUMBERS]) {
    for (int i = 0; i < 3; i++) numbers[i] = llrint(sample->position[i] * (double)TC_ONE(TC_LENGTH_BITS));
    for (int i = 0; i < 4; i++) numbers[3 + i] = llrint(sample->attitude[i] * (double)TC_ONE(TC_UNIT_BITS));
}

static void fill_pose(tc_row *row, int64_t step, int tool, const int64_t numbers[POSE_NUMBERS]) {
    row->cells[0] = tc_integer_cell(step);
    row->cells[1] = tc_integer_cell(tool);
    for (int i = 0; i < POSE_NUMBERS; i++) row->cells[2 + i] = tc_integer_cell(numbers[i]);
}

static tc_status write_front(tc_bulk *bulk, const tc_tracking *tracking, const char *source, tc_error *error) {
    tc_row meta[TC_COMMON_META + 1];
    char created[TC_NAME_SIZE];
    tc_list_meta(source, "none", created, meta);
    meta[TC_COMMON_META] = (tc_row){{tc_text_cell("rate"), tc_integer_cell(tracking->rate)}};
    for (size_t i = 0; i < TC_COUNT_OF(meta); i++) TC_TRY(tc_bulk_append(bulk, TC_TABLE_META, &meta[i], error));
    for (int tool = 0; tool < tracking->tool_count; tool++) {
        int64_t numbers[POSE_NUMBERS];
        tc_row row = {0};
        quantise(tracking->tools[tool].samples.items, numbers);
        fill_pose(&row, 0, tool, numbers);
        row.cells[2 + POSE_NUMBERS] = tc_text_cell(tracking->tools[tool].name);
        row.cells[3 + POSE_NUMBERS] = tc_text_cell("tracked");
        TC_TRY(tc_bulk_append(bulk, TC_TABLE_TOOLS, &row, error));
    }
    cJSON *root = cJSON_CreateObject();
    char *text = root && describe(tracking, root) ? cJSON_PrintUnformatted(root) : NULL;
    cJSON_Delete(root);
    const tc_status status = text ? write_event(bulk, TC_IMPORTED_EVENT, text, error) : TC_NO_MEMORY(error);
    cJSON_free(text);
    TC_TRY(status);
    TC_EACH(const tc_motion_note, note, tracking->warnings) TC_TRY(write_event(bulk, "warning", note->text, error));
    return TC_OK;
}

static tc_status write_frames(tc_bulk *bulk, const tc_tracking *tracking, const tc_watcher *watcher, tc_error *error) {
    int32_t written[TC_MAX_MOTION_TOOLS] = {0};
    tc_row row = {0};
    for (int32_t frame = 0; frame < tracking->times.count; frame++) {
        if (frame % STEPS_BETWEEN_NEWS == 0) TC_TRY(tc_tell_watcher(watcher, frame, tracking->times.count, error));
        uint64_t poses = 0;
        for (int tool = 0; tool < tracking->tool_count; tool++) {
            const tc_motion_sample *sample = tracking->tools[tool].samples.items + written[tool];
            if (written[tool] == tracking->tools[tool].samples.count || sample->frame != frame) continue;
            written[tool]++;
            int64_t numbers[POSE_NUMBERS];
            quantise(sample, numbers);
            poses = tc_hash_bytes(poses + (uint64_t)tool, numbers, sizeof numbers);
            fill_pose(&row, frame + 1, tool, numbers);
            TC_TRY(tc_bulk_append(bulk, TC_TABLE_POSES, &row, error));
        }
        const int64_t time = tracking->times.items[frame];
        row.cells[0] = tc_integer_cell(frame + 1);
        row.cells[1] = tc_integer_cell(time);
        TC_TRY(tc_bulk_append(bulk, TC_TABLE_CLOCK, &row, error));
        TC_TRY(tc_bulk_step(bulk, poses, tc_hash_bytes(poses, &time, sizeof time), error));
    }
    return TC_OK;
}

tc_status tc_record_tracking(const tc_tracking *tracking, const char *source, const char *path,
                             const tc_watcher *watcher, tc_import_result *result, tc_error *error) {
    tc_bulk *bulk = malloc(sizeof *bulk);
    if (!bulk) return TC_NO_MEMORY(error);
    tc_status status = tc_bulk_open(bulk, path, error);
    if (status == TC_OK) status = write_front(bulk, tracking, source, error);
    if (status == TC_OK) status = write_frames(bulk, tracking, watcher, error);
    if (status == TC_OK) status = tc_bulk_finish(bulk, error);
    *result = (tc_import_result){bulk->hash, bulk->steps, true};
    tc_bulk_close(bulk);
    free(bulk);
    return status;
}
