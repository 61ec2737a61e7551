#include <inttypes.h>
#include <math.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_gen.h>

#include "kernels/numbers.h"
#include "recorder/json/json.h"
#include "recorder/utf8.h"

typedef struct writing {
    const tc_checked_recording *recording;
    const tc_watcher *watcher;
    FILE *stream;
    yajl_gen row;
    tc_table table;
    int64_t rows;
} writing;

static void print(void *stream, const char *text, size_t size) { fwrite(text, 1, size, stream); }
static void put_text(yajl_gen row, const char *text) {
    yajl_gen_string(row, (const unsigned char *)text, strlen(text));
}

static tc_status put_bytes(yajl_gen row, const unsigned char *bytes, size_t size, bool is_text, tc_error *error) {
    if (!bytes && size > 0) return TC_NO_MEMORY(error);
    if (is_text && tc_is_utf8((const char *)bytes, size)) {
        yajl_gen_string(row, bytes ? bytes : (const unsigned char *)"", size);
        return TC_OK;
    }
    const size_t room = size / 3 * 4 + 5;
    char *text = malloc(room);
    if (!text) return TC_NO_MEMORY(error);
    b64_ntop(bytes, size, text, room);
    yajl_gen_map_open(row);
    put_text(row, is_text ? TC_JSON_FOREIGN_TEXT : TC_JSON_BLOB);
    put_text(row, text);
    yajl_gen_map_close(row);
    free(text);
    return TC_OK;
}

static void put_integer(yajl_gen row, int64_t value, bool is_boolean) {
    char text[TC_NUMBER_TEXT_SIZE];
    const int length = snprintf(text, sizeof text, "%" PRId64, value);
    if (is_boolean)
        yajl_gen_bool(row, value != 0);
    else if (value < -TC_JSON_EXACT || value > TC_JSON_EXACT)
        put_text(row, text);
    else
        yajl_gen_number(row, text, (size_t)length);
}

static void put_real(yajl_gen row, double value) {
    char text[TC_NUMBER_TEXT_SIZE];
    tc_format_number(value, text);
    if (isinf(value)) snprintf(text, sizeof text, "%s1e999", value < 0 ? "-" : "");
    yajl_gen_number(row, text, strlen(text));
}

static tc_status put_cell(const writing *self, sqlite3_stmt *cursor, int column, tc_error *error) {
    const int type = sqlite3_column_type(cursor, column);
    if (type == SQLITE_NULL) yajl_gen_null(self->row);
    if (type == SQLITE_FLOAT) put_real(self->row, sqlite3_column_double(cursor, column));
    if (type == SQLITE_INTEGER)
        put_integer(self->row, sqlite3_column_int64(cursor, column), self->table == TC_TABLE_PARAMETERS && column > 0);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB) return TC_OK;
    const unsigned char *bytes = sqlite3_column_blob(cursor, column);
    return put_bytes(self->row, bytes, (size_t)sqlite3_column_bytes(cursor, column), type == SQLITE_TEXT, error);
}

// A row to a line, for grep and diff.
static tc_status put_row(void *context, sqlite3_stmt *cursor, tc_error *error) {
    writing *self = context;
    fputs(self->rows++ > 0 ? ",\n    " : "\n    ", self->stream);
    yajl_gen_reset(self->row, NULL);
    yajl_gen_map_open(self->row);
    for (int column = 0; column < tc_tables[self->table].column_count; column++) {
        put_text(self->row, sqlite3_column_name(cursor, column));
        TC_TRY(put_cell(self, cursor, column, error));
    }
    yajl_gen_map_close(self->row);
    if (ferror(self->stream)) return TC_IO_FAILED;
    const int64_t step = self->table == TC_TABLE_META ? 0 : sqlite3_column_int64(cursor, 0);
    return tc_tell_watcher(self->watcher, step, self->recording->header.steps, error);
}

static tc_status put_tables(writing *self, sqlite3 *database, tc_error *error) {
    const tc_checked_recording *recording = self->recording;
    char hash[TC_HASH_TEXT_SIZE];
    tc_format_hash(recording->hash, hash);
    fprintf(self->stream, "{\n  \"kind\": \"" TC_JSON_MARK "\",\n  \"format\": %" PRId64 ",\n  \"hash\": \"%s\"",
            recording->header.format, hash);
    for (int i = 0; i < TC_TABLES; i++) {
        self->table = (tc_table)((TC_TABLE_META + i) % TC_TABLES);
        self->rows = 0;
        const tc_table_info *info = &tc_tables[self->table];
        if (info->since > recording->header.format) continue;
        fprintf(self->stream, ",\n  \"%s\": [", info->name);
        char *sql = sqlite3_mprintf("SELECT %s FROM %s ORDER BY %s", info->columns, info->name, info->order);
        TC_TRY(tc_query_tables(database, sql, put_row, self, error));
        fputs(self->rows > 0 ? "\n  ]" : "]", self->stream);
    }
    fputs("\n}\n", self->stream);
    return TC_OK;
}

tc_status tc_write_json(const tc_checked_recording *recording, const tc_watcher *watcher, FILE *stream,
                        tc_error *error) {
    writing self = {.recording = recording, .watcher = watcher, .stream = stream, .row = yajl_gen_alloc(NULL)};
    if (!self.row) return TC_NO_MEMORY(error);
    yajl_gen_config(self.row, yajl_gen_print_callback, print, stream);
    sqlite3 *database;
    tc_status status = tc_open_tables(recording, &database, error);
    if (status == TC_OK) status = put_tables(&self, database, error);
    yajl_gen_free(self.row);
    return ferror(stream) ? TC_OK : status;
}
