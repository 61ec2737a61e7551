// While it runs, the file is in WAL mode and each commit is copied back at once, so that a killed run replays even from
// a copy of the main file alone. It is synced to the disk only at the end.
//
// It never has a rollback journal: one that a full disk left behind would shut out every reader that may not write.
#include "recorder/writer.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/tools/tools.h"
#include "recorder/checkpoints/format.h"
#include "recorder/checkpoints/saving.h"
#include "recorder/command_codec.h"
#include "recorder/output_file.h"
#include "recorder/reader.h"
#include "recorder/rows.h"
#include "recorder/seals.h"

enum { COMMIT_NANOSECONDS = 250000000, BUSY_MILLISECONDS = 2000 };

struct tc_writer {
    const tc_sim *sim;
    char *path;
    bool overwrite, is_on_disk;
    sqlite3 *database;
    int lock;
    sqlite3_stmt *inserts[TC_TABLES], *insert_seal;
    tc_chain chain;
    tc_seal seal;
    int64_t clock, step_nanoseconds; // Both are zero until a step is timed.
    int64_t links;
    int64_t checkpoint_every, steps_unsaved, substeps_unsaved;
    bool has_new_commands; // Since the last step.
    int32_t bodies_listed, tools_listed;
    int64_t commit_time, committed_steps;
    tc_error failure;
};

static tc_status check(tc_writer *writer, sqlite3 *database, int result, tc_error *error) {
    if (writer->failure.status == TC_OK && result != SQLITE_OK && result != SQLITE_DONE) {
        const int cause = sqlite3_system_errno(database);
        char kept[64] = "";
        if (writer->committed_steps > 0)
            snprintf(kept, sizeof kept, ". It holds the first %lld steps", (long long)writer->committed_steps);
        tc_describe(&writer->failure, TC_IO_FAILED, "%s: cannot write the recording: %s%s", writer->path,
                    result == SQLITE_IOERR && cause != 0 ? strerror(cause) : sqlite3_errstr(result), kept);
    }
    if (error && writer->failure.status != TC_OK) *error = writer->failure;
    return writer->failure.status;
}

static tc_status execute(tc_writer *writer, const char *sql, tc_error *error) {
    TC_TRY(check(writer, NULL, SQLITE_OK, error));
    return check(writer, writer->database, sqlite3_exec(writer->database, sql, NULL, NULL, NULL), error);
}

tc_status tc_write_row(tc_writer *writer, tc_table table, const tc_row *row, tc_error *error) {
    TC_TRY(check(writer, NULL, SQLITE_OK, error));
    int result =
        writer->inserts[table] ? SQLITE_OK : tc_prepare_insert(writer->database, table, 1, &writer->inserts[table]);
    if (result == SQLITE_OK) result = tc_run_with_row(writer->inserts[table], row);
    if (table < TC_DIGESTED_TABLES) {
        writer->chain.digests[table] = tc_digest_row(writer->chain.digests[table], table, row);
        writer->seal.tables[table].rows++;
    }
    return check(writer, writer->database, result, error);
}

static tc_status append_link(tc_writer *writer, tc_table table, tc_row row, tc_error *error) {
    char link[TC_HASH_TEXT_SIZE];
    tc_chain_advance(&writer->chain, table, &row, link);
    row.cells[tc_tables[table].column_count - 1] = tc_text_cell(link);
    TC_TRY(tc_write_row(writer, table, &row, error));
    tc_close_seal(&writer->seal, &writer->chain);
    row = (tc_row){{tc_integer_cell(++writer->links), tc_blob_cell(&writer->seal, sizeof writer->seal)}};
    int result = writer->insert_seal ? SQLITE_OK
                                     : sqlite3_prepare_v2(writer->database, "INSERT INTO seals VALUES (?, ?)", -1,
                                                          &writer->insert_seal, NULL);
    if (result == SQLITE_OK) result = tc_run_with_row(writer->insert_seal, &row);
    writer->seal = (tc_seal){0};
    return check(writer, writer->database, result, error);
}

static tc_status note(tc_writer *writer, const char *key, tc_cell value, tc_error *error) {
    return tc_write_row(writer, TC_TABLE_META, &(tc_row){{tc_text_cell(key), value}}, error);
}

