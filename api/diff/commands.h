// Compares the commands of one step by their stored fields, so it needs to know no kind of command.
#pragma once

#include <cjson/cJSON.h>

#include "recorder/schema.h"
#include "trocar.h"

typedef struct tc_stored_command {
    char kind[TC_NAME_SIZE], name[TC_NAME_SIZE];
    cJSON *fields;
    uint64_t mesh_hash;
} tc_stored_command;

typedef TC_LIST(tc_stored_command) tc_stored_commands;

tc_status tc_keep_command(tc_stored_commands *commands, const tc_row *row, tc_error *error);
// Leaves the list's room.
void tc_forget_commands(tc_stored_commands *commands);
// If they differ, it sets the result's `input` and `commands`, and returns the run whose command that describes.
// Otherwise it returns -1. The name is left empty unless the command gives one.
int tc_compare_commands(const tc_stored_commands *first, const tc_stored_commands *second, tc_diff_result *result);
