// include(path), by which scenarios share code.
#include <stdlib.h>
#include <string.h>

#include "formats/file.h"
#include "scripting/calls/calls.h"

enum { LARGEST_FILE = 16 << 20 };

static int call_include(lua_State *lua) {
    tc_enter(lua);
    const char *name = tc_to_text(lua, 1, "include: the path"), *dot = strrchr(name, '.');
    if (!dot || strcmp(dot, ".lua") != 0) tc_raise(lua, "include: '%s' must end in .lua", name);
    const char *path = tc_push_input_path(lua, name), *chunk = lua_pushfstring(lua, "@%s", name);
    tc_file file;
    tc_error error;
    const tc_status status = tc_read_file(path, LARGEST_FILE, &file, &error);
    const int outcome = status == TC_OK ? luaL_loadbufferx(lua, file.bytes, file.size, chunk, "t") : LUA_OK;
    free(file.block);
    tc_leave(lua, "include", status, &error);
    if (outcome != LUA_OK) return lua_error(lua);
    const int below = lua_gettop(lua) - 1;
    lua_call(lua, 0, LUA_MULTRET);
    return lua_gettop(lua) - below;
}

void tc_open_include(lua_State *lua) { lua_register(lua, "include", call_include); }
