#include "recorder/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recorder/output_file.h"
#include "recorder/reader_state.h"
#include "recorder/rows.h"

enum { BUSY_MILLISECONDS = 2000 };

const char *tc_cell_text(const tc_cell *cell) { return cell->type == TC_CELL_TEXT ? cell->bytes : ""; }

static tc_status check(const tc_reader *reader, int result, tc_error *error) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return TC_OK;
    if (result == SQLITE_NOMEM) return TC_NO_MEMORY(error);
    if (result == SQLITE_NOTADB) return TC_FAIL(error, TC_DAMAGED, "it is not a Trocar recording");
    if (result == SQLITE_CORRUPT || result == SQLITE_ERROR)
        return TC_FAIL(error, TC_DAMAGED, "the recording is cut off or damaged (%s)", sqlite3_errmsg(reader->database));
    if (result == SQLITE_CANTOPEN || result == SQLITE_READONLY)
        return TC_FAIL(error, TC_IO_FAILED,
                       "cannot open it (%s): an unfinished recording must be in a folder that can be written to",
                       sqlite3_errstr(result));
    return TC_FAIL(error, TC_IO_FAILED, "cannot read it: %s", sqlite3_errstr(result));
}

tc_status tc_reader_query(tc_reader *reader, const char *sql, const tc_row *values, tc_answer_visitor *visit,
                          void *context, tc_error *error) {
    sqlite3_stmt *query;
    TC_TRY(check(reader, sqlite3_prepare_v2(reader->database, sql, -1, &query, NULL), error));
    int result = tc_bind_row(query, values);
    if (result == SQLITE_OK) result = sqlite3_step(query);
    const tc_row row = result == SQLITE_ROW ? tc_read_row(query) : (tc_row){0};
    tc_status status = check(reader, result == SQLITE_ROW ? sqlite3_errcode(reader->database) : result, error);
    if (status == TC_OK && result == SQLITE_ROW) status = visit(context, &row, error);
    sqlite3_finalize(query);
    return status;
}

// Runs a query for one value: a number, or else text.
static tc_status ask(const tc_reader *reader, const char *sql, int64_t *number, char *text, size_t size,
                     tc_error *error) {
    sqlite3_stmt *query;
    TC_TRY(check(reader, sqlite3_prepare_v2(reader->database, sql, -1, &query, NULL), error));
    const int result = sqlite3_step(query);
    if (result == SQLITE_ROW && number) *number = sqlite3_column_int64(query, 0);
    if (result == SQLITE_ROW && text && sqlite3_column_text(query, 0))
        snprintf(text, size, "%s", (const char *)sqlite3_column_text(query, 0));
    const tc_status status = check(reader, result == SQLITE_ROW ? sqlite3_errcode(reader->database) : result, error);
    sqlite3_finalize(query);
    return status;
}

#define HAS_TABLE(name) "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name = '" name "'"
#define META(key) "SELECT value FROM meta WHERE key = '" key "'"
#define ASK_NUMBER(sql, field) TC_TRY(ask(reader, sql, &(field), NULL, 0, error))
#define ASK_TEXT(sql, field) TC_TRY(ask(reader, sql, NULL, field, sizeof(field), error))

static tc_status read_header(tc_reader *reader, tc_error *error) {
    tc_header *header = &reader->header;
    int64_t application = 0;
    ASK_NUMBER("PRAGMA application_id", application);
    if (application != TC_APPLICATION_ID) return check(reader, SQLITE_NOTADB, error);
    ASK_NUMBER("PRAGMA user_version", header->format);
    if (header->format < 1 || header->format > TC_FORMAT_VERSION)
        return TC_FAIL(error, TC_DAMAGED,
                       "the recording is in format %" PRId64
                       ", and this release reads formats 1 to %d: use a newer Trocar",
                       header->format, TC_FORMAT_VERSION);
    ASK_NUMBER(META("physics"), header->physics);
    ASK_NUMBER(META("rate"), header->rate);
    ASK_TEXT(META("version"), header->version);
    ASK_TEXT(META("backend"), header->backend);
    ASK_TEXT(META("created"), header->created);
    ASK_TEXT(META("scenario"), header->scenario);
    ASK_TEXT(META("parent"), header->parent);
    ASK_NUMBER("SELECT count(*) FROM steps", header->steps);
    ASK_TEXT("SELECT outcome FROM ending", header->outcome);
    int64_t has_checkpoints = 0;
    ASK_NUMBER(HAS_TABLE("checkpoints"), has_checkpoints);
    header->has_checkpoints = has_checkpoints > 0;
    // The chain covers events and not meta, so no edit can pass a simulated run off as one that needs no replay.
    int64_t is_imported = 0;
    ASK_NUMBER("SELECT kind = '" TC_IMPORTED_EVENT "' FROM events ORDER BY rowid LIMIT 1", is_imported);
    header->is_imported = is_imported != 0;
    if (header->is_imported) reader->commanded_rate = NAN;
    header->is_finished = header->outcome[0] != '\0';
    return header->rate > 0 ? TC_OK : TC_FAIL(error, TC_DAMAGED, "the recording is damaged: it has no rate");
}

