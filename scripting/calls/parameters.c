// `param`, and the settings from --set that override it.
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "scripting/calls/calls.h"

enum { MAX_LISTED = 256, NAME_SIZE = 64 };

static size_t name_length(const char *setting) { return strcspn(setting, "="); }

static bool sets(const char *setting, const char *name) {
    return name_length(setting) == strlen(name) && strncmp(setting, name, strlen(name)) == 0;
}

bool tc_script_asked_for(const tc_script *script, const char *setting_name) {
    for (int i = 0; i < script->def.setting_count; i++)
        if (script->was_asked_for[i] && sets(script->def.settings[i], setting_name)) return true;
    return false;
}

static const char *find_setting(const tc_script *script, const char *name) {
    const char *value = NULL;
    for (int i = 0; i < script->def.setting_count; i++) {
        const char *setting = script->def.settings[i];
        if (!sets(setting, name)) continue;
        script->was_asked_for[i] = true;
        value = setting + strlen(name) + 1;
    }
    return value;
}

static void push_setting(lua_State *lua, const char *name, const char *text, int type) {
    if (type == LUA_TSTRING) {
        lua_pushstring(lua, text);
    } else if (type == LUA_TBOOLEAN) {
        if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
            tc_raise(lua, "--set %s=%s: it must be true or false", name, text);
        lua_pushboolean(lua, text[0] == 't');
    } else if (lua_stringtonumber(lua, text) == 0 || !isfinite(lua_tonumber(lua, -1))) {
        tc_raise(lua, "--set %s=%s: it must be a finite number, such as 0.5 or 5e3, and not NaN", name, text);
    } else if (!lua_isinteger(lua, 2)) {
        lua_pushnumber(lua, lua_tonumber(lua, -1));
    }
}

static int call_param(lua_State *lua) {
    tc_world *world = tc_enter(lua);
    const char *name = tc_to_text(lua, 1, "param: the name");
    const int type = lua_type(lua, 2);
    if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN)
        tc_raise(lua, "param: '%s' needs a default: a number, a string or a boolean", name);
    lua_settop(lua, 2);
    const char *text = find_setting(tc_script_of(lua), name);
    if (text) push_setting(lua, name, text, type);
    tc_error error;
    const tc_status status = type == LUA_TNUMBER   ? tc_note_number(world, name, lua_tonumber(lua, -1), &error)
                             : type == LUA_TSTRING ? tc_note_text(world, name, lua_tostring(lua, -1), &error)
                                                   : tc_note_boolean(world, name, lua_toboolean(lua, -1), &error);
    tc_leave(lua, "param", status, &error);
    return 1;
}

void tc_open_parameters(lua_State *lua) { lua_register(lua, "param", call_param); }

const char *tc_push_input_path(lua_State *lua, const char *path) {
    const tc_script_def *def = &tc_script_of(lua)->def;
    if (def->on_input) def->on_input(def->context, path);
    const char *slash = strrchr(def->path, '/');
    lua_pushlstring(lua, def->path, slash && path[0] != '/' ? (size_t)(slash + 1 - def->path) : 0);
    const char *beside_script = lua_pushfstring(lua, "%s%s", lua_tostring(lua, -1), path);
    for (int i = 0; i < def->setting_count; i++) {
        const bool was_set = strcmp(def->settings[i] + name_length(def->settings[i]) + 1, path) == 0;
        if (was_set && (access(path, F_OK) == 0 || access(beside_script, F_OK) != 0)) return path;
    }
    return beside_script;
}

// The names that stand in the source as param("name", so that a mistyped --set is caught before a long run.
typedef struct listed_names {
    char text[MAX_LISTED][NAME_SIZE];
    const char *names[MAX_LISTED];
    int count;
    bool is_complete; // The word appears in no other form, and no other file is included.
} listed_names;

static bool is_word_character(char character) { return isalnum((unsigned char)character) || character == '_'; }

static void list_names(const char *source, listed_names *list) {
    list->count = 0;
    list->is_complete = !strstr(source, "include");
    for (const char *next = source; (next = strstr(next, "param")); next++) {
        if ((next > source && is_word_character(next[-1])) || is_word_character(next[5])) continue;
        char ahead[2 * NAME_SIZE], comma;
        snprintf(ahead, sizeof ahead, "%.*s", (int)sizeof ahead - 1, next);
        if (list->count < MAX_LISTED &&
            sscanf(ahead, "param ( %*1[\"']%63[^\"'\\]%*1[\"'] %c", list->text[list->count], &comma) == 2 &&
            comma == ',') {
            list->names[list->count] = list->text[list->count];
            list->count++;
        } else {
            list->is_complete = false;
        }
    }
}

tc_status tc_check_settings(tc_script *script, bool has_run, tc_error *error) {
    const tc_script_def *def = &script->def;
    listed_names list;
    list_names(def->source, &list);
    for (int i = def->optional_settings; i < def->setting_count; i++) {
        const char *setting = def->settings[i];
        if (name_length(setting) == 0 || !strchr(setting, '='))
            return TC_REFUSE(error, "--set takes name=value, not '%s'", setting);
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)name_length(setting), setting);
        const char *nearest = tc_nearest_name(name, list.names, list.count, NULL);
        if (script->was_asked_for[i] || !(has_run || list.is_complete)) continue;
        if (!nearest) return TC_REFUSE(error, "%s: --set %s: the script has no such parameter", def->path, name);
        if (strcmp(nearest, name) != 0)
            return TC_REFUSE(error, "%s: --set %s: the script has no such parameter: did you mean '%s'?", def->path,
                             name, nearest);
        if (!has_run || !def->on_warning) continue;
        char message[TC_MESSAGE_SIZE];
        snprintf(message, sizeof message, "--set %s had no effect: this run never asked for it", name);
        def->on_warning(def->context, message);
    }
    return TC_OK;
}
