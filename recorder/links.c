// Reads a recording a link at a time, and checks each against the hash chain.
#include <cjson/cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "recorder/command_codec.h"
#include "recorder/reader_state.h"
#include "recorder/rows.h"

static int64_t next_step(const tc_reader *reader, tc_table table) {
    return reader->has_row[table] ? sqlite3_column_int64(reader->cursors[table], 0) : INT64_MAX;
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
            TC_TRY(tc_reader_advance(reader, table, error));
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
    return tc_reader_advance(reader, last, error);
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
