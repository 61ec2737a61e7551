// `tissue`, its methods, and material points.

#include "engine/limits.h"
#include "scripting/calls/calls.h"

static void read_voxel_size(tc_options options, int *resolution, double *voxel) {
    tc_exclude_options(options, "resolution", "voxel");
    if (tc_whole_option(options, "resolution", resolution) && *resolution == 0)
        tc_raise(options.lua, "%s: resolution must be from 1 to the limit of %d, not 0", options.call,
                 TC_MAX_RESOLUTION);
    if (tc_number_option(options, "voxel", voxel) && *voxel == 0)
        tc_raise(options.lua, "%s: voxel must be more than 0", options.call);
}

static int call_tissue(lua_State *lua) {
    // The shapes come first, in the order of tc_tissue_shape.
    static const char *const keys[] = {"box",      "ellipsoid", "liver",          "mesh",         "units",
                                       "name",     "at",        "rotation",       "resolution",   "voxel",
                                       "velocity", "blueprint", TC_MATERIAL_KEYS, TC_REGION_KEYS, TC_CONTACT_KEYS,
                                       NULL};
    tc_world *world = tc_enter(lua);
    const tc_options options = tc_open_options(lua, 1, "tissue", keys);
    tc_tissue_def def = tc_default_tissue_def();
    def.shape = (tc_tissue_shape)tc_choose_option(options, keys, TC_TISSUE_MESH + 1);
    tc_mesh_options(options, &def.mesh, &def.surface, &def.units);
    if (def.shape != TC_TISSUE_MESH) tc_vec_option(options, keys[def.shape], &def.size);
    if (def.units && def.shape != TC_TISSUE_MESH)
        tc_raise(lua, "tissue: units are for a mesh: a %s is in metres", keys[def.shape]);
    def.blueprint = tc_blueprint_option(options);
    tc_text_option(options, "name", &def.name);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    read_voxel_size(options, &def.resolution, &def.voxel);
    tc_vec_option(options, "velocity", &def.velocity);
    tc_material_options(options, &def.material);
    tc_facing_option(options, &def);
    tc_region_options(options, &def);
    tc_contact_options(options, &def.contact);
    tc_tissue tissue = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "tissue", tc_tissue_create(world, &def, &tissue, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_TISSUE, tissue.id);
}

static tc_tissue self(lua_State *lua, const char *method) {
    return (tc_tissue){tc_self(lua, TC_HANDLE_TISSUE, method)};
}

static int method_set(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_tissue tissue = self(lua, "set");
    tc_material material;
    tc_error error;
    tc_leave(lua, "set", tc_tissue_get_material(world, tissue, &material, &error), &error);
    static const char *const fixed[] = {TC_REGION_KEYS};
    for (size_t i = 0; lua_istable(lua, 2) && i < TC_COUNT_OF(fixed); i++)
        if (tc_has_option((tc_options){lua, 2, "set"}, fixed[i]))
            tc_raise(lua, "set: %s can only be given when the tissue is made", fixed[i]);
    const tc_options options =
        tc_open_options(lua, 2, "set", (const char *const[]){TC_MATERIAL_KEYS, TC_CONTACT_KEYS, NULL});
    tc_tissue_contact before, contact;
    tc_leave(lua, "set", tc_tissue_get_contact(world, tissue, &before, &error), &error);
    contact = before;
    tc_material_options(options, &material);
    tc_contact_options(options, &contact);
    tc_enter_engine(lua);
    tc_status status = tc_tissue_set_contact(world, tissue, &contact, &error);
    if (status == TC_OK) status = tc_tissue_set_material(world, tissue, &material, &error);
    if (status == TC_BAD_INPUT) tc_tissue_set_contact(world, tissue, &before, NULL);
    tc_leave(lua, "set", status, &error);
    return 0;
}

static int method_wake(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_error error;
    tc_leave(lua, "wake", tc_tissue_wake(world, self(lua, "wake"), &error), &error);
    return 0;
}

static int method_pin(lua_State *lua) {
    static const char *const keys[] = {"min", TC_SHAPE_KEYS, "max", "name", NULL};
    tc_world *world = tc_enter(lua);
    const tc_tissue tissue = self(lua, "pin");
    const tc_options options = tc_open_options(lua, 2, "pin", keys);
    const char *name = NULL;
    tc_text_option(options, "name", &name);
    tc_vec min, max;
    const bool has_min = tc_vec_option(options, "min", &min);
    if (has_min != tc_vec_option(options, "max", &max)) tc_raise(lua, "pin needs both min and max");
    tc_tool pin = {0};
    tc_error error;
    if (tc_choose_option(options, keys, TC_PLANE + 2) == 0) {
        static const char *const placing[] = {"at", "rotation", "margin"};
        for (size_t i = 0; i < TC_COUNT_OF(placing); i++) tc_exclude_options(options, "min", placing[i]);
        tc_leave(lua, "pin", tc_pin_box(world, tissue, min, max, name, &pin, &error), &error);
    } else {
        const tc_shape shape = tc_shape_options(options);
        tc_leave(lua, "pin", tc_pin_shape(world, tissue, &shape, name, &pin, &error), &error);
    }
    return tc_push_handle(lua, TC_HANDLE_TOOL, pin.id);
}

