// `probe`, `floor` and `grasper`, their methods, and the keys that say how things make contact.
#include "engine/limits.h"
#include "scripting/calls/calls.h"

#define COLLIDER_KEYS "friction", "stickiness", "release_distance", TC_FILTER_KEYS, "surface_contact", "enabled"
#define BODY_KEYS "mass", "two_way"
#define MESH_KEYS "units", "resolution", "centred", "blueprint"
// In the order of tc_shape_kind.
#define FORM_KEYS "sphere", "capsule", "box", "plane", "mesh"

// Scripts count layers from 1.
static int to_layer(tc_options options, const char *key) {
    lua_State *lua = options.lua;
    const lua_Integer layer = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
    if (layer < 1 || layer > TC_CONTACT_LAYERS)
        tc_raise(lua, "%s: %s: a layer is a whole number from 1 to %d", options.call, key, TC_CONTACT_LAYERS);
    lua_pop(lua, 1);
    return (int)layer - 1;
}

static void filter_options(tc_options options, tc_filter *filter) {
    lua_State *lua = options.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (lua_getfield(lua, options.index, "contact_layer") != LUA_TNIL)
        filter->layer = to_layer(options, "contact_layer");
    if (lua_getfield(lua, options.index, "collides_with") == LUA_TNIL) return;
    if (!lua_istable(lua, -1))
        tc_raise(lua, "%s: collides_with must be a list of layers, such as {1, 3}", options.call);
    filter->ignores = UINT32_MAX;
    for (lua_pushnil(lua); lua_next(lua, -2);) filter->ignores &= ~((uint32_t)1 << to_layer(options, "collides_with"));
}

// For a key that is true unless it is switched off.
static void negated_option(tc_options options, const char *key, bool *is_off) {
    bool is_on;
    if (tc_boolean_option(options, key, &is_on)) *is_off = !is_on;
}

void tc_contact_options(tc_options options, tc_tissue_contact *contact) {
    tc_number_option(options, "friction", &contact->friction);
    tc_number_option(options, "margin", &contact->margin);
    filter_options(options, &contact->filter);
    negated_option(options, "tissue_contact", &contact->passes_tissue);
    negated_option(options, "self_contact", &contact->passes_itself);
}

static void collider_options(tc_options options, double *friction, tc_collider_def *def) {
    tc_number_option(options, "friction", friction);
    tc_number_option(options, "stickiness", &def->stickiness);
    if (tc_number_option(options, "release_distance", &def->release_distance) && def->release_distance == 0)
        tc_raise(options.lua, "%s: release_distance must be more than 0", options.call);
    tc_number_option(options, "mass", &def->mass);
    tc_number_option(options, "force", &def->force);
    filter_options(options, &def->filter);
    negated_option(options, "surface_contact", &def->points_only);
    negated_option(options, "two_way", &def->one_way);
    negated_option(options, "enabled", &def->disabled);
}

static tc_shape form_options(tc_options options) {
    static const char *const forms[] = {FORM_KEYS}, *const mesh_keys[] = {MESH_KEYS};
    if (tc_choose_option(options, forms, TC_COUNT_OF(forms)) != TC_MESH) {
        for (size_t i = 0; i < TC_COUNT_OF(mesh_keys); i++)
            if (tc_has_option(options, mesh_keys[i]))
                tc_raise(options.lua, "%s: %s is only for a mesh", options.call, mesh_keys[i]);
        return tc_shape_options(options);
    }
    tc_shape shape = tc_placed_shape(options, TC_MESH);
    tc_mesh_options(options, &shape.mesh, &shape.surface, &shape.units);
    if (tc_whole_option(options, "resolution", &shape.resolution) && shape.resolution == 0)
        tc_raise(options.lua, "%s: resolution must be more than 0", options.call);
    negated_option(options, "centred", &shape.keep_origin);
    shape.blueprint = tc_blueprint_option(options);
    return shape;
}

static int create_probe(tc_options options, tc_shape shape) {
    tc_probe_def def = tc_default_probe_def();
    def.shape = shape;
    tc_text_option(options, "name", &def.name);
    collider_options(options, &def.friction, &def.collider);
    tc_world *world = tc_enter(options.lua);
    tc_tool probe = {0};
    tc_error error;
    tc_enter_engine(options.lua);
    tc_leave(options.lua, options.call, tc_probe_create(world, &def, &probe, &error), &error);
    return tc_push_handle(options.lua, TC_HANDLE_TOOL, probe.id);
}

static int call_probe(lua_State *lua) {
    const tc_options options = tc_open_options(
        lua, 1, "probe",
        (const char *const[]){TC_SHAPE_KEYS, "mesh", MESH_KEYS, COLLIDER_KEYS, BODY_KEYS, "name", NULL});
    return create_probe(options, form_options(options));
}

