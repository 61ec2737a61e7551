// The scenario's calls, each a thin layer over trocar.h, and the helpers that they share.
// An error jumps past C clean-up, so a call reads and checks all of its arguments before it changes anything.
#pragma once

#include "scripting/sandbox/sandbox.h"

void tc_open_calls(lua_State *lua);
void tc_open_vec(lua_State *lua);
void tc_open_parameters(lua_State *lua);
void tc_open_pictures(lua_State *lua);
void tc_open_tissue(lua_State *lua);
void tc_open_tools(lua_State *lua);
void tc_open_materials(lua_State *lua);
void tc_open_blades(lua_State *lua);
void tc_open_events(lua_State *lua);
void tc_open_colliders(lua_State *lua);
void tc_open_ties(lua_State *lua);
void tc_open_strands(lua_State *lua);
void tc_open_sheets(lua_State *lua);
void tc_open_fabrics(lua_State *lua);
void tc_open_motion(lua_State *lua);
void tc_open_flows(lua_State *lua);
void tc_open_snapshots(lua_State *lua);
void tc_open_tasks(lua_State *lua);
void tc_open_commands(lua_State *lua);
void tc_open_include(lua_State *lua);

// Refuses a --set that the script cannot be asking for, or with `has_run`, one that it did not ask for.
tc_status tc_check_settings(tc_script *script, bool has_run, tc_error *error);
// Pushes the path of an input file. It is relative to the script, unless it came from --set and is there from here.
const char *tc_push_input_path(lua_State *lua, const char *path);

// Begins every call.
tc_world *tc_enter(lua_State *lua);
// Begins a call that may take long, and whose time is not the script's.
void tc_enter_engine(lua_State *lua);
// Ends a call into the world, and raises its error, if any, under the name `call`.
void tc_leave(lua_State *lua, const char *call, tc_status status, const tc_error *error);

// handles.c
typedef enum tc_handle_kind {
    TC_HANDLE_TISSUE,
    TC_HANDLE_TOOL,
    TC_HANDLE_POINT,
    TC_HANDLE_STITCH,
    TC_HANDLE_ATTACHMENT,
    TC_HANDLE_FABRIC,
    TC_HANDLE_FLOW,
    TC_HANDLE_SNAPSHOT
} tc_handle_kind;
void tc_define_handle(lua_State *lua, tc_handle_kind kind, const luaL_Reg *methods);
// Any but a point is always the same Lua value.
int tc_push_handle(lua_State *lua, tc_handle_kind kind, int32_t id);
// The id of a method's object.
int32_t tc_self(lua_State *lua, tc_handle_kind kind, const char *method);
// The id of a value, which `what` names in an error.
int32_t tc_to_handle(lua_State *lua, int index, tc_handle_kind kind, const char *what);
bool tc_is_handle(lua_State *lua, int index, tc_handle_kind kind);
// In the table on top of the stack, unless the id is zero.
void tc_set_handle_field(lua_State *lua, const char *key, tc_handle_kind kind, int32_t id);
// Pushes a note of the value that each id now has. Recalling it, from the top of the stack, gives those ids those
// values again, and makes every other value stale.
void tc_note_handles(lua_State *lua, const tc_world *world);
void tc_recall_handles(lua_State *lua);
// Pushes the method named at index 2 from the table at `methods`, or raises an error that suggests one.
int tc_find_method(lua_State *lua, int methods, const char *owner);

// vec.c
int tc_push_vec(lua_State *lua, tc_vec value);
// `what` names the value in an error.
tc_vec tc_to_vec(lua_State *lua, int index, const char *what);
void tc_set_vec_field(lua_State *lua, const char *key, tc_vec value);

// options.c: a table of named arguments. Each getter leaves its result alone and returns false if the key is absent.
typedef struct tc_options {
    lua_State *lua;
    int index;
    const char *call;
} tc_options;

// Refuses any key not in `keys`, a list that ends with NULL. A missing table is an empty one.
tc_options tc_open_options(lua_State *lua, int index, const char *call, const char *const *keys);
bool tc_has_option(tc_options options, const char *key);
// Refuses a table that has both.
void tc_exclude_options(tc_options options, const char *first, const char *second);
// The index of the one key of `keys` that the table has.
int tc_choose_option(tc_options options, const char *const *keys, int count);
bool tc_number_option(tc_options options, const char *key, double *value);
bool tc_whole_option(tc_options options, const char *key, int *value);
bool tc_boolean_option(tc_options options, const char *key, bool *value);
// The text lasts as long as the table.
bool tc_text_option(tc_options options, const char *key, const char **value);
bool tc_vec_option(tc_options options, const char *key, tc_vec *value);
bool tc_turn_option(tc_options options, const char *key, tc_turn *value);
bool tc_rotation_option(tc_options options, const char *key, tc_rotation *value);
// Pushes the table under `key` and opens it.
tc_options tc_nested_options(tc_options options, const char *key, const char *const *keys);

