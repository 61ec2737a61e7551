#include "cli/sweep/columns.h"

#include <stdio.h>
#include <string.h>

enum { MOST_COLUMNS = 2000 }; // SQLite's limit.

static const char *const own_names[SWEEP_COLUMN_KINDS] = {
    [SWEEP_COLUMN_RUN] = "run",           [SWEEP_COLUMN_SEED] = "seed",     [SWEEP_COLUMN_STATUS] = "status",
    [SWEEP_COLUMN_HASH] = "hash",         [SWEEP_COLUMN_STEPS] = "steps",   [SWEEP_COLUMN_SECONDS] = "seconds",
    [SWEEP_COLUMN_WARNINGS] = "warnings", [SWEEP_COLUMN_FOLDER] = "folder", [SWEEP_COLUMN_MESSAGE] = "message"};

typedef struct listing {
    sweep_columns *columns;
    bool has_overflowed;
} listing;

static sweep_column *find(const sweep_columns *columns, sweep_column_kind kind, const char *key) {
    TC_EACH(sweep_column, column, *columns)
        if (column->kind == kind && strcmp(column->key, key) == 0) return column;
    return NULL;
}

// After the others of its kind.
static tc_status insert(listing *self, sweep_column column, const char *key, tc_error *error) {
    sweep_columns *columns = self->columns;
    self->has_overflowed |= columns->count == MOST_COLUMNS;
    if (self->has_overflowed) return TC_OK;
    TC_TRY(TC_RESERVE(*columns, 1, error));
    snprintf(column.key, sizeof column.key, "%s", key);
    sweep_column *place = columns->items + columns->count++;
    for (; place > columns->items && place[-1].kind > column.kind; place--) place[0] = place[-1];
    *place = column;
    return TC_OK;
}

static tc_status insert_keys(listing *self, const cJSON *values, sweep_column_kind kind, tc_error *error) {
    for (const cJSON *value = cJSON_IsObject(values) ? values->child : NULL; value; value = value->next) {
        sweep_column *known = find(self->columns, kind, value->string);
        if (!known && kind == SWEEP_COLUMN_DEFAULT) known = find(self->columns, SWEEP_COLUMN_SWEPT, value->string);
        if (known)
            known->json_types |= value->type;
        else
            TC_TRY(insert(self, (sweep_column){.kind = kind, .json_types = value->type}, value->string, error));
    }
    return TC_OK;
}

static tc_status insert_run(void *context, const sweep_result *result, tc_error *error) {
    const cJSON *parameters = cJSON_GetObjectItemCaseSensitive(result->json, "parameters");
    TC_TRY(insert_keys(context, parameters, SWEEP_COLUMN_DEFAULT, error));
    return insert_keys(context, cJSON_GetObjectItemCaseSensitive(result->json, "measures"), SWEEP_COLUMN_MEASURE,
                       error);
}

static bool is_taken(const sweep_columns *columns, const sweep_column *asker) {
    TC_EACH(const sweep_column, column, *columns)
        if (column != asker && strcasecmp(column->name, asker->name) == 0) return true;
    return false;
}

// The table's own columns have first call on a name, then parameters, then measures.
static void choose_names(const sweep_columns *columns) {
    static const sweep_column_kind order[] = {SWEEP_COLUMN_SWEPT, SWEEP_COLUMN_DEFAULT, SWEEP_COLUMN_MEASURE};
    TC_EACH(sweep_column, column, *columns)
        if (own_names[column->kind]) snprintf(column->name, sizeof column->name, "%s", own_names[column->kind]);
    for (size_t i = 0; i < TC_COUNT_OF(order); i++)
        TC_EACH(sweep_column, column, *columns) {
            if (column->kind != order[i]) continue;
            memcpy(column->name, column->key, sizeof column->key);
            if (is_taken(columns, column)) column->name[0] = '\0';
        }
    TC_EACH(sweep_column, column, *columns) {
        if (column->name[0] != '\0') continue;
        const char *prefix = column->kind == SWEEP_COLUMN_MEASURE ? "measure" : "param";
        snprintf(column->name, sizeof column->name, "%s_%s", prefix, column->key);
        for (int number = 2; is_taken(columns, column); number++)
            snprintf(column->name, sizeof column->name, "%s_%s_%d", prefix, column->key, number);
    }
}

tc_status sweep_list_columns(const sweep *self, sweep_columns *columns, tc_error *error) {
    listing list = {columns, false};
    for (sweep_column_kind kind = SWEEP_COLUMN_RUN; kind < SWEEP_COLUMN_KINDS; kind++)
        if (own_names[kind]) TC_TRY(insert(&list, (sweep_column){.kind = kind}, own_names[kind], error));
    for (int32_t i = 0; i < self->grid.axis_count; i++)
        TC_TRY(insert(&list, (sweep_column){.kind = SWEEP_COLUMN_SWEPT, .axis = i}, self->grid.axes[i].name, error));
    TC_TRY(sweep_visit(self, insert_run, &list, error));
    if (list.has_overflowed)
        cli_warn(self->warnings,
                 "a table has 2000 columns at most: the other measures are in each run's " SWEEP_RESULT);
    choose_names(columns);
    return TC_OK;
}
