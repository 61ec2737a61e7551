// `strand`, `sheet`, `moving_mesh` and `needle`: the calls that make fabrics.
#include <math.h>
#include <string.h>

#include "scripting/calls/calls.h"

#define FABRIC_KEYS "name", "root", "pin"
#define MESH_KEYS "units", "centred", "at", "rotation"

static int length_of(lua_State *lua, int index) {
    const lua_Unsigned length = lua_rawlen(lua, index);
    return length < INT32_MAX ? (int)length : INT32_MAX;
}

tc_polyline tc_to_polyline(lua_State *lua, int index, const char *what) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!lua_istable(lua, index)) tc_raise(lua, "%s must be a list of points, as { {x, y, z}, ... }", what);
    const int count = length_of(lua, index);
    const char *each = lua_pushfstring(lua, "%s: each point", what);
    tc_vec *points = lua_newuserdatauv(lua, (size_t)count * sizeof *points, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, index, i + 1);
        points[i] = tc_to_vec(lua, -1, each);
        lua_pop(lua, 1);
    }
    return (tc_polyline){points, count};
}

tc_target tc_to_target(lua_State *lua, int index, const char *what) {
    if (tc_is_handle(lua, index, TC_HANDLE_TOOL))
        return (tc_target){.tool = {tc_to_handle(lua, index, TC_HANDLE_TOOL, what)}};
    if (!tc_is_handle(lua, index, TC_HANDLE_POINT))
        tc_raise(lua, "%s must be a tool, a frame, or a material point, as body:point(position) makes", what);
    return (tc_target){.point = {tc_to_handle(lua, index, TC_HANDLE_POINT, what)}};
}

int32_t tc_to_id(lua_State *lua, int index, const char *what) {
    const double number = tc_to_number(lua, index, what);
    if (!(number >= -INT32_MAX && number <= INT32_MAX) || number != (int32_t)number)
        tc_raise(lua, "%s must be a whole number that counts from 1, or back from -1, not %f", what, number);
    return (int32_t)number;
}

static tc_polyline points_option(tc_options options) {
    const char *what = lua_pushfstring(options.lua, "%s: points", options.call);
    lua_getfield(options.lua, options.index, "points");
    return tc_to_polyline(options.lua, -1, what);
}

static tc_pin_choice to_pin_choice(lua_State *lua, const char *what) {
    static const char *const names[] = {"root", "tip", "ends", "all", "corners", "edges"};
    const char *name = tc_to_text(lua, -1, what);
    for (size_t i = 0; i < TC_COUNT_OF(names); i++)
        if (strcmp(names[i], name) == 0) return (tc_pin_choice)(TC_PIN_ROOT + i);
    tc_raise(lua, "%s: there is no '%s': did you mean '%s'?", what, name,
             tc_nearest_name(name, names, TC_COUNT_OF(names), NULL));
}

static tc_pins pin_option(tc_options options) {
    lua_State *lua = options.lua;
    const char *what = lua_pushfstring(lua, "%s: pin", options.call);
    const int type = lua_getfield(lua, options.index, "pin"), list = lua_gettop(lua);
    if (!lua_toboolean(lua, list)) return (tc_pins){0};
    if (type == LUA_TSTRING) return (tc_pins){.choice = to_pin_choice(lua, what)};
    if (type != LUA_TTABLE)
        tc_raise(lua, "%s must be a word such as \"root\", a list of ids, or { min = ..., max = ... }", what);
    tc_pins pins = {.choice = TC_PIN_REGION, .count = length_of(lua, list)};
    if (pins.count == 2 && lua_rawgeti(lua, list, 1) != LUA_TNUMBER) {
        pins.min = tc_to_vec(lua, -1, what);
        lua_rawgeti(lua, list, 2);
        pins.max = tc_to_vec(lua, -1, what);
    } else if (pins.count == 0) {
        const tc_options region = tc_open_options(lua, list, what, (const char *const[]){"min", "max", NULL});
        const int given = tc_vec_option(region, "min", &pins.min) + tc_vec_option(region, "max", &pins.max);
        if (given == 1) tc_raise(lua, "%s needs both min and max", what);
        if (given == 0) pins.choice = TC_PIN_NOTHING;
    } else {
        const char *each = lua_pushfstring(lua, "%s: an id", what);
        int32_t *ids = lua_newuserdatauv(lua, (size_t)pins.count * sizeof *ids, 0);
        for (int i = 0; i < pins.count; lua_pop(lua, 1), i++) {
            lua_rawgeti(lua, list, i + 1);
            ids[i] = tc_to_id(lua, -1, each);
        }
        pins = (tc_pins){.choice = TC_PIN_LIST, .particles = ids, .count = pins.count};
    }
    return pins;
}

static tc_options open_fabric(lua_State *lua, const char *call, const char *const *keys, tc_key_choice choice,
                              tc_fabric_def *def) {
    lua_settop(lua, 1);
    const tc_options options = tc_open_options(lua, 1, call, tc_push_style_keys(lua, keys, choice));
    tc_text_option(options, "name", &def->name);
    const char *what = lua_pushfstring(lua, "%s: root", call);
    if (lua_getfield(lua, options.index, "root") != LUA_TNIL) def->root = tc_to_target(lua, -1, what);
    def->pins = pin_option(options);
    tc_style_options(options, choice, &def->style);
    return options;
}

// In C, zero would mean that it is not given.
static tc_sampling sampling_options(tc_options options) {
    tc_sampling sampling = {0};
    if (tc_whole_option(options, "particles", &sampling.particles) && sampling.particles == 0)
        tc_raise(options.lua, "%s: particles must be at least 2", options.call);
    if (tc_number_option(options, "spacing", &sampling.spacing) && sampling.spacing == 0)
        tc_raise(options.lua, "%s: spacing must be more than 0", options.call);
    return sampling;
}

static int call_strand(lua_State *lua) {
    static const char *const keys[] = {"points", "particles", "spacing", "preset", FABRIC_KEYS, NULL};
    tc_strand_def def = tc_default_strand_def();
    const tc_options options = open_fabric(lua, "strand", keys, TC_TRAITS_AND_SETTINGS, &def.fabric);
    def.line = points_option(options);
    def.sampling = sampling_options(options);
    tc_world *world = tc_enter(lua);
    tc_fabric_id strand = {0};
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "strand", tc_strand_create(world, &def, &strand, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_FABRIC, strand.id);
}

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
    def->chain_count = length_of(lua, list);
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
    def->sampling = sampling_options(options);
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
    static const char *const keys[] = {"grid",    "strands", "mesh",    "tube",      "particles",
                                       "spacing", "preset",  MESH_KEYS, FABRIC_KEYS, NULL};
    tc_sheet_def def = tc_default_sheet_def();
    const tc_options options = open_fabric(lua, "sheet", keys, TC_TRAITS_AND_SETTINGS, &def.fabric);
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
    const tc_options options = open_fabric(lua, "moving_mesh", keys, TC_TRAITS_AND_SETTINGS, &def.fabric);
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
    static const char *const keys[] = {"radius", "arc", "wire", "at", "rotation", "thread", FABRIC_KEYS, NULL};
    tc_needle_def def = tc_default_needle_def();
    const tc_options options = open_fabric(lua, "needle", keys, TC_SETTINGS_ONLY, &def.fabric);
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
    lua_register(lua, "sheet", call_sheet);
    lua_register(lua, "moving_mesh", call_moving_mesh);
    lua_register(lua, "needle", call_needle);
}
