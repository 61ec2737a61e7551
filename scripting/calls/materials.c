// What a tissue is made of: its material, skin, layers and inclusions, and `preset`.
#include <string.h>

#include "engine/limits.h"
#include "formats/colours.h"
#include "scripting/calls/calls.h"

enum { MOST_PRESETS = 16 };

static const double skin_thickness = 0.002;

static const tc_preset *find_preset(lua_State *lua, const char *call, const char *name) {
    const char *names[MOST_PRESETS];
    int count = 0;
    for (const tc_preset *preset; count < MOST_PRESETS && (preset = tc_get_preset(count));
         names[count++] = preset->name)
        if (strcmp(preset->name, name) == 0) return preset;
    tc_raise(lua, "%s: there is no preset '%s': did you mean '%s'?", call, name,
             tc_nearest_name(name, names, count, NULL));
}

// NULL if it has none.
static const tc_preset *preset_option(tc_options options) {
    const char *name;
    return tc_text_option(options, "preset", &name) ? find_preset(options.lua, options.call, name) : NULL;
}

static int call_preset(lua_State *lua) {
    const tc_preset *preset = find_preset(lua, "preset", tc_to_text(lua, 1, "preset: the name"));
    lua_newtable(lua);
    tc_set_number_field(lua, "young", preset->young);
    tc_set_number_field(lua, "density", preset->density);
    tc_set_number_field(lua, "toughness", preset->toughness);
    tc_set_number_field(lua, "prestrain", preset->prestrain);
    return 1;
}

static void read_colour(tc_options options, int32_t *colour) {
    lua_State *lua = options.lua;
    const int type = lua_getfield(lua, options.index, "colour");
    if (type == LUA_TNIL) return;
    int32_t given = -1;
    tc_vec parts;
    if (type == LUA_TSTRING)
        given = tc_colour_of_text(lua_tostring(lua, -1), lua_rawlen(lua, -1));
    else if (type != LUA_TNUMBER && tc_vec_option(options, "colour", &parts))
        given = tc_colour_of_parts((double[]){parts.x, parts.y, parts.z});
    if (given < 0) tc_raise(lua, "%s: colour must be \"#rrggbb\", or { red, green, blue } from 0 to 1", options.call);
    *colour = given;
}

// True is the defaults, and false is none.
static void read_plasticity(tc_options options, tc_plasticity *plastic) {
    const int type = lua_getfield(options.lua, options.index, "plastic");
    if (type == LUA_TNIL) return;
    if (type == LUA_TBOOLEAN || plastic->cap == 0)
        *plastic = lua_toboolean(options.lua, -1) ? tc_default_plasticity() : (tc_plasticity){0};
    if (type == LUA_TBOOLEAN) return;
    const tc_options nested =
        tc_nested_options(options, "plastic", (const char *const[]){"yield", "creep", "recovery", "cap", NULL});
    tc_number_option(nested, "yield", &plastic->yield);
    tc_number_option(nested, "creep", &plastic->creep);
    tc_number_option(nested, "recovery", &plastic->recovery);
    tc_number_option(nested, "cap", &plastic->cap);
}

void tc_material_options(tc_options options, tc_material *material) {
    const tc_preset *preset = preset_option(options);
    if (preset) {
        material->young = preset->young;
        material->density = preset->density;
    }
    tc_number_option(options, "young", &material->young);
    tc_number_option(options, "poisson", &material->poisson);
    tc_number_option(options, "density", &material->density);
    tc_number_option(options, "stiffening", &material->stiffening);
    tc_number_option(options, "damping", &material->damping);
    tc_number_option(options, "mass_scale", &material->mass_scale);
    tc_boolean_option(options, "sleep", &material->sleep);
    tc_number_option(options, "toughness", &material->toughness);
    if (lua_getfield(options.lua, options.index, "prestrain") == LUA_TNUMBER)
        material->prestrain.x = material->prestrain.y = material->prestrain.z = lua_tonumber(options.lua, -1);
    else
        tc_vec_option(options, "prestrain", &material->prestrain);
    read_plasticity(options, &material->plastic);
}

#define REGION_KEYS "name", "preset", "young", "toughness", "colour"

// In C, a modulus of 0 and a toughness of -1 mean the tissue's own. A script leaves them out.
static void read_region(tc_options options, const char **name, double *young, double *toughness, int32_t *colour) {
    const tc_preset *preset = preset_option(options);
    if (preset) {
        *name = preset->name;
        *young = preset->young;
    }
    tc_text_option(options, "name", name);
    if (tc_number_option(options, "young", young) && *young == 0)
        tc_raise(options.lua, "%s: young must be more than 0", options.call);
    if (tc_number_option(options, "toughness", toughness) && *toughness < 0)
        tc_raise(options.lua, "%s: toughness must not be negative", options.call);
    read_colour(options, colour);
}

