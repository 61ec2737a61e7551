// The methods that only a needle has.
#include "scripting/calls/calls.h"

static tc_fabric_id self(lua_State *lua, const char *method) {
    return (tc_fabric_id){tc_self(lua, TC_HANDLE_FABRIC, method)};
}

static tc_needle_info info_of(lua_State *lua, const char *method) {
    const tc_fabric_id needle = self(lua, method);
    tc_needle_info info;
    tc_error error;
    tc_leave(lua, method, tc_needle_get_info(tc_enter(lua), needle, &info, &error), &error);
    return info;
}

int tc_method_tip(lua_State *lua) { return tc_push_vec(lua, info_of(lua, "tip").tip); }
int tc_method_swage(lua_State *lua) { return tc_push_vec(lua, info_of(lua, "swage").swage); }
int tc_method_centre(lua_State *lua) { return tc_push_vec(lua, info_of(lua, "centre").centre); }
int tc_method_axis(lua_State *lua) { return tc_push_vec(lua, info_of(lua, "axis").axis); }
int tc_method_grip_point(lua_State *lua) { return tc_push_vec(lua, info_of(lua, "grip_point").grip_point); }

int tc_method_bites(lua_State *lua) {
    lua_pushinteger(lua, info_of(lua, "bites").bites);
    return 1;
}

int tc_method_is_inside(lua_State *lua) {
    lua_pushboolean(lua, info_of(lua, "is_inside").is_inside);
    return 1;
}

int tc_method_tip_force(lua_State *lua) {
    lua_pushnumber(lua, info_of(lua, "tip_force").tip_force);
    return 1;
}

int tc_method_track(lua_State *lua) {
    int count = info_of(lua, "track").eyelets;
    tc_track_eyelet *eyelets = lua_newuserdatauv(lua, (size_t)count * sizeof *eyelets, 0);
    tc_error error;
    tc_leave(lua, "track", tc_needle_get_track(tc_enter(lua), self(lua, "track"), eyelets, count, &count, &error),
             &error);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_newtable(lua);
        tc_set_handle_field(lua, "body", TC_HANDLE_TISSUE, eyelets[i].tissue.id);
        tc_set_vec_field(lua, "position", eyelets[i].position);
        tc_set_vec_field(lua, "force", eyelets[i].force);
        tc_set_integer_field(lua, "bite", eyelets[i].bite);
        lua_pushboolean(lua, eyelets[i].locked);
        lua_setfield(lua, -2, "locked");
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int set_lock(lua_State *lua, const char *method, bool is_locked) {
    const tc_fabric_id needle = self(lua, method);
    tc_error error;
    tc_leave(lua, method, tc_needle_lock(tc_enter(lua), needle, is_locked, &error), &error);
    return 0;
}

int tc_method_lock(lua_State *lua) { return set_lock(lua, "lock", true); }
int tc_method_unlock(lua_State *lua) { return set_lock(lua, "unlock", false); }