static tc_status create_schema(tc_writer *writer, tc_error *error) {
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "PRAGMA application_id = %d; PRAGMA user_version = %d; BEGIN;", TC_APPLICATION_ID,
                        TC_FORMAT_VERSION);
    for (int table = 0; table < TC_TABLES; table++)
        sqlite3_str_appendf(sql, "CREATE TABLE %s %s;", tc_tables[table].name, tc_tables[table].definition);
    sqlite3_str_appendall(sql, TC_SEAL_TABLE TC_CHECKPOINT_TABLES);
    sqlite3_str_appendall(sql, tc_views);
    char *text = sqlite3_str_finish(sql);
    const tc_status status = text ? execute(writer, text, error) : TC_NO_MEMORY(error);
    sqlite3_free(text);
    return status;
}

static void close_database(tc_writer *writer) {
    for (int table = 0; table < TC_TABLES; table++) sqlite3_finalize(writer->inserts[table]);
    memset(writer->inserts, 0, sizeof writer->inserts);
    sqlite3_finalize(writer->insert_seal);
    writer->insert_seal = NULL;
    sqlite3_close(writer->database);
    writer->database = NULL;
}

void tc_writer_close(tc_writer *writer) {
    if (!writer) return;
    close_database(writer);
    if (writer->lock >= 0) close(writer->lock);
    free(writer->path);
    free(writer);
}

static int copy_to_file(const tc_writer *writer, sqlite3 **file) {
    char *path = tc_plain_path(writer->path);
    int result = path ? sqlite3_open_v2(path, file, SQLITE_OPEN_READWRITE, NULL) : SQLITE_NOMEM;
    sqlite3_free(path);
    if (result == SQLITE_OK)
        result = sqlite3_exec(*file, "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY", NULL, NULL, NULL);
    if (result != SQLITE_OK) return result;
    sqlite3_backup *copy = sqlite3_backup_init(*file, "main", writer->database, "main");
    if (!copy) return sqlite3_errcode(*file);
    sqlite3_backup_step(copy, -1);
    return sqlite3_backup_finish(copy);
}

// The rate is settled by now.
static tc_status move_to_disk(tc_writer *writer, tc_error *error) {
    if (writer->is_on_disk) return TC_OK;
    TC_TRY(note(writer, "rate", tc_integer_cell(writer->sim->settings.rate), error));
    TC_TRY(execute(writer, "COMMIT", error));
    if (tc_create_output(writer->path, writer->overwrite, &writer->failure) != TC_OK ||
        tc_lock_output(writer->path, &writer->lock, &writer->failure) != TC_OK)
        return check(writer, NULL, SQLITE_OK, error);
    sqlite3 *file = NULL;
    const int result = copy_to_file(writer, &file);
    close_database(writer);
    writer->database = file;
    writer->is_on_disk = true;
    if (result != SQLITE_OK) tc_withdraw_output(writer->path, writer->overwrite);
    TC_TRY(check(writer, file, result, error));
    sqlite3_busy_timeout(file, BUSY_MILLISECONDS);
    return execute(writer, "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 1; BEGIN", error);
}

static tc_status copy_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    if (table == TC_TABLE_CLOCK) ((tc_writer *)context)->clock = tc_clamp(row->cells[1].integer, 0, TC_ONE(62));
    return table == TC_TABLE_STEPS ? append_link(context, table, *row, error)
                                   : tc_write_row(context, table, row, error);
}

static tc_status copy_parent(tc_writer *writer, tc_reader *parent, tc_error *error) {
    const tc_sim *sim = writer->sim;
    TC_TRY(move_to_disk(writer, error));
    TC_TRY(tc_read_links(parent, sim->steps, copy_row, writer, error));
    writer->bodies_listed = sim->body_count;
    writer->tools_listed = sim->tool_count;
    if (writer->checkpoint_every < 0 || !tc_reader_header(parent)->has_checkpoints) return TC_OK;
    return check(writer, writer->database,
                 tc_copy_checkpoints(tc_reader_database(parent), writer->database, sim->steps), error);
}

static tc_status inherit(tc_writer *writer, const char *path, tc_error *error) {
    tc_reader *parent;
    TC_TRY(tc_reader_open(path, &parent, error));
    const tc_status status = copy_parent(writer, parent, error);
    tc_reader_close(parent);
    return status;
}

