// Writes the fuzz targets' first inputs to the folders `command` and `checkpoint`, which must be here.
#include <stdio.h>
#include <string.h>

#include "recorder/command_codec.h"
#include "recorder/reader.h"
#include "tests/fuzz/harness.h"

static void write_seed(const char *folder, const tc_cell *parts, int count) {
    static int number;
    char path[64];
    snprintf(path, sizeof path, "%s/%d", folder, number++);
    FILE *file = fopen(path, "wb");
    TC_ASSERT(file);
    for (const tc_cell *part = parts; part < parts + count; part++)
        if (part->size > 0) fwrite(part->bytes, 1, part->size + (part->type == TC_CELL_TEXT), file);
    TC_ASSERT(fclose(file) == 0);
}

static tc_status write_command(void *context, tc_table table, const tc_row *row, tc_error *error) {
    (void)context, (void)error;
    if (table == TC_TABLE_COMMANDS) write_seed("command", (tc_cell[]){row->cells[1], row->cells[3], row->cells[4]}, 3);
    return TC_OK;
}

// The fixture does not have every kind.
static void write_plain_command(tc_command_kind kind) {
    tc_command command = {.kind = kind};
    const tc_command_info *info = &tc_command_kinds[kind];
    for (const tc_field_info *field = info->fields; field < info->fields + info->field_count; field++)
        for (int i = 0; i < field->count; i++)
            tc_command_set_value(&command, field, i,
                                 field->count == 4 && i == 0 ? field->most : tc_max(field->least, 0));
    tc_encoded_command encoded;
    TC_ASSERT(tc_encode_command(&command, 1, &encoded, NULL) == TC_OK);
    write_command(NULL, TC_TABLE_COMMANDS, &encoded.row, NULL);
    tc_encoded_command_free(&encoded);
}

static tc_status write_part(void *context, const tc_row *row, tc_error *error) {
    (void)context, (void)error;
    write_seed("checkpoint", row->cells, 1);
    return TC_OK;
}

int main(void) {
    tc_reader *reader;
    TC_ASSERT(tc_reader_open(FIXTURE, &reader, NULL) == TC_OK);
    TC_ASSERT(tc_read_all(reader, write_command, NULL, NULL) == TC_OK);
    TC_ASSERT(tc_reader_query(reader, "SELECT data FROM checkpoint_parts", &(tc_row){0}, write_part, NULL, NULL) ==
              TC_OK);
    tc_reader_close(reader);
    for (tc_command_kind kind = 0; kind < TC_COMMAND_KINDS; kind++) write_plain_command(kind);
    TC_EACH(const tc_section, section, fixture_state()->sections)
        write_seed("checkpoint", (tc_cell[]){tc_blob_cell(section->header, section->size)}, 1);
    return EXIT_SUCCESS;
}