double tc_to_number(lua_State *lua, int index, const char *what);
const char *tc_to_text(lua_State *lua, int index, const char *what);
void tc_set_number_field(lua_State *lua, const char *key, double value);
void tc_set_integer_field(lua_State *lua, const char *key, lua_Integer value);

// tools.c
#define TC_SHAPE_KEYS "sphere", "capsule", "box", "plane", "at", "rotation", "margin"
// With no size yet.
tc_shape tc_placed_shape(tc_options options, tc_shape_kind kind);
tc_shape tc_shape_options(tc_options options);
int tc_push_wrench(lua_State *lua, tc_wrench wrench);
int tc_push_rotation(lua_State *lua, tc_rotation rotation);

// meshes.c
// Reads `mesh`, which is a path or else lists, and `units`. What it points to lasts until the call returns.
void tc_mesh_options(tc_options options, const char **path, tc_surface *surface, const char **units);
// The path under `blueprint`, or NULL. It lasts as long.
const char *tc_blueprint_option(tc_options options);
// The surface in the `vertices` and `triangles` of the table itself.
tc_surface tc_surface_options(tc_options options);

// colliders.c
#define TC_FILTER_KEYS "contact_layer", "collides_with"
#define TC_CONTACT_KEYS "friction", "margin", TC_FILTER_KEYS, "tissue_contact", "self_contact"
void tc_contact_options(tc_options options, tc_tissue_contact *contact);
int tc_method_set_collider(lua_State *lua);
int tc_method_resize(lua_State *lua);
int tc_method_holding(lua_State *lua);
int tc_method_gap(lua_State *lua);

// materials.c
#define TC_MATERIAL_KEYS                                                                                     \
    "young", "poisson", "density", "stiffening", "damping", "mass_scale", "sleep", "toughness", "prestrain", \
        "plastic", "preset"
#define TC_REGION_KEYS "skin", "layers", "facing", "inclusions", "colour"
void tc_material_options(tc_options options, tc_material *material);
void tc_facing_option(tc_options options, tc_tissue_def *def);
// What it points the definition to lasts until the call returns.
void tc_region_options(tc_options options, tc_tissue_def *def);

// styles.c
typedef enum tc_key_choice { TC_TRAITS_AND_SETTINGS, TC_SETTINGS_ONLY } tc_key_choice;
// Pushes a list of keys for tc_open_options: these, and then those of fabrics' properties.
const char *const *tc_push_style_keys(lua_State *lua, const char *const *keys, tc_key_choice choice);
// Adds the table's preset and properties. What the style points to lasts until the call returns.
void tc_style_options(tc_options options, tc_key_choice choice, tc_style *style);

// fabric_options.c
#define TC_FABRIC_KEYS "name", "root", "pin"
// Opens the call's table, and reads those and its style.
tc_options tc_open_fabric_options(lua_State *lua, const char *call, const char *const *keys, tc_key_choice choice,
                                  tc_fabric_def *def);
tc_sampling tc_sampling_options(tc_options options);
int tc_list_length(lua_State *lua, int index);
// The points last until the call returns.
tc_polyline tc_to_polyline(lua_State *lua, int index, const char *what);
// A tool or a material point.
tc_target tc_to_target(lua_State *lua, int index, const char *what);
// Of a particle or a segment.
int32_t tc_to_id(lua_State *lua, int index, const char *what);

// needles.c
int tc_method_tip(lua_State *lua);
int tc_method_swage(lua_State *lua);
int tc_method_centre(lua_State *lua);
int tc_method_axis(lua_State *lua);
int tc_method_grip_point(lua_State *lua);
int tc_method_bites(lua_State *lua);
int tc_method_is_inside(lua_State *lua);
int tc_method_tip_force(lua_State *lua);
int tc_method_track(lua_State *lua);
int tc_method_lock(lua_State *lua);
int tc_method_unlock(lua_State *lua);

// haptics.c
int tc_method_force_model(lua_State *lua);

// mounts.c
int tc_method_mount(lua_State *lua);
int tc_method_unmount(lua_State *lua);
int tc_method_steer(lua_State *lua);
int tc_method_joints(lua_State *lua);

// blades.c
int tc_method_cutting(lua_State *lua);
// In the table on top of the stack.
void tc_set_stroke_fields(lua_State *lua, const tc_world *world, int index);
