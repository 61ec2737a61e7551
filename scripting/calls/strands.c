// `strand` and `needle`.

#include "scripting/calls/calls.h"

static tc_polyline points_option(tc_options options) {
    const char *what = lua_pushfstring(options.lua, "%s: points", options.call);
    lua_getfield(options.lua, options.index, "points");
    return tc_to_polyline(options.lua, -1, what);
}

static int call_strand(lua_State *lua) {
    static const char *const keys[] = {"points", "particles", "spacing", "preset", TC_FABRIC_KEYS, NULL};
    tc_strand_def def = tc_default_strand_def();
    const tc_options options = tc_open_fabric_options(lua, "strand", keys, TC_TRAITS_AND_SETTINGS, &def.fabric);
    def.line = points_option(options);
    def.sampling = tc_sampling_options(options);
    tc_world *world = tc_enter(lua);
    tc_fabric_id strand = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "strand", tc_strand_create(world, &def, &strand, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_FABRIC, strand.id);
}

static void thread_option(tc_options options, tc_needle_def *def) {
    static const char *const keys[] = {"length", "points", "spacing", "preset", NULL};
    lua_State *lua = options.lua;
    if (lua_getfield(lua, options.index, "thread") == LUA_TBOOLEAN) {
        if (!lua_toboolean(lua, -1)) def->thread_length = 0;
        return;
    }
    const tc_options thread =
        tc_nested_options(options, "thread", tc_push_style_keys(lua, keys, TC_TRAITS_AND_SETTINGS));
    tc_exclude_options(thread, "length", "points");
    tc_number_option(thread, "length", &def->thread_length);
    tc_number_option(thread, "spacing", &def->thread_spacing);
    if (tc_has_option(thread, "points")) {
        def->thread_line = points_option(thread);
        if (def->thread_line.count == 0) tc_raise(lua, "needle: thread: points is empty");
    }
    tc_style_options(thread, TC_TRAITS_AND_SETTINGS, &def->fabric.style);
}

static int call_needle(lua_State *lua) {
    static const char *const keys[] = {"radius", "arc", "wire", "at", "rotation", "thread", TC_FABRIC_KEYS, NULL};
    tc_needle_def def = tc_default_needle_def();
    const tc_options options = tc_open_fabric_options(lua, "needle", keys, TC_SETTINGS_ONLY, &def.fabric);
    tc_number_option(options, "radius", &def.radius);
    tc_number_option(options, "arc", &def.arc);
    tc_number_option(options, "wire", &def.wire);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    thread_option(options, &def);
    tc_world *world = tc_enter(lua);
    tc_fabric_id needle = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "needle", tc_needle_create(world, &def, &needle, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_FABRIC, needle.id);
}

void tc_open_strands(lua_State *lua) {
    lua_register(lua, "strand", call_strand);
    lua_register(lua, "needle", call_needle);
}
