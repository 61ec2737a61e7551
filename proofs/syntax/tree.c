#include "proofs/syntax/tree.h"

#include <cJSON.h>
#include <stdio.h>

#include "kernels/error.h"

enum { MOST_DECLARATIONS = 1 << 16 };

// Clang names a file or a line only where it differs from the last that it named.
typedef struct reader {
    program *program;
    struct hsearch_data declarations;
    const char *file;
    int line, slots;
    node *unnamed; // The latest record or enumeration that has no tag.
} reader;

static const char *text_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static const char *keep(reader *self, const char *text) {
    return text ? arena_copy(&self->program->arena, text, strlen(text) + 1) : NULL;
}

static void follow_location(reader *self, const cJSON *location) {
    const cJSON *item;
    cJSON_ArrayForEach(item, location) {
        if (strcmp(item->string, "file") == 0) self->file = keep(self, item->valuestring);
        if (strcmp(item->string, "line") == 0) self->line = item->valueint;
        if (strstr(item->string, "Loc")) follow_location(self, item);
    }
}

static tc_i128 number_of(const char *text) {
    tc_u128 size = 0;
    for (const char *digit = text + (*text == '-'); *digit; digit++) size = 10 * size + (unsigned)(*digit - '0');
    return (tc_i128)(*text == '-' ? -size : size);
}

static node_kind kind_of(const char *spelling) {
#define MATCH(name, clangs) \
    if (strcmp(spelling, #clangs) == 0) return NODE_##name;
    NODE_KINDS(MATCH)
    return NODE_OTHER;
}

// An annotation's arguments are a least, a most and a number of terms, or there are none if the field wraps.
static stated statement_on(const node *declaration) {
    stated result = {no_bounds(), 0, false};
    for (int i = 0; i < declaration->count; i++) {
        const node *note = declaration->children[i];
        if (note->kind != NODE_ANNOTATION) continue;
        result.wraps |= note->count == 0;
        if (note->count == 0) continue;
        result.range = bounds_meet(result.range, (bounds){note->children[0]->number, note->children[1]->number});
        result.terms += note->children[2]->number;
    }
    return result;
}

static void declare_record(reader *self, const node *record) {
    field *fields = NEW_ARRAY(&self->program->arena, field, record->count);
    int count = 0;
    for (int i = 0; i < record->count; i++) {
        const node *child = record->children[i];
        if (child->kind != NODE_FIELD) continue;
        // The record stays unknown, and so is refused where it is used.
        if (!child->name || child->is_bit_field) return;
        fields[count++] = (field){.name = child->name, .type = child->type, .stated = statement_on(child)};
    }
    if (record->name && count > 0) define_record(&self->program->types, record->name, fields, count);
}

static void declare_enumeration(reader *self, node *enumeration) {
    bool is_signed = false;
    tc_i128 next = 0;
    for (int i = 0; i < enumeration->count; i++) {
        node *enumerator = enumeration->children[i];
        if (enumerator->kind != NODE_ENUMERATOR) continue;
        const node *given = enumerator->count > 0 ? enumerator->children[0] : NULL;
        if (given && given->kind == NODE_CONVERSION) given = given->children[0];
        enumerator->number = given && given->kind == NODE_CONSTANT ? given->number : next;
        next = enumerator->number + 1;
        is_signed |= enumerator->number < 0;
    }
    if (!is_signed || !enumeration->name) return;
    char name[256];
    snprintf(name, sizeof name, "enum %s", enumeration->name);
    name_type(&self->program->types, name, type_named(&self->program->types, "int"));
}

static void declare_tag(reader *self, node *tagged) {
    if (!tagged->name) self->unnamed = tagged;
    if (tagged->kind == NODE_RECORD) declare_record(self, tagged);
    if (tagged->kind == NODE_ENUMERATION) declare_enumeration(self, tagged);
}

// Clang spells a type that has no tag with the name that a typedef gives it.
static void name_the_unnamed(reader *self, const cJSON *json) {
    const cJSON *meaning = cJSON_GetObjectItemCaseSensitive(json, "type");
    const char *name = text_of(json, "name"), *plain = text_of(meaning, "desugaredQualType");
    if (!self->unnamed || !plain || strcmp(name, plain) != 0) return;
    self->unnamed->name = keep(self, name);
    declare_tag(self, self->unnamed);
    name_type(&self->program->types, name, type_named(&self->program->types, text_of(meaning, "qualType")));
}

static void declare(reader *self, node *made, const cJSON *json) {
    ENTRY *entry;
    if (made->kind == NODE_FUNCTION) self->slots = 0;
    if (made->kind == NODE_PARAMETER || made->kind == NODE_VARIABLE) made->slot = self->slots++;
    if (made->kind == NODE_FUNCTION || made->kind == NODE_PARAMETER || made->kind == NODE_VARIABLE ||
        made->kind == NODE_ENUMERATOR)
        TC_ASSERT(
            hsearch_r((ENTRY){(char *)keep(self, text_of(json, "id")), made}, ENTER, &entry, &self->declarations));
    const cJSON *named = cJSON_GetObjectItemCaseSensitive(json, "referencedDecl");
    if (!named) return;
    if (hsearch_r((ENTRY){(char *)text_of(named, "id"), NULL}, FIND, &entry, &self->declarations))
        made->declaration = entry->data;
    else // A built-in function has none.
        made->declaration =
            NEW(&self->program->arena, node, .kind = NODE_FUNCTION, .name = keep(self, text_of(named, "name")));
}

static const type *type_at(reader *self, const cJSON *json, const char *key) {
    const char *name = text_of(cJSON_GetObjectItemCaseSensitive(json, key), "qualType");
    const char *plain = text_of(cJSON_GetObjectItemCaseSensitive(json, key), "desugaredQualType");
    return name ? type_named(&self->program->types, plain ? plain : name) : NULL;
}

static void describe(reader *self, node *made, const cJSON *json) {
    const cJSON *range = cJSON_GetObjectItemCaseSensitive(json, "range");
    follow_location(self, cJSON_GetObjectItemCaseSensitive(json, "loc"));
    follow_location(self, cJSON_GetObjectItemCaseSensitive(range, "begin"));
    made->file = self->file;
    made->line = self->line;
    follow_location(self, cJSON_GetObjectItemCaseSensitive(range, "end"));
    made->kind = kind_of(made->spelling);
    if (made->kind == NODE_CONSTANT && !text_of(json, "value")) made->kind = NODE_BRACKETS;
    if (made->kind == NODE_TYPEDEF) name_the_unnamed(self, json);
    made->type = type_at(self, json, "type");
    made->working_type = type_at(self, json, made->kind == NODE_SIZE ? "argType" : "computeResultType");
    static const char *const names[] = {"name", "opcode", "castKind"};
    for (size_t i = 0; i < TC_COUNT_OF(names) && !made->name; i++) made->name = keep(self, text_of(json, names[i]));
    if (made->kind == NODE_NUMBER || made->kind == NODE_CONSTANT) made->number = number_of(text_of(json, "value"));
    if (made->kind == NODE_CHARACTER) made->number = cJSON_GetObjectItemCaseSensitive(json, "value")->valueint;
    const char *spelt = text_of(cJSON_GetObjectItemCaseSensitive(json, "type"), "qualType");
    made->is_const = spelt && strncmp(spelt, "const ", 6) == 0 && !strchr(spelt, '*');
    made->is_static = text_of(json, "storageClass") != NULL;
    made->is_bit_field = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(json, "isBitfield"));
    made->is_postfix = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(json, "isPostfix"));
    made->is_arrow = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(json, "isArrow"));
    const char *category = text_of(json, "valueCategory");
    made->is_object = category && strcmp(category, "lvalue") == 0;
}