static tc_status start(tc_writer *writer, const tc_writer_def *def, tc_error *error) {
    const int result = sqlite3_open(":memory:", &writer->database);
    TC_TRY(check(writer, writer->database, result, error));
    TC_TRY(create_schema(writer, error));
    tc_row meta[TC_COMMON_META];
    char created[TC_NAME_SIZE];
    tc_list_meta(def->scenario_name, writer->sim->backend->name, created, meta);
    for (int i = 0; i < TC_COMMON_META; i++) TC_TRY(tc_write_row(writer, TC_TABLE_META, &meta[i], error));
    if (def->parent) TC_TRY(note(writer, "parent", tc_text_cell(def->parent), error));
    if (def->parent && writer->sim->steps > 0) TC_TRY(inherit(writer, def->parent, error));
    const tc_row scenario = {
        {tc_integer_cell(writer->sim->steps), tc_integer_cell(def->seed), tc_text_cell(def->source)}};
    return tc_write_row(writer, TC_TABLE_SCENARIO, &scenario, error);
}

tc_status tc_writer_open(const tc_writer_def *def, const tc_sim *sim, tc_writer **result, tc_error *error) {
    TC_TRY(tc_check_output(def->path, def->overwrite, error));
    tc_writer *writer = calloc(1, sizeof *writer);
    if (!writer) return TC_NO_MEMORY(error);
    *writer = (tc_writer){.sim = sim,
                          .path = strdup(def->path),
                          .overwrite = def->overwrite,
                          .lock = -1,
                          .checkpoint_every = def->checkpoint_every};
    const tc_status status = writer->path ? start(writer, def, error) : TC_NO_MEMORY(error);
    if (status == TC_OK)
        *result = writer;
    else
        tc_writer_close(writer);
    return status;
}

static tc_status list_newcomers(tc_writer *writer, tc_error *error) {
    const tc_sim *sim = writer->sim;
    for (; writer->bodies_listed < sim->body_count; writer->bodies_listed++) {
        const tc_body *body = sim->bodies[writer->bodies_listed];
        const tc_row row = {{tc_integer_cell(sim->steps), tc_integer_cell(body->index), tc_text_cell(body->name),
                             tc_integer_cell(body->topology.uncut_copies),
                             tc_integer_cell(body->topology.nodes.count)}};
        TC_TRY(tc_write_row(writer, TC_TABLE_BODIES, &row, error));
    }
    for (; writer->tools_listed < sim->tool_count; writer->tools_listed++) {
        tc_row row = tc_tool_row(sim, TC_TABLE_POSES, writer->tools_listed);
        tc_cell *after_pose = row.cells + tc_tables[TC_TABLE_POSES].column_count;
        after_pose[0] = tc_text_cell(sim->tools[writer->tools_listed].name);
        after_pose[1] = tc_text_cell(tc_tool_kind_name(sim->tools[writer->tools_listed].kind));
        TC_TRY(tc_write_row(writer, TC_TABLE_TOOLS, &row, error));
    }
    return TC_OK;
}

tc_status tc_write_command(tc_writer *writer, const tc_command *command, tc_error *error) {
    tc_encoded_command encoded;
    if (tc_encode_command(command, writer->sim->steps + 1, &encoded, NULL) == TC_OK)
        tc_write_row(writer, TC_TABLE_COMMANDS, &encoded.row, NULL);
    else
        check(writer, NULL, SQLITE_NOMEM, NULL);
    tc_encoded_command_free(&encoded);
    TC_TRY(check(writer, NULL, SQLITE_OK, error));
    writer->has_new_commands = true;
    if (command->kind == TC_COMMAND_restore) writer->bodies_listed = writer->tools_listed = 0;
    return list_newcomers(writer, error);
}

static tc_status save_checkpoint(tc_writer *writer, tc_error *error) {
    char link[TC_HASH_TEXT_SIZE];
    tc_format_hash(writer->chain.link, link);
    writer->steps_unsaved = writer->substeps_unsaved = 0;
    return check(writer, writer->database, tc_save_checkpoint(writer->database, writer->sim, link), error);
}

static bool is_checkpoint_due(const tc_writer *writer) {
    const int64_t every = writer->checkpoint_every, steps = writer->sim->steps;
    if (every != 0) return every > 0 && steps % every == 0;
    return steps % TC_CHECKPOINT_STEPS == 0 && writer->substeps_unsaved >= TC_CHECKPOINT_SUBSTEPS;
}

