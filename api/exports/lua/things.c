#include "api/exports/lua/things.h"

#include <ctype.h>
#include <string.h>

// Lua allows 200, and whoever goes on from the last line needs some.
enum { MOST_LOCALS = 100 };

typedef struct tc_lua_thing {
    tc_thing_kind kind;
    int64_t number;
    char name[TC_NAME_SIZE];        // Empty if the engine chose it.
    int32_t before[TC_THING_KINDS]; // The newest of each kind when it was made.
    bool was_removed, needs_variable, is_local;
    int32_t variable;
} thing;

void tc_lua_rewind_things(tc_lua_things *things, tc_lua_phrase *phrase) {
    int32_t needed = 0;
    TC_EACH(thing, each, things->all) {
        each->was_removed = false;
        needed += each->needs_variable;
    }
    if (needed > MOST_LOCALS) tc_lua_add(phrase, "local made = {}\n");
    *things = (tc_lua_things){.all = things->all};
}

static thing *thing_at(const tc_lua_things *things, int32_t place) {
    return place > 0 ? &things->all.items[place - 1] : NULL;
}

static thing *find(const tc_lua_things *things, tc_thing_kind kind, int64_t number) {
    thing *each = thing_at(things, things->newest[kind]);
    while (each && each->number != number) each = thing_at(things, each->before[kind]);
    return each;
}

static int64_t next_number(const tc_lua_things *things, tc_thing_kind kind) {
    const thing *newest = thing_at(things, things->newest[kind]);
    return newest ? newest->number + 1 : 0;
}

bool tc_lua_makes_thing(const tc_lua_things *things, const tc_command *command) {
    if (command->kind == TC_COMMAND_set_flow) return command->set_flow.flow == next_number(things, TC_THING_FLOW);
    return tc_thing_made_by(command->kind) != TC_NO_THING;
}

// A name finds the newest thing that has it, and those that the engine chooses end in a digit.
static bool is_found_by_name(const tc_lua_things *things, const thing *wanted) {
    if (!wanted->name[0] || wanted->was_removed) return false;
    const bool may_be_chosen = isdigit((unsigned char)wanted->name[strlen(wanted->name) - 1]);
    for (const thing *each = thing_at(things, things->newest[wanted->kind]); each != wanted;
         each = thing_at(things, each->before[wanted->kind]))
        if (each->name[0] ? strcmp(each->name, wanted->name) == 0 : may_be_chosen) return false;
    return true;
}

static void add_variable(const thing *self, tc_lua_phrase *phrase) {
    tc_lua_add(phrase, "%s%s%d", self->is_local ? "" : "made.", tc_thing_names[self->kind], self->variable);
}

bool tc_lua_add_thing(tc_lua_things *things, tc_thing_kind kind, int64_t number, tc_lua_phrase *phrase) {
    thing *found = find(things, kind, number);
    if (!found) return false;
    if (is_found_by_name(things, found)) {
        tc_lua_add_name(phrase, found->name);
        return true;
    }
    found->needs_variable = true;
    add_variable(found, phrase);
    return true;
}

void tc_lua_add_assignment(tc_lua_things *things, const tc_command *command, tc_lua_phrase *phrase) {
    if (!tc_lua_makes_thing(things, command)) return;
    TC_ASSERT(things->made < things->all.count);
    thing *next = &things->all.items[things->made];
    if (!next->needs_variable) return;
    next->variable = ++things->variables[next->kind];
    next->is_local = things->locals++ < MOST_LOCALS;
    if (next->is_local) tc_lua_add(phrase, "local ");
    add_variable(next, phrase);
    tc_lua_add(phrase, " = ");
}

static tc_status make(tc_lua_things *things, const tc_command *command, tc_error *error) {
    const tc_thing_kind kind = tc_thing_made_by(command->kind);
    if (things->made == things->all.count) {
        thing made = {kind, .number = kind == TC_THING_SNAPSHOT ? command->snapshot.id : next_number(things, kind)};
        if (command->name && tc_takes_name(command->kind)) snprintf(made.name, sizeof made.name, "%s", command->name);
        memcpy(made.before, things->newest, sizeof made.before);
        TC_APPEND(things->all, error, made);
    }
    things->newest[kind] = ++things->made;
    return TC_OK;
}

tc_status tc_lua_follow_command(tc_lua_things *things, const tc_command *command, tc_error *error) {
    if (tc_lua_makes_thing(things, command)) return make(things, command, error);
    thing *removed = command->kind == TC_COMMAND_remove ? find(things, TC_THING_TOOL, command->remove.tool)
                     : command->kind == TC_COMMAND_remove_fabric
                         ? find(things, TC_THING_FABRIC, command->remove_fabric.fabric)
                         : NULL;
    // A restore may bring it back, but a variable is right either way.
    if (removed) removed->was_removed = true;
    const thing *snapshot =
        command->kind == TC_COMMAND_restore ? find(things, TC_THING_SNAPSHOT, command->restore.id) : NULL;
    for (int kind = 0; snapshot && kind < TC_THING_SNAPSHOT; kind++) things->newest[kind] = snapshot->before[kind];
    return TC_OK;
}
