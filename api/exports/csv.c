// A recording's tables in SI units, as its views give them.
#include "api/exports/job.h"
#include "formats/csv_file.h"

// How the range of steps applies to a table.
typedef enum filter { ALL_ROWS, IN_RANGE, ON_STRIDE } filter;

#define TIME TC_TIME_OF("steps")
#define PARAMETER "iif(typeof(value) = 'integer', iif(value, 'true', 'false'), value) AS value"
#define MOTION \
    "SELECT p.*, fx, fy, fz, tx, ty, tz, cx, cy, cz FROM poses_si p LEFT JOIN wrenches_si w USING (step, tool)"

// Its name, the table that a recording must have for it, its filter and its query. The first is the output itself.
#define CSV_TABLES(X)                                                                                     \
    X("motion", POSES, ON_STRIDE, MOTION)                                                                 \
    X("steps", STEPS, ON_STRIDE, "SELECT step, " TIME ", position_hash, state_hash, substeps FROM steps") \
    X("measures", MEASURES, IN_RANGE, "SELECT * FROM measures_si")                                        \
    X("events", EVENTS, IN_RANGE, "SELECT * FROM events_si")                                              \
    X("strokes", STROKES, IN_RANGE, "SELECT * FROM strokes_si")                                           \
    X("stroke_regions", STROKE_REGIONS, ALL_ROWS, "SELECT * FROM stroke_regions_si")                      \
    X("parameters", PARAMETERS, ALL_ROWS, "SELECT name, " PARAMETER " FROM parameters")                   \
    X("bodies", BODIES, ALL_ROWS, "SELECT step, body, name, voxels, nodes FROM bodies")                   \
    X("tools", TOOLS, ALL_ROWS, "SELECT step, tool, name, kind FROM tools")

#define NAME(name, table, filter, query) name,
const char *const tc_csv_tables[] = {CSV_TABLES(NAME) NULL};

#define SOURCE(name, table, filter, query) {TC_TABLE_##table, filter, query},
static const struct {
    tc_table table;
    filter filter;
    const char *query;
} sources[] = {CSV_TABLES(SOURCE)};

typedef struct writing {
    tc_export_job *job;
    tc_csv csv;
    bool has_steps;
} writing;

static tc_status put_heading(void *context, sqlite3_stmt *row, tc_error *error) {
    writing *self = context;
    for (int i = 0; i < sqlite3_column_count(row); i++) tc_csv_text(&self->csv, sqlite3_column_name(row, i));
    return tc_csv_end_row(&self->csv, error);
}

static tc_status put_row(void *context, sqlite3_stmt *row, tc_error *error) {
    writing *self = context;
    for (int i = 0; i < sqlite3_column_count(row); i++) {
        const int type = sqlite3_column_type(row, i);
        if (type == SQLITE_INTEGER)
            tc_csv_integer(&self->csv, sqlite3_column_int64(row, i));
        else if (type == SQLITE_FLOAT)
            tc_csv_number(&self->csv, sqlite3_column_double(row, i));
        else
            tc_csv_text(&self->csv, (const char *)sqlite3_column_text(row, i));
    }
    TC_TRY(tc_csv_end_row(&self->csv, error));
    TC_TRY(tc_draft_check(&self->job->files.open, error));
    const int64_t step = self->has_steps ? sqlite3_column_int64(row, 0) : 0;
    return tc_tell_watcher(&self->job->watcher, step, self->job->result->last, error);
}

static char *select_rows(const tc_export_result *range, int table) {
    const char *query = sources[table].query;
    if (sources[table].filter == ALL_ROWS) return sqlite3_mprintf("%s", query);
    const bool has_stride = sources[table].filter == ON_STRIDE;
    const long long first = range->first, last = range->last, every = has_stride ? range->every : 1;
    return sqlite3_mprintf("SELECT * FROM (%s) WHERE step BETWEEN %lld AND %lld "
                           "AND ((step - %lld) %% %lld = 0 OR step = %lld) %s",
                           query, first, last, first, every, last,
                           sources[table].table == TC_TABLE_POSES ? "ORDER BY step, tool" : "");
}

static tc_status write_table(tc_export_job *job, sqlite3 *database, int table, tc_error *error) {
    const bool is_output = table == tc_max(job->only, 0);
    char beside[PATH_MAX];
    tc_name_beside(job, tc_csv_tables[table], job->extension, beside);
    TC_TRY(tc_draft_set_begin(&job->files, is_output ? job->def->output : beside, error));
    job->written |= (uint32_t)!is_output << table;
    writing self = {job, {.stream = job->files.open.stream}, sources[table].filter != ALL_ROWS};
    // One row of nulls, so that a table with no rows has its heading too.
    char *heading = sqlite3_mprintf("SELECT t.* FROM (SELECT 1) LEFT JOIN (%s LIMIT 0) t", sources[table].query);
    tc_status status = tc_query_tables(database, heading, put_heading, &self, error);
    if (status == TC_OK) status = tc_query_tables(database, select_rows(job->result, table), put_row, &self, error);
    return tc_draft_set_end(&job->files, status, error);
}

tc_status tc_export_csv(tc_export_job *job, tc_error *error) {
    sqlite3 *database;
    tc_status status = tc_open_tables(&job->recording, &database, error);
    for (int table = 0; tc_csv_tables[table] && status == TC_OK; table++) {
        const bool exists = tc_tables[sources[table].table].since <= job->recording.header.format;
        if (exists && tc_wants_part(job, table)) status = write_table(job, database, table, error);
        if (!exists && table == job->only)
            status = TC_REFUSE(error, "%s: its format is too old to have %s", job->recording.path, job->def->only);
    }
    return status;
}
