// capture(name, view). A table's values become the text that the command line takes, so both have the same checks.
#include "render/view.h"
#include "scripting/calls/calls.h"
#include "scripting/views.h"

enum { LONGEST_LIST = 16 };

// Pushes the list on top of the stack, with commas between its items.
static const char *push_joined(lua_State *lua, const tc_view_setting *setting, const char *what) {
    const int list = lua_gettop(lua);
    const lua_Unsigned length = lua_istable(lua, list) ? lua_rawlen(lua, list) : 0;
    if (!setting->names && length != (lua_Unsigned)setting->count)
        tc_raise(lua, "%s must be a list of %d numbers", what, setting->count);
    lua_pushnil(lua);
    if (setting->names && (!lua_istable(lua, list) || length > LONGEST_LIST || (length == 0 && lua_next(lua, list))))
        tc_raise(lua, "%s must be a name or a short list of names, such as { \"%s\" }", what, setting->names[0]);
    luaL_checkstack(lua, 2 * LONGEST_LIST + LUA_MINSTACK, NULL);
    const char *text = lua_pushliteral(lua, "");
    for (int i = 1; i <= (int)length; i++) {
        lua_rawgeti(lua, list, i);
        char number[32];
        if (!setting->names) snprintf(number, sizeof number, "%.15g", tc_to_number(lua, -1, what));
        text =
            lua_pushfstring(lua, "%s%s%s", text, i > 1 ? "," : "", setting->names ? tc_to_text(lua, -1, what) : number);
    }
    return text;
}

// The text lasts until the call returns.
static const char *setting_text(tc_options options, const tc_view_setting *setting) {
    lua_State *lua = options.lua;
    bool is_on;
    if (setting->type == TC_SETTING_SWITCH && tc_boolean_option(options, setting->key, &is_on))
        return setting->names[is_on];
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const char *what = lua_pushfstring(lua, "capture: %s", setting->key);
    const int type = lua_getfield(lua, options.index, setting->key);
    if (setting->type == TC_SETTING_CHOICE || (setting->names && type == LUA_TSTRING)) return tc_to_text(lua, -1, what);
    if (setting->names || setting->count == 2) return push_joined(lua, setting, what);
    char text[TC_SETTING_TEXT_SIZE];
    if (setting->count == 1) {
        snprintf(text, sizeof text, "%.15g", tc_to_number(lua, -1, what));
    } else {
        const tc_vec vector = tc_to_vec(lua, -1, what);
        snprintf(text, sizeof text, "%.15g,%.15g,%.15g", vector.x, vector.y, vector.z);
    }
    return lua_pushstring(lua, text);
}

static void set(lua_State *lua, tc_view *view, const char *key, const char *text) {
    tc_error error;
    if (tc_view_set_typed(view, key, text, &error) != TC_OK) tc_raise(lua, "capture: %s", error.message);
}

static tc_view read_view(lua_State *lua, int index) {
    tc_view view = tc_default_view();
    if (lua_type(lua, index) == LUA_TSTRING) {
        set(lua, &view, "view", tc_to_text(lua, index, "capture: the view"));
        return view;
    }
    const char *keys[TC_VIEW_SETTINGS + 1] = {0};
    for (int i = 0; i < TC_VIEW_SETTINGS; i++) keys[i] = tc_view_settings[i].key;
    const tc_options options = tc_open_options(lua, index, "capture", keys);
    tc_exclude_options(options, "view", "eye");
    for (int i = 0; i < TC_VIEW_SETTINGS; i++)
        if (tc_has_option(options, keys[i])) set(lua, &view, keys[i], setting_text(options, &tc_view_settings[i]));
    return view;
}

static int call_capture(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const char *name = tc_to_text(lua, 1, "capture: the name");
    const tc_view view = read_view(lua, 2);
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "capture", tc_capture(world, name, &view, &error), &error);
    return 0;
}

void tc_open_pictures(lua_State *lua) { lua_register(lua, "capture", call_capture); }