static int call_floor(lua_State *lua) {
    const tc_options options =
        tc_open_options(lua, 1, "floor", (const char *const[]){"y", "margin", COLLIDER_KEYS, "name", NULL});
    tc_shape shape = tc_default_shape();
    shape.kind = TC_PLANE;
    tc_number_option(options, "y", &shape.at.y);
    tc_number_option(options, "margin", &shape.margin);
    return create_probe(options, shape);
}

// { length = l, width = w }, or the two numbers in that order.
static void read_jaw(tc_options options, tc_grasper_def *def) {
    lua_State *lua = options.lua;
    if (lua_getfield(lua, options.index, "jaw") == LUA_TTABLE && lua_rawlen(lua, -1) == 2) {
        lua_rawgeti(lua, -1, 1);
        lua_rawgeti(lua, -2, 2);
        def->length = tc_to_number(lua, -2, "a jaw's length");
        def->width = tc_to_number(lua, -1, "a jaw's width");
        return;
    }
    const tc_options jaw =
        tc_nested_options(options, "jaw", (const char *const[]){"length", "width", "thickness", NULL});
    tc_number_option(jaw, "length", &def->length);
    tc_number_option(jaw, "width", &def->width);
    if (tc_number_option(jaw, "thickness", &def->thickness) && def->thickness == 0)
        tc_raise(lua, "%s: thickness must be more than 0", jaw.call);
}

static int call_grasper(lua_State *lua) {
    const tc_options options = tc_open_options(
        lua, 1, "grasper",
        (const char *const[]){"at", "rotation", "jaw", "opening", "force", COLLIDER_KEYS, "name", NULL});
    tc_grasper_def def = tc_default_grasper_def();
    tc_text_option(options, "name", &def.name);
    tc_vec_option(options, "at", &def.at);
    tc_rotation_option(options, "rotation", &def.rotation);
    read_jaw(options, &def);
    tc_number_option(options, "opening", &def.opening);
    collider_options(options, &def.friction, &def.collider);
    tc_tool grasper = {0};
    tc_error error;
    tc_leave(lua, "grasper", tc_grasper_create(tc_enter(lua), &def, &grasper, &error), &error);
    return tc_push_handle(lua, TC_HANDLE_TOOL, grasper.id);
}

int tc_method_set_collider(lua_State *lua) {
    static const char *const forms[] = {FORM_KEYS, "scale", "margin"};
    tc_world *world = tc_enter(lua);
    const tc_tool tool = {tc_self(lua, TC_HANDLE_TOOL, "set")};
    for (size_t i = 0; lua_istable(lua, 2) && i < TC_COUNT_OF(forms); i++)
        if (tc_has_option((tc_options){lua, 2, "set"}, forms[i]))
            tc_raise(lua, "set: %s is a key of tool:resize{ ... }", forms[i]);
    const tc_options options =
        tc_open_options(lua, 2, "set", (const char *const[]){COLLIDER_KEYS, BODY_KEYS, "force", NULL});
    double friction;
    tc_collider_def def;
    tc_error error;
    tc_leave(lua, "set", tc_tool_get_collider(world, tool, &friction, &def, &error), &error);
    collider_options(options, &friction, &def);
    tc_leave(lua, "set", tc_tool_set_collider(world, tool, friction, &def, &error), &error);
    return 0;
}

int tc_method_resize(lua_State *lua) {
    static const char *const keys[] = {FORM_KEYS, "margin", MESH_KEYS, "scale", NULL};
    tc_world *world = tc_enter(lua);
    const tc_tool tool = {tc_self(lua, TC_HANDLE_TOOL, "resize")};
    const tc_options options = tc_open_options(lua, 2, "resize", keys);
    double scale;
    const bool has_scale = tc_number_option(options, "scale", &scale);
    for (size_t i = 0; has_scale && keys[i + 1] != NULL; i++) tc_exclude_options(options, "scale", keys[i]);
    const tc_shape shape = has_scale ? tc_default_shape() : form_options(options);
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "resize",
             has_scale ? tc_probe_scale(world, tool, scale, &error) : tc_probe_reshape(world, tool, &shape, &error),
             &error);
    return 0;
}

static tc_grasper_state grasper_state(lua_State *lua, const char *method) {
    tc_world *world = tc_enter(lua);
    tc_grasper_state state;
    tc_error error;
    tc_leave(lua, method, tc_grasper_get_state(world, (tc_tool){tc_self(lua, TC_HANDLE_TOOL, method)}, &state, &error),
             &error);
    return state;
}

int tc_method_holding(lua_State *lua) {
    lua_pushboolean(lua, grasper_state(lua, "holding").holding);
    return 1;
}

int tc_method_gap(lua_State *lua) {
    lua_pushnumber(lua, grasper_state(lua, "gap").gap);
    return 1;
}

void tc_open_colliders(lua_State *lua) {
    lua_register(lua, "probe", call_probe);
    lua_register(lua, "floor", call_floor);
    lua_register(lua, "grasper", call_grasper);
}
