// What a scenario calls each thing that its commands make: its name where that finds it, and otherwise a variable.
// The commands are followed twice, and the first time only finds which things need a variable.
#pragma once

#include "api/commands/fields.h"
#include "api/exports/lua/text.h"
#include "engine/list.h"

// It is ready when zeroed.
typedef struct tc_lua_things {
    TC_LIST(struct tc_lua_thing) all; // In the order made, whatever a restore has taken away.
    int32_t made;                     // So far, this time through.
    int32_t newest[TC_THING_KINDS];   // One more than a place in `all`, or 0 for none.
    int32_t variables[TC_THING_KINDS], locals;
} tc_lua_things;

// Between the two times. If some variables are to be in a table, it adds the line that makes that.
void tc_lua_rewind_things(tc_lua_things *things, tc_lua_phrase *phrase);
bool tc_lua_makes_thing(const tc_lua_things *things, const tc_command *command);
// Adds what the thing with that number in the recording is called now. It returns false if there is no such thing.
bool tc_lua_add_thing(tc_lua_things *things, tc_thing_kind kind, int64_t number, tc_lua_phrase *phrase);
// Adds the assignment, if what the command makes needs one. Only for the second time.
void tc_lua_add_assignment(tc_lua_things *things, const tc_command *command, tc_lua_phrase *phrase);
// After each command.
tc_status tc_lua_follow_command(tc_lua_things *things, const tc_command *command, tc_error *error);
