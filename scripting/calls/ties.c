// `stitch` and `attach`, and their methods.
#include "scripting/calls/calls.h"

#define THREAD_KEYS "length", "speed", "max_tension"

static int32_t handle_option(tc_options options, const char *key, tc_handle_kind kind) {
    const char *what = lua_pushfstring(options.lua, "%s: %s", options.call, key);
    lua_getfield(options.lua, options.index, key);
    return tc_to_handle(options.lua, lua_gettop(options.lua), kind, what);
}

// Zero would mean no limit.
static void limit_option(tc_options options, const char *key, double *value) {
    if (tc_number_option(options, key, value) && *value == 0)
        tc_raise(options.lua, "%s: %s must be more than 0", options.call, key);
}

static void thread_options(tc_options options, tc_thread *thread) {
    if (tc_number_option(options, "length", &thread->length) && thread->length < 0)
        tc_raise(options.lua, "%s: length cannot be negative", options.call);
    tc_number_option(options, "speed", &thread->speed);
    limit_option(options, "max_tension", &thread->max_tension);
}

static int call_stitch(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "stitch", (const char *const[]){"from", "to", THREAD_KEYS, NULL});
    const tc_point from = {handle_option(options, "from", TC_HANDLE_POINT)},
                   to = {handle_option(options, "to", TC_HANDLE_POINT)};
    tc_thread thread = tc_default_thread();
    thread_options(options, &thread);
    tc_stitch stitch = {0};
    tc_error error;
    tc_leave(lua, "stitch", tc_stitch_create(tc_enter(lua), from, to, &thread, &stitch, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_STITCH, stitch.id);
}

static tc_stitch_state stitch_state(lua_State *lua, const char *method) {
    tc_world *world = tc_enter(lua);
    tc_stitch_state state;
    tc_error error;
    tc_leave(lua, method,
             tc_stitch_get_state(world, (tc_stitch){tc_self(lua, TC_HANDLE_STITCH, method)}, &state, &error), &error);
    return state;
}

static int stitch_tension(lua_State *lua) {
    lua_pushnumber(lua, stitch_state(lua, "tension").tension);
    return 1;
}

static int stitch_length(lua_State *lua) {
    lua_pushnumber(lua, stitch_state(lua, "length").length);
    return 1;
}

static int stitch_holding(lua_State *lua) {
    lua_pushboolean(lua, stitch_state(lua, "holding").holding);
    return 1;
}

static int stitch_set(lua_State *lua) {
    tc_thread thread = stitch_state(lua, "set").thread;
    thread_options(tc_open_options(lua, 2, "set", (const char *const[]){THREAD_KEYS, NULL}), &thread);
    tc_error error;
    tc_leave(lua, "set",
             tc_stitch_set(tc_enter(lua), (tc_stitch){tc_self(lua, TC_HANDLE_STITCH, "set")}, &thread, &error), &error);
    return 0;
}

static int end_stitch(lua_State *lua, const char *method, tc_status (*end)(tc_world *, tc_stitch, tc_error *)) {
    tc_world *world = tc_enter(lua);
    const tc_stitch stitch = {tc_self(lua, TC_HANDLE_STITCH, method)};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, method, end(world, stitch, &error), &error);
    return 0;
}

static int stitch_cut(lua_State *lua) { return end_stitch(lua, "cut", tc_stitch_cut); }
static int stitch_remove(lua_State *lua) { return end_stitch(lua, "remove", tc_stitch_remove); }

static int call_attach(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "attach", (const char *const[]){"point", "to", "compliance", "break_force", NULL});
    tc_attachment_def def = {.point = {handle_option(options, "point", TC_HANDLE_POINT)}};
    def.tool.id = handle_option(options, "to", TC_HANDLE_TOOL);
    tc_number_option(options, "compliance", &def.compliance);
    limit_option(options, "break_force", &def.break_force);
    tc_attachment attachment = {0};
    tc_error error;
    tc_leave(lua, "attach", tc_attachment_create(tc_enter(lua), &def, &attachment, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_ATTACHMENT, attachment.id);
}

static void read_attachment(lua_State *lua, const char *method, tc_vec *force, bool *holding) {
    tc_world *world = tc_enter(lua);
    const tc_attachment attachment = {tc_self(lua, TC_HANDLE_ATTACHMENT, method)};
    tc_error error;
    tc_leave(lua, method, tc_attachment_get_force(world, attachment, force, holding, &error), &error);
}

static int attachment_force(lua_State *lua) {
    tc_vec force;
    read_attachment(lua, "force", &force, NULL);
    return tc_push_vec(lua, force);
}

static int attachment_holding(lua_State *lua) {
    bool holding = false;
    read_attachment(lua, "holding", NULL, &holding);
    lua_pushboolean(lua, holding);
    return 1;
}

static int attachment_release(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_attachment attachment = {tc_self(lua, TC_HANDLE_ATTACHMENT, "release")};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "release", tc_attachment_release(world, attachment, &error), &error);
    return 0;
}

void tc_open_ties(lua_State *lua) {
    static const luaL_Reg stitch_methods[] = {{"tension", stitch_tension},
                                              {"length", stitch_length},
                                              {"holding", stitch_holding},
                                              {"set", stitch_set},
                                              {"cut", stitch_cut},
                                              {"remove", stitch_remove},
                                              {NULL, NULL}};
    static const luaL_Reg attachment_methods[] = {
        {"force", attachment_force}, {"holding", attachment_holding}, {"release", attachment_release}, {NULL, NULL}};
    tc_define_handle(lua, TC_HANDLE_STITCH, stitch_methods);
    tc_define_handle(lua, TC_HANDLE_ATTACHMENT, attachment_methods);
    lua_register(lua, "stitch", call_stitch);
    lua_register(lua, "attach", call_attach);
}
