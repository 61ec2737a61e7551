// A mesh as a script gives it, for tissue, a probe or a fabric.
#include <string.h>
#include <unistd.h>

#include "engine/limits.h"
#include "scripting/calls/calls.h"

// Pushes the list under `key`, and returns its length.
static int32_t push_list(tc_options options, const char *key) {
    if (lua_getfield(options.lua, options.index, key) != LUA_TTABLE)
        tc_raise(options.lua, "%s needs a list of %s", options.call, key);
    return (int32_t)tc_min((int64_t)lua_rawlen(options.lua, -1), INT32_MAX);
}

tc_surface tc_surface_options(tc_options options) {
    lua_State *lua = options.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const int32_t vertex_count = push_list(options, "vertices");
    double(*vertices)[3] = lua_newuserdatauv(lua, (size_t)vertex_count * sizeof *vertices, 0);
    for (int32_t i = 0; i < vertex_count; i++) {
        lua_rawgeti(lua, -2, i + 1);
        const tc_vec vertex = tc_to_vec(lua, -1, "mesh: a vertex");
        memcpy(vertices[i], (double[]){vertex.x, vertex.y, vertex.z}, sizeof *vertices);
        lua_pop(lua, 1);
    }
    const int32_t triangle_count = push_list(options, "triangles");
    int32_t(*triangles)[3] = lua_newuserdatauv(lua, (size_t)triangle_count * sizeof *triangles, 0);
    for (int32_t i = 0; i < triangle_count; i++) {
        if (lua_rawgeti(lua, -2, i + 1) != LUA_TTABLE || lua_rawlen(lua, -1) != 3)
            tc_raise(lua, "%s: triangle %d must be three numbers of vertices", options.call, (int)i + 1);
        for (int corner = 0; corner < 3; corner++) {
            lua_rawgeti(lua, -1, corner + 1);
            triangles[i][corner] = (int32_t)tc_clamp(lua_tointeger(lua, -1), 0, INT32_MAX) - 1;
            lua_pop(lua, 1);
        }
        lua_pop(lua, 1);
    }
    return (tc_surface){vertices[0], triangles[0], vertex_count, triangle_count};
}

void tc_mesh_options(tc_options options, const char **path, tc_surface *surface, const char **units) {
    if (lua_getfield(options.lua, options.index, "mesh") == LUA_TTABLE) {
        *surface = tc_surface_options(
            tc_nested_options(options, "mesh", (const char *const[]){"vertices", "triangles", NULL}));
        *units = "m";
    } else if (tc_text_option(options, "mesh", path)) {
        *path = tc_push_input_path(options.lua, *path);
    }
    tc_text_option(options, "units", units);
}

static bool was_set(lua_State *lua, const char *text) {
    const tc_script_def *def = &tc_script_of(lua)->def;
    for (int i = 0; i < def->setting_count; i++)
        if (strcmp(strchr(def->settings[i], '=') + 1, text) == 0) return true;
    return false;
}

const char *tc_blueprint_option(tc_options options) {
    const char *given;
    if (!tc_text_option(options, "blueprint", &given) || given[0] == '\0') return NULL;
    luaL_checkstack(options.lua, LUA_MINSTACK, NULL);
    const char *path = tc_push_input_path(options.lua, given);
    const bool leaves_folder = given[0] == '/' || strncmp(given, "../", 3) == 0 || strstr(given, "/../");
    if (leaves_folder && !was_set(options.lua, given) && access(path, F_OK) != 0)
        tc_raise(options.lua,
                 "%s: there is no %s, and a script may bake only within its own folder: give the path with --set",
                 options.call, path);
    return path;
}
