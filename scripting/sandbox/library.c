// Lua's standard library, less what reaches outside or differs between processes.
#include <lualib.h>
#include <string.h>

#include "scripting/sandbox/sandbox.h"

static const char *const withheld[] = {"os",     "io",       "debug",          "package", "require",
                                       "dofile", "loadfile", "collectgarbage", "warn"};

bool tc_is_withheld(const char *global) {
    for (size_t i = 0; i < TC_COUNT_OF(withheld); i++)
        if (strcmp(global, withheld[i]) == 0) return true;
    return false;
}

static bool shows_address(lua_State *lua, int index) {
    if (lua_type(lua, index) < LUA_TTABLE) return false;
    if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) return true;
    lua_pop(lua, 1);
    return false;
}

const char *tc_push_text(lua_State *lua, int index) {
    return shows_address(lua, index) ? lua_pushstring(lua, luaL_typename(lua, index))
                                     : luaL_tolstring(lua, index, NULL);
}

static int text_of(lua_State *lua) {
    luaL_checkany(lua, 1);
    tc_push_text(lua, 1);
    return 1;
}

static int print(lua_State *lua) {
    tc_check_halt(lua);
    FILE *output = tc_script_of(lua)->def.output;
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        const char *text = tc_push_text(lua, i);
        fprintf(output, "%s%s", i > 1 ? "\t" : "", text);
        lua_pop(lua, 1);
    }
    fputc('\n', output);
    fflush(output);
    return 0;
}

// The wrappers below have the function that they replace as an upvalue.
static int call_original(lua_State *lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

// For calls that can run for ever, so that the watchdog knows the line.
static int note_line(lua_State *lua) {
    tc_check_halt(lua);
    return call_original(lua);
}

// A hook cannot run inside a handler for an error that a hook raised, so a halted script must not reach one.
static int guard_handler(lua_State *lua) {
    if (tc_script_of(lua)->halt != TC_HALT_NONE) return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

static int protected_call(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, guard_handler, 1);
    lua_replace(lua, 2);
    return call_original(lua);
}

static int format(lua_State *lua) {
    for (const char *next = strchr(luaL_checkstring(lua, 1), '%'); next; next = *next ? strchr(next + 1, '%') : NULL) {
        next += 1 + strspn(next + 1, "-+ #.0123456789");
        if (*next == 'p') tc_raise(lua, "format has no '%%p': an address differs from run to run");
    }
    for (int i = 2; i <= lua_gettop(lua); i++) {
        if (!shows_address(lua, i)) continue;
        tc_push_text(lua, i);
        lua_replace(lua, i);
    }
    return call_original(lua);
}

static int load_text(lua_State *lua) {
    if (lua_gettop(lua) < 3) lua_settop(lua, 3);
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return call_original(lua);
}

static int set_metatable(lua_State *lua) {
    static const char *const refused[] = {"__gc", "__mode"};
    for (size_t i = 0; i < TC_COUNT_OF(refused) && lua_istable(lua, 2); i++) {
        lua_pushstring(lua, refused[i]);
        if (lua_rawget(lua, 2) != LUA_TNIL)
            tc_raise(lua, "a metatable may not have %s: when garbage is collected differs from run to run", refused[i]);
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

static int seed_random(lua_State *lua) {
    if (lua_gettop(lua) == 0) lua_pushinteger(lua, tc_script_of(lua)->def.seed);
    // Lua's own needs its upvalue, so it is called through Lua.
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static const struct {
    const char *library, *name;
    lua_CFunction function; // NULL removes it.
} replacements[] = {
    {LUA_GNAME, "pairs", tc_ordered_pairs}, {LUA_GNAME, "next", tc_ordered_next},
    {LUA_GNAME, "tostring", text_of},       {LUA_GNAME, "print", print},
    {LUA_GNAME, "load", load_text},         {LUA_GNAME, "setmetatable", set_metatable},
    {LUA_GNAME, "xpcall", protected_call},  {"math", "randomseed", seed_random},
    {"string", "format", format},           {"string", "dump", NULL},
    {"string", "find", note_line},          {"string", "match", note_line},
    {"string", "gmatch", note_line},        {"string", "gsub", note_line},
    {"string", "rep", note_line},           {"table", "sort", tc_stable_sort},
    {"table", "move", note_line},           {"table", "insert", note_line},
    {"table", "remove", note_line},         {"table", "concat", note_line},
};

void tc_open_sandbox(lua_State *lua) {
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base}, {"coroutine", luaopen_coroutine},
                                         {"table", luaopen_table},  {"string", luaopen_string},
                                         {"math", luaopen_math},    {"utf8", luaopen_utf8}};
    const int top = lua_gettop(lua);
    for (size_t i = 0; i < TC_COUNT_OF(libraries); i++) luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    for (size_t i = 0; i < TC_COUNT_OF(withheld); i++) {
        lua_pushnil(lua);
        lua_setglobal(lua, withheld[i]);
    }
    for (size_t i = 0; i < TC_COUNT_OF(replacements); i++) {
        lua_getglobal(lua, replacements[i].library);
        if (replacements[i].function) {
            lua_getfield(lua, -1, replacements[i].name);
            lua_pushcclosure(lua, replacements[i].function, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, replacements[i].name);
        lua_pop(lua, 1);
    }
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_call(lua, 0, 0);
    lua_settop(lua, top);
}
