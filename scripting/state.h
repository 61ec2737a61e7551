// The inside of a tc_script, shared by the sandbox and the calls.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <pthread.h>

#include "kernels/error.h"
#include "scripting/script.h"

// Lua shortens long file names, and a script could tell where it is from its own errors, so it knows itself by this.
#define TC_CHUNK_NAME "scenario"

typedef enum tc_halt { TC_HALT_NONE, TC_HALT_TIME, TC_HALT_MEMORY, TC_HALT_INTERRUPT, TC_HALT_WORLD } tc_halt;

struct tc_script {
    tc_script_def def;
    lua_State *lua, *thread;
    tc_world *world;
    tc_error failure; // The world's, with TC_HALT_WORLD.
    tc_error refusal; // The world's latest.

    // Once set, `halt` stays set, so that pcall cannot swallow it.
    _Atomic tc_halt halt;
    atomic_int line;
    atomic_bool is_in_engine, has_stepped, should_commit;
    int64_t steps_before_call;
    int32_t restores;
    lua_State *caller;      // Of the call into the engine, on which event handlers run.
    bool has_handler_error; // It is on top of that stack.
    bool *was_asked_for;    // For each setting.
    size_t bytes, refused_bytes;
    uint64_t allocations;

    pthread_t watchdog;
    clockid_t clock;
    pthread_mutex_t mutex;
    pthread_cond_t done_signal;
    bool is_done;
};

static inline tc_script *tc_script_of(lua_State *lua) {
    void *script;
    lua_getallocf(lua, &script);
    return script;
}

// The line that the scenario is at, or 0.
int tc_current_line(lua_State *lua);
// Raises an error that starts with the scenario's line. The format is lua_pushfstring's.
__attribute__((noreturn)) void tc_raise(lua_State *lua, const char *format, ...);
// Pushes and returns the key of the table at `index` that is most like `word`, or pushes nil.
const char *tc_push_nearest_key(lua_State *lua, int index, const char *word, int *distance);
