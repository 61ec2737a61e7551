#include "recorder/rows.h"

int tc_bind_cell(sqlite3_stmt *insert, int index, const tc_cell *cell, sqlite3_destructor_type lifetime) {
    switch (cell->type) {
    case TC_CELL_INTEGER:
        return sqlite3_bind_int64(insert, index, cell->integer);
    case TC_CELL_REAL:
        return sqlite3_bind_double(insert, index, cell->real);
    case TC_CELL_TEXT:
        return sqlite3_bind_text64(insert, index, cell->bytes, cell->size, lifetime, SQLITE_UTF8);
    case TC_CELL_BLOB:
        return sqlite3_bind_blob64(insert, index, cell->bytes, cell->size, lifetime);
    default:
        return sqlite3_bind_null(insert, index);
    }
}

static int bind_cells(sqlite3_stmt *statement, const tc_cell *cells) {
    const int count = sqlite3_bind_parameter_count(statement);
    int result = SQLITE_OK;
    for (int i = 0; result == SQLITE_OK && i < count; i++)
        result = tc_bind_cell(statement, i + 1, &cells[i], SQLITE_STATIC);
    return result;
}

int tc_bind_row(sqlite3_stmt *statement, const tc_row *row) { return bind_cells(statement, row->cells); }

int tc_run_with_row(sqlite3_stmt *statement, const tc_row *row) { return tc_run_with_cells(statement, row->cells); }

int tc_run_with_cells(sqlite3_stmt *statement, const tc_cell *cells) {
    int result = bind_cells(statement, cells);
    if (result == SQLITE_OK) result = sqlite3_step(statement);
    sqlite3_reset(statement);
    return result;
}

static tc_cell read_cell(sqlite3_stmt *cursor, int column) {
    const int type = sqlite3_column_type(cursor, column);
    if (type == SQLITE_INTEGER) return tc_integer_cell(sqlite3_column_int64(cursor, column));
    if (type == SQLITE_FLOAT) return tc_real_cell(sqlite3_column_double(cursor, column));
    const char *bytes =
        type == SQLITE_TEXT ? (const char *)sqlite3_column_text(cursor, column) : sqlite3_column_blob(cursor, column);
    if (!bytes) return tc_text_cell(NULL);
    return (tc_cell){.type = type == SQLITE_TEXT ? TC_CELL_TEXT : TC_CELL_BLOB,
                     .bytes = bytes,
                     .size = (size_t)sqlite3_column_bytes(cursor, column)};
}

tc_row tc_read_row(sqlite3_stmt *statement) {
    tc_row row = {0};
    for (int column = 0; column < sqlite3_column_count(statement); column++)
        row.cells[column] = read_cell(statement, column);
    return row;
}

// With OR FAIL, a statement of many rows keeps no journal to undo itself by.
int tc_prepare_insert(sqlite3 *database, tc_table table, int rows, sqlite3_stmt **insert) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "INSERT OR FAIL INTO %s VALUES ", tc_tables[table].name);
    for (int row = 0; row < rows; row++)
        sqlite3_str_appendf(text, "%s(%.*s)", row > 0 ? "," : "", 2 * tc_tables[table].column_count - 1,
                            "?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?");
    char *sql = sqlite3_str_finish(text);
    const int result = sql ? sqlite3_prepare_v2(database, sql, -1, insert, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return result;
}
