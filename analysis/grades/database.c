#include "analysis/grades/database.h"

#include <cjson/cJSON.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "analysis/grades/roster.h"
#include "recorder/output_file.h"
#include "recorder/rows.h"

// The application id spells "TROR".
enum { APPLICATION_ID = 0x54524F52, FORMAT_VERSION = 1, BUSY_MILLISECONDS = 30000 };

static const char schema[] =
    "CREATE TABLE attempts (id INTEGER PRIMARY KEY, hash TEXT, path TEXT, trainee TEXT, attempt TEXT, task TEXT, "
    "recorded TEXT, synthetic INTEGER, imported INTEGER, complete INTEGER, UNIQUE (hash, path)) STRICT;"
    "CREATE TABLE ratings (id INTEGER REFERENCES attempts, name TEXT COLLATE NOCASE, text TEXT, value REAL, "
    "UNIQUE (id, name)) STRICT;"
    "CREATE TABLE rubrics (rubric TEXT PRIMARY KEY, name TEXT, json TEXT) STRICT;"
    "CREATE TABLE metrics (id INTEGER REFERENCES attempts, rubric TEXT, metric TEXT, value REAL, time REAL, "
    "PRIMARY KEY (id, rubric, metric)) STRICT, WITHOUT ROWID;"
    "CREATE TABLE grades (id INTEGER REFERENCES attempts, rubric TEXT REFERENCES rubrics, score REAL, passed INTEGER, "
    "critical_errors INTEGER, verification TEXT, PRIMARY KEY (id, rubric)) STRICT;"
    "CREATE TABLE losses (id INTEGER REFERENCES attempts, rubric TEXT REFERENCES rubrics, criterion INTEGER, "
    "metric TEXT, value REAL, threshold REAL, points REAL, critical INTEGER, time REAL, "
    "PRIMARY KEY (id, rubric, criterion)) STRICT;"
    "CREATE VIEW gradebook AS SELECT trainee, attempt, task, score, passed, critical_errors, verification, complete, "
    "synthetic, recorded, hash, rubric, id FROM attempts JOIN grades USING (id);";

