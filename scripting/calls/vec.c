// The `vec` type. Wherever one is taken, so is {x, y, z}, with or without the names.
#include <string.h>

#include "api/vectors.h"
#include "scripting/calls/calls.h"

#define VEC "vec"

int tc_push_vec(lua_State *lua, tc_vec value) {
    *(tc_vec *)lua_newuserdatauv(lua, sizeof value, 0) = value;
    luaL_setmetatable(lua, VEC);
    return 1;
}

void tc_set_vec_field(lua_State *lua, const char *key, tc_vec value) {
    tc_push_vec(lua, value);
    lua_setfield(lua, -2, key);
}

// The part that the key at `index` names, or NULL.
static double *part_of(lua_State *lua, tc_vec *value, int index) {
    double *parts[] = {&value->x, &value->y, &value->z};
    lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    if (lua_type(lua, index) == LUA_TSTRING && lua_rawlen(lua, index) == 1)
        number = lua_tostring(lua, index)[0] - 'x' + 1;
    return number >= 1 && number <= 3 ? parts[number - 1] : NULL;
}

tc_vec tc_to_vec(lua_State *lua, int index, const char *what) {
    index = lua_absindex(lua, index);
    const tc_vec *given = luaL_testudata(lua, index, VEC);
    if (given) return *given;
    tc_vec value = {0};
    int named = 0, listed = 0, others = !lua_istable(lua, index);
    if (others == 0)
        for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
            double *part = part_of(lua, &value, -2);
            if (part && lua_type(lua, -1) == LUA_TNUMBER) {
                *part = lua_tonumber(lua, -1);
                ++*(lua_type(lua, -2) == LUA_TSTRING ? &named : &listed);
            } else {
                others++;
            }
        }
    if (others > 0 || named + listed != 3 || named * listed != 0)
        tc_raise(lua, "%s must be three numbers, as {x, y, z}", what);
    return value;
}

static tc_vec operand(lua_State *lua, int index) { return tc_to_vec(lua, index, "a vec's other operand"); }

static int push_number(lua_State *lua, double value) {
    lua_pushnumber(lua, value);
    return 1;
}

static int add(lua_State *lua) { return tc_push_vec(lua, tc_vec_add(operand(lua, 1), operand(lua, 2))); }
static int subtract(lua_State *lua) { return tc_push_vec(lua, tc_vec_sub(operand(lua, 1), operand(lua, 2))); }
static int negate(lua_State *lua) { return tc_push_vec(lua, tc_vec_scale(operand(lua, 1), -1)); }
static int length(lua_State *lua) {
    return push_number(lua, tc_vec_length(tc_to_vec(lua, 1, "what length is called on, with a colon,")));
}
static int dot(lua_State *lua) { return push_number(lua, tc_vec_dot(operand(lua, 1), operand(lua, 2))); }
static int cross(lua_State *lua) { return tc_push_vec(lua, tc_vec_cross(operand(lua, 1), operand(lua, 2))); }

static int multiply(lua_State *lua) {
    const int factor = lua_type(lua, 1) == LUA_TNUMBER ? 1 : 2;
    const double scale = tc_to_number(lua, factor, "what a vec is multiplied by");
    return tc_push_vec(lua, tc_vec_scale(operand(lua, 3 - factor), scale));
}

static int divide(lua_State *lua) {
    const double divisor = tc_to_number(lua, 2, "what a vec is divided by");
    const tc_vec value = operand(lua, 1);
    return tc_push_vec(lua, (tc_vec){value.x / divisor, value.y / divisor, value.z / divisor});
}

static int equals(lua_State *lua) {
    const tc_vec *a = luaL_testudata(lua, 1, VEC), *b = luaL_testudata(lua, 2, VEC);
    lua_pushboolean(lua, a && b && a->x == b->x && a->y == b->y && a->z == b->z);
    return 1;
}

static int show(lua_State *lua) {
    const tc_vec value = operand(lua, 1);
    lua_pushfstring(lua, "{%f, %f, %f}", value.x, value.y, value.z);
    return 1;
}

static int get(lua_State *lua) {
    const double *part = part_of(lua, luaL_checkudata(lua, 1, VEC), 2);
    if (part) return push_number(lua, *part);
    return lua_type(lua, 2) == LUA_TNUMBER ? 0 : tc_find_method(lua, lua_upvalueindex(1), VEC);
}

static int set(lua_State *lua) {
    double *part = part_of(lua, luaL_checkudata(lua, 1, VEC), 2);
    if (!part) tc_raise(lua, "a vec has only x, y and z");
    *part = tc_to_number(lua, 3, "a vec's part");
    return 0;
}

static int make(lua_State *lua) {
    if (lua_gettop(lua) == 1) return tc_push_vec(lua, tc_to_vec(lua, 1, "vec's argument"));
    tc_vec value;
    value.x = tc_to_number(lua, 1, "vec: x");
    value.y = tc_to_number(lua, 2, "vec: y");
    value.z = tc_to_number(lua, 3, "vec: z");
    return tc_push_vec(lua, value);
}

void tc_open_vec(lua_State *lua) {
    static const luaL_Reg methods[] = {{"length", length}, {"dot", dot}, {"cross", cross}, {NULL, NULL}};
    static const luaL_Reg operators[] = {
        {"__add", add},   {"__sub", subtract},  {"__unm", negate}, {"__mul", multiply}, {"__div", divide},
        {"__eq", equals}, {"__tostring", show}, {"__index", get},  {"__newindex", set}, {NULL, NULL}};
    luaL_newmetatable(lua, VEC);
    luaL_newlib(lua, methods);
    luaL_setfuncs(lua, operators, 1);
    lua_pushliteral(lua, VEC);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
    lua_register(lua, VEC, make);
}
