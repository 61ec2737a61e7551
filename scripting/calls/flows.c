// `flow`, and its method.
#include <string.h>

#include "api/vectors.h"
#include "scripting/calls/calls.h"

// The zones come first, in the order of tc_flow_zone.
static const char *const keys[] = {"sphere", "box",  "radial",  "direction", "velocity",   "rotation",
                                   "at",     "on",   "speed",   "fluid",     "turbulence", "frequency",
                                   "noise",  "seed", "enabled", NULL};

static void zone_options(tc_options options, tc_flow_def *def) {
    if (tc_number_option(options, "sphere", &def->radius) + tc_vec_option(options, "box", &def->size) +
        tc_number_option(options, "radial", &def->radius))
        def->zone = (tc_flow_zone)(TC_ZONE_SPHERE + tc_choose_option(options, keys, 3));
    tc_vec_option(options, "at", &def->at);
    const char *what = lua_pushfstring(options.lua, "%s: on", options.call);
    if (lua_getfield(options.lua, options.index, "on") == LUA_TNIL) return;
    const int on = lua_gettop(options.lua);
    def->on.id = lua_toboolean(options.lua, on) ? tc_to_handle(options.lua, on, TC_HANDLE_TOOL, what) : 0;
}

static void heading_options(tc_options options, tc_flow_def *def) {
    tc_exclude_options(options, "direction", "velocity");
    tc_exclude_options(options, "direction", "rotation");
    tc_exclude_options(options, "velocity", "rotation");
    tc_exclude_options(options, "velocity", "speed");
    tc_rotation_option(options, "rotation", &def->rotation);
    tc_number_option(options, "speed", &def->speed);
    tc_vec way;
    const bool has_velocity = tc_vec_option(options, "velocity", &way);
    if (!has_velocity && !tc_vec_option(options, "direction", &way)) return;
    if (def->zone == TC_ZONE_RADIAL)
        tc_raise(options.lua, "%s: a radial flow has no direction: give its speed, negative for suction", options.call);
    if (has_velocity) def->speed = tc_vec_length(way);
    if (has_velocity && !isnormal(def->speed)) return;
    if (!isnormal(tc_vec_length(way))) tc_raise(options.lua, "%s: direction must have a length", options.call);
    def->rotation = tc_rotation_between((tc_vec){1, 0, 0}, way);
}

static void fluid_option(tc_options options, double *density) {
    lua_State *lua = options.lua;
    const int type = lua_getfield(lua, options.index, "fluid");
    if (type == LUA_TNUMBER)
        *density = lua_tonumber(lua, -1);
    else if (type == LUA_TSTRING && strcmp(lua_tostring(lua, -1), "air") == 0)
        *density = tc_default_flow_def().density;
    else if (type == LUA_TSTRING && strcmp(lua_tostring(lua, -1), "water") == 0)
        *density = 1000;
    else if (type != LUA_TNIL)
        tc_raise(lua, "%s: fluid must be \"air\", \"water\" or a density", options.call);
}

static void flow_options(tc_options options, tc_flow_def *def) {
    zone_options(options, def);
    heading_options(options, def);
    fluid_option(options, &def->density);
    tc_number_option(options, "turbulence", &def->turbulence);
    tc_number_option(options, "frequency", &def->frequency);
    tc_number_option(options, "noise", &def->noise);
    int seed;
    if (tc_whole_option(options, "seed", &seed)) {
        if (seed < 0) tc_raise(options.lua, "%s: seed cannot be negative", options.call);
        def->seed = seed;
    }
    bool is_enabled;
    if (tc_boolean_option(options, "enabled", &is_enabled)) def->disabled = !is_enabled;
}

static int call_flow(lua_State *lua) {
    tc_flow_def def = tc_default_flow_def();
    flow_options(tc_open_options(lua, 1, "flow", keys), &def);
    tc_flow_id flow = {0};
    tc_error error;
    tc_leave(lua, "flow", tc_flow_create(tc_enter(lua), &def, &flow, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_FLOW, flow.id);
}

static int method_set(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_flow_id flow = {tc_self(lua, TC_HANDLE_FLOW, "set")};
    tc_flow_def def;
    tc_error error;
    tc_leave(lua, "set", tc_flow_get(world, flow, &def, &error), &error);
    flow_options(tc_open_options(lua, 2, "set", keys), &def);
    tc_leave(lua, "set", tc_flow_set(world, flow, &def, &error), &error);
    return 0;
}

void tc_open_flows(lua_State *lua) {
    tc_define_handle(lua, TC_HANDLE_FLOW, (const luaL_Reg[]){{"set", method_set}, {NULL, NULL}});
    lua_register(lua, "flow", call_flow);
}
