// The methods that every fabric has.
#include "scripting/calls/calls.h"

static tc_fabric_id self(lua_State *lua, const char *method) {
    return (tc_fabric_id){tc_self(lua, TC_HANDLE_FABRIC, method)};
}

static int32_t particle_argument(lua_State *lua, const char *method) {
    const int given = lua_gettop(lua);
    if (given < 2) tc_raise(lua, "%s needs a particle's id: 1 is the first, and -1 the last", method);
    const int32_t id = tc_to_id(lua, 2, lua_pushfstring(lua, "%s: the particle", method));
    lua_settop(lua, given);
    return id;
}

static int method_set(lua_State *lua) {
    static const char *const keys[] = {"particle", "preset", NULL};
    const tc_fabric_id fabric = self(lua, "set");
    lua_settop(lua, 2);
    const tc_options options = tc_open_options(lua, 2, "set", tc_push_style_keys(lua, keys, TC_TRAITS_AND_SETTINGS));
    tc_exclude_options(options, "particle", "preset");
    tc_style style = {0};
    tc_style_options(options, TC_TRAITS_AND_SETTINGS, &style);
    int particle;
    const bool is_for_one = tc_whole_option(options, "particle", &particle);
    tc_world *world = tc_enter(lua);
    tc_error error;
    tc_leave(lua, "set",
             is_for_one
                 ? tc_particle_set_traits(world, fabric, particle, style.properties, style.property_count, &error)
                 : tc_fabric_set_style(world, fabric, &style, &error),
             &error);
    return 0;
}

static int push_state(lua_State *lua, const char *method, bool is_velocity) {
    const tc_fabric_id fabric = self(lua, method);
    const int32_t particle = particle_argument(lua, method);
    tc_vec state[2];
    tc_error error;
    tc_leave(lua, method, tc_particle_get_state(tc_enter(lua), fabric, particle, &state[0], &state[1], &error), &error);
    return tc_push_vec(lua, state[is_velocity]);
}

static int method_position(lua_State *lua) { return push_state(lua, "position", false); }
static int method_velocity(lua_State *lua) { return push_state(lua, "velocity", true); }

static tc_fabric_stats stats_of(lua_State *lua, const char *method) {
    const tc_fabric_id fabric = self(lua, method);
    tc_fabric_stats stats;
    tc_error error;
    tc_leave(lua, method, tc_fabric_get_stats(tc_enter(lua), fabric, &stats, &error), &error);
    return stats;
}

static int method_positions(lua_State *lua) {
    int count = stats_of(lua, "positions").particles;
    tc_vec *positions = lua_newuserdatauv(lua, (size_t)count * sizeof *positions, 0);
    tc_error error;
    tc_leave(lua, "positions",
             tc_fabric_get_positions(tc_enter(lua), self(lua, "positions"), positions, count, &count, &error), &error);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        tc_push_vec(lua, positions[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int method_rotations(lua_State *lua) {
    int count = stats_of(lua, "rotations").segments;
    tc_rotation *rotations = lua_newuserdatauv(lua, (size_t)count * sizeof *rotations, 0);
    tc_error error;
    tc_leave(lua, "rotations",
             tc_fabric_get_rotations(tc_enter(lua), self(lua, "rotations"), rotations, count, &count, &error), &error);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        tc_push_rotation(lua, rotations[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int method_nearest(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "nearest");
    const tc_vec position = tc_to_vec(lua, 2, "nearest: the position");
    int32_t particle = 0;
    tc_error error;
    tc_leave(lua, "nearest", tc_fabric_find_nearest(tc_enter(lua), fabric, position, &particle, &error), &error);
    lua_pushinteger(lua, particle);
    return 1;
}

static int hold(lua_State *lua, const char *method, tc_status (*call)(tc_world *, tc_fabric_id, int32_t, tc_error *)) {
    const tc_fabric_id fabric = self(lua, method);
    const int32_t particle = particle_argument(lua, method);
    tc_error error;
    tc_leave(lua, method, call(tc_enter(lua), fabric, particle, &error), &error);
    return 0;
}

static int method_pin(lua_State *lua) { return hold(lua, "pin", tc_particle_pin); }
static int method_release(lua_State *lua) { return hold(lua, "release", tc_particle_release); }

static int method_attach(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "attach");
    const int32_t particle = particle_argument(lua, "attach");
    const tc_target target = tc_to_target(lua, 3, "attach: what follows the particle");
    tc_error error;
    tc_leave(lua, "attach", tc_particle_attach(tc_enter(lua), fabric, particle, target, &error), &error);
    return 0;
}

static int method_root(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "root");
    const tc_target target = lua_toboolean(lua, 2) ? tc_to_target(lua, 2, "root: its argument") : (tc_target){0};
    tc_error error;
    tc_leave(lua, "root", tc_fabric_set_root(tc_enter(lua), fabric, target, &error), &error);
    return 0;
}

static int method_pose(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "pose");
    const tc_options options =
        tc_open_options(lua, 2, "pose", (const char *const[]){"points", "time", "ease", "wait", NULL});
    lua_getfield(lua, options.index, "points");
    tc_pose_def def = {.points = tc_to_polyline(lua, -1, "pose: points"), .wait = true};
    tc_number_option(options, "time", &def.time);
    tc_boolean_option(options, "ease", &def.ease);
    tc_boolean_option(options, "wait", &def.wait);
    tc_world *world = tc_enter(lua);
    tc_error error;
    if (def.wait) tc_enter_engine(lua);
    tc_leave(lua, "pose", tc_fabric_pose(world, fabric, &def, &error), &error);
    return 0;
}

static int method_reset(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "reset");
    bool keep_shape = false;
    tc_boolean_option(tc_open_options(lua, 2, "reset", (const char *const[]){"keep_shape", NULL}), "keep_shape",
                      &keep_shape);
    tc_error error;
    tc_leave(lua, "reset", tc_fabric_reset(tc_enter(lua), fabric, keep_shape, &error), &error);
    return 0;
}

static int method_pause(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "pause");
    if (!lua_isnone(lua, 2) && !lua_isboolean(lua, 2)) tc_raise(lua, "pause takes true or false");
    const bool is_paused = lua_isnone(lua, 2) || lua_toboolean(lua, 2);
    tc_error error;
    tc_leave(lua, "pause", tc_fabric_pause(tc_enter(lua), fabric, is_paused, &error), &error);
    return 0;
}

