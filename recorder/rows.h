// Between rows of cells and SQLite's statements.
#pragma once

#include <sqlite3.h>

#include "recorder/schema.h"

// A statement that inserts that many rows.
int tc_prepare_insert(sqlite3 *database, tc_table table, int rows, sqlite3_stmt **insert);
// `lifetime` is SQLITE_STATIC, or SQLITE_TRANSIENT to have its bytes copied.
int tc_bind_cell(sqlite3_stmt *insert, int index, const tc_cell *cell, sqlite3_destructor_type lifetime);
// A cell to each of the statement's parameters.
int tc_bind_row(sqlite3_stmt *statement, const tc_row *row);
// Binds it, runs the statement to its first row or its end, and resets it.
int tc_run_with_row(sqlite3_stmt *statement, const tc_row *row);
int tc_run_with_cells(sqlite3_stmt *statement, const tc_cell *cells);
// The row that the statement is at. It lasts until the statement moves on.
tc_row tc_read_row(sqlite3_stmt *statement);
