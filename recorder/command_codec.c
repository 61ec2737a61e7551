#include "recorder/command_codec.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEP, KIND, NAME, FIELDS, MESH };
enum { TRIPLE = 3 * sizeof(int32_t), MESH_HEADER = 2 * sizeof(int32_t) };

static char *print_fields(const tc_command *command) {
    const tc_command_info *kind = &tc_command_kinds[command->kind];
    cJSON *object = cJSON_CreateObject();
    bool is_whole = object != NULL;
    for (const tc_field_info *field = kind->fields; is_whole && field < kind->fields + kind->field_count; field++) {
        double values[TC_CURVE_SAMPLES] = {0};
        for (int i = 0; i < field->count; i++) values[i] = (double)tc_command_value(command, field, i);
        is_whole = cJSON_AddItemToObjectCS(object, field->name,
                                           field->count == 1 ? cJSON_CreateNumber(values[0])
                                                             : cJSON_CreateDoubleArray(values, field->count));
    }
    char *text = is_whole ? cJSON_PrintUnformatted(object) : NULL;
    cJSON_Delete(object);
    return text;
}

tc_status tc_encode_command(const tc_command *command, int64_t step, tc_encoded_command *encoded, tc_error *error) {
    *encoded = (tc_encoded_command){.fields = print_fields(command)};
    if (!encoded->fields) return TC_NO_MEMORY(error);
    encoded->row = (tc_row){{tc_integer_cell(step), tc_text_cell(tc_command_kinds[command->kind].name),
                             tc_text_cell(command->name), tc_text_cell(encoded->fields)}};
    const tc_mesh *mesh = command->mesh;
    if (!mesh) return TC_OK;
    const int32_t counts[] = {mesh->vertex_count, mesh->triangle_count};
    const size_t vertex_bytes = (size_t)counts[0] * TRIPLE, triangle_bytes = (size_t)counts[1] * TRIPLE;
    encoded->mesh = malloc(MESH_HEADER + vertex_bytes + triangle_bytes);
    if (!encoded->mesh) return TC_NO_MEMORY(error);
    memcpy(encoded->mesh, counts, MESH_HEADER);
    memcpy(encoded->mesh + MESH_HEADER, mesh->vertices, vertex_bytes);
    memcpy(encoded->mesh + MESH_HEADER + vertex_bytes, mesh->triangles, triangle_bytes);
    encoded->row.cells[MESH] =
        (tc_cell){.type = TC_CELL_BLOB, .bytes = encoded->mesh, .size = MESH_HEADER + vertex_bytes + triangle_bytes};
    return TC_OK;
}

void tc_encoded_command_free(tc_encoded_command *encoded) {
    cJSON_free(encoded->fields);
    free(encoded->mesh);
}

static bool read_field(const cJSON *item, tc_command *command) {
    const tc_command_info *kind = &tc_command_kinds[command->kind];
    const tc_field_info *field = kind->fields, *end = kind->fields + kind->field_count;
    while (field < end && strcmp(field->name, item->string) != 0) field++;
    if (field == end || (field->count > 1 && cJSON_GetArraySize(item) != field->count)) return false;
    for (int i = 0; i < field->count; i++) {
        const double value = cJSON_GetNumberValue(field->count == 1 ? item : cJSON_GetArrayItem(item, i));
        if (!(fabs(value) < 0x1p53) || value != floor(value)) return false;
        tc_command_set_value(command, field, i, (int64_t)value);
    }
    return true;
}

static tc_status read_mesh(const tc_cell *cell, tc_mesh *mesh, tc_error *error) {
    int32_t counts[2] = {-1, -1};
    if (cell->size >= MESH_HEADER) memcpy(counts, cell->bytes, MESH_HEADER);
    if (counts[0] < 0 || counts[1] < 0 || cell->size != MESH_HEADER + ((size_t)counts[0] + (size_t)counts[1]) * TRIPLE)
        return TC_FAIL(error, TC_DAMAGED, "a mesh is not the size that it claims");
    TC_TRY(tc_mesh_allocate(mesh, counts[0], counts[1], error));
    const size_t vertex_bytes = (size_t)counts[0] * TRIPLE;
    memcpy(mesh->vertices, cell->bytes + MESH_HEADER, vertex_bytes);
    memcpy(mesh->triangles, cell->bytes + MESH_HEADER + vertex_bytes, (size_t)counts[1] * TRIPLE);
    return TC_OK;
}

// Only errno tells a parser that ran out of memory from one that was given bad text.
tc_status tc_parse_fields(const tc_row *row, cJSON **fields, tc_error *error) {
    const tc_cell *cell = &row->cells[FIELDS];
    errno = 0;
    *fields = cell->type == TC_CELL_TEXT ? cJSON_ParseWithOpts(cell->bytes, NULL, true) : NULL;
    if (!*fields && errno == ENOMEM) return TC_NO_MEMORY(error);
    if (cJSON_IsObject(*fields)) return TC_OK;
    cJSON_Delete(*fields);
    *fields = NULL;
    return TC_OK;
}

tc_status tc_decode_command(const tc_row *row, tc_command *command, tc_mesh *mesh, tc_error *error) {
    const tc_cell *cells = row->cells;
    memset(command, 0, sizeof *command);
    *mesh = (tc_mesh){0};
    const char *kind = cells[KIND].type == TC_CELL_TEXT ? cells[KIND].bytes : "";
    while (command->kind < TC_COMMAND_KINDS && strcmp(tc_command_kinds[command->kind].name, kind) != 0) command->kind++;
    if (command->kind == TC_COMMAND_KINDS)
        return TC_FAIL(error, TC_DAMAGED, "this release does not know the command '%.40s'", kind);
    if (cells[NAME].type == TC_CELL_TEXT) command->name = cells[NAME].bytes;

    cJSON *object;
    TC_TRY(tc_parse_fields(row, &object, error));
    bool is_sound = object != NULL;
    for (const cJSON *item = is_sound ? object->child : NULL; item && is_sound; item = item->next)
        is_sound = read_field(item, command);
    cJSON_Delete(object);
    if (!is_sound) return TC_FAIL(error, TC_DAMAGED, "this release cannot read the fields of a command '%s'", kind);
    if (cells[MESH].type == TC_CELL_NULL) return TC_OK;
    command->mesh = mesh;
    return read_mesh(&cells[MESH], mesh, error);
}

tc_status tc_blame_command(tc_status status, int64_t step, const char *done, tc_error *error) {
    if (status != TC_BAD_INPUT && status != TC_DAMAGED) return status;
    char place[80];
    snprintf(place, sizeof place, "a command of step %" PRId64 " cannot be %s", step, done);
    tc_locate(error, place);
    if (error) error->status = TC_DAMAGED;
    return TC_DAMAGED;
}
