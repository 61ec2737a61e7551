// A recording as a Lua scenario: its commands, its steps, and whatever else its script told the scorer.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "api/exports/job.h"
#include "api/exports/lua/calls.h"
#include "recorder/command_codec.h"
#include "recorder/rows.h"

// Each row starts as a row of commands does, but with the number of steps taken before it. Other parameters are left
// out, since their effects are in the commands, and --set could not change those.
enum { STEP, KIND, NAME, VALUE, SOURCE = 5 };
enum { FROM_PARAMETERS, FROM_COMMANDS, FROM_TASK, FROM_MEASURES };
static const char rows_in_order[] =
    "SELECT step, NULL, name, value, NULL, 0, rowid FROM parameters WHERE name IN ('trainee', 'attempt') UNION ALL "
    "SELECT step - 1, kind, name, fields, mesh, 1, rowid FROM commands UNION ALL "
    "SELECT step, NULL, NULL, text, NULL, 2, rowid FROM events "
    "WHERE rowid = (SELECT max(rowid) FROM events WHERE kind = 'task') UNION ALL "
    "SELECT step, NULL, name, value, NULL, 3, rowid FROM measures ORDER BY 1, 6, 7";

typedef struct writing {
    tc_export_job *job;
    tc_lua_text text; // It has no stream while the commands are surveyed.
    tc_lua_things things;
    int64_t steps, commands;
    bool starts_twice; // The world's own first settings are replaced at once, and so need not be written.
} writing;

// The fewest digits that round to that many steps.
static double seconds_of(int64_t steps, int64_t rate) {
    const double exact = (double)steps / (double)rate;
    for (int digits = 1; digits < 17; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, exact);
        if (fabs(strtod(text, NULL) * (double)rate - (double)steps) < 0.25) return strtod(text, NULL);
    }
    return exact;
}

static tc_status reach(writing *self, int64_t step, tc_error *error) {
    const tc_header *header = &self->job->recording.header;
    if (step <= self->steps) return TC_OK;
    tc_lua_phrase phrase = {0};
    if (step == self->steps + 1)
        tc_lua_add(&phrase, "step()");
    else
        tc_lua_add(&phrase, "wait(%.15g)", seconds_of(step - self->steps, header->rate));
    if (step / header->rate > self->steps / header->rate)
        tc_lua_add(&phrase, " -- To step %" PRId64 ", at %.15g s.", step, seconds_of(step, header->rate));
    tc_lua_add(&phrase, "\n");
    tc_lua_put(&self->text, phrase.text);
    self->steps = step;
    return tc_tell_watcher(&self->job->watcher, step, header->steps, error);
}

static tc_status take_command(writing *self, const tc_command *command, tc_error *error) {
    TC_TRY(tc_command_check(command, error));
    const bool is_configure = command->kind == TC_COMMAND_configure;
    if (!self->text.stream) TC_TRY(tc_lua_survey_command(&self->things, command, error));
    if (self->text.stream && !(self->commands == 0 && is_configure && self->starts_twice))
        tc_lua_put_command(&self->text, &self->things, command);
    self->starts_twice |= self->commands++ == 1 && is_configure && self->steps == 0;
    return tc_lua_follow_command(&self->things, command, error);
}

static tc_status take_command_row(writing *self, const tc_row *row, tc_error *error) {
    tc_command command;
    tc_mesh mesh;
    tc_status status = tc_decode_command(row, &command, &mesh, error);
    if (status == TC_OK) status = take_command(self, &command, error);
    tc_mesh_free(&mesh);
    return tc_blame_command(status, self->steps + 1, "read", error);
}

// An integer is a boolean parameter.
static void put_named_value(tc_lua_text *text, const char *call, const tc_row *row) {
    const tc_cell *value = &row->cells[VALUE];
    tc_lua_phrase phrase = {0};
    tc_lua_put(text, call);
    tc_lua_put_string(text, tc_cell_text(&row->cells[NAME]), false);
    tc_lua_put(text, ", ");
    if (value->type == TC_CELL_REAL)
        tc_lua_add_number(&phrase, value->real);
    else if (value->type == TC_CELL_INTEGER)
        tc_lua_add(&phrase, value->integer ? "true" : "false");
    else
        tc_lua_put_string(text, tc_cell_text(value), false);
    tc_lua_add(&phrase, ")\n");
    tc_lua_put(text, phrase.text);
}

