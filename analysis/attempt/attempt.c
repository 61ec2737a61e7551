// The recording as a whole: what it is, its task, and its time.
#include <stdio.h>
#include <string.h>

#include "analysis/attempt/reading.h"

enum { COARSEST_TICK = 10000000 };

tc_instant tc_instant_of(const tc_attempt_reader *reader, int64_t step) {
    step = tc_clamp(step, 0, reader->header->steps);
    const bool is_clocked = reader->clock.count > 0 && (step > 0 || reader->import);
    const double time =
        is_clocked ? reader->clock.items[tc_max(step - 1, 0)] : (double)step / (double)reader->header->rate;
    return (tc_instant){time - reader->origin, step};
}

static tc_status add_tick(void *context, sqlite3_stmt *row, tc_error *error) {
    tc_attempt_reader *reader = context;
    const double time = (double)sqlite3_column_int64(row, 0) / 1e9;
    // A script's steps come before a person's, and have no rows.
    const int64_t unclocked = reader->import || reader->clock.count > 0 ? 0 : sqlite3_column_int64(row, 1) - 1;
    for (int64_t step = 1; step <= tc_min(unclocked, reader->header->steps); step++)
        TC_APPEND(reader->clock, error, (double)step / (double)reader->header->rate);
    if (reader->clock.count > 0 && time < reader->clock.items[reader->clock.count - 1])
        return TC_FAIL(error, TC_DAMAGED, "the recording is damaged: time runs backwards at step %d",
                       reader->clock.count + 1);
    while (sqlite3_column_int64(row, 0) % reader->tick != 0) reader->tick /= 10;
    TC_APPEND(reader->clock, error, time);
    return TC_OK;
}

static tc_status note_description(void *context, sqlite3_stmt *row, tc_error *error) {
    tc_attempt_reader *reader = context;
    const bool is_task = strcmp(tc_column_text(row, 0), "task") == 0;
    if (!is_task && !reader->header->is_imported) return TC_OK;
    cJSON **object = is_task ? &reader->task : &reader->import;
    cJSON_Delete(*object);
    *object = cJSON_Parse(tc_column_text(row, 1));
    if (cJSON_IsObject(*object)) return TC_OK;
    return TC_FAIL(error, TC_DAMAGED, "the recording is damaged: its %s cannot be read", is_task ? "task" : "origin");
}

// A label of 0 is a parameter that was left at its default.
static tc_status note_label(void *context, sqlite3_stmt *row, tc_error *error) {
    (void)error;
    tc_provenance *provenance = context;
    char *label = strcmp(tc_column_text(row, 0), "trainee") == 0 ? provenance->trainee : provenance->attempt;
    if (sqlite3_column_type(row, 1) == SQLITE_TEXT)
        snprintf(label, TC_LABEL_SIZE, "%s", tc_column_text(row, 1));
    else if (sqlite3_column_double(row, 1) != 0)
        snprintf(label, TC_LABEL_SIZE, "%.15g", sqlite3_column_double(row, 1));
    return TC_OK;
}

static tc_status note_hash(void *context, sqlite3_stmt *row, tc_error *error) {
    (void)error;
    *(uint64_t *)context = strtoull(tc_column_text(row, 0), NULL, 16);
    return TC_OK;
}

static tc_status continue_hash(void *context, sqlite3_stmt *row, tc_error *error) {
    (void)error;
    uint64_t *hash = context;
    *hash = tc_continue_run_hash(*hash, &(tc_row){.cells[2] = tc_text_cell(tc_column_text(row, 0))});
    return TC_OK;
}

static tc_status read_provenance(tc_attempt_reader *reader, tc_error *error) {
    const tc_header *header = reader->header;
    tc_provenance *provenance = &reader->attempt->provenance;
    TC_SET_TEXT(provenance->created, header->created);
    provenance->physics = header->physics;
    provenance->is_imported = reader->import != NULL;
    provenance->is_synthetic = cJSON_IsTrue(tc_json_field(reader->task, "synthetic"));
    provenance->is_complete = strcmp(header->outcome, "completed") == 0;
    TC_TRY(tc_query_tables(reader->database,
                           sqlite3_mprintf("SELECT name, value FROM parameters WHERE name IN ('trainee', 'attempt')"),
                           note_label, provenance, error));
    return tc_query_tables(
        reader->database,
        sqlite3_mprintf(header->is_finished ? "SELECT hash FROM ending" : "SELECT state_hash FROM steps ORDER BY step"),
        header->is_finished ? note_hash : continue_hash, &provenance->hash, error);
}

