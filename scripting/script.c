#include "scripting/state.h"

#include <stdlib.h>
#include <string.h>

#include "scripting/calls/calls.h"
#include "scripting/sandbox/sandbox.h"

enum { MOST_EDITS_IN_A_TYPO = 2 };

int tc_current_line(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline > 0 && strcmp(frame.short_src, TC_CHUNK_NAME) == 0) return frame.currentline;
    }
    return 0;
}

void tc_raise(lua_State *lua, const char *format, ...) {
    lua_pushfstring(lua, TC_CHUNK_NAME ":%d: ", tc_current_line(lua));
    lua_Debug caller;
    if (lua_getstack(lua, 1, &caller) && lua_getinfo(lua, "Sl", &caller) && caller.source[0] == '@') {
        lua_pushfstring(lua, "%s:%d: ", caller.short_src, caller.currentline); // It is in an included file.
        lua_concat(lua, 2);
    }
    va_list values;
    va_start(values, format);
    lua_pushvfstring(lua, format, values);
    va_end(values);
    lua_concat(lua, 2);
    lua_error(lua);
    abort();
}

int tc_script_line(const tc_script *script) { return script->line; }

const tc_error *tc_script_refusal(const tc_script *script) {
    return script->refusal.status == TC_OK ? NULL : &script->refusal;
}

// Puts the script's path in place of the chunk's name, or in front of a message that has no place.
static tc_status report(const tc_script *script, const char *message, int line, tc_error *error) {
    if (strncmp(message, TC_CHUNK_NAME ":", sizeof TC_CHUNK_NAME) == 0)
        return TC_REFUSE(error, "%s:%s", script->def.path, message + sizeof TC_CHUNK_NAME);
    return TC_REFUSE(error, "%s:%d: %s", script->def.path, line, message);
}

static int prepare(lua_State *lua) {
    tc_script *script = tc_script_of(lua);
    tc_open_sandbox(lua);
    tc_open_calls(lua);
    script->thread = lua_newthread(lua);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    const char *source = script->def.source;
    if (source[0] == LUA_SIGNATURE[0] || memchr(source, '\0', script->def.size))
        return luaL_error(lua, "this is not a text file in UTF-8, as a scenario must be");
    const size_t shebang = source[0] == '#' ? strcspn(source, "\n") : 0;
    if (luaL_loadbufferx(lua, source + shebang, script->def.size - shebang, "=" TC_CHUNK_NAME, "t") != LUA_OK)
        return lua_error(lua);
    lua_xmove(lua, script->thread, 1);
    return 0;
}

tc_status tc_script_create(const tc_script_def *def, tc_script **result, tc_error *error) {
    tc_script *script = calloc(1, sizeof *script);
    if (!script) return TC_NO_MEMORY(error);
    script->def = *def;
    if (def->seconds == 0) script->def.seconds = TC_SCRIPT_SECONDS;
    script->lua = tc_new_limited_state(script);
    script->was_asked_for = calloc((size_t)def->setting_count + 1, sizeof(bool));
    tc_status status = script->lua && script->was_asked_for ? TC_OK : TC_NO_MEMORY(error);
    if (status == TC_OK) {
        lua_pushcfunction(script->lua, prepare);
        if (lua_pcall(script->lua, 0, 0, 0) != LUA_OK) status = report(script, lua_tostring(script->lua, -1), 1, error);
    }
    if (status == TC_OK) status = tc_check_settings(script, false, error);
    if (status == TC_OK)
        *result = script;
    else
        tc_script_destroy(script);
    return status;
}

void tc_script_destroy(tc_script *script) {
    if (!script) return;
    if (script->lua) lua_close(script->lua);
    free(script->was_asked_for);
    free(script);
}

// Takes the error's value and returns its text, with a suggestion if it is about a global that is not there.
static int explain(lua_State *lua) {
    const char *message = tc_push_text(lua, 1);
    static const char marker[] = "a nil value (global '";
    const char *name = strstr(message, marker);
    if (!name) return 1;
    name += sizeof marker - 1;
    name = lua_pushlstring(lua, name, strcspn(name, "'"));
    int edits = MOST_EDITS_IN_A_TYPO + 1;
    lua_pushglobaltable(lua);
    const char *nearest = tc_push_nearest_key(lua, -1, name, &edits);
    if (tc_is_withheld(name))
        lua_pushfstring(lua, "%s: scenarios are sandboxed, and have no '%s'", message, name);
    else if (edits <= MOST_EDITS_IN_A_TYPO && (size_t)edits * 2 < strlen(name))
        lua_pushfstring(lua, "%s: did you mean '%s'?", message, nearest);
    else
        lua_pushstring(lua, message);
    return 1;
}

// The scenario runs as a coroutine, whose stack is still there to be read after an error of any kind.
tc_status tc_script_run(tc_script *script, tc_world *world, tc_error *error) {
    script->world = world;
    TC_TRY(tc_start_watchdog(script, error));
    int results;
    const int outcome = lua_resume(script->thread, script->lua, 0, &results);
    const int line = outcome == LUA_OK ? script->line : tc_current_line(script->thread);
    if (outcome == LUA_ERRMEM || script->refused_bytes != 0) tc_halt_script(script, TC_HALT_MEMORY);
    const bool was_halted = script->halt != TC_HALT_NONE;
    const char *message = "a scenario cannot yield outside a coroutine";
    if (!was_halted && outcome != LUA_OK && outcome != LUA_YIELD) {
        lua_pushcfunction(script->lua, explain);
        lua_xmove(script->thread, script->lua, 1);
        message =
            lua_pcall(script->lua, 1, 1, 0) == LUA_OK ? lua_tostring(script->lua, -1) : "an error that cannot be shown";
    }
    tc_stop_watchdog(script);
    if (was_halted) return tc_describe_halt(script, line, error);
    return outcome == LUA_OK ? tc_check_settings(script, true, error) : report(script, message, line, error);
}
