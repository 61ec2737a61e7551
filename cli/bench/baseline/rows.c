#include "cli/bench/baseline/rows.h"

#include <stdio.h>
#include <string.h>

#include "formats/json_values.h"

static const cJSON *cell(const cJSON *row, const char *key) { return cJSON_GetObjectItemCaseSensitive(row, key); }

static bool agree_on(const cJSON *first, const cJSON *second, const char *key) {
    return cJSON_Compare(cell(first, key), cell(second, key), true);
}

static bool is_same_run(const cJSON *first, const cJSON *second) {
    return agree_on(first, second, "benchmark") && agree_on(first, second, "resolution");
}

bool bench_has_run(const cJSON *rows, const cJSON *row) {
    for (const cJSON *other = rows->child; other; other = other->next)
        if (is_same_run(other, row)) return true;
    return false;
}

static const cJSON *find_phase(const cJSON *rows, const cJSON *row) {
    for (const cJSON *other = rows->child; other; other = other->next)
        if (is_same_run(other, row) && agree_on(other, row, "phase")) return other;
    return NULL;
}

static void add_copy(cJSON *object, const char *key, const cJSON *value) {
    cJSON_AddItemToObject(object, key, value ? cJSON_Duplicate(value, true) : cJSON_CreateNull());
}

// Either row may be NULL.
static void add_difference(const cJSON *stored, const cJSON *found, const char *what, cJSON *differences) {
    static const char *const names[] = {"benchmark", "resolution", "phase"};
    cJSON *difference = tc_append_object(differences);
    for (size_t i = 0; i < TC_COUNT_OF(names); i++)
        add_copy(difference, names[i], cell(found ? found : stored, names[i]));
    cJSON_AddStringToObject(difference, "what", what);
    add_copy(difference, "expected", cell(stored, what));
    add_copy(difference, "found", cell(found, what));
}

void bench_compare_run(const cJSON *stored, const cJSON *found, cJSON *differences) {
    for (const cJSON *row = stored->child; row; row = row->next) {
        if (!is_same_run(row, found->child)) continue;
        const cJSON *fresh = find_phase(found, row);
        if (!fresh) add_difference(row, NULL, "phase", differences);
        for (const cJSON *value = fresh ? fresh->child : NULL; value; value = value->next)
            if (!agree_on(row, fresh, value->string)) add_difference(row, fresh, value->string, differences);
    }
    for (const cJSON *fresh = found->child; fresh; fresh = fresh->next)
        if (!find_phase(stored, fresh)) add_difference(NULL, fresh, "phase", differences);
}

static bool append_copies(cJSON *list, const cJSON *rows) {
    for (const cJSON *row = rows->child; row; row = row->next)
        if (!cJSON_AddItemToArray(list, cJSON_Duplicate(row, true))) return false;
    return true;
}

// Each stored row in turn goes from the front to the back, unless it is replaced.
tc_status bench_replace_run(cJSON *stored, const cJSON *found, tc_error *error) {
    bool is_placed = false;
    for (int left = cJSON_GetArraySize(stored); left > 0; left--) {
        cJSON *row = cJSON_DetachItemFromArray(stored, 0);
        if (!is_same_run(row, found->child)) {
            cJSON_AddItemToArray(stored, row);
            continue;
        }
        cJSON_Delete(row);
        if (!is_placed && !append_copies(stored, found)) return TC_NO_MEMORY(error);
        is_placed = true;
    }
    return is_placed || append_copies(stored, found) ? TC_OK : TC_NO_MEMORY(error);
}

static double number(const cJSON *row, const char *key) { return cJSON_GetNumberValue(cell(row, key)); }

static const char *text(const cJSON *row, const char *key) {
    const char *value = cJSON_GetStringValue(cell(row, key));
    return value ? value : "";
}

void bench_print_row(const cJSON *row) {
    printf("  %-9s  step %3.0f  %s  voxels %6.0f  pieces %2.0f  broken edges %5.0f  %9.4f N\n", text(row, "phase"),
           number(row, "step"), text(row, "hash"), number(row, "voxels"), number(row, "pieces"),
           number(row, "broken_edges"), number(row, "force"));
}

static void print_value(const cJSON *value) {
    char *json = cJSON_PrintUnformatted(value);
    fputs(cJSON_IsString(value) ? value->valuestring : json && !cJSON_IsNull(value) ? json : "none", stdout);
    cJSON_free(json);
}

void bench_print_difference(const cJSON *difference) {
    printf("  %s at %g, %s: ", text(difference, "benchmark"), number(difference, "resolution"),
           text(difference, "phase"));
    if (strcmp(text(difference, "what"), "phase") == 0) {
        puts(cJSON_IsNull(cell(difference, "found")) ? "there is no such phase" : "it is not in the baseline");
        return;
    }
    printf("%s is ", text(difference, "what"));
    print_value(cell(difference, "found"));
    fputs(", and the baseline has ", stdout);
    print_value(cell(difference, "expected"));
    putchar('\n');
}
