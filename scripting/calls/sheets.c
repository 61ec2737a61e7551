// `sheet` and `moving_mesh`.
#include <math.h>

#include "scripting/calls/calls.h"

#define MESH_KEYS "units", "centred", "at", "rotation"

// Two numbers, or one for both. The value is on top of the stack.
static void read_pair(lua_State *lua, const char *key, double pair[2]) {
    const int value = lua_gettop(lua);
    const bool is_list = lua_istable(lua, value) && lua_rawlen(lua, value) == 2;
    for (int i = 0; i < 2 && !lua_isnil(lua, value); i++) {
        if (is_list) lua_rawgeti(lua, value, i + 1);
        if (lua_type(lua, -1) != LUA_TNUMBER)
            tc_raise(lua, "sheet: a grid's %s must be two numbers, along x and z, or one for both", key);
        pair[i] = lua_tonumber(lua, -1);
    }
}

// { size, particles | spacing }, or only the size. The last two may also stand beside the grid.
static void grid_option(tc_options options, tc_sheet_def *def) {
    lua_State *lua = options.lua;
    tc_options counts = options;
    if (lua_getfield(lua, options.index, "grid") == LUA_TTABLE && lua_rawlen(lua, -1) == 0) {
        const tc_options grid =
            tc_nested_options(options, "grid", (const char *const[]){"size", "particles", "spacing", NULL});
        if (tc_has_option(grid, "particles") || tc_has_option(grid, "spacing")) counts = grid;
        if (counts.index != options.index && (tc_has_option(options, "particles") || tc_has_option(options, "spacing")))
            tc_raise(lua, "sheet: give particles or spacing in the grid or beside it, not both");
        lua_getfield(lua, grid.index, "size");
    }
    read_pair(lua, "size", def->size);
    tc_exclude_options(counts, "particles", "spacing");
    double particles[2] = {def->particles[0], def->particles[1]}, spacing[2] = {0};
    lua_getfield(lua, counts.index, "particles");
    read_pair(lua, "particles", particles);
    const bool has_spacing = lua_getfield(lua, counts.index, "spacing") != LUA_TNIL;
    read_pair(lua, "spacing", spacing);
    for (int i = 0; i < 2; i++) {
        if (has_spacing && !(spacing[i] > 0)) tc_raise(lua, "sheet: spacing must be more than 0");
        const double count = has_spacing ? fmax(round(def->size[i] / spacing[i]), 1) + 1 : particles[i];
        if (count != floor(count)) tc_raise(lua, "sheet: a grid's particles must be whole numbers");
        def->particles[i] = (int)fmax(fmin(count, INT32_MAX), -INT32_MAX);
    }
}

static void strands_option(tc_options options, tc_sheet_def *def) {
    lua_State *lua = options.lua;
    if (lua_getfield(lua, options.index, "strands") != LUA_TTABLE)
        tc_raise(lua, "sheet: strands must be a list of strands, or of lists of points");
    const int list = lua_gettop(lua);
    def->chain_count = tc_list_length(lua, list);
    tc_polyline *lines = lua_newuserdatauv(lua, (size_t)def->chain_count * sizeof *lines, 0);
    tc_fabric_id *strands = lua_newuserdatauv(lua, (size_t)def->chain_count * sizeof *strands, 0);
    def->source = lua_rawgeti(lua, list, 1) == LUA_TUSERDATA ? TC_SHEET_STRANDS : TC_SHEET_LINES;
    for (int i = 0; i < def->chain_count; i++) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        const char *what = lua_pushfstring(lua, "sheet: strand %d", i + 1);
        lua_rawgeti(lua, list, i + 1);
        if (def->source == TC_SHEET_STRANDS)
            strands[i].id = tc_to_handle(lua, lua_gettop(lua), TC_HANDLE_FABRIC, what);
        else
            lines[i] = tc_to_polyline(lua, -1, what);
    }
    def->lines = lines;
    def->strands = strands;
    def->sampling = tc_sampling_options(options);
}

// Lists of vertices stay where they are and keep their numbers, unless they have units or are centred.
static tc_fabric_mesh mesh_options(tc_options options) {
    tc_fabric_mesh mesh = {0};
    tc_mesh_options(options, &mesh.path, &mesh.surface, &mesh.units);
    if (!tc_has_option(options, "mesh")) mesh.surface = tc_surface_options(options);
    bool is_centred = mesh.path != NULL;
    tc_boolean_option(options, "centred", &is_centred);
    mesh.keep_origin = !is_centred;
    if (!mesh.path && !tc_has_option(options, "units")) mesh.units = is_centred ? "m" : NULL;
    return mesh;
}

static void refuse_keys(tc_options options, const char *const *keys, const char *source) {
    for (; *keys; keys++)
        if (tc_has_option(options, *keys))
            tc_raise(options.lua, "%s: %s is not for a sheet that is made from %s", options.call, *keys, source);
}

static int call_sheet(lua_State *lua) {
    static const char *const keys[] = {"grid",    "strands", "mesh",    "tube",         "particles",
                                       "spacing", "preset",  MESH_KEYS, TC_FABRIC_KEYS, NULL};
    tc_sheet_def def = tc_default_sheet_def();
    const tc_options options = tc_open_fabric_options(lua, "sheet", keys, TC_TRAITS_AND_SETTINGS, &def.fabric);
    const int source = tc_choose_option(options, keys, 3);
    if (source == 0) {
        refuse_keys(options, (const char *const[]){"units", "centred", NULL}, "a grid");
        grid_option(options, &def);
    } else if (source == 1) {
        refuse_keys(options, (const char *const[]){MESH_KEYS, NULL}, "strands");
        strands_option(options, &def);
        if (def.source == TC_SHEET_STRANDS)
            refuse_keys(options, (const char *const[]){"particles", "spacing", NULL}, "strands that exist");
    } else {
        refuse_keys(options, (const char *const[]){"particles", "spacing", NULL}, "a mesh");
        def.source = TC_SHEET_MESH;
        def.mesh = mesh_options(options);
    }
    tc_boolean_option(options, "tube", &def.tube);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    tc_world *world = tc_enter(lua);
    tc_fabric_id sheet = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "sheet", tc_sheet_create(world, &def, &sheet, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_FABRIC, sheet.id);
}

static int call_moving_mesh(lua_State *lua) {
    static const char *const keys[] = {"mesh", "vertices", "triangles", "preset", "name", "root", MESH_KEYS, NULL};
    tc_moving_mesh_def def = tc_default_moving_mesh_def();
    const tc_options options = tc_open_fabric_options(lua, "moving_mesh", keys, TC_TRAITS_AND_SETTINGS, &def.fabric);
    tc_choose_option(options, keys, 2);
    tc_exclude_options(options, "mesh", "triangles");
    def.mesh = mesh_options(options);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    tc_world *world = tc_enter(lua);
    tc_fabric_id mesh = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "moving_mesh", tc_moving_mesh_create(world, &def, &mesh, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_FABRIC, mesh.id);
}

void tc_open_sheets(lua_State *lua) {
    lua_register(lua, "sheet", call_sheet);
    lua_register(lua, "moving_mesh", call_moving_mesh);
}
