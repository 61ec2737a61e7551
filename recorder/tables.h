// A recording read table by table, with no simulation, once its hash chain has been checked.
#pragma once

#include <sqlite3.h>

#include "recorder/reader.h"

// Hears how far a long job has got, and stops it by returning false. `total` is 0 when it is not known.
typedef struct tc_watcher {
    bool (*on_step)(void *context, int64_t steps, int64_t total);
    void *context;
} tc_watcher;

tc_status tc_tell_watcher(const tc_watcher *watcher, int64_t steps, int64_t total, tc_error *error);

typedef struct tc_checked_recording {
    const char *path;
    tc_header header;
    uint64_t hash;
    tc_reader *reader; // It keeps the view that was checked, of a file that may still be growing.
} tc_checked_recording;

// `on_seal` may be NULL, and is given each link's row of seals. Messages do not name the file. Close the
// recording's reader even after a failure.
tc_status tc_check_recording(const char *path, const tc_watcher *watcher, tc_answer_visitor *on_seal, void *context,
                             tc_checked_recording *recording, tc_error *error);

// The views are this release's own, and never the file's. The database is the reader's.
tc_status tc_open_tables(const tc_checked_recording *recording, sqlite3 **database, tc_error *error);
// Calls `visit` at each row of the query, and then frees `sql`, which is from sqlite3_mprintf.
typedef tc_status tc_result_visitor(void *context, sqlite3_stmt *row, tc_error *error);
tc_status tc_query_tables(sqlite3 *database, char *sql, tc_result_visitor *visit, void *context, tc_error *error);
