#include "recorder/reader.h"

#include <cjson/cJSON.h>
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

#include "recorder/command_codec.h"
#include "recorder/output_file.h"
#include "recorder/rows.h"
#include "recorder/seals.h"

enum { BUSY_MILLISECONDS = 2000 };

struct tc_reader {
    sqlite3 *database;
    tc_header header;
    sqlite3_stmt *cursors[TC_TABLES];
    bool has_row[TC_TABLES];
    tc_chain chain;
    tc_seal seal;
    int64_t links_read;
    double commanded_rate;            // NAN if the commands so far leave it in doubt.
    char damage[TC_DAMAGE_TEXT_SIZE]; // In the first link that was not intact.
};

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

static tc_status advance(tc_reader *reader, tc_table table, tc_error *error) {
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
    return advance(reader, table, error);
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

static int64_t next_step(const tc_reader *reader, tc_table table) {
    return reader->has_row[table] ? sqlite3_column_int64(reader->cursors[table], 0) : INT64_MAX;
}

struct sqlite3 *tc_reader_database(const tc_reader *reader) {
    return reader->database;
}

typedef struct inquest {
    tc_reader *reader;
    tc_table last;
} inquest;

static tc_status compare_seals(void *context, const tc_row *stored, tc_error *error) {
    (void)error;
    const inquest *self = context;
    tc_reader *reader = self->reader;
    tc_describe_damage(&reader->seal, &stored->cells[0], reader->links_read, self->last, reader->damage,
                       sizeof reader->damage);
    return TC_OK;
}

// Without a seal that can be read, it can only name the step.
static void find_damage(tc_reader *reader, tc_table last) {
    inquest self = {reader, last};
    compare_seals(&self, &(tc_row){0}, NULL);
    tc_reader_query(reader, "SELECT tables FROM seals WHERE link = ?", &(tc_row){{tc_integer_cell(reader->links_read)}},
                    compare_seals, &self, NULL);
}

// A cell that SQLite had no memory to read must not pass for an edited one.
static tc_status read_row(const tc_reader *reader, tc_table table, tc_row *row, tc_error *error) {
    *row = tc_read_row(reader->cursors[table]);
    return sqlite3_errcode(reader->database) == SQLITE_NOMEM ? TC_NO_MEMORY(error) : TC_OK;
}

// The rate is outside the chain, but the commands before the first step must agree with it.
static tc_status follow_rate(tc_reader *reader, const tc_row *command, tc_error *error) {
    const char *kind = tc_cell_text(&command->cells[1]);
    if (strcmp(kind, "restore") == 0) reader->commanded_rate = NAN;
    if (strcmp(kind, "configure") != 0) return TC_OK;
    cJSON *fields;
    TC_TRY(tc_parse_fields(command, &fields, error));
    reader->commanded_rate = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(fields, "rate"));
    cJSON_Delete(fields);
    return TC_OK;
}

static tc_status check_rate(const tc_reader *reader, tc_error *error) {
    if (isnan(reader->commanded_rate) || reader->commanded_rate == (double)reader->header.rate) return TC_OK;
    return TC_FAIL(error, TC_DAMAGED, "the recording was altered or damaged: its rate was edited (table meta)");
}

static tc_status report_missing_step(int64_t step, tc_error *error) {
    return TC_FAIL(error, TC_DAMAGED, "the recording is damaged: step %" PRId64 " is missing", step);
}

// After a visitor has found a row damaged, the rest are still read, so that the seal can say what happened to it.
tc_status tc_read_link(tc_reader *reader, tc_row_visitor *visit, void *context, bool *is_intact, tc_error *error) {
    const int64_t step = ++reader->links_read;
    const bool is_ending = step > reader->header.steps;
    const tc_table last = is_ending ? TC_TABLE_ENDING : TC_TABLE_STEPS;
    if (next_step(reader, last) != step - is_ending) return report_missing_step(step, error);
    reader->seal = (tc_seal){0};
    tc_row row;
    tc_status status = TC_OK;
    for (tc_table table = 0; table < TC_DIGESTED_TABLES; table++)
        while (reader->has_row[table] && (is_ending || next_step(reader, table) <= step - tc_tables[table].lag)) {
            TC_TRY(read_row(reader, table, &row, error));
            reader->chain.digests[table] = tc_digest_row(reader->chain.digests[table], table, &row);
            reader->seal.tables[table].rows++;
            if (step == 1 && table == TC_TABLE_COMMANDS) TC_TRY(follow_rate(reader, &row, error));
            if (status == TC_OK) status = visit(context, table, &row, error);
            if (status != TC_DAMAGED) TC_TRY(status);
            TC_TRY(advance(reader, table, error));
        }
    TC_TRY(read_row(reader, last, &row, error));
    char link[TC_HASH_TEXT_SIZE];
    tc_chain_advance(&reader->chain, last, &row, link);
    tc_close_seal(&reader->seal, &reader->chain);
    *is_intact = strcmp(link, tc_cell_text(&row.cells[tc_tables[last].column_count - 1])) == 0;
    if (!*is_intact && !reader->damage[0]) find_damage(reader, last);
    if (!*is_intact && status != TC_OK) tc_locate(error, reader->damage);
    TC_TRY(status);
    if (step == 1 && *is_intact) TC_TRY(check_rate(reader, error));
    TC_TRY(visit(context, last, &row, error));
    return advance(reader, last, error);
}

tc_row tc_reader_seal(const tc_reader *reader) {
    return (tc_row){{tc_integer_cell(reader->links_read), tc_blob_cell(&reader->seal, sizeof reader->seal)}};
}

const char *tc_reader_damage(const tc_reader *reader) { return reader->damage; }

tc_status tc_report_broken_link(const tc_reader *reader, tc_error *error) {
    return TC_FAIL(error, TC_DAMAGED,
                   "the recording was altered or damaged: its hash chain breaks at step %" PRId64 ": %s",
                   tc_min(reader->links_read, reader->header.steps), reader->damage);
}

tc_status tc_read_links(tc_reader *reader, int64_t last, tc_row_visitor *visit, void *context, tc_error *error) {
    while (reader->links_read < last) {
        bool is_intact;
        TC_TRY(tc_read_link(reader, visit, context, &is_intact, error));
        if (!is_intact) return tc_report_broken_link(reader, error);
    }
    return TC_OK;
}

tc_status tc_read_all(tc_reader *reader, tc_row_visitor *visit, void *context, tc_error *error) {
    TC_TRY(tc_read_links(reader, reader->header.steps + reader->header.is_finished, visit, context, error));
    // A step and its poses are committed together, even in a recording that is unfinished.
    if (reader->has_row[TC_TABLE_POSES] || reader->has_row[TC_TABLE_WRENCHES])
        return report_missing_step(reader->header.steps + 1, error);
    if (reader->has_row[TC_TABLE_ENDING])
        return TC_FAIL(error, TC_DAMAGED, "the recording was altered or damaged: its end marker was edited or added");
    return TC_OK;
}
