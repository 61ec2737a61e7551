// The methods of a tool in a laparoscopic mount.
#include "scripting/calls/calls.h"

static tc_tool self(lua_State *lua, const char *method) { return (tc_tool){tc_self(lua, TC_HANDLE_TOOL, method)}; }

int tc_method_mount(lua_State *lua) {
    const tc_tool tool = self(lua, "mount");
    const tc_options options =
        tc_open_options(lua, 2, "mount", (const char *const[]){"port", "axis", "tip", "up", "time", NULL});
    tc_mount_def def = tc_default_mount_def();
    if (!tc_vec_option(options, "port", &def.port)) tc_raise(lua, "mount needs port");
    def.has_axis = tc_vec_option(options, "axis", &def.axis);
    def.has_tip = tc_vec_option(options, "tip", &def.tip);
    def.has_up = tc_vec_option(options, "up", &def.up);
    tc_number_option(options, "time", &def.time);
    tc_world *world = tc_enter(lua);
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "mount", tc_tool_mount(world, tool, &def, &error), &error);
    return 0;
}

int tc_method_unmount(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_error error;
    tc_leave(lua, "unmount", tc_tool_unmount(world, self(lua, "unmount"), &error), &error);
    return 0;
}

int tc_method_steer(lua_State *lua) {
    static const char *const keys[] = {"yaw", "pitch", "roll", "insertion", "tip", "time", "ease", "wait", NULL};
    const tc_tool tool = self(lua, "steer");
    const tc_options options = tc_open_options(lua, 2, "steer", keys);
    tc_steer_def def = tc_default_steer_def();
    def.has_yaw = tc_number_option(options, "yaw", &def.joints.yaw);
    def.has_pitch = tc_number_option(options, "pitch", &def.joints.pitch);
    def.has_roll = tc_number_option(options, "roll", &def.joints.roll);
    def.has_insertion = tc_number_option(options, "insertion", &def.joints.insertion);
    def.has_tip = tc_vec_option(options, "tip", &def.tip);
    tc_number_option(options, "time", &def.time);
    tc_boolean_option(options, "ease", &def.ease);
    tc_boolean_option(options, "wait", &def.wait);
    tc_world *world = tc_enter(lua);
    tc_error error;
    if (def.wait) tc_enter_engine(lua);
    tc_leave(lua, "steer", tc_tool_steer(world, tool, &def, &error), &error);
    return 0;
}

int tc_method_joints(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_joints joints;
    tc_vec tip;
    tc_error error;
    tc_leave(lua, "joints", tc_tool_get_joints(world, self(lua, "joints"), &joints, &tip, &error), &error);
    lua_newtable(lua);
    tc_set_number_field(lua, "yaw", joints.yaw);
    tc_set_number_field(lua, "pitch", joints.pitch);
    tc_set_number_field(lua, "roll", joints.roll);
    tc_set_number_field(lua, "insertion", joints.insertion);
    tc_set_vec_field(lua, "tip", tip);
    return 1;
}
