// Suggestions for mistyped keys of Lua tables.
#include "scripting/state.h"

const char *tc_push_nearest_key(lua_State *lua, int index, const char *word, int *distance) {
    index = lua_absindex(lua, index);
    const char *pair[2] = {NULL, NULL};
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) continue;
        pair[1] = lua_tostring(lua, -2);
        if (!pair[0]) pair[0] = pair[1];
        pair[0] = tc_nearest_name(word, pair, 2, distance);
    }
    return lua_pushstring(lua, pair[0]);
}