tc_status tc_reader_advance(tc_reader *reader, tc_table table, tc_error *error) {
    const int result = sqlite3_step(reader->cursors[table]);
    reader->has_row[table] = result == SQLITE_ROW;
    return check(reader, result, error);
}

static tc_status open_cursor(tc_reader *reader, tc_table table, tc_error *error) {
    const tc_table_info *info = &tc_tables[table];
    if (info->since > reader->header.format) return TC_OK;
    char *sql = sqlite3_mprintf("SELECT %s FROM %s ORDER BY %s", info->columns, info->name, info->order);
    const int result =
        sql ? sqlite3_prepare_v2(reader->database, sql, -1, &reader->cursors[table], NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    TC_TRY(check(reader, result, error));
    return tc_reader_advance(reader, table, error);
}

// A file that was left in WAL mode can otherwise be read only where its side files can be made. With no log beside it,
// it is whole and nothing is writing it.
static char *name_database(const char *path) {
    char folder[PATH_MAX], log[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(log, sizeof log, "%s-wal", path);
    if (access(dirname(folder), W_OK) == 0 || access(log, F_OK) == 0) return tc_plain_path(path);
    sqlite3_str *name = sqlite3_str_new(NULL);
    sqlite3_str_appendall(name, path[0] == '/' ? "file:" : "file:./");
    for (const char *letter = path; *letter; letter++) sqlite3_str_appendf(name, "%%%02X", (unsigned char)*letter);
    sqlite3_str_appendall(name, "?immutable=1");
    return sqlite3_str_finish(name);
}

static tc_status start(tc_reader *reader, const char *path, tc_error *error) {
    struct stat file;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0) return TC_REFUSE(error, "%s", strerror(errno));
    if (!S_ISREG(file.st_mode)) return TC_REFUSE(error, "it is a folder or a device, not a recording");
    char *name = name_database(path);
    const int result = name ? sqlite3_open_v2(name, &reader->database,
                                              SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL)
                            : SQLITE_NOMEM;
    sqlite3_free(name);
    TC_TRY(check(reader, result, error));
    sqlite3_db_config(reader->database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(reader->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(reader->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(reader->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_busy_timeout(reader->database, BUSY_MILLISECONDS);
    // One transaction gives one view of a file that is still being written.
    TC_TRY(check(reader, sqlite3_exec(reader->database, "BEGIN", NULL, NULL, NULL), error));
    TC_TRY(read_header(reader, error));
    for (tc_table table = 0; table <= TC_TABLE_ENDING; table++) TC_TRY(open_cursor(reader, table, error));
    return TC_OK;
}

tc_status tc_reader_open(const char *path, tc_reader **result, tc_error *error) {
    tc_reader *reader = calloc(1, sizeof *reader);
    if (!reader) return TC_NO_MEMORY(error);
    reader->commanded_rate = TC_DEFAULT_RATE;
    const tc_status status = start(reader, path, error);
    if (status == TC_OK)
        *result = reader;
    else
        tc_reader_close(reader);
    return status;
}

void tc_reader_close(tc_reader *reader) {
    if (!reader) return;
    for (int table = 0; table < TC_TABLES; table++) sqlite3_finalize(reader->cursors[table]);
    sqlite3_close(reader->database);
    free(reader);
}

const tc_header *tc_reader_header(const tc_reader *reader) { return &reader->header; }

tc_status tc_check_simulated(const tc_reader *reader, tc_error *error) {
    if (!reader->header.is_imported) return TC_OK;
    return TC_REFUSE(error, "it holds imported motion, and no simulated world: score it, export it as .csv or .json, "
                            "or drive a scenario with it by motion{}");
}

tc_status tc_reader_open_simulated(const char *path, tc_reader **result, tc_error *error) {
    *result = NULL;
    TC_TRY(tc_reader_open(path, result, error));
    return tc_check_simulated(*result, error);
}

tc_status tc_check_step(const tc_header *header, int64_t step, tc_error *error) {
    if (step >= 0 && step <= header->steps) return TC_OK;
    return TC_REFUSE(error, "there is no step %" PRId64 ": it has %" PRId64, step, header->steps);
}

struct sqlite3 *tc_reader_database(const tc_reader *reader) {
    return reader->database;
}
