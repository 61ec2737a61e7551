// `probe`, `floor` and `forceps`, and the methods that all tools and pins share.
#include "scripting/calls/calls.h"

// { radius = r, length = l }, or the two numbers in that order.
static void read_capsule(tc_options options, tc_shape *shape) {
    lua_State *lua = options.lua;
    if (lua_getfield(lua, options.index, "capsule") == LUA_TTABLE && lua_rawlen(lua, -1) == 2) {
        lua_rawgeti(lua, -1, 1);
        lua_rawgeti(lua, -2, 2);
        shape->radius = tc_to_number(lua, -2, "a capsule's radius");
        shape->length = tc_to_number(lua, -1, "a capsule's length");
        return;
    }
    const tc_options capsule = tc_nested_options(options, "capsule", (const char *const[]){"radius", "length", NULL});
    if (!tc_number_option(capsule, "radius", &shape->radius) || !tc_number_option(capsule, "length", &shape->length))
        tc_raise(lua, "%s needs both radius and length", capsule.call);
}

tc_shape tc_placed_shape(tc_options options, tc_shape_kind kind) {
    tc_shape shape = tc_default_shape();
    shape.kind = kind;
    tc_vec_option(options, "at", &shape.at);
    tc_rotation_option(options, "rotation", &shape.rotation);
    tc_number_option(options, "margin", &shape.margin);
    return shape;
}

tc_shape tc_shape_options(tc_options options) {
    static const char *const keys[] = {TC_SHAPE_KEYS}; // The shapes come first, in the order of tc_shape_kind.
    tc_shape shape = tc_placed_shape(options, (tc_shape_kind)tc_choose_option(options, keys, TC_PLANE + 1));
    tc_number_option(options, "sphere", &shape.radius);
    if (shape.kind == TC_CAPSULE) read_capsule(options, &shape);
    tc_vec_option(options, "box", &shape.size);
    bool is_plane = true;
    tc_boolean_option(options, "plane", &is_plane);
    if (!is_plane) tc_raise(options.lua, "%s: plane can only be true", options.call);
    return shape;
}

static int create_probe(tc_options options, tc_shape shape) {
    tc_probe_def def = tc_default_probe_def();
    def.shape = shape;
    tc_text_option(options, "name", &def.name);
    tc_number_option(options, "friction", &def.friction);
    tc_tool probe = {0};
    tc_error error;
    tc_leave(options.lua, options.call, tc_probe_create(tc_enter(options.lua), &def, &probe, &error), &error);
    return tc_push_handle(options.lua, TC_HANDLE_TOOL, probe.id);
}

static int call_probe(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "probe", (const char *const[]){TC_SHAPE_KEYS, "friction", "name", NULL});
    return create_probe(options, tc_shape_options(options));
}

static int call_floor(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "floor", (const char *const[]){"y", "friction", "margin", "name", NULL});
    tc_shape shape = tc_default_shape();
    shape.kind = TC_PLANE;
    tc_number_option(options, "y", &shape.at.y);
    tc_number_option(options, "margin", &shape.margin);
    return create_probe(options, shape);
}

static int call_forceps(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "forceps", (const char *const[]){"at", "radius", "rotation", "name", NULL});
    tc_forceps_def def = tc_default_forceps_def();
    tc_text_option(options, "name", &def.name);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    tc_number_option(options, "radius", &def.radius);
    tc_tool forceps = {0};
    tc_error error;
    tc_leave(lua, "forceps", tc_forceps_create(tc_enter(lua), &def, &forceps, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_TOOL, forceps.id);
}

static tc_tool self(lua_State *lua, const char *method) { return (tc_tool){tc_self(lua, TC_HANDLE_TOOL, method)}; }

