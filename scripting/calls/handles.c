// The world's things as Lua values.
#include "scripting/calls/calls.h"

static const char *const kind_names[] = {[TC_HANDLE_TISSUE] = "tissue",
                                         [TC_HANDLE_TOOL] = "tool",
                                         [TC_HANDLE_POINT] = "point",
                                         [TC_HANDLE_STITCH] = "stitch",
                                         [TC_HANDLE_ATTACHMENT] = "attachment",
                                         [TC_HANDLE_FABRIC] = "fabric",
                                         [TC_HANDLE_FLOW] = "flow",
                                         [TC_HANDLE_SNAPSHOT] = "snapshot"};

int tc_find_method(lua_State *lua, int methods, const char *owner) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, methods) != LUA_TNIL) return 1;
    const char *key = tc_push_text(lua, 2);
    tc_raise(lua, "%s %s has no '%s': did you mean '%s'?", owner[0] == 'a' ? "an" : "a", owner, key,
             tc_push_nearest_key(lua, methods, key, NULL));
}

static int index_handle(lua_State *lua) {
    return tc_find_method(lua, lua_upvalueindex(1), kind_names[((tc_handle *)lua_touserdata(lua, 1))->kind]);
}

static int show_handle(lua_State *lua) {
    const tc_handle *handle = lua_touserdata(lua, 1);
    lua_pushfstring(lua, "%s %d", kind_names[handle->kind], (int)handle->id);
    return 1;
}

void tc_define_handle(lua_State *lua, tc_handle_kind kind, const luaL_Reg *methods) {
    luaL_newmetatable(lua, kind_names[kind]);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushcclosure(lua, index_handle, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, show_handle);
    lua_setfield(lua, -2, "__tostring");
    // Hidden, so that the two functions above are only ever given a handle.
    lua_pushstring(lua, kind_names[kind]);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

int tc_push_handle(lua_State *lua, tc_handle_kind kind, int32_t id) {
    luaL_checkstack(lua, 4, NULL);
    luaL_getmetatable(lua, kind_names[kind]);
    if (lua_rawgeti(lua, -1, id) == LUA_TNIL) {
        lua_pop(lua, 1);
        *(tc_handle *)lua_newuserdatauv(lua, sizeof(tc_handle), 0) =
            (tc_handle){(int32_t)kind, id, kind == TC_HANDLE_POINT ? 0 : tc_script_of(lua)->restores};
        luaL_setmetatable(lua, kind_names[kind]);
        if (kind != TC_HANDLE_POINT) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, id);
        }
    }
    lua_remove(lua, -2);
    return 1;
}

static int32_t id_of(lua_State *lua, const tc_handle *handle) {
    if (handle->kind == TC_HANDLE_POINT || handle->era == tc_script_of(lua)->restores) return handle->id;
    luaL_checkstack(lua, 2, NULL);
    luaL_getmetatable(lua, kind_names[handle->kind]);
    lua_rawgeti(lua, -1, handle->id);
    if (lua_touserdata(lua, -1) != handle)
        tc_raise(lua, "that %s is gone: it was made after the snapshot that was restored", kind_names[handle->kind]);
    lua_pop(lua, 2);
    return handle->id;
}

static const tc_handle_kind reused_kinds[] = {TC_HANDLE_TISSUE,     TC_HANDLE_TOOL,   TC_HANDLE_STITCH,
                                              TC_HANDLE_ATTACHMENT, TC_HANDLE_FABRIC, TC_HANDLE_FLOW};
enum { REUSED_KINDS = TC_COUNT_OF(reused_kinds) };

void tc_note_handles(lua_State *lua, const tc_world *world) {
    const tc_world_stats stats = tc_world_get_stats(world);
    const int32_t counts[REUSED_KINDS] = {stats.tissues, stats.tools,   stats.ties,
                                          stats.ties,    stats.fabrics, stats.flows};
    lua_createtable(lua, REUSED_KINDS, 0);
    for (int i = 0; i < REUSED_KINDS; i++) {
        lua_createtable(lua, counts[i], 0);
        for (int32_t id = 1; id <= counts[i]; id++) {
            tc_push_handle(lua, reused_kinds[i], id);
            lua_rawseti(lua, -2, id);
        }
        lua_rawseti(lua, -2, i + 1);
    }
}

void tc_recall_handles(lua_State *lua) {
    tc_script_of(lua)->restores++;
    for (int i = 0; i < REUSED_KINDS; i++) {
        lua_rawgeti(lua, -1, i + 1);
        luaL_getmetatable(lua, kind_names[reused_kinds[i]]);
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            if (!lua_isinteger(lua, -2)) continue;
            lua_pushnil(lua);
            lua_rawseti(lua, -4, lua_tointeger(lua, -3));
        }
        for (lua_Integer id = 1; lua_rawgeti(lua, -2, id) != LUA_TNIL; id++) lua_rawseti(lua, -2, id);
        lua_pop(lua, 3);
    }
}

int32_t tc_self(lua_State *lua, tc_handle_kind kind, const char *method) {
    const tc_handle *handle = luaL_testudata(lua, 1, kind_names[kind]);
    if (!handle) tc_raise(lua, "%s is a method: call it with a colon, as %s:%s(...)", method, kind_names[kind], method);
    return id_of(lua, handle);
}

int32_t tc_to_handle(lua_State *lua, int index, tc_handle_kind kind, const char *what) {
    const tc_handle *handle = luaL_testudata(lua, index, kind_names[kind]);
    if (handle) return id_of(lua, handle);
    const char *hint = kind == TC_HANDLE_POINT ? ", as body:point(position) makes" : "";
    tc_raise(lua, "%s must be a %s%s, not %s", what, kind_names[kind], hint,
             lua_isnoneornil(lua, index)                              ? "missing"
             : luaL_getmetafield(lua, index, "__name") == LUA_TSTRING ? lua_tostring(lua, -1)
                                                                      : luaL_typename(lua, index));
}

bool tc_is_handle(lua_State *lua, int index, tc_handle_kind kind) {
    return luaL_testudata(lua, index, kind_names[kind]) != NULL;
}

void tc_set_handle_field(lua_State *lua, const char *key, tc_handle_kind kind, int32_t id) {
    if (id == 0) return;
    tc_push_handle(lua, kind, id);
    lua_setfield(lua, -2, key);
}
