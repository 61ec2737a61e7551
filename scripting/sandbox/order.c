// `pairs`, `next` and `table.sort` in an order that is the same in every process. Keys go numbers first, then strings,
// booleans, and then tables, functions and handles in the order that they were made.
#include <stdlib.h>
#include <string.h>

#include "scripting/sandbox/sandbox.h"

typedef enum key_class { KEY_NUMBER, KEY_STRING, KEY_BOOLEAN, KEY_OBJECT, KEY_HANDLE, KEY_UNORDERED } key_class;

typedef struct table_key {
    key_class class;
    lua_Number number;
    lua_Integer integer; // Also tells apart integers that are equal as floats.
    const char *text;
    size_t length;
    lua_Integer place; // In the list of keys.
} table_key;

static table_key describe_key(lua_State *lua, int index) {
    const int type = lua_type(lua, index);
    table_key key = {.class = KEY_UNORDERED, .text = ""};
    if (type == LUA_TNUMBER) {
        key = (table_key){KEY_NUMBER, lua_tonumber(lua, index), lua_tointeger(lua, index), "", 0, 0};
    } else if (type == LUA_TSTRING) {
        key.class = KEY_STRING;
        key.text = lua_tolstring(lua, index, &key.length);
    } else if (type == LUA_TBOOLEAN) {
        key.class = KEY_BOOLEAN;
        key.integer = lua_toboolean(lua, index);
    } else if (type == LUA_TTABLE || (type == LUA_TFUNCTION && !lua_iscfunction(lua, index))) {
        key.class = KEY_OBJECT;
        key.integer = (lua_Integer)tc_creation_order(lua_topointer(lua, index));
    } else if (type == LUA_TUSERDATA && lua_rawlen(lua, index) == sizeof(tc_handle)) {
        const tc_handle *handle = lua_touserdata(lua, index);
        key = (table_key){KEY_HANDLE, handle->kind, (lua_Integer)handle->era << 32 | handle->id, "", 0, 0};
    } else {
        tc_raise(lua, "a table with a vec, a coroutine or a built-in function as a key has no fixed order, so it "
                      "cannot be traversed");
    }
    return key;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second) {
    const table_key *a = first, *b = second;
    if (a->class != b->class) return ORDER(a->class, b->class);
    if (a->number != b->number) return ORDER(a->number, b->number);
    if (a->integer != b->integer) return ORDER(a->integer, b->integer);
    const int text = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return text != 0 ? text : ORDER(a->length, b->length);
}

int tc_ordered_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_settop(lua, 4); // The best key and value so far.
    const bool is_first = lua_isnil(lua, 2);
    const table_key after = is_first ? (table_key){0} : describe_key(lua, 2);
    table_key best = {.class = KEY_UNORDERED, .text = ""};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const table_key key = describe_key(lua, -2);
        if ((!is_first && compare_keys(&key, &after) <= 0) || compare_keys(&key, &best) > 0) continue;
        best = key;
        lua_copy(lua, -2, 3);
        lua_copy(lua, -1, 4);
    }
    return 2;
}

enum { TABLE = 1, KEYS, SORTED, VISITED };

static int iterate(lua_State *lua) {
    const table_key *keys = lua_touserdata(lua, lua_upvalueindex(SORTED));
    const lua_Integer count = (lua_Integer)(lua_rawlen(lua, lua_upvalueindex(SORTED)) / sizeof *keys);
    for (lua_Integer next = lua_tointeger(lua, lua_upvalueindex(VISITED)); next < count; lua_pop(lua, 2)) {
        lua_rawgeti(lua, lua_upvalueindex(KEYS), keys[next++].place);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(TABLE)) == LUA_TNIL) continue;
        lua_pushinteger(lua, next);
        lua_replace(lua, lua_upvalueindex(VISITED));
        return 2;
    }
    lua_pushnil(lua);
    return 1;
}

int tc_ordered_pairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, TABLE);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, TABLE);) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, KEYS, ++count);
    }
    table_key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer place = 1; place <= count; place++) {
        lua_rawgeti(lua, KEYS, place);
        keys[place - 1] = describe_key(lua, -1);
        keys[place - 1].place = place;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, iterate, VISITED);
    return 1;
}

enum { LIST = 1, COMPARISON, SPARE };

// Whether the value on top of the stack belongs before the one under it.
static bool top_comes_first(lua_State *lua) {
    if (lua_isnil(lua, COMPARISON)) return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, COMPARISON);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    const bool answer = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return answer;
}

static void merge_runs(lua_State *lua, lua_Integer first, lua_Integer middle, lua_Integer end) {
    for (lua_Integer i = first; i < middle; i++) {
        lua_geti(lua, LIST, i);
        lua_rawseti(lua, SPARE, i - first + 1);
    }
    for (lua_Integer left = first, right = middle, place = first; left < middle; place++) {
        lua_rawgeti(lua, SPARE, left - first + 1);
        if (right < end) lua_geti(lua, LIST, right);
        const bool takes_right = right < end && top_comes_first(lua);
        if (!takes_right) lua_settop(lua, SPARE + 1);
        lua_seti(lua, LIST, place);
        lua_settop(lua, SPARE);
        right += takes_right;
        left += !takes_right;
    }
}

int tc_stable_sort(lua_State *lua) {
    tc_check_halt(lua);
    luaL_checktype(lua, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(lua, COMPARISON)) luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    const lua_Integer count = luaL_len(lua, LIST);
    luaL_argcheck(lua, count < INT32_MAX, LIST, "array too big");
    lua_settop(lua, COMPARISON);
    lua_newtable(lua);
    for (lua_Integer width = 1; width < count; width *= 2)
        for (lua_Integer first = 1; first + width <= count; first += 2 * width)
            merge_runs(lua, first, first + width, first + 2 * width <= count ? first + 2 * width : count + 1);
    return 0;
}
