// Shapes, `forceps`, `frame`, and the methods that all tools and pins share.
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
    const tc_options capsule =
        tc_nested_options(options, "capsule", (const char *const[]){"radius", "length", "top_radius", NULL});
    if (tc_number_option(capsule, "top_radius", &shape->top_radius) && shape->top_radius == 0)
        tc_raise(lua, "%s: top_radius must be more than 0", capsule.call);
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

static int call_frame(lua_State *lua) {
    const tc_options options = tc_open_options(lua, 1, "frame", (const char *const[]){"at", "rotation", "name", NULL});
    const tc_shape placed = tc_placed_shape(options, TC_SPHERE);
    const char *name = NULL;
    tc_text_option(options, "name", &name);
    tc_tool frame = {0};
    tc_error error;
    tc_leave(lua, "frame", tc_frame_create(tc_enter(lua), placed.at, placed.rotation, name, &frame, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_TOOL, frame.id);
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

// Scissors and graspers take at least a step, and are waited for. Other tools act at once.
static int work_jaws(lua_State *lua, const char *method, bool closes) {
    const tc_tool tool = self(lua, method);
    tc_world *world = tc_enter(lua);
    tc_error error;
    const bool is_grasper = tc_is_grasper(world, tool);
    if (!tc_is_scissors(world, tool) && !is_grasper) {
        if (lua_gettop(lua) > 1) tc_raise(lua, "%s takes no argument: it acts at once", method);
        tc_enter_engine(lua);
        tc_leave(lua, method, (closes ? tc_tool_close : tc_tool_open)(world, tool, &error), &error);
        return 0;
    }
    const tc_options options = tc_open_options(lua, 2, method, (const char *const[]){"time", "to", "wait", NULL});
    double time = is_grasper ? 0.2 : 0, closure = closes;
    bool wait = true;
    tc_number_option(options, "time", &time);
    tc_number_option(options, "to", &closure);
    tc_boolean_option(options, "wait", &wait);
    if (wait) tc_enter_engine(lua);
    tc_leave(lua, method, (is_grasper ? tc_grasper_move : tc_scissors_move)(world, tool, closure, time, wait, &error),
             &error);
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
    return tc_push_rotation(lua, rotation);
}

int tc_push_rotation(lua_State *lua, tc_rotation rotation) {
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
    const tc_tool tool = self(lua, "wrench");
    const tc_tissue tissue = {lua_isnoneornil(lua, 2) ? 0
                                                      : tc_to_handle(lua, 2, TC_HANDLE_TISSUE, "wrench: its argument")};
    tc_leave(lua, "wrench",
             tissue.id ? tc_tool_get_wrench_from(world, tool, tissue, &wrench, &error)
                       : tc_tool_get_wrench(world, tool, &wrench, &error),
             &error);
    return tc_push_wrench(lua, wrench);
}

static int method_velocity(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_vec velocity;
    tc_error error;
    tc_leave(lua, "velocity", tc_tool_get_velocity(world, self(lua, "velocity"), &velocity, &error), &error);
    return tc_push_vec(lua, velocity);
}

static int method_remove(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_tool tool = self(lua, "remove");
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "remove", tc_tool_remove(world, tool, &error), &error);
    return 0;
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
                                       {"velocity", method_velocity},
                                       {"remove", method_remove},
                                       {"set", tc_method_set_collider},
                                       {"resize", tc_method_resize},
                                       {"holding", tc_method_holding},
                                       {"gap", tc_method_gap},
                                       {NULL, NULL}};
    tc_define_handle(lua, TC_HANDLE_TOOL, methods);

    lua_register(lua, "forceps", call_forceps);
    lua_register(lua, "frame", call_frame);
}
