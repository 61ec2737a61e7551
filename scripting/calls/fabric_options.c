// What the calls that make fabrics share: lists of points, roots, pins and sampling.
#include <string.h>

#include "scripting/calls/calls.h"

int tc_list_length(lua_State *lua, int index) {
    const lua_Unsigned length = lua_rawlen(lua, index);
    return length < INT32_MAX ? (int)length : INT32_MAX;
}

tc_polyline tc_to_polyline(lua_State *lua, int index, const char *what) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!lua_istable(lua, index)) tc_raise(lua, "%s must be a list of points, as { {x, y, z}, ... }", what);
    const int count = tc_list_length(lua, index);
    const char *each = lua_pushfstring(lua, "%s: each point", what);
    tc_vec *points = lua_newuserdatauv(lua, (size_t)count * sizeof *points, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, index, i + 1);
        points[i] = tc_to_vec(lua, -1, each);
        lua_pop(lua, 1);
    }
    return (tc_polyline){points, count};
}

tc_target tc_to_target(lua_State *lua, int index, const char *what) {
    if (tc_is_handle(lua, index, TC_HANDLE_TOOL))
        return (tc_target){.tool = {tc_to_handle(lua, index, TC_HANDLE_TOOL, what)}};
    if (!tc_is_handle(lua, index, TC_HANDLE_POINT))
        tc_raise(lua, "%s must be a tool, a frame, or a material point, as body:point(position) makes", what);
    return (tc_target){.point = {tc_to_handle(lua, index, TC_HANDLE_POINT, what)}};
}

int32_t tc_to_id(lua_State *lua, int index, const char *what) {
    const double number = tc_to_number(lua, index, what);
    if (!(number >= -INT32_MAX && number <= INT32_MAX) || number != (int32_t)number)
        tc_raise(lua, "%s must be a whole number that counts from 1, or back from -1, not %f", what, number);
    return (int32_t)number;
}

static tc_pin_choice to_pin_choice(lua_State *lua, const char *what) {
    static const char *const names[] = {"root", "tip", "ends", "all", "corners", "edges"};
    const char *name = tc_to_text(lua, -1, what);
    for (size_t i = 0; i < TC_COUNT_OF(names); i++)
        if (strcmp(names[i], name) == 0) return (tc_pin_choice)(TC_PIN_ROOT + i);
    tc_raise(lua, "%s: there is no '%s': did you mean '%s'?", what, name,
             tc_nearest_name(name, names, TC_COUNT_OF(names), NULL));
}

static tc_pins pin_option(tc_options options) {
    lua_State *lua = options.lua;
    const char *what = lua_pushfstring(lua, "%s: pin", options.call);
    const int type = lua_getfield(lua, options.index, "pin"), list = lua_gettop(lua);
    if (!lua_toboolean(lua, list)) return (tc_pins){0};
    if (type == LUA_TSTRING) return (tc_pins){.choice = to_pin_choice(lua, what)};
    if (type != LUA_TTABLE)
        tc_raise(lua, "%s must be a word such as \"root\", a list of ids, or { min = ..., max = ... }", what);
    tc_pins pins = {.choice = TC_PIN_REGION, .count = tc_list_length(lua, list)};
    if (pins.count == 2 && lua_rawgeti(lua, list, 1) != LUA_TNUMBER) {
        pins.min = tc_to_vec(lua, -1, what);
        lua_rawgeti(lua, list, 2);
        pins.max = tc_to_vec(lua, -1, what);
    } else if (pins.count == 0) {
        const tc_options region = tc_open_options(lua, list, what, (const char *const[]){"min", "max", NULL});
        const int given = tc_vec_option(region, "min", &pins.min) + tc_vec_option(region, "max", &pins.max);
        if (given == 1) tc_raise(lua, "%s needs both min and max", what);
        if (given == 0) pins.choice = TC_PIN_NOTHING;
    } else {
        const char *each = lua_pushfstring(lua, "%s: an id", what);
        int32_t *ids = lua_newuserdatauv(lua, (size_t)pins.count * sizeof *ids, 0);
        for (int i = 0; i < pins.count; lua_pop(lua, 1), i++) {
            lua_rawgeti(lua, list, i + 1);
            ids[i] = tc_to_id(lua, -1, each);
        }
        pins = (tc_pins){.choice = TC_PIN_LIST, .particles = ids, .count = pins.count};
    }
    return pins;
}

tc_options tc_open_fabric_options(lua_State *lua, const char *call, const char *const *keys, tc_key_choice choice,
                                  tc_fabric_def *def) {
    lua_settop(lua, 1);
    const tc_options options = tc_open_options(lua, 1, call, tc_push_style_keys(lua, keys, choice));
    tc_text_option(options, "name", &def->name);
    const char *what = lua_pushfstring(lua, "%s: root", call);
    if (lua_getfield(lua, options.index, "root") != LUA_TNIL) def->root = tc_to_target(lua, -1, what);
    def->pins = pin_option(options);
    tc_style_options(options, choice, &def->style);
    return options;
}

// In C, zero would mean that it is not given.
tc_sampling tc_sampling_options(tc_options options) {
    tc_sampling sampling = {0};
    if (tc_whole_option(options, "particles", &sampling.particles) && sampling.particles == 0)
        tc_raise(options.lua, "%s: particles must be at least 2", options.call);
    if (tc_number_option(options, "spacing", &sampling.spacing) && sampling.spacing == 0)
        tc_raise(options.lua, "%s: spacing must be more than 0", options.call);
    return sampling;
}
