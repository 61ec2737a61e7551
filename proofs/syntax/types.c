#include "proofs/syntax/types.h"

#include <stdio.h>

#include "kernels/error.h"

enum { MOST_TYPES = 1 << 13 };

static type *find(type_table *table, const char *name) {
    ENTRY *found;
    return hsearch_r((ENTRY){(char *)name, NULL}, FIND, &found, &table->by_name) ? found->data : NULL;
}

void name_type(type_table *table, const char *name, const type *meaning) {
    ENTRY *entry;
    const ENTRY item = {arena_copy(table->arena, name, strlen(name) + 1), (void *)meaning};
    TC_ASSERT(hsearch_r(item, ENTER, &entry, &table->by_name));
}

static type *add(type_table *table, const char *name, type made) {
    made.name = arena_copy(table->arena, name, strlen(name) + 1);
    type *kept = arena_copy(table->arena, &made, sizeof made);
    name_type(table, name, kept);
    return kept;
}

static type integer(int bytes, bounds range) {
    return (type){TYPE_INTEGER, NULL, 1, bytes, bytes, range, NULL, 0, NULL};
}

void open_types(type_table *table, arena *memory) {
    *table = (type_table){.arena = memory};
    TC_ASSERT(hcreate_r(MOST_TYPES, &table->by_name));
    static const struct {
        const char *names[2];
        int bytes;
    } integers[] = {{{"unsigned char", "signed char"}, 1},
                    {{"unsigned short", "short"}, 2},
                    {{"unsigned int", "int"}, 4},
                    {{"unsigned long", "long"}, 8},
                    {{"unsigned long long", "long long"}, 8},
                    {{"unsigned __int128", "__int128"}, 16}};
    for (size_t i = 0; i < TC_COUNT_OF(integers); i++)
        for (int is_signed = 0; is_signed < 2; is_signed++)
            add(table, integers[i].names[is_signed],
                integer(integers[i].bytes, bounds_of_type(8 * integers[i].bytes, is_signed)));
    name_type(table, "bool", add(table, "_Bool", integer(1, (bounds){0, 1})));
    // Processors differ in whether it has a sign.
    add(table, "char", integer(1, (bounds){0, INT8_MAX}));
    static const char *const floats[] = {"float", "double", "long double", "_Float16", "__float128"};
    for (size_t i = 0; i < TC_COUNT_OF(floats); i++) add(table, floats[i], (type){.kind = TYPE_FLOAT});
    // Its two words are only ever used together.
    type total = integer(16, bounds_of_type(128, true));
    total.alignment = 8;
    add(table, "struct tc_total", total);
}

static const type *type_spelt(type_table *table, const char *text, size_t length, const char *rest) {
    char name[256];
    while (length > 0 && text[length - 1] == ' ') length--;
    snprintf(name, sizeof name, "%.*s%s", (int)length, text, rest);
    return type_named(table, name);
}

static type pointer_to(const type *element) {
    return (type){TYPE_POINTER, NULL, 1, 8, 8, bounds_of_type(64, true), element, 0, NULL};
}

// A declarator is read from the inside out: `(*)`, then the first `[]`, then the last `*`.
const type *type_named(type_table *table, const char *name) {
    const type *known = find(table, name);
    if (known) return known;
    if (strncmp(name, "const ", 6) == 0) return type_named(table, name + 6);
    if (strncmp(name, "volatile ", 9) == 0) return type_named(table, name + 9);
    const char *group = strchr(name, '('), *bracket = strchr(name, '['), *star = strrchr(name, '*');
    if (group && group[1] == '*')
        return add(table, name, pointer_to(type_spelt(table, name, (size_t)(group - name), strchr(group, ')') + 1)));
    if (group) return add(table, name, (type){.kind = TYPE_OTHER});
    if (bracket) {
        const type *element = type_spelt(table, name, (size_t)(bracket - name), strchr(bracket, ']') + 1);
        const int count = (int)strtol(bracket + 1, NULL, 10);
        return add(table, name,
                   (type){TYPE_ARRAY, NULL, count * element->cells, count * element->bytes, element->alignment,
                          empty_bounds(), element, count, NULL});
    }
    if (star) return add(table, name, pointer_to(type_spelt(table, name, (size_t)(star - name), "")));
    return strncmp(name, "enum ", 5) == 0 ? find(table, "unsigned int") : add(table, name, (type){.kind = TYPE_OTHER});
}

static int round_up(int value, int step) { return step > 0 ? (value + step - 1) / step * step : value; }

void define_record(type_table *table, const char *tag, field *fields, int count) {
    char name[256];
    snprintf(name, sizeof name, "struct %s", tag);
    type *record = (type *)type_named(table, name);
    if (record->kind != TYPE_OTHER) return;
    *record = (type){.kind = TYPE_RECORD, .name = record->name, .count = count, .fields = fields};
    for (field *next = fields; next < fields + count; next++) {
        next->cell = record->cells;
        next->byte = round_up(record->bytes, next->type->alignment);
        record->cells += next->type->cells;
        record->bytes = next->byte + next->type->bytes;
        record->alignment = (int)tc_max(record->alignment, next->type->alignment);
    }
    record->bytes = round_up(record->bytes, record->alignment);
}

bool is_understood(const type *object) {
    if (object->kind == TYPE_ARRAY) return object->count > 0 && is_understood(object->element);
    for (int i = 0; object->kind == TYPE_RECORD && i < object->count; i++)
        if (!is_understood(object->fields[i].type)) return false;
    return object->cells > 0;
}

const field *field_named(const type *record, const char *name) {
    for (int i = 0; record->kind == TYPE_RECORD && i < record->count; i++)
        if (strcmp(record->fields[i].name, name) == 0) return &record->fields[i];
    return NULL;
}

static const field *field_at(const type *record, int cell) {
    const field *found = record->fields + record->count - 1;
    while (found->cell > cell) found--;
    return found;
}

const type *type_of_cell(const type *object, int cell) {
    if (object->kind == TYPE_ARRAY) return type_of_cell(object->element, cell % object->element->cells);
    if (object->kind != TYPE_RECORD) return object;
    const field *holder = field_at(object, cell);
    return type_of_cell(holder->type, cell - holder->cell);
}

cell_field field_of_cell(const type *object, int cell) {
    cell_field found = {object, 0, {no_bounds(), 0, false}, ""};
    while (found.type->kind == TYPE_ARRAY || found.type->kind == TYPE_RECORD) {
        if (found.type->kind == TYPE_ARRAY) {
            found.type = found.type->element;
            found.byte += cell / found.type->cells * found.type->bytes;
            cell %= found.type->cells;
            continue;
        }
        const field *holder = field_at(found.type, cell);
        const size_t length = strlen(found.path);
        snprintf(found.path + length, sizeof found.path - length, ".%s", holder->name);
        found.stated = (stated){bounds_meet(found.stated.range, holder->stated.range),
                                holder->stated.terms ? holder->stated.terms : found.stated.terms,
                                found.stated.wraps || holder->stated.wraps};
        found.type = holder->type;
        found.byte += holder->byte;
        cell -= holder->cell;
    }
    found.stated.range = bounds_meet(found.stated.range, found.type->range);
    return found;
}
