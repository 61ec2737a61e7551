// What a scenario may do, and for how long. Nothing that differs from process to process is left in its reach.
#pragma once

#include "scripting/state.h"

// limits.c
lua_State *tc_new_limited_state(tc_script *script);
// Which allocation made a table or a Lua function: an order that is the same in every process.
uint64_t tc_creation_order(const void *object);
// The first reason stands.
void tc_halt_script(tc_script *script, tc_halt reason);
// Notes the line, and raises an error if the script has been halted.
void tc_check_halt(lua_State *lua);
tc_status tc_describe_halt(const tc_script *script, int line, tc_error *error);
tc_status tc_start_watchdog(tc_script *script, tc_error *error);
void tc_stop_watchdog(tc_script *script);

// library.c
void tc_open_sandbox(lua_State *lua);
bool tc_is_withheld(const char *global);
// As `tostring` gives it, with no address in it.
const char *tc_push_text(lua_State *lua, int index);

// order.c
int tc_ordered_pairs(lua_State *lua);
int tc_ordered_next(lua_State *lua);
int tc_stable_sort(lua_State *lua);

// Every tissue, tool and point that a script holds is a userdata that starts with one of these.
typedef struct tc_handle {
    int32_t kind, id;
    int32_t era; // How many restores came before it. They can give its id to another.
} tc_handle;
