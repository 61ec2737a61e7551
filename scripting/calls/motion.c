// `motion`, and the methods of what it returns.
#include <string.h>

#include "scripting/calls/calls.h"

#define MOTION "motion"
#define POSE_KEYS "name", "offset", "rotation"
#define FOLLOWER_KEYS "tool", POSE_KEYS, "rotate", "gripper"

// The readers name the command line's flags, such as --time-unit, which here are keys.
static void name_keys(char *message) {
    for (char *flag = message; (flag = strstr(flag, " --"));) {
        memmove(flag + 1, flag + 3, strlen(flag + 3) + 1);
        for (flag++; (*flag >= 'a' && *flag <= 'z') || *flag == '-'; flag++)
            if (*flag == '-') *flag = '_';
    }
}

static int call_motion(lua_State *lua) {
    static const char *const keys[] = {"file",  "format", "units",     "reference", "columns", "quaternion",
                                       "euler", "angles", "time_unit", "rate",      "max_gap", NULL};
    const tc_options options = tc_open_options(lua, 1, MOTION, keys);
    tc_motion_file_def def = tc_default_motion_file_def();
    const char *path = NULL;
    if (!tc_text_option(options, "file", &path)) tc_raise(lua, "motion needs file");
    const char **texts[] = {&def.format,     &def.units, &def.reference, &def.columns,
                            &def.quaternion, &def.euler, &def.angles,    &def.time_unit};
    for (size_t i = 0; i < TC_COUNT_OF(texts); i++) tc_text_option(options, keys[1 + i], texts[i]);
    if (tc_number_option(options, "rate", &def.rate) && def.rate == 0)
        tc_raise(lua, "motion: rate must be more than 0");
    if (tc_number_option(options, "max_gap", &def.max_gap) && def.max_gap == 0)
        tc_raise(lua, "motion: max_gap must be more than 0");
    path = tc_push_input_path(lua, path);
    // Trials are outside Lua's count of memory, so it would otherwise be in no hurry to free them.
    lua_gc(lua, LUA_GCCOLLECT);
    tc_trial **trial = lua_newuserdatauv(lua, sizeof(tc_trial *), 0);
    *trial = NULL;
    luaL_setmetatable(lua, MOTION);
    tc_world *world = tc_enter(lua);
    tc_error error;
    tc_enter_engine(lua);
    tc_status status = tc_trial_open(path, &def, trial, &error);
    if (status == TC_DAMAGED) status = TC_BAD_INPUT;
    if (status == TC_BAD_INPUT)
        name_keys(error.message + (strncmp(error.message, path, strlen(path)) == 0 ? strlen(path) : 0));
    if (status == TC_OK) status = tc_trial_note_warnings(world, *trial, &error);
    tc_leave(lua, MOTION, status, &error);
    return 1;
}

static tc_trial *self(lua_State *lua, const char *method) {
    tc_trial **trial = luaL_testudata(lua, 1, MOTION);
    if (!trial || !*trial) tc_raise(lua, "%s is a method: call it with a colon, as motion:%s(...)", method, method);
    return *trial;
}

static tc_polyline landmarks(tc_options options, const char *key) {
    const char *what = lua_pushfstring(options.lua, "register: %s", key);
    lua_getfield(options.lua, options.index, key);
    return tc_to_polyline(options.lua, -1, what);
}

static int method_register(lua_State *lua) {
    tc_trial *trial = self(lua, "register");
    const tc_options options = tc_open_options(lua, 2, "register", (const char *const[]){"from", "to", "scale", NULL});
    const tc_polyline from = landmarks(options, "from"), to = landmarks(options, "to");
    if (from.count != to.count) tc_raise(lua, "register: from has %d landmarks, and to has %d", from.count, to.count);
    bool may_scale = false;
    tc_boolean_option(options, "scale", &may_scale);
    tc_registration fit;
    tc_error error;
    tc_leave(lua, "register", tc_trial_register(trial, from.points, to.points, from.count, may_scale, &fit, &error),
             &error);
    lua_pushnumber(lua, fit.error);
    lua_pushnumber(lua, fit.scale);
    return 2;
}

static tc_follower pose_options(tc_options options) {
    tc_follower follower = tc_default_follower();
    tc_text_option(options, "name", &follower.name);
    tc_vec_option(options, "offset", &follower.offset);
    tc_rotation_option(options, "rotation", &follower.rotation);
    return follower;
}

