#include "cli/bisect/recording.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "kernels/numbers.h"
#include "recorder/reader.h"

static tc_status put(cJSON *object, const char *key, const char *text, tc_error *error) {
    if (cJSON_GetObjectItemCaseSensitive(object, key)) return TC_OK;
    return cJSON_AddStringToObject(object, key, text) ? TC_OK : TC_NO_MEMORY(error);
}

static tc_status add_setting(bisect_recording *recording, const char *name, const tc_cell *cell, tc_error *error) {
    char number[TC_NUMBER_TEXT_SIZE];
    tc_format_number(cell->real, number);
    const char *truth = cell->integer ? "true" : "false";
    const char *value = cell->type == TC_CELL_REAL      ? number
                        : cell->type == TC_CELL_INTEGER ? truth
                                                        : tc_cell_text(cell);
    char *setting;
    if (asprintf(&setting, "%s=%s", name, value) < 0) return TC_NO_MEMORY(error);
    const tc_status status = put(recording->settings, name, setting, error);
    free(setting);
    return status;
}

static tc_status add_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    bisect_recording *recording = context;
    const tc_cell *cells = row->cells;
    recording->digest = tc_digest_row(recording->digest, table, row);
    if (table == TC_TABLE_PARAMETERS) return add_setting(recording, tc_cell_text(&cells[1]), &cells[2], error);
    if (table == TC_TABLE_MEASURES) return put(recording->measures, tc_cell_text(&cells[1]), "", error);
    if (table == TC_TABLE_STEPS && cells[3].integer > 0)
        TC_APPEND(recording->awake_steps, error, (int32_t)cells[0].integer);
    if (table == TC_TABLE_BODIES && cells[1].integer >= 0 && cells[1].integer < TC_MAX_BODIES) {
        snprintf(recording->bodies[cells[1].integer].name, TC_NAME_SIZE, "%s", tc_cell_text(&cells[2]));
        recording->bodies[cells[1].integer].nodes = cells[4].integer;
    }
    if (table != TC_TABLE_SCENARIO || recording->source || !tc_cell_text(&cells[2])[0]) return TC_OK;
    recording->seed = cells[1].integer;
    recording->source = strdup(tc_cell_text(&cells[2]));
    return recording->source ? TC_OK : TC_NO_MEMORY(error);
}

static tc_status read_rows(tc_reader *reader, const char *path, bisect_recording *recording, tc_error *error) {
    const tc_header *header = tc_reader_header(reader);
    if (header->steps == 0) return TC_REFUSE(error, "it has no steps to compare");
    if (!realpath(path, recording->path.text)) return TC_REFUSE(error, "%s", strerror(errno));
    recording->steps = header->steps;
    recording->seconds = (double)header->steps / (double)header->rate;
    recording->scenario = bisect_format("%s", header->scenario);
    recording->is_branch = header->parent[0] != '\0';
    return tc_read_all(reader, add_row, recording, error);
}

tc_status bisect_read_recording(const char *path, bisect_recording *recording, tc_error *error) {
    *recording = (bisect_recording){.settings = cJSON_CreateObject(), .measures = cJSON_CreateObject()};
    if (!recording->settings || !recording->measures) return TC_NO_MEMORY(error);
    tc_reader *reader;
    tc_status status = tc_reader_open_simulated(path, &reader, error);
    if (status == TC_OK) status = read_rows(reader, path, recording, error);
    tc_reader_close(reader);
    if (status != TC_OK) tc_locate(error, path);
    return status;
}

tc_status bisect_check_script(const bisect_recording *recording, tc_error *error) {
    if (recording->is_branch)
        return TC_REFUSE(error, "the recording branches from another, so no one script makes it: name one that does "
                                "with --scenario");
    return recording->source ? TC_OK : TC_REFUSE(error, "the recording holds no script: name one with --scenario");
}

void bisect_free_recording(bisect_recording *recording) {
    free(recording->awake_steps.items);
    free(recording->source);
    cJSON_Delete(recording->settings);
    cJSON_Delete(recording->measures);
}

bisect_text bisect_name_element(const bisect_recording *recording, const char *element, int64_t body, int64_t id) {
    if (body < 0 || body >= TC_MAX_BODIES) return bisect_format("%s %" PRId64, element, id);
    return bisect_format("%s %" PRId64 " of '%s'", element, id, recording->bodies[body].name);
}
