// `scalpel` and `scissors`, and their strokes.
#include "scripting/calls/calls.h"

static int call_scalpel(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "scalpel", (const char *const[]){"edge", "at", "rotation", "cutting", "name", NULL});
    tc_scalpel_def def = tc_default_scalpel_def();
    if (lua_getfield(lua, options.index, "edge") != LUA_TTABLE || lua_rawlen(lua, -1) != 2)
        tc_raise(lua, "scalpel needs the two ends of its edge, as in edge = {{0, 0, 0}, {0, 0.02, 0}}");
    const int edge = lua_gettop(lua);
    for (int end = 0; end < 2; end++) {
        lua_rawgeti(lua, edge, end + 1);
        def.edge[end] = tc_to_vec(lua, -1, "scalpel: each end of edge");
    }
    tc_text_option(options, "name", &def.name);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    tc_boolean_option(options, "cutting", &def.cutting);
    tc_world *world = tc_enter(lua);
    tc_tool scalpel = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "scalpel", tc_scalpel_create(world, &def, &scalpel, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_TOOL, scalpel.id);
}

static int call_scissors(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "scissors", (const char *const[]){"at", "rotation", "length", "opening", "name", NULL});
    tc_scissors_def def = tc_default_scissors_def();
    tc_text_option(options, "name", &def.name);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    tc_number_option(options, "length", &def.length);
    tc_number_option(options, "opening", &def.opening);
    tc_world *world = tc_enter(lua);
    tc_tool scissors = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "scissors", tc_scissors_create(world, &def, &scissors, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_TOOL, scissors.id);
}

int tc_method_cutting(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_tool tool = {tc_self(lua, TC_HANDLE_TOOL, "cutting")};
    if (!lua_isboolean(lua, 2)) tc_raise(lua, "cutting takes true or false");
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "cutting", tc_tool_set_cutting(world, tool, lua_toboolean(lua, 2), &error), &error);
    return 0;
}

void tc_set_stroke_fields(lua_State *lua, const tc_world *world, int index) {
    tc_cut_stroke stroke;
    tc_get_stroke(world, index, &stroke);
    tc_push_handle(lua, TC_HANDLE_TISSUE, stroke.tissue.id);
    lua_setfield(lua, -2, "body");
    tc_push_handle(lua, TC_HANDLE_TOOL, stroke.tool.id);
    lua_setfield(lua, -2, "tool");
    tc_set_integer_field(lua, "first_step", stroke.first_step);
    tc_set_integer_field(lua, "last_step", stroke.last_step);
    tc_set_number_field(lua, "length", stroke.length);
    tc_set_number_field(lua, "depth", stroke.depth);
    tc_set_number_field(lua, "area", stroke.area);
    tc_set_vec_field(lua, "from", stroke.start);
    tc_set_vec_field(lua, "to", stroke.end);
    tc_set_vec_field(lua, "centre", stroke.centre);
    lua_newtable(lua);
    const char *name;
    double area;
    for (int region = 0; tc_get_stroke_region(world, index, region, &name, &area); region++) {
        lua_getfield(lua, -1, name);
        area += lua_tonumber(lua, -1); // Regions may share a name.
        lua_pop(lua, 1);
        tc_set_number_field(lua, name, area);
    }
    lua_setfield(lua, -2, "areas");
}

static int call_strokes(lua_State *lua) {
    const tc_world *world = tc_enter(lua);
    tc_cut_stroke stroke;
    lua_newtable(lua);
    for (int index = 0; tc_get_stroke(world, index, &stroke); index++) {
        lua_newtable(lua);
        tc_set_stroke_fields(lua, world, index);
        lua_rawseti(lua, -2, index + 1);
    }
    return 1;
}

void tc_open_blades(lua_State *lua) {
    lua_register(lua, "scalpel", call_scalpel);
    lua_register(lua, "scissors", call_scissors);
    lua_register(lua, "strokes", call_strokes);
}
