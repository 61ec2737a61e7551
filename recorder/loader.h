// Fills a new recording with rows whose cells come by name, in any order of tables and columns.
#pragma once

#include "recorder/tables.h"

typedef struct tc_loader {
    sqlite3 *database;
    sqlite3_stmt *insert;
    tc_table table;
    int column;      // From 1, as SQLite counts them.
    uint32_t filled; // A bit for each column of this row.
    int format;      // The oldest that has every table with rows.
} tc_loader;

// Close it even after a failure.
tc_status tc_loader_open(tc_loader *loader, const char *path, tc_error *error);
void tc_loader_close(tc_loader *loader);
// The status for one of SQLite's results.
tc_status tc_loader_check(const tc_loader *loader, int result, tc_error *error);

tc_status tc_load_table(tc_loader *loader, const char *name, tc_error *error);
tc_status tc_load_column(tc_loader *loader, const char *name, tc_error *error);
tc_status tc_load_cell(tc_loader *loader, tc_cell cell, tc_error *error);
tc_status tc_load_row(tc_loader *loader, tc_error *error);
tc_status tc_loader_finish(tc_loader *loader, int format, tc_error *error);
// Then checks the hash chain, and gives each link its seal. `path` is the one that was opened.
tc_status tc_loader_seal(tc_loader *loader, const char *path, const tc_watcher *watcher,
                         tc_checked_recording *recording, tc_error *error);