static int method_remove(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "remove");
    tc_error error;
    tc_leave(lua, "remove", tc_fabric_remove(tc_enter(lua), fabric, &error), &error);
    return 0;
}

static int push_number(lua_State *lua, double value) {
    lua_pushnumber(lua, value);
    return 1;
}

static int method_tension(lua_State *lua) {
    if (lua_isnoneornil(lua, 2)) return push_number(lua, stats_of(lua, "tension").max_tension);
    const tc_fabric_id fabric = self(lua, "tension");
    const int32_t segment = tc_to_id(lua, 2, "tension: the segment");
    double tension = 0;
    tc_error error;
    tc_leave(lua, "tension", tc_segment_get_tension(tc_enter(lua), fabric, segment, &tension, &error), &error);
    return push_number(lua, tension);
}

static int method_length(lua_State *lua) { return push_number(lua, stats_of(lua, "length").length); }
static int method_rest_length(lua_State *lua) { return push_number(lua, stats_of(lua, "rest_length").rest_length); }

static int method_stats(lua_State *lua) {
    const tc_fabric_stats stats = stats_of(lua, "stats");
    lua_newtable(lua);
    tc_set_integer_field(lua, "particles", stats.particles);
    tc_set_integer_field(lua, "segments", stats.segments);
    tc_set_integer_field(lua, "triangles", stats.triangles);
    tc_set_integer_field(lua, "pieces", stats.pieces);
    tc_set_integer_field(lua, "contacts", stats.contacts);
    tc_set_integer_field(lua, "crossings", stats.crossings);
    tc_set_number_field(lua, "mass", stats.mass);
    tc_set_number_field(lua, "max_speed", stats.max_speed);
    tc_set_vec_field(lua, "min", stats.min);
    tc_set_vec_field(lua, "max", stats.max);
    lua_pushboolean(lua, stats.asleep);
    lua_setfield(lua, -2, "asleep");
    lua_pushboolean(lua, stats.paused);
    lua_setfield(lua, -2, "paused");
    return 1;
}

static int method_save_preset(lua_State *lua) {
    const tc_fabric_id fabric = self(lua, "save_preset");
    const char *name = tc_to_text(lua, 2, "save_preset: the name");
    tc_error error;
    tc_leave(lua, "save_preset", tc_fabric_save_preset(tc_enter(lua), fabric, name, &error), &error);
    return 0;
}

void tc_open_fabrics(lua_State *lua) {
    static const luaL_Reg methods[] = {{"set", method_set},
                                       {"position", method_position},
                                       {"velocity", method_velocity},
                                       {"positions", method_positions},
                                       {"rotations", method_rotations},
                                       {"nearest", method_nearest},
                                       {"pin", method_pin},
                                       {"release", method_release},
                                       {"attach", method_attach},
                                       {"root", method_root},
                                       {"pose", method_pose},
                                       {"reset", method_reset},
                                       {"pause", method_pause},
                                       {"remove", method_remove},
                                       {"tension", method_tension},
                                       {"length", method_length},
                                       {"rest_length", method_rest_length},
                                       {"stats", method_stats},
                                       {"save_preset", method_save_preset},
                                       {"tip", tc_method_tip},
                                       {"swage", tc_method_swage},
                                       {"centre", tc_method_centre},
                                       {"axis", tc_method_axis},
                                       {"grip_point", tc_method_grip_point},
                                       {"bites", tc_method_bites},
                                       {"is_inside", tc_method_is_inside},
                                       {"tip_force", tc_method_tip_force},
                                       {"track", tc_method_track},
                                       {"lock", tc_method_lock},
                                       {"unlock", tc_method_unlock},
                                       {NULL, NULL}};
    tc_define_handle(lua, TC_HANDLE_FABRIC, methods);
}
