// The calls about the world as a whole: its settings, time and results.
#include <string.h>

#include "scripting/calls/calls.h"

tc_world *tc_enter(lua_State *lua) {
    tc_check_halt(lua);
    return tc_script_of(lua)->world;
}

void tc_enter_engine(lua_State *lua) {
    tc_script *script = tc_script_of(lua);
    script->steps_before_call = tc_world_get_stats(script->world).steps;
    script->caller = lua;
    script->is_in_engine = true;
}

void tc_leave(lua_State *lua, const char *call, tc_status status, const tc_error *error) {
    tc_script *script = tc_script_of(lua);
    if (script->is_in_engine && tc_world_get_stats(script->world).steps > script->steps_before_call)
        script->has_stepped = true;
    script->is_in_engine = false;
    if (status == TC_OK) return;
    if (script->has_handler_error) {
        script->has_handler_error = false;
        lua_error(lua);
    }
    if (status == TC_BAD_INPUT) {
        script->refusal = *error;
        tc_raise(lua, "%s: %s", call, error->message);
    }
    script->failure = *error;
    tc_halt_script(script, TC_HALT_WORLD);
    tc_check_halt(lua);
}

static int call_world(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_options options = tc_open_options(
        lua, 1, "world",
        (const char *const[]){"gravity", "rate", "drag", "solver", "substeps", "max_copies", "push_out", NULL});
    tc_settings settings = tc_world_settings(world);
    tc_vec_option(options, "gravity", &settings.gravity);
    tc_whole_option(options, "rate", &settings.rate);
    tc_number_option(options, "drag", &settings.drag);
    tc_text_option(options, "solver", &settings.solver);
    if (tc_whole_option(options, "max_copies", &settings.max_copies) && settings.max_copies == 0)
        tc_raise(lua, "world: max_copies must be more than 0");
    if (tc_number_option(options, "push_out", &settings.push_out) && settings.push_out == 0)
        tc_raise(lua, "world: push_out must be more than 0");
    const bool is_text = lua_getfield(lua, options.index, "substeps") == LUA_TSTRING;
    if (is_text && strcmp(lua_tostring(lua, -1), "auto") == 0)
        settings.substeps = 0;
    else if (is_text || (tc_whole_option(options, "substeps", &settings.substeps) && settings.substeps < 1))
        tc_raise(lua, "world: substeps must be \"auto\" or a whole number from 1");
    tc_error error;
    tc_leave(lua, "world", tc_world_configure(world, &settings, &error), &error);
    return 0;
}

static int call_wait(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const double seconds = tc_to_number(lua, 1, "wait: the time");
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "wait", tc_wait(world, seconds, &error), &error);
    return 0;
}

static int call_step(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    if (lua_gettop(lua) > 0) tc_raise(lua, "step takes one step and no argument: for more, use wait(seconds)");
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "step", tc_step(world, &error), &error);
    return 0;
}

static int call_now(lua_State *lua) {
    lua_pushnumber(lua, tc_now(tc_enter(lua)));
    return 1;
}

static int call_settle(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_options options = tc_open_options(lua, 1, "settle", (const char *const[]){"speed", "timeout", NULL});
    double speed = 5e-4, timeout = 10;
    tc_number_option(options, "speed", &speed);
    tc_number_option(options, "timeout", &timeout);
    bool settled = false;
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "settle", tc_settle(world, speed, timeout, &settled, &error), &error);
    lua_pushboolean(lua, settled);
    return 1;
}

static int call_measure(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const char *name = tc_to_text(lua, 1, "measure: the name");
    const double value = lua_isboolean(lua, 2) ? lua_toboolean(lua, 2) : tc_to_number(lua, 2, "measure: the value");
    tc_error error;
    tc_leave(lua, "measure", tc_measure(world, name, value, &error), &error);
    lua_settop(lua, 2);
    return 1;
}

static int call_expect(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    if (lua_isnone(lua, 1)) tc_raise(lua, "expect needs something to test");
    const bool ok = lua_toboolean(lua, 1);
    const char *message =
        lua_isnoneornil(lua, 2) ? "it was not as expected" : tc_to_text(lua, 2, "expect: the message");
    tc_error error;
    tc_leave(lua, "expect", tc_expect(world, ok, message, &error), &error);
    lua_pushboolean(lua, ok);
    return 1;
}

static int call_expect_near(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const char *name = tc_to_text(lua, 1, "expect_near: the name");
    const double value = tc_to_number(lua, 2, "expect_near: the value");
    const double expected = tc_to_number(lua, 3, "expect_near: the expected value");
    const double tolerance = tc_to_number(lua, 4, "expect_near: the relative tolerance");
    bool ok = false;
    tc_error error;
    tc_leave(lua, "expect_near", tc_expect_near(world, name, value, expected, tolerance, &ok, &error), &error);
    lua_pushboolean(lua, ok);
    return 1;
}

void tc_open_calls(lua_State *lua) {
    static const luaL_Reg calls[] = {{"world", call_world},
                                     {"wait", call_wait},
                                     {"step", call_step},
                                     {"now", call_now},
                                     {"settle", call_settle},
                                     {"measure", call_measure},
                                     {"expect", call_expect},
                                     {"expect_near", call_expect_near},
                                     {NULL, NULL}};
    lua_pushglobaltable(lua);
    luaL_setfuncs(lua, calls, 0);
    lua_pop(lua, 1);
    tc_open_vec(lua);
    tc_open_parameters(lua);
    tc_open_pictures(lua);
    tc_open_materials(lua);
    tc_open_blades(lua);
    tc_open_events(lua);
    tc_open_tissue(lua);
    tc_open_tools(lua);
    tc_open_colliders(lua);
    tc_open_ties(lua);
    tc_open_strands(lua);
    tc_open_sheets(lua);
    tc_open_fabrics(lua);
    tc_open_motion(lua);
    tc_open_flows(lua);
    tc_open_snapshots(lua);
    tc_open_tasks(lua);
    tc_open_commands(lua);
    tc_open_include(lua);
}
