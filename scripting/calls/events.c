// `on`: functions that the script asks to have called when something happens. And `contacts`, which tells of the same.
#include <string.h>

#include "scripting/calls/calls.h"

enum { MOST_TYPES = 32 };

// In the registry, under this and an event's name, is a list of its handlers.
static const char handlers_key[] = "handlers";

static void set_contact_fields(lua_State *lua, const tc_contact *contact) {
    tc_set_handle_field(lua, "body", TC_HANDLE_TISSUE, contact->tissue.id);
    tc_set_handle_field(lua, "tool", TC_HANDLE_TOOL, contact->tool.id);
    tc_set_handle_field(lua, "other", TC_HANDLE_TISSUE, contact->other_tissue.id);
    tc_set_handle_field(lua, "other", TC_HANDLE_TOOL, contact->other_tool.id);
    tc_set_vec_field(lua, "force", contact->force);
    tc_set_vec_field(lua, "centre", contact->centre);
    tc_set_number_field(lua, "peak", contact->peak);
    tc_set_integer_field(lua, "first_step", contact->first_step);
}

static void set_release_fields(lua_State *lua, const tc_letting_go *release) {
    lua_pushstring(lua, release->cause);
    lua_setfield(lua, -2, "cause");
    tc_set_handle_field(lua, "tool", TC_HANDLE_TOOL, release->tool.id);
    tc_set_handle_field(lua, "stitch", TC_HANDLE_STITCH, release->stitch.id);
    tc_set_handle_field(lua, "attachment", TC_HANDLE_ATTACHMENT, release->attachment.id);
    tc_set_vec_field(lua, "force", release->force);
}

static void set_fabric_fields(lua_State *lua, const tc_fabric_event *news) {
    tc_set_handle_field(lua, "fabric", TC_HANDLE_FABRIC, news->fabric.id);
    tc_set_handle_field(lua, "tool", TC_HANDLE_TOOL, news->tool.id);
    if (news->particle != 0) tc_set_integer_field(lua, "particle", news->particle);
    tc_set_vec_field(lua, "position", news->position);
    tc_set_number_field(lua, "force", news->force);
}

static void push_event(lua_State *lua, const tc_world *world, const tc_event *event) {
    lua_newtable(lua);
    lua_pushstring(lua, tc_event_name(event->type));
    lua_setfield(lua, -2, "event");
    tc_set_integer_field(lua, "step", event->step);
    tc_set_number_field(lua, "time", (double)event->step / tc_world_settings(world).rate);
    tc_set_handle_field(lua, "body", TC_HANDLE_TISSUE, event->tissue.id);
    if (event->type == TC_ON_CONTACT_BEGAN || event->type == TC_ON_CONTACT_ENDED)
        set_contact_fields(lua, &event->contact);
    if (event->type == TC_ON_RELEASED) set_release_fields(lua, &event->release);
    if (event->type >= TC_ON_FABRIC_SLEEP) set_fabric_fields(lua, &event->news);
    if (event->type == TC_ON_PIECES) tc_set_integer_field(lua, "count", event->count);
    if (event->type == TC_ON_STROKE) tc_set_stroke_fields(lua, world, event->stroke);
    if (event->type != TC_ON_SEVERED) return;
    tc_set_integer_field(lua, "piece", event->piece);
    tc_set_integer_field(lua, "parent", event->parent);
    tc_set_number_field(lua, "mass", event->mass);
}

static void push_handlers(lua_State *lua, const char *name) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, handlers_key);
    luaL_getsubtable(lua, -1, name);
}

static int call_handlers(lua_State *lua) {
    const tc_event *event = lua_touserdata(lua, 1);
    push_handlers(lua, tc_event_name(event->type));
    for (lua_Integer i = 1, count = luaL_len(lua, -1); i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        push_event(lua, tc_script_of(lua)->world, event);
        lua_call(lua, 1, 0);
    }
    return 0;
}

// An error must not jump through the engine's frames, so it waits on the caller's stack until that call returns.
static bool deliver(void *context, const tc_event *event) {
    tc_script *script = context;
    lua_State *lua = script->caller;
    const int64_t steps_before_call = script->steps_before_call;
    if (!lua_checkstack(lua, 2)) return false;
    script->has_stepped = tc_world_get_stats(script->world).steps > steps_before_call;
    script->is_in_engine = false;
    lua_pushcfunction(lua, call_handlers);
    lua_pushlightuserdata(lua, (void *)event);
    script->has_handler_error = lua_pcall(lua, 1, 0, 0) != LUA_OK;
    script->caller = lua;
    script->steps_before_call = steps_before_call;
    script->is_in_engine = true;
    return !script->has_handler_error;
}

static int call_on(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const char *name = tc_to_text(lua, 1, "on: the event"), *names[MOST_TYPES];
    int count = 0;
    bool is_known = false;
    for (; count < MOST_TYPES && (names[count] = tc_event_name((tc_event_type)count)); count++)
        is_known |= strcmp(names[count], name) == 0;
    if (!is_known) {
        luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
        for (int i = 0; i < count; i++)
            lua_pushfstring(lua, "%s'%s'", i == 0 ? "" : i + 1 < count ? ", " : " and ", names[i]);
        lua_concat(lua, count);
        tc_raise(lua, "on: there is no event '%s': did you mean '%s'? The events are %s", name,
                 tc_nearest_name(name, names, count, NULL), lua_tostring(lua, -1));
    }
    if (!lua_isfunction(lua, 2)) tc_raise(lua, "on: the event's name must be followed by a function");
    push_handlers(lua, name);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, luaL_len(lua, -2) + 1);
    tc_world_listen(world, deliver, tc_script_of(lua));
    return 0;
}

static int call_contacts(lua_State *lua) {
    const tc_world *world = tc_enter(lua);
    tc_contact contact;
    lua_newtable(lua);
    for (int index = 0; tc_get_contact(world, index, &contact); index++) {
        lua_newtable(lua);
        set_contact_fields(lua, &contact);
        lua_rawseti(lua, -2, index + 1);
    }
    return 1;
}

void tc_open_events(lua_State *lua) {
    lua_register(lua, "on", call_on);
    lua_register(lua, "contacts", call_contacts);
}
