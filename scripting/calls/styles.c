// A fabric's traits and settings as a script gives them. Their forms are checked by the API, as a preset's are.
#include <string.h>

#include "scripting/calls/calls.h"

static int count_keys(void) {
    int count = 0;
    while (tc_property_key(count)) count++;
    return count;
}

static bool is_chosen(const char *key, tc_key_choice choice) { return choice != TC_SETTINGS_ONLY || !tc_is_trait(key); }

const char *const *tc_push_style_keys(lua_State *lua, const char *const *keys, tc_key_choice choice) {
    int count = 0;
    while (keys[count]) count++;
    const char **all = lua_newuserdatauv(lua, (size_t)(count + count_keys() + 1) * sizeof *all, 0);
    memcpy(all, keys, (size_t)count * sizeof *all);
    for (int i = 0; tc_property_key(i); i++)
        if (is_chosen(tc_property_key(i), choice)) all[count++] = tc_property_key(i);
    all[count] = NULL;
    return all;
}

static double item_number(lua_State *lua, int list, lua_Integer item, const char *what) {
    if (!lua_istable(lua, list) || lua_rawgeti(lua, list, item) != LUA_TNUMBER)
        tc_raise(lua, "%s: a list must be all numbers, or all { depth, value } pairs", what);
    const double number = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return number;
}

static void read_list(lua_State *lua, int list, const char *what, tc_property *property) {
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, list); lua_pop(lua, 1)) count++;
    const bool has_pairs = lua_rawgeti(lua, list, 1) == LUA_TTABLE;
    double *numbers = lua_newuserdatauv(lua, 2 * (size_t)count * sizeof *numbers, 0);
    property->type = has_pairs ? TC_PROPERTY_PAIRS : TC_PROPERTY_LIST;
    property->count = count;
    property->list = numbers;
    for (int i = 1; i <= count; i++) {
        if (!has_pairs) {
            *numbers++ = item_number(lua, list, i, what);
            continue;
        }
        lua_rawgeti(lua, list, i);
        *numbers++ = item_number(lua, -1, 1, what);
        *numbers++ = item_number(lua, -1, 2, what);
        if (lua_rawlen(lua, -1) != 2) tc_raise(lua, "%s: pair %d must be { depth, value }", what, i);
        lua_pop(lua, 1);
    }
}

static bool is_named_vector(lua_State *lua, int index) {
    if (luaL_testudata(lua, index, "vec")) return true;
    lua_pushliteral(lua, "x");
    return lua_istable(lua, index) && lua_rawget(lua, index) != LUA_TNIL;
}

// The value is on top of the stack. Whatever it points to is left there too.
static tc_property read_property(tc_options options, const char *key) {
    lua_State *lua = options.lua;
    const int value = lua_gettop(lua), type = lua_type(lua, value);
    const char *what = lua_pushfstring(lua, "%s: %s", options.call, key);
    tc_property property = {.key = key, .type = TC_PROPERTY_TEXT};
    if (type == LUA_TNUMBER) {
        property = (tc_property){.key = key, .number = lua_tonumber(lua, value)};
    } else if (type == LUA_TBOOLEAN) {
        property = (tc_property){.key = key, .number = lua_toboolean(lua, value), .type = TC_PROPERTY_SWITCH};
    } else if (type == LUA_TSTRING) {
        property.text = tc_to_text(lua, value, what);
    } else if (tc_is_handle(lua, value, TC_HANDLE_TOOL)) {
        property.type = TC_PROPERTY_TOOL;
        property.tool.id = tc_to_handle(lua, value, TC_HANDLE_TOOL, what);
    } else if (is_named_vector(lua, value)) {
        const tc_vec vector = tc_to_vec(lua, value, what);
        const double parts[] = {vector.x, vector.y, vector.z};
        property = (tc_property){.key = key, .type = TC_PROPERTY_LIST, .count = 3};
        property.list = memcpy(lua_newuserdatauv(lua, sizeof parts, 0), parts, sizeof parts);
    } else if (type == LUA_TTABLE) {
        read_list(lua, value, what, &property);
    }
    return property;
}

void tc_style_options(tc_options options, tc_key_choice choice, tc_style *style) {
    lua_State *lua = options.lua;
    if (tc_text_option(options, "preset", &style->preset) && strpbrk(style->preset, "./"))
        style->preset = tc_push_input_path(lua, style->preset);
    tc_property *all = lua_newuserdatauv(lua, (size_t)(style->property_count + count_keys()) * sizeof *all, 0);
    for (int i = 0; i < style->property_count; i++) all[i] = style->properties[i];
    style->properties = all;
    for (int i = 0; tc_property_key(i); i++) {
        const char *key = tc_property_key(i);
        if (!is_chosen(key, choice) || !tc_has_option(options, key)) continue;
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        lua_getfield(lua, options.index, key);
        all[style->property_count++] = read_property(options, key);
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
}
