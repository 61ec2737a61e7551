#include "recorder/loader.h"

#include <stdio.h>
#include <string.h>

#include "recorder/output_file.h"
#include "recorder/rows.h"
#include "recorder/seals.h"

tc_status tc_loader_check(const tc_loader *loader, int result, tc_error *error) {
    if (result == SQLITE_OK || result == SQLITE_DONE) return TC_OK;
    if (result == SQLITE_NOMEM) return TC_NO_MEMORY(error);
    if (result == SQLITE_CONSTRAINT || result == SQLITE_MISMATCH || result == SQLITE_TOOBIG)
        return TC_FAIL(error, TC_DAMAGED, "a row does not fit its table (%s)", sqlite3_errmsg(loader->database));
    const int cause = result == SQLITE_IOERR ? sqlite3_system_errno(loader->database) : 0;
    return TC_FAIL(error, TC_IO_FAILED, "cannot write the recording: %s",
                   cause != 0 ? strerror(cause) : sqlite3_errstr(result));
}

// It frees the text.
static tc_status execute(const tc_loader *loader, char *sql, tc_error *error) {
    const int result = sql ? sqlite3_exec(loader->database, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return tc_loader_check(loader, result, error);
}

tc_status tc_loader_open(tc_loader *loader, const char *path, tc_error *error) {
    *loader = (tc_loader){.format = 1};
    char *plain = tc_plain_path(path);
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    const int result = plain ? sqlite3_open_v2(plain, &loader->database, flags, NULL) : SQLITE_NOMEM;
    sqlite3_free(plain);
    TC_TRY(tc_loader_check(loader, result, error));
    // A file that fails is thrown away, so it needs no journal.
    TC_TRY(execute(loader, sqlite3_mprintf("PRAGMA journal_mode = OFF; BEGIN"), error));
    for (const tc_table_info *info = tc_tables; info < tc_tables + TC_TABLES; info++)
        TC_TRY(execute(loader, sqlite3_mprintf("CREATE TABLE %s %s", info->name, info->definition), error));
    return execute(loader, sqlite3_mprintf(TC_SEAL_TABLE "%s", tc_views), error);
}

void tc_loader_close(tc_loader *loader) {
    sqlite3_finalize(loader->insert);
    sqlite3_close(loader->database);
}

// It frees the text.
static tc_status prepare_insert(tc_loader *loader, char *sql, tc_error *error) {
    sqlite3_finalize(loader->insert);
    loader->insert = NULL;
    const int result = sql ? sqlite3_prepare_v2(loader->database, sql, -1, &loader->insert, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return tc_loader_check(loader, result, error);
}

tc_status tc_load_table(tc_loader *loader, const char *name, tc_error *error) {
    loader->table = 0;
    while (loader->table < TC_TABLES && strcmp(tc_tables[loader->table].name, name) != 0) loader->table++;
    if (loader->table == TC_TABLES)
        return TC_FAIL(
            error, TC_DAMAGED,
            "this release knows no table '%s': the file is not from 'trocar export', or needs a newer Trocar", name);
    // Each column's name, after a colon, is its parameter.
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "INSERT INTO %s VALUES (:", name);
    for (const char *letter = tc_tables[loader->table].columns; *letter; letter++)
        sqlite3_str_appendchar(sql, 1, (char)(*letter == ' ' ? ':' : *letter));
    sqlite3_str_appendchar(sql, 1, ')');
    return prepare_insert(loader, sqlite3_str_finish(sql), error);
}

tc_status tc_load_column(tc_loader *loader, const char *name, tc_error *error) {
    char parameter[TC_NAME_SIZE + 1];
    snprintf(parameter, sizeof parameter, ":%s", name);
    loader->column = sqlite3_bind_parameter_index(loader->insert, parameter);
    const char *table = tc_tables[loader->table].name;
    if (loader->column == 0) return TC_FAIL(error, TC_DAMAGED, "'%s' has no column '%s'", table, name);
    if (loader->filled >> loader->column & 1)
        return TC_FAIL(error, TC_DAMAGED, "a row of '%s' has '%s' twice", table, name);
    loader->filled |= 1U << loader->column;
    return TC_OK;
}

tc_status tc_load_cell(tc_loader *loader, tc_cell cell, tc_error *error) {

    // SQLITE_TRANSIENT is an integer cast to a pointer.
    const sqlite3_destructor_type copy = SQLITE_TRANSIENT; // NOLINT(performance-no-int-to-ptr)
    return tc_loader_check(loader, tc_bind_cell(loader->insert, loader->column, &cell, copy), error);
}

// A cell that is left out is null, as some JSON libraries write it.
tc_status tc_load_row(tc_loader *loader, tc_error *error) {
    const tc_status status = tc_loader_check(loader, sqlite3_step(loader->insert), error);
    sqlite3_reset(loader->insert);
    sqlite3_clear_bindings(loader->insert);
    loader->filled = 0;
    loader->format = (int)tc_max(loader->format, tc_tables[loader->table].since);
    return status;
}

tc_status tc_loader_finish(tc_loader *loader, int format, tc_error *error) {
    if (format < loader->format)
        return TC_FAIL(error, TC_DAMAGED, "it says that it is in format %d, and has rows of format %d", format,
                       loader->format);
    return execute(
        loader,
        sqlite3_mprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT", TC_APPLICATION_ID, format),
        error);
}

static tc_status keep_seal(void *context, const tc_row *seal, tc_error *error) {
    const tc_loader *loader = context;
    return tc_loader_check(loader, tc_run_with_row(loader->insert, seal), error);
}

// The seals wait in a temporary table, since the file cannot be written while it is being read.
tc_status tc_loader_seal(tc_loader *loader, const char *path, const tc_watcher *watcher,
                         tc_checked_recording *recording, tc_error *error) {
    TC_TRY(execute(loader, sqlite3_mprintf("BEGIN; CREATE TEMP TABLE new_seals (link, tables)"), error));
    TC_TRY(prepare_insert(loader, sqlite3_mprintf("INSERT INTO new_seals VALUES (?, ?)"), error));
    const tc_status status = tc_check_recording(path, watcher, keep_seal, loader, recording, error);
    tc_reader_close(recording->reader);
    recording->reader = NULL;
    TC_TRY(status);
    return execute(loader, sqlite3_mprintf("INSERT INTO seals SELECT * FROM new_seals; COMMIT"), error);
}
