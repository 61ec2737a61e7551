// Gathers the results into one SQLite table and a CSV. Both are made afresh, and replace the old ones only when whole.
#include <math.h>
#include <sqlite3.h>
#include <string.h>

#include "cli/sweep/columns.h"
#include "engine/hash.h"
#include "formats/csv_file.h"
#include "formats/draft.h"

typedef struct tables {
    sweep_columns columns;
    sweep_totals *totals;
    sqlite3 *database;
    sqlite3_stmt *insert;
    int bound; // Cells of this row so far.
    tc_csv csv;
} tables;

static tc_status check(const tables *self, int code, tc_error *error) {
    if (code == SQLITE_OK || code == SQLITE_DONE) return TC_OK;
    return TC_FAIL(error, TC_IO_FAILED, "cannot make the table of results: %s", sqlite3_errmsg(self->database));
}

// NULL and "" differ in SQL, and both are an empty cell in the CSV.
static int put_text(tables *self, const char *text) {
    tc_csv_text(&self->csv, text);
    return sqlite3_bind_text(self->insert, ++self->bound, text, -1, SQLITE_TRANSIENT);
}

static int put_integer(tables *self, int64_t value) {
    tc_csv_integer(&self->csv, value);
    return sqlite3_bind_int64(self->insert, ++self->bound, value);
}

static int put_number(tables *self, double value) {
    tc_csv_number(&self->csv, value);
    return sqlite3_bind_double(self->insert, ++self->bound, value);
}

static int put_boolean(tables *self, bool value) {
    tc_csv_text(&self->csv, value ? "true" : "false");
    return sqlite3_bind_int(self->insert, ++self->bound, value);
}

static int put_json(tables *self, const cJSON *value) {
    if (cJSON_IsNumber(value)) return put_number(self, value->valuedouble);
    return cJSON_IsBool(value) ? put_boolean(self, cJSON_IsTrue(value)) : put_text(self, cJSON_GetStringValue(value));
}

// A value that its run did not record takes the type that the parameter had in the others.
static int put_setting(tables *self, const sweep_column *column, const char *text) {
    char *end;
    const double number = strtod(text, &end);
    if (column->json_types == cJSON_Number && end != text && *end == '\0' && isfinite(number))
        return put_number(self, number);
    if ((column->json_types & (cJSON_True | cJSON_False)) && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
        return put_boolean(self, text[0] == 't');
    return put_text(self, text);
}

static const cJSON *member(const sweep_result *result, const char *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(result->json, object), key);
}

static int put_cell(tables *self, const sweep_column *column, const sweep_result *result) {
    char folder[sizeof "runs/" + TC_HASH_TEXT_SIZE];
    switch (column->kind) {
    case SWEEP_COLUMN_RUN:
        return put_integer(self, result->run->index + 1);
    case SWEEP_COLUMN_SWEPT:
    case SWEEP_COLUMN_DEFAULT:
        if (column->kind == SWEEP_COLUMN_SWEPT && !member(result, "parameters", column->key))
            return put_setting(self, column, sweep_value_of(result->run->settings[column->axis]));
        return put_json(self, member(result, "parameters", column->key));
    case SWEEP_COLUMN_SEED:
        return put_integer(self, result->run->seed);
    case SWEEP_COLUMN_STATUS:
        return put_text(self, sweep_state_names[result->state]);
    case SWEEP_COLUMN_MEASURE:
        return put_json(self, member(result, "measures", column->key));
    case SWEEP_COLUMN_FOLDER:
        snprintf(folder, sizeof folder, "runs/%s", result->run->id);
        return put_text(self, folder);
    case SWEEP_COLUMN_MESSAGE:
        return put_text(self, result->message[0] != '\0' ? result->message : NULL);
    default:
        return put_json(self, cJSON_GetObjectItemCaseSensitive(result->json, column->key));
    }
}

