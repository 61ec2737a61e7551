#include "api/captures.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <string.h>

#include "api/world.h"
#include "recorder/reader.h"

static const char event_kind[] = "capture";

tc_status tc_record_capture(tc_world *world, const char *name, const tc_view *view, tc_error *error) {
    if (!world->writer) return TC_OK;
    cJSON *record = cJSON_CreateObject();
    bool is_whole = cJSON_AddStringToObject(record, "name", name) &&
                    cJSON_AddNumberToObject(record, "commands", (double)world->command_count);
    cJSON *settings = cJSON_AddObjectToObject(record, "view");
    for (int i = 0; i < TC_VIEW_SETTINGS; i++) {
        char value[TC_SETTING_TEXT_SIZE];
        if (tc_format_view_setting(view, &tc_view_settings[i], value))
            is_whole &= cJSON_AddStringToObject(settings, tc_view_settings[i].key, value) != NULL;
    }
    char *text = is_whole ? cJSON_PrintUnformatted(record) : NULL;
    cJSON_Delete(record);
    if (!text) return TC_NO_MEMORY(error);
    tc_write_event(world->writer, event_kind, -1, text, &world->halt);
    cJSON_free(text);
    return tc_world_check_running(world, error);
}

typedef struct search {
    const char *name;
    tc_capture_record *record;
    bool has_found;
    char others[TC_MESSAGE_SIZE / 2];
} search;

static tc_status read_record(const cJSON *json, tc_capture_record *record, tc_error *error) {
    const double commands = cJSON_GetNumberValue(cJSON_GetObjectItem(json, "commands"));
    const cJSON *settings = cJSON_GetObjectItem(json, "view"), *setting;
    if (!(commands >= 0 && commands < 0x1p53) || !cJSON_IsObject(settings))
        return TC_FAIL(error, TC_DAMAGED, "the record of that capture is damaged");
    record->commands = (int64_t)commands;
    record->view = tc_default_view();
    cJSON_ArrayForEach(setting, settings) {
        TC_TRY(tc_view_set(&record->view, setting->string, cJSON_IsString(setting) ? setting->valuestring : "", error));
    }
    return TC_OK;
}

static tc_status visit_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    search *self = context;
    if (table != TC_TABLE_EVENTS || strcmp(tc_cell_text(&row->cells[1]), event_kind) != 0) return TC_OK;
    cJSON *json = cJSON_Parse(tc_cell_text(&row->cells[3]));
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(json, "name"));
    const size_t length = strlen(self->others);
    tc_status status = TC_OK;
    if (name && strcmp(name, self->name) == 0) {
        self->has_found = true;
        self->record->step = row->cells[0].integer;
        status = read_record(json, self->record, error);
    } else if (name) {
        snprintf(self->others + length, sizeof self->others - length, "%s'%s'", length > 0 ? ", " : "", name);
    }
    cJSON_Delete(json);
    return status;
}

tc_status tc_find_capture(const char *recording, const char *name, tc_capture_record *record, tc_error *error) {
    tc_reader *reader;
    TC_TRY(tc_reader_open(recording, &reader, error));
    search self = {.name = name, .record = record};
    const tc_status status = tc_read_all(reader, visit_row, &self, error);
    tc_reader_close(reader);
    if (status != TC_OK || self.has_found) return status;
    return TC_REFUSE(error, "there is no capture '%s': it has %s", name, self.others[0] ? self.others : "none");
}

tc_status tc_get_captured_view(const char *recording, const char *name, tc_view *view, tc_error *error) {
    tc_capture_record record;
    const tc_status status = tc_find_capture(recording, name, &record, error);
    if (status == TC_OK)
        *view = record.view;
    else
        tc_locate(error, recording);
    return status;
}