static int method_move(lua_State *lua) {
    static const char *const keys[] = {"to", "by", "rotation", "turn", "about", "time", "ease", "wait", NULL};
    const tc_tool tool = self(lua, "move");
    const tc_options options = tc_open_options(lua, 2, "move", keys);
    tc_exclude_options(options, "to", "by");
    tc_exclude_options(options, "rotation", "turn");
    tc_move_def move = tc_default_move_def();
    move.has_to = tc_vec_option(options, "to", &move.to);
    tc_vec_option(options, "by", &move.by);
    move.has_rotation = tc_rotation_option(options, "rotation", &move.rotation);
    tc_turn_option(options, "turn", &move.turn);
    move.has_about = tc_vec_option(options, "about", &move.about);
    tc_number_option(options, "time", &move.time);
    tc_boolean_option(options, "ease", &move.ease);
    tc_boolean_option(options, "wait", &move.wait);
    tc_world *world = tc_enter(lua);
    tc_error error;
    if (move.wait) tc_enter_engine(lua);
    tc_leave(lua, "move", tc_tool_move(world, tool, &move, &error), &error);
    return 0;
}

// Scissors take at least a step, and are waited for. Other tools act at once.
static int work_jaws(lua_State *lua, const char *method, bool closes) {
    const tc_tool tool = self(lua, method);
    tc_world *world = tc_enter(lua);
    tc_error error;
    if (!tc_is_scissors(world, tool)) {
        if (lua_gettop(lua) > 1) tc_raise(lua, "%s takes no argument: it acts at once", method);
        tc_leave(lua, method, (closes ? tc_tool_close : tc_tool_open)(world, tool, &error), &error);
        return 0;
    }
    const tc_options options = tc_open_options(lua, 2, method, (const char *const[]){"time", "to", "wait", NULL});
    double time = 0, closure = closes;
    bool wait = true;
    tc_number_option(options, "time", &time);
    tc_number_option(options, "to", &closure);
    tc_boolean_option(options, "wait", &wait);
    if (wait) tc_enter_engine(lua);
    tc_leave(lua, method, tc_scissors_move(world, tool, closure, time, wait, &error), &error);
    return 0;
}

static int method_close(lua_State *lua) { return work_jaws(lua, "close", true); }
static int method_open(lua_State *lua) { return work_jaws(lua, "open", false); }

static int method_position(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_vec position;
    tc_error error;
    tc_leave(lua, "position", tc_tool_get_pose(world, self(lua, "position"), &position, NULL, &error), &error);
    return tc_push_vec(lua, position);
}

static int method_rotation(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_rotation rotation;
    tc_error error;
    tc_leave(lua, "rotation", tc_tool_get_pose(world, self(lua, "rotation"), NULL, &rotation, &error), &error);
    lua_newtable(lua);
    tc_set_number_field(lua, "w", rotation.w);
    tc_set_number_field(lua, "x", rotation.x);
    tc_set_number_field(lua, "y", rotation.y);
    tc_set_number_field(lua, "z", rotation.z);
    return 1;
}

int tc_push_wrench(lua_State *lua, tc_wrench wrench) {
    lua_newtable(lua);
    tc_set_vec_field(lua, "force", wrench.force);
    tc_set_vec_field(lua, "torque", wrench.torque);
    tc_set_vec_field(lua, "centre", wrench.centre);
    return 1;
}

static int method_wrench(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_wrench wrench;
    tc_error error;
    tc_leave(lua, "wrench", tc_tool_get_wrench(world, self(lua, "wrench"), &wrench, &error), &error);
    return tc_push_wrench(lua, wrench);
}

void tc_open_tools(lua_State *lua) {
    static const luaL_Reg methods[] = {{"move", method_move},
                                       {"close", method_close},
                                       {"open", method_open},
                                       {"position", method_position},
                                       {"rotation", method_rotation},
                                       {"wrench", method_wrench},
                                       {"cutting", tc_method_cutting},
                                       {"mount", tc_method_mount},
                                       {"unmount", tc_method_unmount},
                                       {"steer", tc_method_steer},
                                       {"joints", tc_method_joints},
                                       {"force_model", tc_method_force_model},
                                       {NULL, NULL}};
    tc_define_handle(lua, TC_HANDLE_TOOL, methods);
    lua_register(lua, "probe", call_probe);
    lua_register(lua, "floor", call_floor);
    lua_register(lua, "forceps", call_forceps);
}