static tc_follower follower_options(tc_options options) {
    lua_State *lua = options.lua;
    tc_follower follower = pose_options(options);
    tc_boolean_option(options, "rotate", &follower.rotate);
    lua_getfield(lua, options.index, "tool");
    follower.tool.id = tc_to_handle(lua, -1, TC_HANDLE_TOOL, "drive: tool");
    follower.has_gripper = tc_has_option(options, "gripper");
    const tc_options gripper = tc_nested_options(options, "gripper", (const char *const[]){"open", "shut", NULL});
    if (tc_number_option(gripper, "open", &follower.open) + tc_number_option(gripper, "shut", &follower.shut) < 2 &&
        follower.has_gripper)
        tc_raise(lua, "drive: gripper needs both open and shut");
    return follower;
}

static int list_followers(tc_options options, tc_follower followers[TC_MAX_MOTION_TOOLS]) {
    static const char *const keys[] = {FOLLOWER_KEYS, NULL};
    lua_State *lua = options.lua;
    for (const char *const *key = keys; *key; key++) tc_exclude_options(options, "tools", *key);
    const bool is_table = lua_getfield(lua, options.index, "tools") == LUA_TTABLE;
    const int list = lua_gettop(lua);
    const size_t count = is_table ? lua_rawlen(lua, list) : 0;
    if (count < 1 || count > TC_MAX_MOTION_TOOLS)
        tc_raise(lua, "drive: tools must be a list of 1 to %d, as { { tool = knife, name = \"left\" }, ... }",
                 TC_MAX_MOTION_TOOLS);
    for (int i = 0; i < (int)count; i++) {
        lua_rawgeti(lua, list, i + 1);
        followers[i] = follower_options(tc_open_options(lua, -1, "drive", keys));
    }
    return (int)count;
}

static int method_drive(lua_State *lua) {
    static const char *const keys[] = {FOLLOWER_KEYS, "tools", "from", "to", "approach", NULL};
    const tc_trial *trial = self(lua, "drive");
    const tc_options options = tc_open_options(lua, 2, "drive", keys);
    tc_follower followers[TC_MAX_MOTION_TOOLS];
    tc_drive_def def = tc_default_drive_def();
    def.followers = followers;
    def.follower_count = tc_has_option(options, "tools") ? list_followers(options, followers) : 1;
    if (!tc_has_option(options, "tools")) followers[0] = follower_options(options);
    tc_number_option(options, "from", &def.from);
    tc_number_option(options, "to", &def.to);
    tc_number_option(options, "approach", &def.approach);
    tc_world *world = tc_enter(lua);
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "drive", tc_trial_drive(world, trial, &def, &error), &error);
    return 0;
}

static int method_pose(lua_State *lua) {
    const tc_trial *trial = self(lua, "pose");
    const tc_options options = tc_open_options(lua, 2, "pose", (const char *const[]){"time", POSE_KEYS, NULL});
    const tc_follower follower = pose_options(options);
    double time = 0;
    tc_number_option(options, "time", &time);
    tc_vec position;
    tc_rotation rotation;
    tc_error error;
    tc_leave(lua, "pose", tc_trial_get_pose(trial, &follower, time, &position, &rotation, &error), &error);
    return tc_push_vec(lua, position) + tc_push_rotation(lua, rotation);
}

static int method_duration(lua_State *lua) {
    lua_pushnumber(lua, tc_trial_get_facts(self(lua, "duration")).duration);
    return 1;
}

static int method_tools(lua_State *lua) {
    const tc_trial *trial = self(lua, "tools");
    lua_newtable(lua);
    tc_trial_tool tool;
    for (int i = 0; tc_trial_get_tool(trial, i, &tool); i++) {
        lua_pushstring(lua, tool.name);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int index_motion(lua_State *lua) { return tc_find_method(lua, lua_upvalueindex(1), MOTION); }

static int show_motion(lua_State *lua) {
    lua_pushliteral(lua, MOTION);
    return 1;
}

static int close_motion(lua_State *lua) {
    tc_trial **trial = lua_touserdata(lua, 1);
    tc_trial_close(*trial);
    *trial = NULL;
    return 0;
}

void tc_open_motion(lua_State *lua) {
    static const luaL_Reg methods[] = {{"register", method_register}, {"drive", method_drive}, {"pose", method_pose},
                                       {"duration", method_duration}, {"tools", method_tools}, {NULL, NULL}};
    static const luaL_Reg events[] = {
        {"__index", index_motion}, {"__tostring", show_motion}, {"__gc", close_motion}, {NULL, NULL}};
    luaL_newmetatable(lua, MOTION);
    luaL_newlib(lua, methods);
    luaL_setfuncs(lua, events, 1);
    lua_pushliteral(lua, MOTION);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
    lua_register(lua, MOTION, call_motion);
}
