// The motion in a recording that was imported.
#include <cjson/cJSON.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/quantise.h"
#include "api/trials/trial.h"
#include "formats/json_values.h"
#include "formats/motion/attitudes.h"
#include "formats/motion/review.h"

typedef struct recalling {
    tc_tracking *tracking;
    // A step's poses come before its time.
    uint64_t posed;
    tc_motion_sample samples[TC_MAX_MOTION_TOOLS];
} recalling;

static tc_status refuse_rows(tc_error *error) {
    return TC_FAIL(error, TC_DAMAGED, "its rows are not as 'trocar import' writes them");
}

static double bounded(const cJSON *object, const char *key, double most) {
    return fmin(fmax(cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key)), 0), most);
}

static void copy_text(const cJSON *object, const char *key, char text[TC_NAME_SIZE]) {
    snprintf(text, TC_NAME_SIZE, "%s", tc_json_text(object, key));
}

static tc_status take_description(tc_tracking *tracking, const char *text, tc_error *error) {
    cJSON *root = cJSON_Parse(text);
    if (!root) return refuse_rows(error);
    copy_text(root, "format", tracking->format);
    copy_text(root, "reference", tracking->reference);
    tracking->max_gap = bounded(root, "max_gap", 1e6);
    const cJSON *entry, *axis = cJSON_GetObjectItemCaseSensitive(root, "axis");
    for (int i = 0; i < 3; i++)
        tracking->axis[i] = fmin(fmax(cJSON_GetNumberValue(cJSON_GetArrayItem(axis, i)), -1), 1);
    for (int i = 0; i < tracking->tool_count; i++) {
        tc_tracked_tool *tool = &tracking->tools[i];
        entry = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(root, "tools"), i);
        tool->lost = (int64_t)bounded(entry, "lost", 1e15);
        tool->frozen = (int64_t)bounded(entry, "frozen", 1e15);
        tool->has_rotation = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(entry, "has_rotation"));
        cJSON_ArrayForEach(entry, cJSON_GetObjectItemCaseSensitive(root, "held")) {
            tool->is_held |= cJSON_IsString(entry) && strcmp(entry->valuestring, tool->name) == 0;
        }
    }
    cJSON_Delete(root);
    return TC_OK;
}

static tc_status take_pose(recalling *self, const tc_cell *cells, tc_error *error) {
    const int64_t tool = cells[1].integer;
    if (tool < 0 || tool >= self->tracking->tool_count) return refuse_rows(error);
    double parts[4];
    for (int i = 0; i < 3; i++) self->samples[tool].position[i] = tc_real(cells[2 + i].integer, TC_LENGTH_BITS);
    for (int i = 0; i < 4; i++) parts[i] = tc_real(cells[5 + i].integer, TC_UNIT_BITS);
    self->posed |= UINT64_C(1) << tool;
    return tc_attitude_of_quaternion(parts, self->samples[tool].attitude) ? TC_OK : refuse_rows(error);
}

static tc_status take_frame(recalling *self, const tc_cell *cells, tc_error *error) {
    TC_TRY(tc_begin_frame(self->tracking, cells[1].integer, cells[0].integer, error));
    for (int tool = 0; tool < self->tracking->tool_count; tool++)
        if (self->posed >> tool & 1) TC_TRY(tc_add_motion_sample(self->tracking, tool, &self->samples[tool], error));
    self->posed = 0;
    return TC_OK;
}

static tc_status take_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    recalling *self = context;
    const tc_cell *cells = row->cells;
    if (table == TC_TABLE_POSES) return take_pose(self, cells, error);
    if (table == TC_TABLE_CLOCK) return take_frame(self, cells, error);
    if (table == TC_TABLE_TOOLS) {
        const char *name = tc_cell_text(&cells[tc_tables[TC_TABLE_POSES].column_count]);
        return tc_add_tracked_tool(self->tracking, tc_slice_of(name), &(int){0}, error);
    }
    if (table != TC_TABLE_EVENTS) return TC_OK;
    return strcmp(tc_cell_text(&cells[1]), TC_IMPORTED_EVENT) == 0
               ? take_description(self->tracking, tc_cell_text(&cells[3]), error)
               : tc_tracking_warn(self->tracking, error, "%s", tc_cell_text(&cells[3]));
}

tc_status tc_recall_tracking(const char *path, tc_tracking *tracking, tc_error *error) {
    tc_reader *reader;
    TC_TRY(tc_reader_open(path, &reader, error));
    const tc_status status = tc_reader_header(reader)->is_imported
                                 ? tc_read_all(reader, take_row, &(recalling){.tracking = tracking}, error)
                                 : TC_REFUSE(error, "it is a simulated run, not imported motion");
    tc_reader_close(reader);
    TC_TRY(status);
    for (int tool = 0; tool < tracking->tool_count; tool++)
        if (tracking->tools[tool].samples.count == 0) return refuse_rows(error);
    return tracking->tool_count > 0 ? tc_measure_tracking(tracking, error) : refuse_rows(error);
}