static void read_layer(tc_options options, tc_tissue_def *def, tc_layer *layer) {
    read_region(options, &layer->name, &layer->young, &layer->toughness, &layer->colour);
    if (tc_number_option(options, "thickness", &layer->thickness) && layer->thickness == 0)
        tc_raise(options.lua, "%s: thickness must be more than 0", options.call);
    tc_number_option(options, "prestrain", &layer->prestrain);
    tc_facing_option(options, def);
    def->layer_count++;
}

void tc_facing_option(tc_options options, tc_tissue_def *def) {
    const tc_vec before = def->facing;
    if (!tc_vec_option(options, "facing", &def->facing)) return;
    const tc_vec now = def->facing;
    if (now.x == 0 && now.y == 0 && now.z == 0) tc_raise(options.lua, "%s: facing has zero length", options.call);
    if ((before.x != 0 || before.y != 0 || before.z != 0) &&
        (before.x != now.x || before.y != now.y || before.z != now.z))
        tc_raise(options.lua, "%s: a tissue's skin and layers must all face the same way", options.call);
}

// Pushes the list under `key`, which may also have the key `extra`, and returns its length.
static int open_list(tc_options options, const char *key, const char *extra, int room) {
    lua_State *lua = options.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (lua_getfield(lua, options.index, key) == LUA_TNIL) return 0;
    lua_Unsigned entries = 0;
    if (lua_istable(lua, -1))
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
            entries += !(extra && lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), extra) == 0);
    if (!lua_istable(lua, -1) || entries != lua_rawlen(lua, -1))
        tc_raise(lua, "%s: %s must be a list of tables, as in { { name = ... }, { name = ... } }", options.call, key);
    if (entries > (lua_Unsigned)room)
        tc_raise(lua, "%s: a tissue may have at most %d layers and inclusions", options.call, TC_MAX_REGIONS - 1);
    return (int)entries;
}

static tc_options open_entry(tc_options list, int number, const char *const *keys) {
    luaL_checkstack(list.lua, LUA_MINSTACK, NULL);
    const char *what = lua_pushfstring(list.lua, "%s[%d]", list.call, number);
    lua_rawgeti(list.lua, list.index, number);
    return tc_open_options(list.lua, -1, what, keys);
}

void tc_region_options(tc_options options, tc_tissue_def *def) {
    static const char *const layer_keys[] = {"thickness", REGION_KEYS, "prestrain", "facing", NULL};
    lua_State *lua = options.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tc_layer *layers = lua_newuserdatauv(lua, TC_MAX_REGIONS * sizeof *layers, 0);
    tc_inclusion *inclusions = lua_newuserdatauv(lua, TC_MAX_REGIONS * sizeof *inclusions, 0);
    for (int i = 0; i < TC_MAX_REGIONS; i++) {
        layers[i] = tc_default_layer();
        inclusions[i] = tc_default_inclusion();
    }
    def->layers = layers;
    def->inclusions = inclusions;
    read_colour(options, &def->colour);
    if (tc_has_option(options, "skin")) {
        layers[0].name = "skin";
        layers[0].young = find_preset(lua, "skin", "skin")->young;
        layers[0].thickness = skin_thickness;
        read_layer(tc_nested_options(options, "skin", layer_keys), def, &layers[0]);
    }
    int count = open_list(options, "layers", "facing", TC_MAX_REGIONS - 1 - def->layer_count);
    tc_options list = {lua, lua_gettop(lua), "tissue: layers"};
    if (count > 0) tc_facing_option(list, def);
    for (int number = 1; number <= count; number++)
        read_layer(open_entry(list, number, layer_keys), def, &layers[def->layer_count]);
    count = open_list(options, "inclusions", NULL, TC_MAX_REGIONS - 1 - def->layer_count);
    list = (tc_options){lua, lua_gettop(lua), "tissue: inclusions"};
    for (; def->inclusion_count < count; def->inclusion_count++) {
        tc_inclusion *inclusion = &inclusions[def->inclusion_count];
        const tc_options entry = open_entry(list, def->inclusion_count + 1,
                                            (const char *const[]){"ellipsoid", TC_SHAPE_KEYS, REGION_KEYS, NULL});
        inclusion->is_ellipsoid =
            tc_choose_option(entry, (const char *const[]){"ellipsoid", TC_SHAPE_KEYS}, TC_PLANE + 2) == 0;
        inclusion->shape = inclusion->is_ellipsoid ? tc_placed_shape(entry, TC_BOX) : tc_shape_options(entry);
        tc_vec_option(entry, "ellipsoid", &inclusion->shape.size);
        read_region(entry, &inclusion->name, &inclusion->young, &inclusion->toughness, &inclusion->colour);
    }
}

void tc_open_materials(lua_State *lua) { lua_register(lua, "preset", call_preset); }
