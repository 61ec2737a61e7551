#include "recorder/tables.h"

#include <string.h>

typedef struct checking {
    const tc_watcher *watcher;
    tc_answer_visitor *on_seal;
    void *context;
    tc_checked_recording *recording;
} checking;

tc_status tc_tell_watcher(const tc_watcher *watcher, int64_t steps, int64_t total, tc_error *error) {
    if (!watcher->on_step || watcher->on_step(watcher->context, steps, total)) return TC_OK;
    return TC_STOP(error);
}

static tc_status follow_chain(void *context, tc_table table, const tc_row *row, tc_error *error) {
    const checking *self = context;
    if (table < TC_DIGESTED_TABLES) return TC_OK;
    const tc_row seal = tc_reader_seal(self->recording->reader);
    if (self->on_seal) TC_TRY(self->on_seal(self->context, &seal, error));
    if (table != TC_TABLE_STEPS) return TC_OK;
    self->recording->hash = tc_continue_run_hash(self->recording->hash, row);
    return tc_tell_watcher(self->watcher, row->cells[0].integer, self->recording->header.steps, error);
}

tc_status tc_check_recording(const char *path, const tc_watcher *watcher, tc_answer_visitor *on_seal, void *context,
                             tc_checked_recording *recording, tc_error *error) {
    *recording = (tc_checked_recording){.path = path};
    TC_TRY(tc_reader_open(path, &recording->reader, error));
    recording->header = *tc_reader_header(recording->reader);
    return tc_read_all(recording->reader, follow_chain, &(checking){watcher, on_seal, context, recording}, error);
}

static tc_status check(sqlite3 *database, int result, tc_error *error) {
    if (result == SQLITE_OK || result == SQLITE_DONE) return TC_OK;
    if (result == SQLITE_NOMEM) return TC_NO_MEMORY(error);
    return TC_FAIL(error, TC_IO_FAILED, "cannot read the recording: %s", sqlite3_errmsg(database));
}

tc_status tc_query_tables(sqlite3 *database, char *sql, tc_result_visitor *visit, void *context, tc_error *error) {
    sqlite3_stmt *query = NULL;
    int result = sql ? sqlite3_prepare_v2(database, sql, -1, &query, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    tc_status status = check(database, result, error);
    while (status == TC_OK && result != SQLITE_DONE) {
        result = sqlite3_step(query);
        status = result == SQLITE_ROW ? visit(context, query, error) : check(database, result, error);
    }
    sqlite3_finalize(query);
    return status;
}

static tc_status execute_result(void *database, sqlite3_stmt *row, tc_error *error) {
    const char *sql = (const char *)sqlite3_column_text(row, 0);
    return check(database, sql ? sqlite3_exec(database, sql, NULL, NULL, NULL) : SQLITE_NOMEM, error);
}

tc_status tc_open_tables(const tc_checked_recording *recording, sqlite3 **database, tc_error *error) {
    *database = tc_reader_database(recording->reader);
    const bool has_clock = recording->header.format >= tc_tables[TC_TABLE_CLOCK].since;
    // The reader runs no view of the file's, but does run temporary ones.
    char *sql = sqlite3_mprintf("SELECT replace(%Q || %Q, 'CREATE VIEW', 'CREATE TEMP VIEW')",
                                has_clock ? "" : "CREATE VIEW clock (step, nanoseconds) AS SELECT NULL, NULL;",
                                strstr(tc_views, "CREATE VIEW"));
    return tc_query_tables(*database, sql, execute_result, *database, error);
}
