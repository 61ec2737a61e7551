#include <math.h>
#include <string.h>

#include "scripting/calls/calls.h"

double tc_to_number(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TNUMBER)
        tc_raise(lua, "%s must be a number, not %s", what,
                 lua_isnone(lua, index) ? "missing" : luaL_typename(lua, index));
    return lua_tonumber(lua, index);
}

const char *tc_to_text(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TSTRING)
        tc_raise(lua, "%s must be a string, not %s", what,
                 lua_isnone(lua, index) ? "missing" : luaL_typename(lua, index));
    const char *text = lua_tostring(lua, index);
    if (strlen(text) != lua_rawlen(lua, index)) tc_raise(lua, "%s has a zero byte in it", what);
    return text;
}

void tc_set_number_field(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void tc_set_integer_field(lua_State *lua, const char *key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

tc_options tc_open_options(lua_State *lua, int index, const char *call, const char *const *keys) {
    if (lua_isnoneornil(lua, index)) {
        lua_newtable(lua);
        index = -1;
    }
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index))
        tc_raise(lua, "%s takes a table of named values, such as { %s = ... }, not a %s", call, keys[0],
                 luaL_typename(lua, index));
    int count = 0;
    while (keys[count]) count++;
    // Of several wrong keys, every run names the same one.
    const char *unknown = NULL;
    bool has_unnamed = false;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        has_unnamed |= !key;
        int known = 0;
        while (key && known < count && strcmp(keys[known], key) != 0) known++;
        if (key && known == count && (!unknown || strcmp(key, unknown) < 0)) unknown = key;
    }
    if (unknown)
        tc_raise(lua, "%s: unknown key '%s': did you mean '%s'?", call, unknown,
                 tc_nearest_name(unknown, keys, count, NULL));
    if (has_unnamed) tc_raise(lua, "%s: every value needs a name, as in { %s = ... }", call, keys[0]);
    return (tc_options){lua, index, call};
}

bool tc_has_option(tc_options options, const char *key) {
    const bool is_there = lua_getfield(options.lua, options.index, key) != LUA_TNIL;
    lua_pop(options.lua, 1);
    return is_there;
}

void tc_exclude_options(tc_options options, const char *first, const char *second) {
    if (tc_has_option(options, first) && tc_has_option(options, second))
        tc_raise(options.lua, "%s: give %s or %s, not both", options.call, first, second);
}

int tc_choose_option(tc_options options, const char *const *keys, int count) {
    for (int i = 0; i < count; i++) {
        if (!tc_has_option(options, keys[i])) continue;
        for (int other = i + 1; other < count; other++) tc_exclude_options(options, keys[i], keys[other]);
        return i;
    }
    for (int i = 0; i < count; i++)
        lua_pushfstring(options.lua, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", keys[i]);
    lua_concat(options.lua, count);
    tc_raise(options.lua, "%s needs %s", options.call, lua_tostring(options.lua, -1));
}

// Pushes the value's name and then the value, and returns the name, or NULL if it is absent. Both stay on the stack
// until the call returns, which keeps text alive.
static const char *push_option(tc_options options, const char *key) {
    luaL_checkstack(options.lua, LUA_MINSTACK, NULL);
    const char *what = lua_pushfstring(options.lua, "%s: %s", options.call, key);
    return lua_getfield(options.lua, options.index, key) != LUA_TNIL ? what : NULL;
}

bool tc_number_option(tc_options options, const char *key, double *value) {
    const char *what = push_option(options, key);
    if (what) *value = tc_to_number(options.lua, -1, what);
    return what;
}

bool tc_whole_option(tc_options options, const char *key, int *value) {
    double number;
    if (!tc_number_option(options, key, &number)) return false;
    if (isnan(number)) tc_raise(options.lua, "%s: %s is NaN (not a number)", options.call, key);
    if (number != floor(number))
        tc_raise(options.lua, "%s: %s must be a whole number, not %f", options.call, key, number);
    if (fabs(number) > INT32_MAX) tc_raise(options.lua, "%s: %s = %f is far past its limit", options.call, key, number);
    *value = (int)number;
    return true;
}

bool tc_boolean_option(tc_options options, const char *key, bool *value) {
    const char *what = push_option(options, key);
    if (what && !lua_isboolean(options.lua, -1))
        tc_raise(options.lua, "%s must be true or false, not a %s", what, luaL_typename(options.lua, -1));
    if (what) *value = lua_toboolean(options.lua, -1);
    return what;
}

bool tc_text_option(tc_options options, const char *key, const char **value) {
    const char *what = push_option(options, key);
    if (what) *value = tc_to_text(options.lua, -1, what);
    return what;
}

bool tc_vec_option(tc_options options, const char *key, tc_vec *value) {
    const char *what = push_option(options, key);
    if (what) *value = tc_to_vec(options.lua, -1, what);
    return what;
}

tc_options tc_nested_options(tc_options options, const char *key, const char *const *keys) {
    const char *what = push_option(options, key);
    return tc_open_options(options.lua, -1, what ? what : key, keys);
}

// Fills in both forms.
static bool read_rotation(tc_options outer, const char *key, tc_turn *turn, tc_rotation *rotation) {
    if (!tc_has_option(outer, key)) return false;
    const tc_options options =
        tc_nested_options(outer, key, (const char *const[]){"axis", "degrees", "w", "x", "y", "z", NULL});
    const int turn_parts =
        tc_vec_option(options, "axis", &turn->axis) + tc_number_option(options, "degrees", &turn->degrees);
    const int parts = tc_number_option(options, "w", &rotation->w) + tc_number_option(options, "x", &rotation->x) +
                      tc_number_option(options, "y", &rotation->y) + tc_number_option(options, "z", &rotation->z);
    if (turn_parts == 2 && parts == 0)
        *rotation = tc_rotation_of(*turn);
    else if (turn_parts == 0 && parts == 4)
        *turn = tc_turn_of(*rotation);
    else
        tc_raise(options.lua, "%s must be { axis = ..., degrees = ... } or { w = ..., x = ..., y = ..., z = ... }",
                 options.call);
    return true;
}

bool tc_turn_option(tc_options options, const char *key, tc_turn *value) {
    return read_rotation(options, key, value, &(tc_rotation){0});
}
bool tc_rotation_option(tc_options options, const char *key, tc_rotation *value) {
    return read_rotation(options, key, &(tc_turn){0}, value);
}
