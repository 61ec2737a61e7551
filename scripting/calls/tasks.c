// task{ ... } and recorded_task(...)
#include "scripting/calls/calls.h"

// Pushes the list under `key`, and room for an item of `size` bytes for each of its own.
static void *open_list(tc_options options, const char *key, size_t size, int *list, int *count) {
    lua_State *lua = options.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_getfield(lua, options.index, key);
    *list = lua_gettop(lua);
    *count = lua_istable(lua, *list) ? (int)lua_rawlen(lua, *list) : 0;
    lua_pushnil(lua);
    if (!lua_isnil(lua, *list) && (!lua_istable(lua, *list) || (*count == 0 && lua_next(lua, *list))))
        tc_raise(lua, "task: %s must be a list, as { first, second }", key);
    return lua_newuserdatauv(lua, (size_t)*count * size, 0);
}

static void read_hazards(tc_options options, tc_task_def *def) {
    lua_State *lua = options.lua;
    int list;
    tc_hazard *hazards = open_list(options, "avoid", sizeof *hazards, &list, &def->avoid_count);
    for (int i = 0; i < def->avoid_count; i++) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        hazards[i] = (tc_hazard){.name = lua_pushfstring(lua, "structure%d", i + 1)};
        hazards[i].has_shape = lua_rawgeti(lua, list, i + 1) == LUA_TTABLE;
        if (!hazards[i].has_shape) {
            hazards[i].name = tc_to_text(lua, -1, "task: a structure to avoid that is no shape");
            continue;
        }
        const tc_options shape =
            tc_open_options(lua, lua_gettop(lua), "task: avoid", (const char *const[]){TC_SHAPE_KEYS, "name", NULL});
        tc_text_option(shape, "name", &hazards[i].name);
        hazards[i].shape = tc_shape_options(shape);
    }
    def->avoid = hazards;
}

static void read_tools(tc_options options, tc_task_def *def) {
    int list;
    tc_tool *tools = open_list(options, "tools", sizeof *tools, &list, &def->tool_count);
    for (int i = 0; i < def->tool_count; i++) {
        lua_rawgeti(options.lua, list, i + 1);
        tools[i].id = tc_to_handle(options.lua, -1, TC_HANDLE_TOOL, "task: each of tools");
        lua_pop(options.lua, 1);
    }
    def->tools = tools;
}

static int call_task(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_options options = tc_open_options(lua, 1, "task",
                                               (const char *const[]){"name", "line", "marks", "up", "avoid", "lesion",
                                                                     "tools", "start", "rubric", "synthetic", NULL});
    tc_task_def def = tc_default_task_def();
    tc_text_option(options, "name", &def.name);
    tc_text_option(options, "lesion", &def.lesion);
    tc_vec_option(options, "up", &def.up);
    tc_number_option(options, "start", &def.start);
    tc_boolean_option(options, "synthetic", &def.synthetic);
    if (tc_text_option(options, "rubric", &def.rubric)) def.rubric = tc_push_input_path(lua, def.rubric);
    if (lua_getfield(lua, options.index, "line") != LUA_TNIL) def.line = tc_to_polyline(lua, -1, "task: line");
    if (lua_getfield(lua, options.index, "marks") != LUA_TNIL) def.marks = tc_to_polyline(lua, -1, "task: marks");
    read_hazards(options, &def);
    read_tools(options, &def);
    tc_error error;
    tc_leave(lua, "task", tc_task_set(world, &def, &error), &error);
    return 0;
}

static int call_recorded_task(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const char *task = tc_to_text(lua, 1, "recorded_task: the task");
    const char *rubric = lua_isnoneornil(lua, 2) ? NULL : tc_to_text(lua, 2, "recorded_task: the rubric");
    tc_error error;
    tc_leave(lua, "recorded_task", tc_task_set_recorded(world, task, rubric, &error), &error);
    return 0;
}

void tc_open_tasks(lua_State *lua) {
    lua_register(lua, "task", call_task);
    lua_register(lua, "recorded_task", call_recorded_task);
}