static int method_rebuild(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_tissue tissue = self(lua, "rebuild");
    int resolution = 0;
    double voxel = 0;
    read_voxel_size(tc_open_options(lua, 2, "rebuild", (const char *const[]){"resolution", "voxel", NULL}), &resolution,
                    &voxel);
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "rebuild", tc_tissue_rebuild(world, tissue, resolution, voxel, &error), &error);
    return 0;
}

static int method_stats(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_tissue_stats stats;
    tc_error error;
    tc_leave(lua, "stats", tc_tissue_get_stats(world, self(lua, "stats"), &stats, &error), &error);
    lua_newtable(lua);
    tc_set_number_field(lua, "mass", stats.mass);
    tc_set_number_field(lua, "volume", stats.volume);
    tc_set_number_field(lua, "voxel", stats.voxel);
    tc_set_number_field(lua, "max_speed", stats.max_speed);
    tc_set_integer_field(lua, "voxels", stats.voxels);
    tc_set_integer_field(lua, "nodes", stats.nodes);
    tc_set_integer_field(lua, "copies", stats.copies);
    tc_set_integer_field(lua, "broken_edges", stats.broken_edges);
    tc_set_integer_field(lua, "clamps", stats.clamps);
    tc_set_integer_field(lua, "substeps", stats.asleep ? 0 : tc_world_get_stats(world).substeps);
    tc_set_vec_field(lua, "min", stats.min);
    tc_set_vec_field(lua, "max", stats.max);
    lua_pushboolean(lua, stats.asleep);
    lua_setfield(lua, -2, "asleep");
    return 1;
}

static int method_pieces(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_tissue tissue = self(lua, "pieces");
    int count = 0;
    tc_error error;
    tc_leave(lua, "pieces", tc_tissue_get_pieces(world, tissue, NULL, 0, &count, &error), &error);
    tc_tissue_piece *pieces = lua_newuserdatauv(lua, (size_t)count * sizeof *pieces, 0);
    tc_leave(lua, "pieces", tc_tissue_get_pieces(world, tissue, pieces, count, &count, &error), &error);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_newtable(lua);
        tc_set_integer_field(lua, "id", pieces[i].id);
        if (pieces[i].parent) tc_set_integer_field(lua, "parent", pieces[i].parent);
        tc_set_number_field(lua, "mass", pieces[i].mass);
        tc_set_vec_field(lua, "centre", pieces[i].centre);
        tc_set_vec_field(lua, "velocity", pieces[i].velocity);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int method_point(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_tissue tissue = self(lua, "point");
    const tc_vec position = tc_to_vec(lua, 2, "point: the position");
    tc_point point = {0};
    tc_error error;
    tc_leave(lua, "point", tc_point_create(world, tissue, position, &point, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_POINT, point.id);
}

static int method_wrench(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_tissue tissue = self(lua, "wrench");
    tc_wrench wrench;
    tc_error error;
    if (lua_gettop(lua) > 1) tc_raise(lua, "wrench takes no argument: for one tool's share, use tool:wrench(body)");
    tc_leave(lua, "wrench", tc_tissue_get_wrench(world, tissue, &wrench, &error), &error);
    return tc_push_wrench(lua, wrench);
}

static int point_position(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    tc_vec position;
    tc_error error;
    tc_leave(lua, "position",
             tc_point_get_position(world, (tc_point){tc_self(lua, TC_HANDLE_POINT, "position")}, &position, &error),
             &error);
    return tc_push_vec(lua, position);
}

static int point_piece(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    int32_t piece = 0;
    tc_error error;
    tc_leave(lua, "piece",
             tc_point_get_piece(world, (tc_point){tc_self(lua, TC_HANDLE_POINT, "piece")}, &piece, &error), &error);
    lua_pushinteger(lua, piece);
    return 1;
}

void tc_open_tissue(lua_State *lua) {
    static const luaL_Reg tissue_methods[] = {
        {"set", method_set},         {"wake", method_wake},     {"pin", method_pin},
        {"stats", method_stats},     {"pieces", method_pieces}, {"point", method_point},
        {"rebuild", method_rebuild}, {"wrench", method_wrench}, {NULL, NULL}};
    static const luaL_Reg point_methods[] = {{"position", point_position}, {"piece", point_piece}, {NULL, NULL}};
    tc_define_handle(lua, TC_HANDLE_TISSUE, tissue_methods);
    tc_define_handle(lua, TC_HANDLE_POINT, point_methods);
    lua_register(lua, "tissue", call_tissue);
}
