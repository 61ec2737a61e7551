#include "api/diff/commands.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/diff/diff.h"
#include "engine/hash.h"
#include "recorder/command_codec.h"

enum { KIND = 1, NAME = 2, MESH = 4 };

tc_status tc_keep_command(tc_stored_commands *commands, const tc_row *row, tc_error *error) {
    const tc_cell *cells = row->cells;
    TC_TRY(TC_RESERVE(*commands, 1, error));
    tc_stored_command *command = &commands->items[commands->count++];
    snprintf(command->kind, sizeof command->kind, "%s", tc_cell_text(&cells[KIND]));
    snprintf(command->name, sizeof command->name, "%s", tc_cell_text(&cells[NAME]));
    command->mesh_hash = cells[MESH].size > 0 ? tc_hash_bytes(0, cells[MESH].bytes, cells[MESH].size) : 0;
    TC_TRY(tc_parse_fields(row, &command->fields, error));
    return command->fields ? TC_OK : TC_FAIL(error, TC_DAMAGED, "a command's fields cannot be read");
}

void tc_forget_commands(tc_stored_commands *commands) {
    TC_EACH(tc_stored_command, command, *commands) cJSON_Delete(command->fields);
    commands->count = 0;
}

// A field that an older recording lacks is zero.
static int read_words(const tc_stored_command *command, const char *field, int64_t words[TC_DIFFERENCE_WORDS]) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(command->fields, field);
    const int count = cJSON_IsArray(item) ? (int)tc_min(cJSON_GetArraySize(item), TC_DIFFERENCE_WORDS) : 1;
    memset(words, 0, TC_DIFFERENCE_WORDS * sizeof *words);
    for (int i = 0; i < count; i++) {
        const double value = cJSON_GetNumberValue(cJSON_IsArray(item) ? cJSON_GetArrayItem(item, i) : item);
        words[i] = fabs(value) < 0x1p62 ? (int64_t)value : 0;
    }
    return count;
}

// The index is -1 for a command that adds its owner.
static void find_owner(const tc_stored_command *command, tc_difference *difference) {
    static const char *const owners[] = {"fabric", "body", "tool"};
    difference->index = -1;
    for (size_t i = 0; i < TC_COUNT_OF(owners) && !command->name[0]; i++) {
        const double index = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(command->fields, owners[i]));
        if (!(index >= 0 && index < INT32_MAX)) continue;
        difference->owner = owners[i];
        difference->index = (int32_t)index;
        return;
    }
    const char *kind = command->kind;
    snprintf(difference->name, sizeof difference->name, "%s", command->name);
    difference->owner = strstr(" add_tissue add_layer add_inclusion ", kind) ? "body"
                        : strcmp(kind, "add_fabric") == 0                    ? "fabric"
                        : command->name[0]                                   ? "tool"
                                                                             : "world";
}

// A name matters only where one run has more commands: it then tells an added thing from a renamed one.
static bool have_one_purpose(const tc_stored_command *const pair[2], bool counts_differ) {
    if (counts_differ && strcmp(pair[0]->name, pair[1]->name) != 0) return false;
    tc_difference owners[2];
    for (int side = 0; side < 2; side++) find_owner(pair[side], &owners[side]);
    return strcmp(pair[0]->kind, pair[1]->kind) == 0 && owners[0].index == owners[1].index;
}

static bool find_field(const tc_stored_command *const pair[2], tc_difference *difference) {
    for (int side = 0; side < 2; side++)
        for (const cJSON *item = pair[side]->fields->child; item; item = item->next) {
            difference->count = (int)tc_max(read_words(pair[0], item->string, difference->words[0]),
                                            read_words(pair[1], item->string, difference->words[1]));
            if (memcmp(difference->words[0], difference->words[1], sizeof difference->words[0]) == 0) continue;
            snprintf(difference->array, sizeof difference->array, "%s", item->string);
            return true;
        }
    if (pair[0]->mesh_hash == pair[1]->mesh_hash) return false;
    difference->count = 0;
    snprintf(difference->array, sizeof difference->array, "mesh");
    return true;
}

int tc_compare_commands(const tc_stored_commands *first, const tc_stored_commands *second, tc_diff_result *result) {
    for (int32_t i = 0; i < tc_max(first->count, second->count); i++) {
        const tc_stored_command *pair[2] = {i < first->count ? &first->items[i] : NULL,
                                            i < second->count ? &second->items[i] : NULL};
        tc_difference found = {.element = "command", .id = i, .elements = 1};
        if (pair[0] && pair[1] && have_one_purpose(pair, first->count != second->count)) {
            if (!find_field(pair, &found)) continue;
        } else if (pair[0] && pair[1] && first->count != second->count) {
            // It is most likely that the run with more commands has this one in addition.
            if (first->count > second->count)
                pair[1] = NULL;
            else
                pair[0] = NULL;
        }
        const int described = pair[0] ? 0 : 1;
        TC_ASSERT(pair[described]);
        find_owner(pair[described], &found);
        tc_label_field(&found, pair[described]->kind, found.array);
        for (int side = 0; side < 2; side++) {
            found.exists[side] = pair[side] != NULL;
            snprintf(result->commands[side], sizeof result->commands[side], "%s", pair[side] ? pair[side]->kind : "");
        }
        result->input = found;
        return described;
    }
    return -1;
}