static tc_status check_size(const writing *self, tc_error *error) {
    if (self->text.bytes <= TC_MAX_SCENARIO_BYTES) return TC_OK;
    return TC_REFUSE(error,
                     "as a scenario it passes the limit of %d MiB for a script, at step %" PRId64 " of %" PRId64
                     ": export it as .json, or branch from it with 'trocar run --from'",
                     TC_MAX_SCENARIO_BYTES >> 20, self->steps, self->job->recording.header.steps);
}

static tc_status take_row(void *context, sqlite3_stmt *statement, tc_error *error) {
    writing *self = context;
    const tc_row row = tc_read_row(statement);
    if (sqlite3_errcode(sqlite3_db_handle(statement)) == SQLITE_NOMEM) return TC_NO_MEMORY(error);
    const int64_t step = row.cells[STEP].integer, source = row.cells[SOURCE].integer;
    if (step > self->job->recording.header.steps) return TC_OK;
    if (!self->text.stream) {
        self->steps = step;
        return source == FROM_COMMANDS ? take_command_row(self, &row, error) : TC_OK;
    }
    TC_TRY(reach(self, step, error));
    if (source == FROM_COMMANDS) TC_TRY(take_command_row(self, &row, error));
    if (source == FROM_TASK) TC_TRY(tc_lua_put_task(&self->text, tc_cell_text(&row.cells[VALUE]), error));
    if (source == FROM_PARAMETERS) put_named_value(&self->text, "param(", &row);
    if (source == FROM_MEASURES) put_named_value(&self->text, "measure(", &row);
    return check_size(self, error);
}

static tc_status take_rows(writing *self, tc_error *error) {
    self->steps = self->commands = 0;
    return tc_query_tables(tc_reader_database(self->job->recording.reader), sqlite3_mprintf("%s", rows_in_order),
                           take_row, self, error);
}

static void put_heading(writing *self) {
    const tc_header *header = &self->job->recording.header;
    const double seconds = (double)header->steps / (double)header->rate;
    tc_lua_phrase phrase = {0};
    tc_lua_add(&phrase,
               "-- Exported from a recording of %" PRId64 " steps (%.6g s), with the hash %016" PRIx64
               " in physics revision %" PRId64 ".\n"
               "-- Units are SI. Measures are as they were recorded: an edit does not change them.\n",
               header->steps, seconds, self->job->recording.hash, header->physics);
    if (header->physics != TC_PHYSICS_REVISION)
        tc_warn_of_export(self->job,
                          "it was recorded with physics revision %" PRId64
                          ", and this is %d, so the scenario may give another hash",
                          header->physics, TC_PHYSICS_REVISION);
    if (seconds > tc_default_world_def().max_time) {
        tc_lua_add(&phrase, "-- Run it with --max-time %.0f.\n", ceil(seconds));
        tc_warn_of_export(self->job, "it is over the usual time limit: run it with --max-time %.0f", ceil(seconds));
    }
    tc_lua_rewind_things(&self->things, &phrase);
    tc_lua_put(&self->text, phrase.text);
}

static tc_status write_scenario(writing *self, tc_error *error) {
    TC_TRY(take_rows(self, error));
    self->text.stream = self->job->files.open.stream;
    put_heading(self);
    TC_TRY(take_rows(self, error));
    TC_TRY(reach(self, self->job->recording.header.steps, error));
    return check_size(self, error);
}

tc_status tc_export_lua(tc_export_job *job, tc_error *error) {
    TC_TRY(tc_draft_set_begin(&job->files, job->def->output, error));
    writing self = {.job = job};
    const tc_status status = write_scenario(&self, error);
    free(self.things.all.items);
    if (status == TC_BAD_INPUT || status == TC_DAMAGED) tc_locate(error, job->recording.path);
    return tc_draft_set_end(&job->files, status, error);
}
