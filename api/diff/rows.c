// Reads two recordings side by side, and so checks both hash chains too.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/diff/commands.h"
#include "api/diff/diff.h"
#include "engine/hash.h"

typedef struct parameter {
    char *name, *value;
} parameter;

typedef char names[TC_MAX_BODIES + TC_MAX_TOOLS][TC_NAME_SIZE];

typedef struct run {
    const char *path;
    tc_reader *reader;
    TC_LIST(parameter) parameters; // The seed is the first.
    uint64_t script_hash;
    names parties;
    // Of the step that was last read.
    bool wants_commands;
    tc_stored_commands commands;
    char position_hash[TC_HASH_TEXT_SIZE], state_hash[TC_HASH_TEXT_SIZE];
} run;

static parameter *find_parameter(const run *self, const char *name) {
    TC_EACH(parameter, known, self->parameters)
        if (strcmp(known->name, name) == 0) return known;
    return NULL;
}

static tc_status keep_parameter(run *self, const char *name, const tc_cell *value, tc_error *error) {
    char number[32];
    if (value->type == TC_CELL_INTEGER)
        snprintf(number, sizeof number, "%" PRId64, value->integer);
    else
        snprintf(number, sizeof number, "%.15g", value->real);
    // A branch's values replace its parent's.
    parameter *kept = find_parameter(self, name);
    if (kept) {
        free(kept->name);
        free(kept->value);
    } else {
        TC_TRY(TC_RESERVE(self->parameters, 1, error));
        kept = &self->parameters.items[self->parameters.count++];
    }
    *kept = (parameter){strdup(name), strdup(value->type == TC_CELL_TEXT ? value->bytes : number)};
    return kept->name && kept->value ? TC_OK : TC_NO_MEMORY(error);
}

static void keep_name(run *self, int32_t first, int32_t count, const tc_cell *index, const tc_cell *name) {
    if (index->integer >= 0 && index->integer < count)
        snprintf(self->parties[first + index->integer], TC_NAME_SIZE, "%s", tc_cell_text(name));
}

static tc_status take_row(void *context, tc_table table, const tc_row *row, tc_error *error) {
    run *self = context;
    const tc_cell *cells = row->cells;
    if (table == TC_TABLE_COMMANDS && self->wants_commands) return tc_keep_command(&self->commands, row, error);
    if (table == TC_TABLE_PARAMETERS) return keep_parameter(self, tc_cell_text(&cells[1]), &cells[2], error);
    if (table == TC_TABLE_SCENARIO) {
        self->script_hash = tc_hash_text(0, tc_cell_text(&cells[2]));
        return keep_parameter(self, "--seed", &cells[1], error);
    }
    if (table == TC_TABLE_BODIES) keep_name(self, 0, TC_MAX_BODIES, &cells[1], &cells[2]);
    if (table == TC_TABLE_TOOLS) keep_name(self, TC_MAX_BODIES, TC_MAX_TOOLS, &cells[1], &cells[9]);
    if (table == TC_TABLE_STEPS) {
        snprintf(self->position_hash, sizeof self->position_hash, "%s", tc_cell_text(&cells[1]));
        snprintf(self->state_hash, sizeof self->state_hash, "%s", tc_cell_text(&cells[2]));
    }
    return TC_OK;
}

static tc_status located(tc_status status, const run *self, tc_error *error) {
    if (status != TC_OK) tc_locate(error, self->path);
    return status;
}

static void name_owner(const run *self, tc_difference *input) {
    const bool is_body = strcmp(input->owner, "body") == 0, is_tool = strcmp(input->owner, "tool") == 0;
    if (input->index >= 0 && input->index < (is_body ? TC_MAX_BODIES : is_tool ? TC_MAX_TOOLS : 0))
        memcpy(input->name, self->parties[is_body ? input->index : tc_party_of_tool(input->index)], TC_NAME_SIZE);
}

static tc_status compare_step(run runs[2], int64_t step, tc_diff_result *result, tc_error *error) {
    for (run *self = runs; self < runs + 2; self++) {
        tc_forget_commands(&self->commands);
        self->wants_commands = result->input.step == 0;
        TC_TRY(located(tc_read_links(self->reader, step, take_row, self, error), self, error));
    }
    const int described = tc_compare_commands(&runs[0].commands, &runs[1].commands, result);
    if (described >= 0) {
        result->input.step = step;
        name_owner(&runs[described], &result->input);
    }
    if (result->result_step == 0 && strcmp(runs[0].state_hash, runs[1].state_hash) != 0) result->result_step = step;
    if (result->position_step == 0 && strcmp(runs[0].position_hash, runs[1].position_hash) != 0)
        result->position_step = step;
    return TC_OK;
}

static void compare_parameters(const tc_diff_def *def, const run runs[2]) {
    TC_EACH(const parameter, first, runs[0].parameters) {
        const parameter *second = find_parameter(&runs[1], first->name);
        if (!second || strcmp(first->value, second->value) != 0)
            def->on_parameter(def->context, first->name, first->value, second ? second->value : NULL);
    }
    TC_EACH(const parameter, second, runs[1].parameters)
        if (!find_parameter(&runs[0], second->name)) def->on_parameter(def->context, second->name, NULL, second->value);
}

static void warn_of_headers(const tc_diff_def *def, const run runs[2]) {
    char message[TC_MESSAGE_SIZE];
    const tc_header *headers[2] = {tc_reader_header(runs[0].reader), tc_reader_header(runs[1].reader)};
    for (int side = 0; side < 2; side++) {
        snprintf(message, sizeof message, "%s is unfinished, so it ends at its last commit", runs[side].path);
        if (!headers[side]->is_finished) def->on_warning(def->context, message);
    }
    snprintf(message, sizeof message, "they were recorded with physics revisions %" PRId64 " and %" PRId64,
             headers[0]->physics, headers[1]->physics);
    if (headers[0]->physics != headers[1]->physics) def->on_warning(def->context, message);
}

static tc_status compare_runs(const tc_diff_def *def, run runs[2], tc_diff_result *result, tc_error *error) {
    for (int side = 0; side < 2; side++) {
        runs[side].path = def->recordings[side];
        TC_TRY(located(tc_reader_open_simulated(runs[side].path, &runs[side].reader, error), &runs[side], error));
        result->steps[side] = tc_reader_header(runs[side].reader)->steps;
    }
    for (int64_t step = 1; step <= tc_min(result->steps[0], result->steps[1]); step++)
        TC_TRY(compare_step(runs, step, result, error));
    for (run *self = runs; self < runs + 2; self++) {
        self->wants_commands = false;
        TC_TRY(located(tc_read_all(self->reader, take_row, self, error), self, error));
    }
    result->scripts_differ = runs[0].script_hash != runs[1].script_hash;
    if (def->on_parameter) compare_parameters(def, runs);
    if (def->on_warning) warn_of_headers(def, runs);
    return TC_OK;
}

tc_status tc_compare_rows(const tc_diff_def *def, tc_diff_result *result, tc_error *error) {
    run *runs = calloc(2, sizeof *runs);
    if (!runs) return TC_NO_MEMORY(error);
    const tc_status status = compare_runs(def, runs, result, error);
    for (run *self = runs; self < runs + 2; self++) {
        TC_EACH(parameter, kept, self->parameters) free(kept->name), free(kept->value);
        free(self->parameters.items);
        tc_forget_commands(&self->commands);
        free(self->commands.items);
        tc_reader_close(self->reader);
    }
    free(runs);
    return status;
}