const tc_sim *tc_writer_sim(const tc_writer *writer) { return writer->sim; }

void tc_writer_time_step(tc_writer *writer, int64_t nanoseconds) { writer->step_nanoseconds = nanoseconds; }

static tc_status write_clock(tc_writer *writer, tc_error *error) {
    enum { SECOND = 1000000000 };
    const tc_sim *sim = writer->sim;
    if (writer->clock == 0 && writer->step_nanoseconds == 0) return TC_OK;
    if (writer->clock == 0) writer->clock = tc_mul_div(sim->steps - 1, SECOND, sim->settings.rate);
    writer->clock +=
        writer->step_nanoseconds > 0 ? writer->step_nanoseconds : tc_mul_div(1, SECOND, sim->settings.rate);
    writer->step_nanoseconds = 0;
    return tc_write_row(writer, TC_TABLE_CLOCK,
                        &(tc_row){{tc_integer_cell(sim->steps), tc_integer_cell(writer->clock)}}, error);
}

tc_status tc_write_step(tc_writer *writer, tc_error *error) {
    const tc_sim *sim = writer->sim;
    TC_TRY(move_to_disk(writer, error));
    for (tc_table table = TC_TABLE_POSES; table <= TC_TABLE_WRENCHES; table++)
        for (int32_t tool = 0; tool < sim->tool_count; tool++) {
            const tc_row row = tc_tool_row(sim, table, tool);
            TC_TRY(tc_write_row(writer, table, &row, error));
        }
    TC_TRY(write_clock(writer, error));
    char position[TC_HASH_TEXT_SIZE], state[TC_HASH_TEXT_SIZE];
    tc_format_hash(sim->position_hash, position);
    tc_format_hash(sim->state_hash, state);
    const tc_row row = {
        {tc_integer_cell(sim->steps), tc_text_cell(position), tc_text_cell(state), tc_integer_cell(sim->substeps)}};
    TC_TRY(append_link(writer, TC_TABLE_STEPS, row, error));
    writer->has_new_commands = false;
    writer->steps_unsaved++;
    writer->substeps_unsaved += sim->substeps;
    if (is_checkpoint_due(writer)) TC_TRY(save_checkpoint(writer, error));

    // At most a second behind, by the wall clock and by the world's.
    const bool is_due = tc_nanoseconds() - writer->commit_time >= COMMIT_NANOSECONDS ||
                        sim->steps - writer->committed_steps >= sim->settings.rate;
    return is_due ? tc_writer_commit(writer, error) : TC_OK;
}

tc_status tc_writer_commit(tc_writer *writer, tc_error *error) {
    if (!writer->is_on_disk) return TC_OK;
    TC_TRY(execute(writer, "COMMIT; BEGIN", error));
    writer->commit_time = tc_nanoseconds();
    writer->committed_steps = writer->sim->steps;
    return TC_OK;
}

tc_status tc_writer_finish(tc_writer *writer, const char *outcome, bool is_between_steps, tc_error *error) {
    TC_TRY(move_to_disk(writer, error));
    TC_TRY(tc_writer_commit(writer, error));
    if (writer->checkpoint_every >= 0 && writer->steps_unsaved > 0 && !writer->has_new_commands && is_between_steps)
        TC_TRY(save_checkpoint(writer, error));
    TC_TRY(execute(writer, "COMMIT; PRAGMA synchronous = FULL; BEGIN", error));
    char hash[TC_HASH_TEXT_SIZE];
    tc_format_hash(writer->sim->run_hash, hash);
    const tc_row row = {{tc_integer_cell(writer->sim->steps), tc_text_cell(outcome), tc_text_cell(hash)}};
    TC_TRY(append_link(writer, TC_TABLE_ENDING, row, error));
    TC_TRY(execute(writer, "COMMIT", error));
    // A program that has the file open keeps it in WAL mode. It is whole all the same.
    const int result = sqlite3_exec(writer->database, "PRAGMA journal_mode = MEMORY", NULL, NULL, NULL);
    TC_TRY(check(writer, writer->database, result == SQLITE_BUSY ? SQLITE_OK : result, error));
    if (writer->overwrite && strcmp(outcome, "completed") == 0) tc_discard_replaced(writer->path);
    return TC_OK;
}