// clang-format off
#define STATEMENTS(X)                                                                                                  \
    X(FIND, "SELECT id, trainee, attempt, path, recorded FROM attempts WHERE hash = ? ORDER BY path = ? DESC, id")     \
    X(RATINGS, "SELECT name, text FROM ratings WHERE id = ? ORDER BY rowid")                                           \
    X(PUT_ATTEMPT, "INSERT INTO attempts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (id) "           \
                   "DO UPDATE SET path = ?3, trainee = ?4, attempt = ?5, task = ?6")                                   \
    X(PUT_RATING, "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET text = ?3, value = ?4")       \
    X(PUT_RUBRIC, "INSERT OR IGNORE INTO rubrics VALUES (?, ?, ?)")                                                    \
    X(VERIFIED, "SELECT 1 FROM grades WHERE id = ? AND rubric = ? AND verification != 'none'")                         \
    X(REFUTE, "UPDATE grades SET score = NULL, passed = 0, verification = 'failed' "                                   \
              "WHERE verification = 'none' AND id IN (SELECT id FROM attempts WHERE path = ?)")                        \
    X(DROP_METRICS, "DELETE FROM metrics WHERE id = ? AND rubric = ?")                                                 \
    X(PUT_METRIC, "INSERT OR REPLACE INTO metrics VALUES (?, ?, ?, ?, ?)")                                             \
    X(PUT_GRADE, "INSERT OR REPLACE INTO grades VALUES (?, ?, ?, ?, ?, ?)")                                            \
    X(DROP_LOSSES, "DELETE FROM losses WHERE id = ? AND rubric = ?")                                                   \
    X(PUT_LOSS, "INSERT INTO losses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
// clang-format on
#define STATEMENT_ID(id, sql) id,
#define STATEMENT_TEXT(id, sql) (sql),
typedef enum statement { STATEMENTS(STATEMENT_ID) STATEMENT_COUNT } statement;

typedef struct store {
    sqlite3 *database;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    bool is_blank;
    tc_cell attempt, rubric; // Of the rows that are being written.
} store;

static tc_status check(const store *self, int result, tc_error *error) {
    if (result == SQLITE_OK || result == SQLITE_DONE || result == SQLITE_ROW) return TC_OK;
    if (result == SQLITE_NOTADB) return TC_REFUSE(error, "it is not a results database, and was left as it is");
    return TC_FAIL(error, TC_IO_FAILED, "cannot use the results database: %s", sqlite3_errmsg(self->database));
}

static tc_status execute(const store *self, const char *sql, tc_error *error) {
    return check(self, sqlite3_exec(self->database, sql, NULL, NULL, NULL), error);
}

static tc_status identify(store *self, tc_error *error) {
    sqlite3_stmt *query = NULL;
    int result = sqlite3_prepare_v2(self->database,
                                    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
                                    "FROM pragma_application_id, pragma_user_version",
                                    -1, &query, NULL);
    if (result == SQLITE_OK) result = sqlite3_step(query);
    const tc_row row = result == SQLITE_ROW ? tc_read_row(query) : (tc_row){0};
    const tc_status status = check(self, result, error);
    sqlite3_finalize(query);
    TC_TRY(status);
    self->is_blank = row.cells[0].integer == 0 && row.cells[2].integer == 0;
    if (!self->is_blank && row.cells[0].integer != APPLICATION_ID) return check(self, SQLITE_NOTADB, error);
    if (row.cells[1].integer <= FORMAT_VERSION) return TC_OK;
    return TC_REFUSE(error, "this results database is in format %lld: use a newer Trocar",
                     (long long)row.cells[1].integer);
}

static tc_status open_store(store *self, const char *path, bool may_write, tc_error *error) {
    *self = (store){.is_blank = true};
    if (!path[0]) return TC_REFUSE(error, "the results database needs a name");
    if (!may_write && access(path, F_OK) != 0) return TC_OK;
    char *plain = tc_plain_path(path);
    // Even a reader may have to roll back what a killed writer left.
    const int flags = SQLITE_OPEN_READWRITE | (may_write ? SQLITE_OPEN_CREATE : 0);
    const int result = plain ? sqlite3_open_v2(plain, &self->database, flags, NULL) : SQLITE_NOMEM;
    sqlite3_free(plain);
    TC_TRY(check(self, result, error));
    sqlite3_busy_timeout(self->database, BUSY_MILLISECONDS);
    TC_TRY(execute(self, may_write ? "BEGIN IMMEDIATE" : "BEGIN", error));
    return identify(self, error);
}

static tc_status close_store(store *self, const char *path, tc_status status, tc_error *error) {
    for (int i = 0; i < STATEMENT_COUNT; i++) sqlite3_finalize(self->statements[i]);
    sqlite3_close(self->database);
    if (status != TC_OK) tc_locate(error, path);
    return status;
}

static tc_status bind(store *self, statement id, const tc_row *values, tc_error *error) {
    static const char *const texts[] = {STATEMENTS(STATEMENT_TEXT)};
    if (!self->statements[id])
        TC_TRY(check(self, sqlite3_prepare_v2(self->database, texts[id], -1, &self->statements[id], NULL), error));
    sqlite3_reset(self->statements[id]);
    return check(self, tc_bind_row(self->statements[id], values), error);
}

// SQLite stores NaN as NULL.
static tc_status run(store *self, statement id, tc_row values, tc_error *error) {
    TC_TRY(bind(self, id, &values, error));
    return check(self, sqlite3_step(self->statements[id]), error);
}

typedef struct identity {
    char hash[TC_HASH_TEXT_SIZE], path[PATH_MAX];
    tc_row stored; // Its id, trainee and attempt, or nulls. It lasts until the next search.
} identity;

// An attempt is its hash at its path. One with that hash and date whose file is gone has been moved here.
static tc_status find(store *self, const tc_result *result, identity *found, tc_error *error) {
    tc_format_hash(result->provenance.hash, found->hash);
    if (!realpath(result->path, found->path)) snprintf(found->path, sizeof found->path, "%s", result->path);
    TC_TRY(bind(self, FIND, &(tc_row){{tc_text_cell(found->hash), tc_text_cell(found->path)}}, error));
    int step;
    while ((step = sqlite3_step(self->statements[FIND])) == SQLITE_ROW) {
        found->stored = tc_read_row(self->statements[FIND]);
        const char *path = tc_cell_text(&found->stored.cells[3]);
        const bool is_as_old = strcmp(tc_cell_text(&found->stored.cells[4]), result->provenance.created) == 0;
        if (strcmp(path, found->path) == 0 || (is_as_old && access(path, F_OK) != 0)) return TC_OK;
    }
    found->stored = (tc_row){0};
    return check(self, step, error);
}

static tc_status recall(store *self, tc_result *result, tc_error *error) {
    identity found;
    TC_TRY(find(self, result, &found, error));
    if (!result->trainee[0]) snprintf(result->trainee, TC_LABEL_SIZE, "%s", tc_cell_text(&found.stored.cells[1]));
    if (!result->attempt[0]) snprintf(result->attempt, TC_LABEL_SIZE, "%s", tc_cell_text(&found.stored.cells[2]));
    TC_TRY(bind(self, RATINGS, &found.stored, error));
    int step;
    while ((step = sqlite3_step(self->statements[RATINGS])) == SQLITE_ROW) {
        const tc_row rating = tc_read_row(self->statements[RATINGS]);
        TC_TRY(tc_add_rating(result, tc_cell_text(&rating.cells[0]), tc_cell_text(&rating.cells[1]), error));
    }
    return check(self, step, error);
}

tc_status tc_recall_labels(const char *path, tc_cohort *cohort, tc_error *error) {
    store self;
    tc_status status = open_store(&self, path, false, error);
    TC_EACH(tc_result, result, cohort->results) {
        if (status == TC_OK && !self.is_blank && result->failure.status == TC_OK) status = recall(&self, result, error);
    }
    return close_store(&self, path, status, error);
}

tc_status tc_check_results_database(const char *path, tc_error *error) {
    return tc_recall_labels(path, &(tc_cohort){0}, error);
}

static tc_cell label_cell(const char *text) { return tc_text_cell(text[0] ? text : NULL); }

static tc_status put_metric(void *context, const tc_metric_key *key, tc_reading reading, tc_error *error) {
    store *self = context;
    char name[TC_METRIC_NAME_SIZE];
    tc_name_metric(key, name);
    return run(self, PUT_METRIC,
               (tc_row){{self->attempt, self->rubric, tc_text_cell(name), tc_real_cell(reading.value),
                         tc_real_cell(reading.at.time)}},
               error);
}

static tc_status put_grade(store *self, const tc_result *result, tc_error *error) {
    const tc_grade *grade = &result->grade;
    TC_TRY(run(
        self, PUT_GRADE,
        (tc_row){{self->attempt, self->rubric, tc_real_cell(grade->score), tc_integer_cell(grade->has_passed),
                  tc_integer_cell(grade->critical_errors), tc_text_cell(tc_verification_name(result->verification))}},
        error));
    TC_TRY(run(self, DROP_LOSSES, (tc_row){{self->attempt, self->rubric}}, error));
    for (int i = 0; i < result->rubric->count; i++) {
        const tc_verdict *verdict = &grade->verdicts[i];
        char name[TC_METRIC_NAME_SIZE];
        tc_name_metric(&result->rubric->criteria[i].key, name);
        const tc_row row = {{self->attempt, self->rubric, tc_integer_cell(i + 1), tc_text_cell(name),
                             tc_real_cell(verdict->reading.value), tc_real_cell(verdict->limit),
                             tc_real_cell(verdict->lost), tc_integer_cell(result->rubric->criteria[i].is_critical),
                             tc_real_cell(verdict->reading.at.time)}};
        if (!verdict->is_met) TC_TRY(run(self, PUT_LOSS, row, error));
    }
    return TC_OK;
}

static tc_status put_result(store *self, const tc_result *result, tc_error *error) {
    const tc_provenance *provenance = &result->provenance;
    identity found;
    TC_TRY(find(self, result, &found, error));
    self->attempt = found.stored.cells[0];
    sqlite3_reset(self->statements[FIND]);
    TC_TRY(run(self, PUT_ATTEMPT,
               (tc_row){{self->attempt, tc_text_cell(found.hash), tc_text_cell(found.path), label_cell(result->trainee),
                         label_cell(result->attempt), label_cell(result->task), label_cell(provenance->created),
                         tc_integer_cell(provenance->is_synthetic), tc_integer_cell(provenance->is_imported),
                         tc_integer_cell(provenance->is_complete)}},
               error));
    if (self->attempt.type == TC_CELL_NULL) self->attempt = tc_integer_cell(sqlite3_last_insert_rowid(self->database));
    TC_EACH(const tc_rating, rating, result->ratings) {
        const tc_row row = {{self->attempt, tc_text_cell(rating->name), tc_text_cell(rating->text),
                             tc_real_cell(tc_rating_value(rating))}};
        TC_TRY(run(self, PUT_RATING, row, error));
    }
    char hash[TC_HASH_TEXT_SIZE] = "";
    if (result->rubric) tc_format_hash(result->rubric->hash, hash);
    self->rubric = tc_text_cell(hash);
    // What verification found is not replaced by a look at a file that may have been edited since.
    TC_TRY(bind(self, VERIFIED, &(tc_row){{self->attempt, self->rubric}}, error));
    const int step = sqlite3_step(self->statements[VERIFIED]);
    sqlite3_reset(self->statements[VERIFIED]);
    TC_TRY(check(self, step, error));
    if (step == SQLITE_ROW && result->verification == TC_UNVERIFIED) return TC_OK;
    TC_TRY(run(self, DROP_METRICS, (tc_row){{self->attempt, self->rubric}}, error));
    TC_TRY(tc_visit_readings(&result->readings, put_metric, self, error));
    return result->rubric ? put_grade(self, result, error) : TC_OK;
}

static tc_status put_rubric(store *self, const tc_rubric *rubric, tc_error *error) {
    char hash[TC_HASH_TEXT_SIZE], *text = tc_print_rubric(rubric);
    if (!text) return TC_NO_MEMORY(error);
    tc_format_hash(rubric->hash, hash);
    const tc_status status =
        run(self, PUT_RUBRIC, (tc_row){{tc_text_cell(hash), label_cell(rubric->name), tc_text_cell(text)}}, error);
    cJSON_free(text);
    return status;
}

static tc_status put_cohort(store *self, const tc_cohort *cohort, tc_error *error) {
    if (self->is_blank) {
        char marks[128];
        snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                 FORMAT_VERSION);
        TC_TRY(execute(self, marks, error));
        TC_TRY(execute(self, schema, error));
    }
    TC_EACH(tc_rubric *const, rubric, cohort->rubrics) TC_TRY(put_rubric(self, *rubric, error));
    TC_EACH(const tc_result, result, cohort->results) {
        char path[PATH_MAX];
        if (result->failure.status == TC_OK) TC_TRY(put_result(self, result, error));
        if (result->is_refuted && realpath(result->path, path))
            TC_TRY(run(self, REFUTE, (tc_row){{tc_text_cell(path)}}, error));
    }
    return execute(self, "COMMIT", error);
}

tc_status tc_store_results(const char *path, const tc_cohort *cohort, tc_error *error) {
    store self;
    tc_status status = open_store(&self, path, true, error);
    if (status == TC_OK) status = put_cohort(&self, cohort, error);
    return close_store(&self, path, status, error);
}