static tc_status read_time(tc_attempt_reader *reader, tc_error *error) {
    const tc_header *header = reader->header;
    tc_attempt *attempt = reader->attempt;
    if (header->format >= tc_tables[TC_TABLE_CLOCK].since)
        TC_TRY(tc_query_tables(reader->database, sqlite3_mprintf("SELECT nanoseconds, step FROM clock ORDER BY step"),
                               add_tick, reader, error));
    if (reader->clock.count != header->steps && (reader->clock.count > 0 || reader->import))
        return TC_FAIL(error, TC_DAMAGED, "the recording is damaged: its clock does not match its steps");
    const double start = tc_json_value(tc_json_field(reader->task, "start"), 0);
    const double first_step = floor(fmax(start, 0) * (double)header->rate + 0.5);
    if (header->steps == 0) return TC_REFUSE(error, "it is empty: no time passed in it");
    if (first_step >= (double)header->steps)
        return TC_REFUSE(error, "it is empty: it ends before any of its task, which starts at %g s", start);
    attempt->first_step = (int64_t)first_step;
    attempt->last_step = header->steps;
    attempt->tick = reader->clock.count > 0 ? (double)reader->tick / 1e9 : 0;
    reader->origin = tc_instant_of(reader, attempt->first_step).time;
    attempt->duration = tc_instant_of(reader, attempt->last_step).time;
    return TC_OK;
}

static tc_status read_parts(tc_attempt_reader *reader, tc_error *error) {
    tc_attempt *attempt = reader->attempt;
    TC_TRY(tc_query_tables(
        reader->database,
        sqlite3_mprintf("SELECT kind, text FROM events WHERE kind IN ('task', '" TC_IMPORTED_EVENT "') ORDER BY rowid"),
        note_description, reader, error));
    attempt->has_strokes = !reader->import && reader->header->format >= tc_tables[TC_TABLE_STROKES].since;
    attempt->has_details = !reader->import && reader->header->format >= tc_tables[TC_TABLE_CUTS].since;
    TC_TRY(read_provenance(reader, error));
    TC_TRY(read_time(reader, error));
    TC_TRY(tc_read_targets(reader->task, &attempt->task, error));
    TC_TRY(tc_read_instruments(reader, error));
    TC_TRY(tc_read_cuts(reader, error));
    return tc_read_happenings(reader, error);
}

tc_status tc_read_attempt(const char *path, tc_attempt *attempt, tc_error *error) {
    *attempt = (tc_attempt){0};
    tc_reader *file;
    TC_TRY(tc_reader_open(path, &file, error));
    tc_attempt_reader reader = {attempt, tc_reader_database(file), .header = tc_reader_header(file),
                                .tick = COARSEST_TICK};
    const tc_status status = read_parts(&reader, error);
    free(reader.clock.items);
    cJSON_Delete(reader.task);
    cJSON_Delete(reader.import);
    tc_reader_close(file);
    return status;
}

void tc_attempt_free(tc_attempt *attempt) {
    TC_EACH(tc_instrument, instrument, attempt->instruments) {
        free(instrument->samples.items);
        free(instrument->forces.items);
    }
    void *blocks[] = {attempt->task.line.items, attempt->task.marks.items,  attempt->task.avoid.items,
                      attempt->task.rubric,     attempt->instruments.items, attempt->strokes.items,
                      attempt->areas.items,     attempt->cuts.items,        attempt->stitches.items,
                      attempt->slips.items,     attempt->snips.items,       attempt->measures.items,
                      attempt->regions.items};
    for (size_t i = 0; i < TC_COUNT_OF(blocks); i++) free(blocks[i]);
    *attempt = (tc_attempt){0};
}