static tc_status add_row(void *context, const sweep_result *result, tc_error *error) {
    tables *self = context;
    self->totals->counts[result->state]++;
    self->totals->hash = tc_hash_text(self->totals->hash, tc_json_text(result->json, "hash"));
    self->bound = 0;
    TC_EACH(const sweep_column, column, self->columns) TC_TRY(check(self, put_cell(self, column, result), error));
    TC_TRY(check(self, sqlite3_step(self->insert), error));
    sqlite3_reset(self->insert);
    return tc_csv_end_row(&self->csv, error);
}

static const char *sql_type(const sweep_column *column) {
    static const char *const types[SWEEP_COLUMN_KINDS] = {[SWEEP_COLUMN_RUN] = "INTEGER PRIMARY KEY",
                                                          [SWEEP_COLUMN_SEED] = "INTEGER",
                                                          [SWEEP_COLUMN_MEASURE] = "REAL",
                                                          [SWEEP_COLUMN_STEPS] = "INTEGER",
                                                          [SWEEP_COLUMN_SECONDS] = "REAL",
                                                          [SWEEP_COLUMN_WARNINGS] = "INTEGER"};
    if (types[column->kind]) return types[column->kind];
    // Only a parameter that no run took as text may be converted: "007" stays as it is.
    if (column->json_types == 0 || (column->json_types & cJSON_String)) return "TEXT";
    return column->json_types & cJSON_Number ? "REAL" : "INTEGER";
}

static tc_status create_table(tables *self, tc_error *error) {
    sqlite3_str *create = sqlite3_str_new(NULL), *insert = sqlite3_str_new(NULL);
    TC_EACH(const sweep_column, column, self->columns) {
        const bool is_first = column == self->columns.items;
        sqlite3_str_appendf(create, "%s\"%w\" %s", is_first ? "CREATE TABLE runs (" : ", ", column->name,
                            sql_type(column));
        sqlite3_str_appendall(insert, is_first ? "INSERT INTO runs VALUES (?" : ", ?");
        tc_csv_text(&self->csv, column->name);
    }
    sqlite3_str_appendall(create, ")");
    sqlite3_str_appendall(insert, ")");
    char *create_sql = sqlite3_str_finish(create), *insert_sql = sqlite3_str_finish(insert);
    int code = create_sql && insert_sql ? sqlite3_open(":memory:", &self->database) : SQLITE_NOMEM;
    if (code == SQLITE_OK) code = sqlite3_exec(self->database, create_sql, NULL, NULL, NULL);
    if (code == SQLITE_OK) code = sqlite3_prepare_v2(self->database, insert_sql, -1, &self->insert, NULL);
    sqlite3_free(create_sql);
    sqlite3_free(insert_sql);
    TC_TRY(check(self, code, error));
    return tc_csv_end_row(&self->csv, error);
}

static tc_status save_database(sqlite3 *database, const char *path, tc_error *error) {
    sqlite3_int64 size;
    unsigned char *bytes = sqlite3_serialize(database, "main", &size, 0);
    if (!bytes) return TC_NO_MEMORY(error);
    const tc_status status = tc_write_file(path, true, bytes, (size_t)size, error);
    sqlite3_free(bytes);
    return status;
}

static tc_status fill(const sweep *self, tables *made, tc_draft *csv, tc_error *error) {
    char path[PATH_MAX];
    TC_TRY(sweep_list_columns(self, &made->columns, error));
    sweep_path(self, SWEEP_CSV, path);
    TC_TRY(tc_draft_open(csv, path, true, error));
    made->csv.stream = csv->stream;
    TC_TRY(create_table(made, error));
    TC_TRY(sweep_visit(self, add_row, made, error));
    // The CSV is on the disk before either file is replaced, so that a full disk leaves the two alike.
    fflush(csv->stream);
    TC_TRY(tc_draft_check(csv, error));
    sweep_path(self, SWEEP_DATABASE, path);
    return save_database(made->database, path, error);
}

tc_status sweep_write_tables(const sweep *self, sweep_totals *totals, tc_error *error) {
    *totals = (sweep_totals){0};
    tables made = {.totals = totals};
    tc_draft csv = {0};
    const tc_status status = fill(self, &made, &csv, error);
    sqlite3_finalize(made.insert);
    sqlite3_close(made.database);
    free(made.columns.items);
    return tc_draft_close(&csv, status, error);
}