static node *read_node(reader *self, const cJSON *json) {
    if (!text_of(json, "kind")) return NULL;
    node *made = NEW(&self->program->arena, node, .spelling = keep(self, text_of(json, "kind")));
    describe(self, made, json);
    declare(self, made, json);
    // A list that is too short for its array has its items after the filler.
    const cJSON *filled = cJSON_GetObjectItemCaseSensitive(json, "array_filler"), *child;
    const cJSON *children = filled ? filled : cJSON_GetObjectItemCaseSensitive(json, "inner");
    made->children = NEW_ARRAY(&self->program->arena, node *, cJSON_GetArraySize(children));
    cJSON_ArrayForEach(child, children) {
        node *next = read_node(self, child);
        if (!filled || child != filled->child) made->children[made->count++] = next;
    }
    if (made->kind == NODE_FUNCTION) made->slot = self->slots;
    if (made->kind == NODE_ENUMERATION || made->kind == NODE_RECORD) declare_tag(self, made);
    if (made->kind == NODE_TYPEDEF) name_type(&self->program->types, made->name, made->type);
    return made;
}

bool read_program(const char *path, program *result) {
    FILE *file = fopen(path, "r");
    if (!file) return false;
    char *text = NULL;
    size_t size;
    cJSON *json = getdelim(&text, &size, 0, file) > 0 ? cJSON_Parse(text) : NULL;
    free(text);
    fclose(file);
    if (!json) return false;
    obstack_init(&result->arena);
    open_types(&result->types, &result->arena);
    reader self = {.program = result};
    TC_ASSERT(hcreate_r(MOST_DECLARATIONS, &self.declarations));
    result->root = read_node(&self, json);
    hdestroy_r(&self.declarations);
    cJSON_Delete(json);
    return true;
}

node *body_of(const node *function) {
    for (int i = 0; i < function->count; i++)
        if (function->children[i]->kind == NODE_BLOCK) return function->children[i];
    return NULL;
}

const node *function_named(const program *self, const char *name) {
    for (int i = 0; i < self->root->count; i++) {
        const node *function = self->root->children[i];
        if (function->kind == NODE_FUNCTION && strcmp(function->name, name) == 0 && body_of(function)) return function;
    }
    return NULL;
}

node *bare(node *expression) {
    while (expression->kind == NODE_BRACKETS || expression->kind == NODE_CONVERSION)
        expression = expression->children[0];
    return expression;
}

bool is_kernel(const node *at) { return at->file && strstr(at->file, "kernels/"); }

bool is_shared_maths(const node *at) {
    return strstr(at->file, "kernels/maths/") || strstr(at->file, "kernels/lanes/");
}
