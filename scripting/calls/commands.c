// command{ kind, ... }, in which exported scenarios are written.
#include "api/commands/fields.h"
#include "scripting/calls/calls.h"

enum { MOST_FIELDS = 32 };

typedef struct given_fields {
    tc_command_field items[MOST_FIELDS];
    double numbers[MOST_FIELDS][TC_CURVE_SAMPLES];
} given_fields;

static const tc_handle_kind handle_kinds[TC_THING_KINDS] = {
    [TC_THING_TISSUE] = TC_HANDLE_TISSUE, [TC_THING_TOOL] = TC_HANDLE_TOOL, [TC_THING_FABRIC] = TC_HANDLE_FABRIC,
    [TC_THING_TIE] = TC_HANDLE_STITCH,    [TC_THING_FLOW] = TC_HANDLE_FLOW, [TC_THING_SNAPSHOT] = TC_HANDLE_SNAPSHOT};

// Pushes a copy of the argument without its kind, since every other value must have a name.
static tc_command_kind split_kind(lua_State *lua) {
    if (!lua_istable(lua, 1) || lua_rawgeti(lua, 1, 1) != LUA_TSTRING)
        tc_raise(lua, "command takes a table that starts with its kind, as { \"move\", tool = ... }");
    tc_command_kind kind = 0;
    tc_error error;
    tc_leave(lua, "command", tc_find_command_kind(tc_to_text(lua, -1, "command: the kind"), &kind, &error), &error);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_pushnil(lua);
    lua_rawseti(lua, -2, 1);
    return kind;
}

// These read the value on top of the stack.
static int read_list(lua_State *lua, const char *what, double numbers[TC_CURVE_SAMPLES]) {
    const int count = lua_rawlen(lua, -1) <= TC_CURVE_SAMPLES ? (int)lua_rawlen(lua, -1) : 0;
    int keys = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) keys++;
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        numbers[i] = tc_to_number(lua, -1, what);
        lua_pop(lua, 1);
    }
    return keys == count ? count : 0;
}

static double read_thing(lua_State *lua, const char *what, tc_thing_kind thing) {
    if (lua_type(lua, -1) == LUA_TNUMBER) return lua_tonumber(lua, -1);
    const bool is_attachment = thing == TC_THING_TIE && tc_is_handle(lua, -1, TC_HANDLE_ATTACHMENT);
    return tc_to_handle(lua, lua_gettop(lua), is_attachment ? TC_HANDLE_ATTACHMENT : handle_kinds[thing], what) - 1;
}

static void read_field(tc_options options, const tc_field_info *field, tc_spelling spelling, tc_command_field *given,
                       double numbers[TC_CURVE_SAMPLES]) {
    lua_State *lua = options.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const char *what = lua_pushfstring(lua, "%s: %s", options.call, field->name);
    const int type = lua_getfield(lua, options.index, field->name);
    const bool is_thing = spelling.form == TC_SPELT_AS_THING;
    *given = (tc_command_field){field->name, .numbers = numbers, .count = 1};
    if (spelling.form == TC_SPELT_AS_CHOICE || (is_thing && spelling.thing <= TC_THING_FABRIC && type == LUA_TSTRING)) {
        given->word = tc_to_text(lua, -1, what);
    } else if (is_thing) {
        numbers[0] = read_thing(lua, what, spelling.thing);
    } else if (spelling.form == TC_SPELT_AS_SWITCH) {
        bool is_on = false;
        tc_boolean_option(options, field->name, &is_on);
        numbers[0] = is_on;
    } else if (field->count == 3) {
        const tc_vec value = tc_to_vec(lua, -1, what);
        numbers[0] = value.x, numbers[1] = value.y, numbers[2] = value.z;
        given->count = 3;
    } else if (field->count > 1 && type == LUA_TTABLE && lua_rawlen(lua, -1) > 0) {
        given->count = read_list(lua, what, numbers);
    } else if (spelling.form == TC_SPELT_AS_ROTATION) {
        tc_rotation value = {0};
        tc_rotation_option(options, field->name, &value);
        numbers[0] = value.w, numbers[1] = value.x, numbers[2] = value.y, numbers[3] = value.z;
        given->count = 4;
    } else {
        numbers[0] = tc_to_number(lua, -1, what);
    }
}

static int call_command(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const tc_command blank = {.kind = split_kind(lua)};
    const tc_command_info *kind = &tc_command_kinds[blank.kind];
    TC_ASSERT(kind->field_count <= MOST_FIELDS);
    const char *keys[MOST_FIELDS + 3] = {0};
    for (int i = 0; i < kind->field_count; i++) keys[i] = kind->fields[i].name;
    keys[kind->field_count] = "mesh";
    keys[kind->field_count + 1] = "name";
    const tc_options options = tc_open_options(lua, -1, "command", keys);
    given_fields given;
    tc_command_def def = {.kind = kind->name, .fields = given.items};
    for (const tc_field_info *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        if (!tc_has_option(options, field->name)) continue;
        const int next = def.field_count++;
        read_field(options, field, tc_spelling_of(&blank, field), &given.items[next], given.numbers[next]);
    }
    tc_text_option(options, "name", &def.name);
    tc_surface mesh;
    if (tc_has_option(options, "mesh")) {
        mesh = tc_surface_options(
            tc_nested_options(options, "mesh", (const char *const[]){"vertices", "triangles", NULL}));
        def.mesh = &mesh;
    }
    int32_t id = 0;
    tc_error error;
    tc_enter_engine(lua);
    tc_leave(lua, "command", tc_world_command(world, &def, &id, &error), &error);
    if (id == 0) return 0;
    const bool is_attachment = blank.kind == TC_COMMAND_add_attachment;
    return tc_push_handle(lua, is_attachment ? TC_HANDLE_ATTACHMENT : handle_kinds[tc_thing_made_by(blank.kind)], id);
}

void tc_open_commands(lua_State *lua) { lua_register(lua, "command", call_command); }
