// A command as the call that makes it again.
#include <inttypes.h>

#include "api/exports/lua/calls.h"
#include "trocar.h"

enum { FIELD_INDENT = 2, LIST_INDENT = 4 };

// A flow's number is left out when it is the next, which adds one.
static bool is_said(const tc_lua_things *things, const tc_command *command, const tc_field_info *field) {
    const tc_spelling spelling = tc_spelling_of(command, field);
    if (spelling.form == TC_SPELT_AS_THING && spelling.thing == tc_thing_made_by(command->kind))
        return !tc_lua_makes_thing(things, command);
    if (spelling.form == TC_SPELT_AS_THING) return tc_command_value(command, field, 0) >= 0;
    // A zero that is a word, or a curve, would be missed.
    if (spelling.form == TC_SPELT_AS_CHOICE || spelling.form == TC_SPELT_AS_CURVE) return true;
    for (int i = 0; i < field->count; i++)
        if (tc_command_value(command, field, i) != tc_unsaid_value(field, i)) return true;
    return false;
}

tc_status tc_lua_survey_command(tc_lua_things *things, const tc_command *command, tc_error *error) {
    const tc_command_info *kind = &tc_command_kinds[command->kind];
    for (const tc_field_info *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        const tc_spelling spelling = tc_spelling_of(command, field);
        if (spelling.form != TC_SPELT_AS_THING || !is_said(things, command, field)) continue;
        const bool exists =
            tc_lua_add_thing(things, spelling.thing, tc_command_value(command, field, 0), &(tc_lua_phrase){0});
        if (!exists && spelling.thing == TC_THING_SNAPSHOT)
            return TC_FAIL(error, TC_DAMAGED, "it names a snapshot that was never taken");
    }
    return TC_OK;
}

// Unlike other lists, it may be too long for a line.
static void put_curve(tc_lua_text *text, tc_lua_phrase *phrase, const int64_t samples[TC_CURVE_SAMPLES], int bits) {
    for (int i = 0; i < TC_CURVE_SAMPLES; i++) {
        if (i == 0) tc_lua_add(phrase, "{");
        tc_lua_add_fixed(phrase, &samples[i], 1, bits);
        if (i + 1 == TC_CURVE_SAMPLES) tc_lua_add(phrase, "}");
        tc_lua_put_item(text, phrase, i == 0 ? FIELD_INDENT : LIST_INDENT);
        *phrase = (tc_lua_phrase){0};
    }
}

static void put_field(tc_lua_text *text, tc_lua_things *things, const tc_command *command, const tc_field_info *field) {
    const tc_spelling spelling = tc_spelling_of(command, field);
    int64_t values[TC_CURVE_SAMPLES] = {0};
    bool is_level = spelling.form == TC_SPELT_AS_CURVE;
    for (int i = 0; i < field->count; i++) {
        values[i] = tc_command_value(command, field, i);
        is_level &= values[i] == values[0];
    }
    tc_lua_phrase phrase = {0};
    tc_lua_add(&phrase, "%s = ", field->name);
    if (spelling.form == TC_SPELT_AS_CURVE && !is_level) {
        put_curve(text, &phrase, values, spelling.bits);
        return;
    }
    if (spelling.form == TC_SPELT_AS_SWITCH)
        tc_lua_add(&phrase, "true");
    else if (spelling.form == TC_SPELT_AS_CHOICE)
        tc_lua_add_name(&phrase, spelling.choices[values[0]]);
    else if (spelling.form == TC_SPELT_AS_COLOUR)
        tc_lua_add(&phrase, "0x%06" PRIX64, (uint64_t)(values[0] - tc_colour_offset(field)));
    else if (spelling.form != TC_SPELT_AS_THING || !tc_lua_add_thing(things, spelling.thing, values[0], &phrase))
        tc_lua_add_fixed(&phrase, values, is_level ? 1 : field->count, spelling.bits);
    tc_lua_put_item(text, &phrase, FIELD_INDENT);
}

static void put_triples(tc_lua_text *text, const char *key, const int32_t *triples, int32_t count, int bits) {
    tc_lua_put(text, key);
    tc_lua_put(text, count > 0 ? " = {\n    " : " = {");
    for (int32_t i = 0; i < count && text->bytes <= TC_MAX_SCENARIO_BYTES; i++) {
        int64_t values[3];
        for (int j = 0; j < 3; j++) values[j] = (int64_t)triples[3 * (size_t)i + (size_t)j] + (bits == 0);
        tc_lua_phrase phrase = {0};
        tc_lua_add_fixed(&phrase, values, 3, bits);
        if (i == 0)
            tc_lua_put(text, phrase.text);
        else
            tc_lua_put_item(text, &phrase, LIST_INDENT);
    }
    tc_lua_put(text, count > 0 ? "\n  }" : "}");
}

static void put_fields(tc_lua_text *text, tc_lua_things *things, const tc_command *command) {
    const tc_command_info *kind = &tc_command_kinds[command->kind];
    if (command->name && command->name[0] && tc_takes_name(command->kind)) {
        tc_lua_phrase phrase = {0};
        tc_lua_add(&phrase, "name = ");
        tc_lua_add_name(&phrase, command->name);
        tc_lua_put_item(text, &phrase, FIELD_INDENT);
    }
    for (const tc_field_info *field = kind->fields; field < kind->fields + kind->field_count; field++)
        if (is_said(things, command, field)) put_field(text, things, command, field);
    const tc_mesh *mesh = command->mesh;
    if (!mesh) return;
    put_triples(text, ",\n  mesh = { vertices", mesh->vertices[0], mesh->vertex_count, TC_MESH_BITS);
    put_triples(text, ", triangles", mesh->triangles[0], mesh->triangle_count, 0);
    tc_lua_put(text, " }");
}

void tc_lua_put_command(tc_lua_text *text, tc_lua_things *things, const tc_command *command) {
    tc_lua_phrase phrase = {0};
    tc_lua_add_assignment(things, command, &phrase);
    if (command->kind == TC_COMMAND_snapshot) {
        tc_lua_add(&phrase, "snapshot()\n");
    } else if (command->kind == TC_COMMAND_restore) {
        tc_lua_add(&phrase, "restore(");
        tc_lua_add_thing(things, TC_THING_SNAPSHOT, command->restore.id, &phrase);
        tc_lua_add(&phrase, ")\n");
    } else if (command->kind == TC_COMMAND_discard) {
        tc_lua_add_thing(things, TC_THING_SNAPSHOT, command->discard.id, &phrase);
        tc_lua_add(&phrase, ":discard()\n");
    } else {
        tc_lua_add(&phrase, "command{ \"%s\"", tc_command_kinds[command->kind].name);
        tc_lua_put(text, phrase.text);
        put_fields(text, things, command);
        phrase = (tc_lua_phrase){" }\n", 3};
    }
    tc_lua_put(text, phrase.text);
}
