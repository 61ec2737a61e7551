// Going back to an earlier state, and finding the things of a world that the scenario did not make.
#include "scripting/calls/calls.h"

// In the registry: for each snapshot's id, the values that the world's things then had.
static const char noted_handles[] = "handles of snapshots";

static int call_snapshot(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    if (lua_gettop(lua) > 0) tc_raise(lua, "snapshot takes no argument: keep what it returns, to give to restore");
    lua_getfield(lua, LUA_REGISTRYINDEX, noted_handles);
    tc_note_handles(lua, world);
    tc_snapshot snapshot = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "snapshot", tc_snapshot_take(world, &snapshot, &error), &error);
    lua_rawseti(lua, -2, snapshot.id);
    return tc_push_handle(lua, TC_HANDLE_SNAPSHOT, snapshot.id);
}

static int call_restore(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_snapshot snapshot = {tc_to_handle(lua, 1, TC_HANDLE_SNAPSHOT, "restore: its argument")};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "restore", tc_snapshot_restore(world, snapshot, &error), &error);
    lua_getfield(lua, LUA_REGISTRYINDEX, noted_handles);
    lua_rawgeti(lua, -1, snapshot.id);
    tc_recall_handles(lua);
    return 0;
}

static int method_discard(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_snapshot snapshot = {tc_self(lua, TC_HANDLE_SNAPSHOT, "discard")};
    tc_error error;
    tc_leave(lua, "discard", tc_snapshot_discard(world, snapshot, &error), &error);
    lua_getfield(lua, LUA_REGISTRYINDEX, noted_handles);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, snapshot.id);
    return 0;
}

static int call_find(lua_State *lua) {
    const tc_world *world = tc_enter(lua);
    const char *name = tc_to_text(lua, 1, "find: the name");
    const int32_t tissue = tc_tissue_named(world, name).id, tool = tc_tool_named(world, name).id,
                  fabric = tc_fabric_named(world, name).id;
    if (tissue) return tc_push_handle(lua, TC_HANDLE_TISSUE, tissue);
    if (tool) return tc_push_handle(lua, TC_HANDLE_TOOL, tool);
    if (fabric) return tc_push_handle(lua, TC_HANDLE_FABRIC, fabric);
    tc_raise(lua, "find: there is no tissue, tool or fabric named '%s': 'trocar info' lists a recording's", name);
}

void tc_open_snapshots(lua_State *lua) {
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, noted_handles);
    tc_define_handle(lua, TC_HANDLE_SNAPSHOT,
                     (const luaL_Reg[]){{"restore", call_restore}, {"discard", method_discard}, {NULL, NULL}});
    lua_register(lua, "snapshot", call_snapshot);
    lua_register(lua, "restore", call_restore);
    lua_register(lua, "find", call_find);
}
